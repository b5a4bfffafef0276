"""BGBlitz's matches: a line of JSON, then compressed JSON or Smile, which gammonview decodes."""

from collections.abc import Iterator
from typing import Any

from nardy._match_files.dates import respelled
from nardy._match_files.limits import MOST_ACTIONS, MOST_GAMES, at_most, count_of, unpacked
from nardy._match_files.native import seen_by, through_library
from nardy._match_files.transcript import Entry, GameTranscript, Kind, Transcript, on_or_off
from nardy._support.errors import ParseError
from nardy._support.json_input import MOST_HOLDERS, MOST_VALUES, load_json
from nardy._support.text import decode_text

_SMILE = b":)\n"
_SMILE_HOLDERS = b"\xf8\xfa"
# What begins a number, a constant or a long string, and what is no part of a number or a word.
_SMILE_VALUES = bytes([*range(0x20, 0x2A), *range(0xC0, 0xF0)])
_HIGH_BIT = bytes(code >> 7 for code in range(256))
_LONGEST_RUN = 20_000

_SEATS = {-1: 0, 1: 1}  # Green and red.
_NONE = -1
# A green die of 7 marks an action, which the red one names. A win or a resignation needs no entry.
_ACTION = 7
_CUBE_ACTIONS: dict[int, Kind] = {1: "double", 2: "take", 3: "drop"}
_LOST_TURN = 5


def claims(data: bytes) -> bool:
    line = data[:200].partition(b"\n")[0]
    return line.startswith(b"{") and b'"BGF"' in line


def read_transcript(data: bytes, limit: int) -> Transcript:
    with through_library("BGBlitz file"):
        match = _decoded(data.partition(b"\n")[2], limit)
        games = match.get("games", [])
        at_most(MOST_GAMES, "games", len(games))
        told = [_game(number, game) for number, game in enumerate(games, start=1)]
        if told and told[-1].score:
            final = _number(match.get("finalGreen", 0)), _number(match.get("finalRed", 0))
            gains = [new - old for old, new in zip(told[-1].score, final, strict=True)]
            if min(gains) == 0 < max(gains):
                told[-1].results.append(
                    Entry(told[-1].place, "wins", gains.index(max(gains)), value=max(gains))
                )
        tags = {"Event": match.get("event"), "Site": match.get("site")}
        tags["EventDate"] = respelled(str(match.get("date") or ""), ".")
        tags["CubeLimit"] = "1" if match.get("useCube") is False else None
        switches = on_or_off(
            Crawford=match.get("useCrawford"),
            Jacoby=match.get("useJacoby"),
            Beaver=match.get("useBeaver"),
        )
        stated = {name: str(text) for name, text in tags.items() if text} | switches
        players = str(match.get("nameGreen", "Green")), str(match.get("nameRed", "Red"))
        return Transcript(_number(match.get("matchlen", 0)), players, stated, told)


def _decoded(body: bytes, limit: int) -> Any:
    body = body if body.lstrip().startswith((_SMILE, b"{")) else unpacked(body, limit)
    if not body.startswith(_SMILE):
        return load_json(decode_text(body))
    from gvformat.bgf import decode_smile

    at_most(MOST_HOLDERS, "lists and objects", count_of(body, _SMILE_HOLDERS))
    at_most(MOST_VALUES, "values", len(body) - len(body.translate(None, _SMILE_VALUES)))
    if bytes(_LONGEST_RUN) in body.translate(_HIGH_BIT):
        raise ParseError(f"the file has a value of more than {_LONGEST_RUN:,} bytes")
    return decode_smile(body)


def _number(value: Any) -> int:
    """Smile's integers have no bound, and a vast one cannot even be printed."""
    if abs(number := int(value)) >= 10**9:
        raise ValueError("a number is too large")
    return number


def _game(number: int, game: dict[str, Any]) -> GameTranscript:
    score = _number(game.get("scoreGreen", 0)), _number(game.get("scoreRed", 0))
    told = GameTranscript(f"game {number}", number, score, crawford=bool(game.get("isCrawford")))
    at_most(MOST_ACTIONS, "actions in a game", len(game.get("moves", [])))
    told.entries += _entries(told.place, game.get("moves", []))
    initial = game.get("initial") or {}
    if points := [_number(count) for count in initial.get("points") or []]:
        # Red's 24 points, with green's checkers positive, and then green's bar and red's.
        green_bar, red_bar = map(abs, [*points, 0, 0][24:26])
        told.board = seen_by(told.first_seat, [-red_bar, *reversed(points[:24]), green_bar])
    told.cube = _number(initial.get("cube") or 1)
    told.owner = _SEATS.get(initial.get("cubeOwner", 0)) if told.cube > 1 else None
    return told


def _entries(game: str, records: list[dict[str, Any]]) -> Iterator[Entry]:
    numbered = enumerate(records, start=1)
    for number, record in numbered:
        place, seat = f"{game}, move {number}", _SEATS.get(record.get("player", 0), 1)
        dice = _number(record.get("red", 0)), _number(record.get("green", 0))
        action = dice[0] if dice[1] == _ACTION else None
        pairs = zip(record.get("from", []), record.get("to", []), strict=True)
        steps = [(_number(source), _number(target)) for source, target in pairs if source != _NONE]
        cube = (record.get("equity") or {}).get("cubeDecision") or {}
        if steps and (action == _LOST_TURN or record.get("dancingEquity") is not None):
            yield Entry(place, "roll", seat, steps[0], "")  # Its dice stand for a first step.
        elif action in _CUBE_ACTIONS:
            yield Entry(place, _CUBE_ACTIONS[action], seat)
        elif action is None and steps:
            yield Entry(place, "roll", seat, dice, " ".join(f"{a}/{max(b, 0)}" for a, b in steps))
        elif action is None and cube.get("hasDoubled"):  # Only its analysis shows this double.
            yield Entry(place, "double", seat)
            yield Entry(place, "take" if cube.get("hasAccepted") else "drop", 1 - seat)
            next(numbered, None)  # The answer has a record of its own.
