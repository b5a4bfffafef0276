"""eXtreme Gammon's matches (.xg) and positions (.xgp), which share one binary form.

gammonview cuts the records apart. A play is taken from the board after it, which is there whether
or not the match was analysed.
"""

import struct
import zlib
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

from nardy import _core
from nardy._board.position import Position
from nardy._board.situation import Situation
from nardy._match_files.limits import unpacked
from nardy._match_files.native import seen_by, through_library
from nardy._match_files.transcript import Entry, GameTranscript, Kind, Transcript, on_or_off
from nardy._rules.rules import BACKGAMMON
from nardy._rules.stakes import Stakes
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import MAX_TEXT_BYTES

MAGIC = b"RGMH"

_FORM = "eXtreme Gammon file"
_HEADER_BYTES = 8232
_THUMBNAIL_SIZE_AT = 20
_RECORD_BYTES = 2560
_KIND_AT, _KINDS, _MOVE = 8, 6, 3
_CANDIDATES_AT = 120
_MONEY = 99999
# What the library leaves out of a cube record: the answers to a double, a beaver and a raccoon,
# and the board.
_CUBE_FIELDS = struct.Struct("<20x3i4x26b")
_ANSWERS: dict[int, Kind] = {0: "drop", 1: "take", 2: "beaver"}


class _Decision(NamedTuple):
    seat: int
    cells: list[int]
    cube: int
    owner: int | None


def claims(data: bytes) -> bool:
    return data.startswith(MAGIC)


def read_transcript(data: bytes, limit: int) -> Transcript:
    with through_library(_FORM):
        (_, head), *records = _records(data, limit)
        games: list[GameTranscript] = []
        for index, (kind, fields) in enumerate(records, start=2):
            place = f"record {index}"
            if kind == "header_game":
                score, crawford = (fields["score1"], fields["score2"]), fields["is_crawford"]
                games.append(GameTranscript(place, fields["game_number"], score, crawford=crawford))
            elif kind == "move" or (kind == "cube" and fields["doubled"] == 1):
                game, (seat, cells, cube, owner) = games[-1], _decision(fields)
                if not game.entries:
                    game.cube, game.owner = cube, owner
                if game.board is None and any(cells):
                    game.board = seen_by(seat, cells)
                game.entries += [_roll(place, fields)] if kind == "move" else _double(place, fields)
            elif kind == "footer_game" and fields["winner"]:
                winner = int(fields["winner"] < 0)
                games[-1].results.append(Entry(place, "wins", winner, value=fields["points"]))
        kinds = [kind for kind, _ in records]
        board = games[0].board if kinds.count("move") == 1 else None
        if ("cube" in kinds and "move" not in kinds) or (board and board[0] != board[1]):
            raise ParseError("this is a position, not a match: give it to nardy analyse")
        tags = on_or_off(Crawford=head["crawford"], Jacoby=head["jacoby"], Beaver=head["beaver"])
        tags |= {"Event": head["event"], "Site": head["location"], "EventDate": _date(head["date"])}
        tags["CubeLimit"] = str(1 << min(head["cube_limit_code"], 15))
        players = head["player1"], head["player2"]
        return Transcript(
            head["match_length"] % _MONEY, players, {k: v for k, v in tags.items() if v}, games
        )


def read_situation(data: bytes) -> Situation:
    """The one decision of an .xgp file."""
    with through_library(_FORM):
        records = _records(data, MAX_TEXT_BYTES)
        kinds, by_kind = [kind for kind, _ in records], dict(records)
        if max(kinds.count("move"), kinds.count("cube")) > 1:
            raise ParseError("this is a match, not a position: give it to nardy review")
        head, game, move = by_kind["header_match"], by_kind["header_game"], by_kind.get("move")
        fields = move if move is not None and all(move["dice"]) else by_kind["cube"]
        seat, cells, cube, owner = _decision(fields)
        side = 0 if owner is None else owner + 1
        length, score = head["match_length"] % _MONEY, (game["score1"], game["score2"])
        flags = game["is_crawford"], head["jacoby"], head["beaver"]
        stakes = Stakes._of(_core.stated_stakes(cube, side, length, score, flags))
        position = Position(*seen_by(seat, cells), BACKGAMMON)
        return Situation(
            position, fields.get("dice"), stakes.swapped() if seat else stakes, player=1 - seat
        )


def _records(data: bytes, limit: int) -> list[tuple[str, dict[str, Any]]]:
    from gvformat.xg import read_xg

    # The library unpacks without a limit, so it is given only what has passed ours.
    start = _HEADER_BYTES + struct.unpack_from("<I", data, _THUMBNAIL_SIZE_AT)[0]
    stream = bytearray(unpacked(data[start:], limit))
    starts = range(0, len(stream) - _RECORD_BYTES + 1, _RECORD_BYTES)
    known = [at for at in starts if stream[at + _KIND_AT] < _KINDS]
    for at in known:
        if (
            stream[at + _KIND_AT] == _MOVE
        ):  # Building XG's own candidates would be most of the work.
            struct.pack_into("<i", stream, at + _CANDIDATES_AT, 0)
    records: list[tuple[str, dict[str, Any]]] = read_xg(data[:start] + zlib.compress(stream, 0))
    for (kind, fields), at in zip(records, known, strict=True):
        if kind == "cube":
            more = _CUBE_FIELDS.unpack_from(stream, at)
            fields |= {"answers": more[:3], "pos_before": list(more[3:])}
            fields |= {"actifp": fields["actif"], "cube_a": fields["cube_b"]}
    return records


def _decision(fields: dict[str, Any]) -> _Decision:
    """The cube is stored as its logarithm, which is negative if the second player owns it."""
    cube = fields["cube_a"]
    owner = int(cube < 0) if cube else None
    return _Decision(
        int(fields["actifp"] < 0), fields["pos_before"], 1 << min(abs(cube), 16), owner
    )


def _date(days: float) -> str:
    return f"{date(1899, 12, 30) + timedelta(days):%Y.%m.%d}" if 1 < days < 10**6 else ""


def _double(place: str, fields: dict[str, Any]) -> Iterator[Entry]:
    yield Entry(place, "double", seat := _decision(fields).seat)
    for count, code in enumerate(fields["answers"], start=1):
        if code in _ANSWERS:
            yield Entry(place, _ANSWERS[code], (seat + count) % 2)
        if _ANSWERS.get(code) != "beaver":
            return


def _roll(place: str, fields: dict[str, Any]) -> Entry:
    seat, cells, cube, owner = _decision(fields)
    dice, after = (fields["dice"][0], fields["dice"][1]), fields["pos_after"]
    try:
        return Entry(
            place,
            "roll",
            seat,
            dice,
            value=None if owner is None else cube,
            before=seen_by(seat, cells) if any(cells) else None,
            after=seen_by(1, after) if any(after) else None,  # Stored from the mover's side.
        )
    except NardyError as error:
        return Entry(place, "unreadable", seat, play=str(error))
