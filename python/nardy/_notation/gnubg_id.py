"""GNU Backgammon's full ID: the position ID, a colon and the match ID."""

import base64
import re

from nardy._notation.id_fields import IdFields, stakes_from_flags
from nardy._notation.position_id import decode_id
from nardy._rules.stakes import Owner
from nardy._support.errors import InvalidArgumentError, ParseError

# The labelled form is what gnubg and BGBlitz print above a board; the bare one is what they copy.
PATTERN = (
    r"(?:^|(?i:\b(?:position|gnubg|gnu)[ -]?ID)\s?[:=]?\s{0,9})(?P<position>[A-Za-z0-9+/]{14})"
    r"(?:\s?:\s?|\s{1,80}(?i:Match[ -]ID)\s{0,9}:?\s?|\s{1,9}(?=\S{12}$))(?P<match>\S*)"
)

# The fields of a match ID and their widths in bits, lowest first.
_LAYOUT = {
    "cube": 4,
    "owner": 2,
    "on_roll": 1,
    "crawford": 1,
    "state": 3,
    "deciding": 1,
    "doubled": 1,
    "resigned": 2,
    "first_die": 3,
    "second_die": 3,
    "length": 15,
    "score_0": 15,
    "score_1": 15,
    "no_jacoby": 1,
}
_CENTRED = 3
_PLAYING = 1


def read(found: re.Match[str]) -> IdFields:
    if not re.fullmatch(r"[A-Za-z0-9+/]{12}", found["match"]):
        raise ParseError(f"the match ID must be 12 Base64 characters, not {found['match'][:20]!r}")
    bits = int.from_bytes(base64.b64decode(found["match"]), "little")
    field = {}
    for name, width in _LAYOUT.items():
        bits, field[name] = divmod(bits, 1 << width)
    if field["owner"] not in (0, 1, _CENTRED):
        raise ParseError("the match ID gives the cube to neither player")

    me, dice = field["on_roll"], (field["first_die"], field["second_die"])
    cube = 1 << field["cube"]
    owners: dict[int, Owner] = {me: "mine", 1 - me: "theirs"}
    owner = owners.get(field["owner"])
    # At a beaver the cube has already crossed over. It is read as the double that led to it.
    beavered = bool(field["doubled"]) and owner == "theirs" and cube > 1 and not field["length"]
    if beavered:
        cube, owner = cube // 2, "mine" if cube > 2 else None
    return IdFields(
        sides=decode_id(found["position"]),
        dice=dice if any(dice) else None,
        stakes=stakes_from_flags(
            cube,
            owner,
            field["length"],
            (field[f"score_{me}"], field[f"score_{1 - me}"]),
            crawford=bool(field["crawford"]),
            jacoby=not field["no_jacoby"],
            beavers=beavered,
        ),
        doubled=bool(field["doubled"]),
        player=1 if me else 0,
    )


def write(position_id: str, situation: IdFields) -> str:
    me, stakes, dice = situation.player, situation.stakes, situation.dice or (0, 0)
    if max(stakes.match_length, *stakes.score) >> _LAYOUT["length"]:
        raise InvalidArgumentError("a GNU ID holds match lengths and scores up to 32767")
    field = {
        "cube": stakes.cube.bit_length() - 1,
        "owner": {"mine": me, "theirs": 1 - me, None: _CENTRED}[stakes.owner],
        "on_roll": me,
        "crawford": stakes.crawford,
        "state": _PLAYING,
        "deciding": 1 - me if situation.doubled else me,
        "doubled": situation.doubled,
        "resigned": 0,
        "first_die": dice[0],
        "second_die": dice[1],
        "length": stakes.match_length,
        f"score_{me}": stakes.score[0],
        f"score_{1 - me}": stakes.score[1],
        "no_jacoby": not stakes.jacoby,
    }
    bits = 0
    for name, width in reversed(_LAYOUT.items()):
        bits = bits << width | field[name]
    return f"{position_id}:{base64.b64encode(bits.to_bytes(9, 'little')).decode()}"
