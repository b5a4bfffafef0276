"""HedgeHog's matches, in version 2 of OGXM, which gammonview decodes. White is player 0."""

import struct
import zlib
from datetime import UTC, datetime
from typing import Any

from nardy._match_files.limits import MOST_ACTIONS, MOST_GAMES, at_most
from nardy._match_files.native import seen_by, through_library
from nardy._match_files.transcript import Entry, GameTranscript, Kind, Sides, Transcript, on_or_off
from nardy._rules.rules import BAR
from nardy._support.errors import ParseError

_HEADER = struct.Struct("<4sH6sI")  # The magic, the version, what is not needed, and the size.
_SECTION = struct.Struct("<4sIx")
_END = b"END!"
_CRC_32 = b"\x07\x00\x00\x04"  # How a checksum of that kind begins.
_MOST_GAME_BYTES = 150_000  # A turn takes one to five.

_VARIANTS = ("Backgammon", "NackGammon", "HyperGammon (3)", "Long Nardy")
_CUBE_ACTIONS: dict[int, Kind] = {21: "double", 22: "take", 23: "drop", 32: "beaver", 33: "beaver"}
_SET_CUBE = 36
_SEATS = {0: 0, 1: 1}  # Other numbers mean nobody.


def claims(data: bytes) -> bool:
    return data.startswith(b"OGXM")


def read_transcript(data: bytes, limit: int) -> Transcript:
    with through_library("OGXM file"):
        from gvformat import read_gvab

        match = read_gvab(_without_analysis(data), derive_ogids=False)
        variation = _VARIANTS[match.get("variant", 0)]
        if variation == "Long Nardy":
            raise ParseError("this OGXM file is of long nardy, which nardy reads only as text")
        games, score = [], list(match.get("score_start", (0, 0)))
        for game in match["games"]:
            games.append(_game(game, (score[0], score[1])))
            if game["winner"] in _SEATS:
                score[game["winner"]] += game["points_won"]
        tags = on_or_off(Crawford=match["crawford"], Jacoby=match["jacoby"], Beaver=match["beaver"])
        tags |= {"Event": match["event"], "Site": match.get("city") or match.get("platform")}
        tags["Variation"] = variation if match.get("variant") else ""
        tags["CubeLimit"] = str(match["cube_limit"] or "")
        if match["timestamp"]:
            tags["EventDate"] = f"{datetime.fromtimestamp(match['timestamp'], UTC):%Y.%m.%d}"
        players = match["player_white"] or "White", match["player_black"] or "Black"
        return Transcript(
            match["match_length"], players, {k: v for k, v in tags.items() if v}, games
        )


def _without_analysis(data: bytes) -> bytes:
    """The library builds all that it is given, so it gets only the head and the games."""
    magic, version, rest, size = _HEADER.unpack_from(data)
    if version != 2:
        raise ParseError(f"this is version {version} of OGXM, and nardy reads version 2")
    if size != len(data):
        raise ValueError("its size is wrong")
    kept, at, count = bytearray(), _HEADER.size, 0
    while at < size - len(_END):
        name, length = _SECTION.unpack_from(data, at)
        section = data[at : at + _SECTION.size + length]
        body = section[_SECTION.size :]
        if name in (b"MTCH", b"GAME"):
            kept += section
            at_most(MOST_ACTIONS, "actions in a game", length)
            at_most(_MOST_GAME_BYTES, "bytes of games", len(kept))
        elif name == b"CSUM" and body.startswith(_CRC_32):
            if body[len(_CRC_32) :] != zlib.crc32(data[:at]).to_bytes(4, "little"):
                raise ValueError("its checksum is wrong")
            break
        at, count = at + len(section), count + 1
        at_most(MOST_GAMES, "sections", count)
    return _HEADER.pack(magic, version, rest, _HEADER.size + len(kept) + len(_END)) + kept + _END


def _game(game: dict[str, Any], score: tuple[int, int]) -> GameTranscript:
    number = game["game_index"] + 1
    told = GameTranscript(f"game {number}", number, score, crawford=game["is_crawford"])
    told.cube = game.get("initial_cube_value", 1) << min(game.get("auto_doubles", 0), 16)
    told.owner = _SEATS.get(game.get("initial_cube_owner", -1))
    board = None
    for count, ply in enumerate(game["plies"], start=1):
        place, seat, action = f"{told.place}, move {count}", 1 - ply["color"], ply["action_id"]
        dice, cells = (ply.get("d1", 0), ply.get("d2", 0)), ply.get("set_position")
        if action in _CUBE_ACTIONS:
            told.entries.append(Entry(place, _CUBE_ACTIONS[action], seat))
        elif all(dice) and cells:  # An illegal play.
            told.entries.append(Entry(place, "roll", seat, dice, after=_board(cells, 1 - seat)))
        elif all(dice):
            # Points are numbered from black's side.
            steps = [(s["from"] if seat else BAR - s["from"], s["pips"]) for s in ply["moves"]]
            play = " ".join(f"{source}/{max(source - pips, 0)}" for source, pips in steps)
            told.entries.append(Entry(place, "roll", seat, dice, play))
        elif told.entries and (cells or action == _SET_CUBE):
            told.entries.append(Entry.edit(place))
        elif action == _SET_CUBE:
            told.cube, told.owner = ply["cube_value"], _SEATS.get(ply.get("cube_owner"))
        elif cells:
            board = cells
    told.board = _board(board, told.first_seat) if board else None
    if game["winner"] in _SEATS:
        told.results.append(
            Entry(told.place, "wins", game["winner"], value=game["points_won"] or None)
        )
    return told


def _board(cells: list[int], seat: int) -> Sides:
    return seen_by(seat, cells[::-1])
