"""eXtreme Gammon's matches (.xg) and positions (.xgp), which share one binary form.

gammonview cuts the records apart. A play is taken from the board after it, which is there whether
or not the match was analysed.
"""

import struct
import zlib
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from nardy._board.position import Position
from nardy._board.situation import Situation
from nardy._match_files.snowie import play_between
from nardy._match_files.transcript import (
    Entry,
    GameTranscript,
    Kind,
    Transcript,
    on_or_off,
    through_library,
)
from nardy._notation.id_fields import sides_from_cells, stakes_from_flags, turned
from nardy._rules.rules import BACKGAMMON, MAX_CHECKERS, Rules
from nardy._rules.stakes import Owner
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import MAX_TEXT_BYTES, inflated

MAGIC = b"RGMH"

_FORM = "eXtreme Gammon file"
_IS_A_POSITION = "this is a position, not a match: give it to nardy analyse"
_HEADER_BYTES = 8232
_THUMBNAIL_SIZE_AT = 20
_RECORD_BYTES = 2560
_BOARD_OF_A_CUBE_AT = 36
_MONEY = 99999
_ANSWERS: dict[int, tuple[Kind, ...]] = {0: ("drop",), 1: ("take",), 2: ("beaver", "take")}

_Record = tuple[str, dict[str, Any]]


def read_transcript(data: bytes, limit: int) -> Transcript:
    with through_library(_FORM):
        (_, head), *records = _records(data, limit)
        tags = on_or_off(Crawford=head["crawford"], Jacoby=head["jacoby"], Beaver=head["beaver"])
        tags |= {"Event": head["event"], "Site": head["location"], "EventDate": _date(head["date"])}
        tags["CubeLimit"] = str(1 << min(head["cube_limit_code"], 15))
        moves = [fields for kind, fields in records if kind == "move"]
        if not moves and "cube" in dict(records):
            raise ParseError(_IS_A_POSITION)
        if moves:
            first = _cells(moves[0]["pos_before"], moves[0]["actifp"])
            mine, theirs = sides_from_cells(first)
            if len(moves) == 1 and mine != theirs:
                raise ParseError(_IS_A_POSITION)
            checkers = sum(mine.values()) if mine == theirs else MAX_CHECKERS
            rules = Rules("backgammon", checkers=checkers)
            tags["Start"] = str(Position(mine, theirs, rules))
        games: list[GameTranscript] = []
        for index, (kind, fields) in enumerate(records, start=2):
            place = f"record {index}"
            if kind == "header_game":
                score = fields["score1"], fields["score2"]
                games.append(
                    GameTranscript(
                        place, fields["game_number"], score, crawford=fields["is_crawford"]
                    )
                )
            elif kind == "move":
                games[-1].entries.append(_roll(place, fields, rules))
            elif kind == "cube" and fields["doubled"] == 1:
                seat = _seat(fields["actif"])
                kinds: tuple[Kind, ...] = ("double", *_ANSWERS.get(fields["take"], ()))
                games[-1].entries += [Entry(place, k, (seat + n) % 2) for n, k in enumerate(kinds)]
            elif kind == "footer_game" and fields["winner"]:
                games[-1].results.append(
                    Entry(place, "wins", _seat(fields["winner"]), value=fields["points"])
                )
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
        if move is not None and all(move["dice"]):
            board, side, cube, dice = (
                move["pos_before"],
                move["actifp"],
                move["cube_a"],
                move["dice"],
            )
        else:
            at = kinds.index("cube") * _RECORD_BYTES + _BOARD_OF_A_CUBE_AT
            board = struct.unpack_from("26b", _stream(data, MAX_TEXT_BYTES)[1], at)
            side, cube, dice = by_kind["cube"]["actif"], by_kind["cube"]["cube_b"], None
        owner: Owner | None = None if cube == 0 else "mine" if cube > 0 else "theirs"
        stakes = stakes_from_flags(
            1 << min(abs(cube), 16),
            owner,
            head["match_length"] % _MONEY,
            (game["score1"], game["score2"]),
            crawford=game["is_crawford"],
            jacoby=head["jacoby"],
            beavers=head["beaver"],
        )
        position = Position(*sides_from_cells(_cells(board, side)), BACKGAMMON)
        return Situation(
            position, dice, stakes if side > 0 else stakes.swapped(), player=int(side > 0)
        )


def _stream(data: bytes, limit: int) -> tuple[bytes, bytes]:
    """All that comes before the records, and the records."""
    start = _HEADER_BYTES + struct.unpack_from("<I", data, _THUMBNAIL_SIZE_AT)[0]
    return data[:start], inflated(data[start:], limit)


def _records(data: bytes, limit: int) -> list[_Record]:
    from gvformat.xg import read_xg

    # The library unpacks without a limit, so it is given only what has passed ours.
    head, stream = _stream(data, limit)
    records: list[_Record] = read_xg(head + zlib.compress(stream, 0))
    return records


def _seat(side: int) -> int:
    return int(side < 0)


def _cells(board: Sequence[int], side: int) -> list[int]:
    """A board is stored as the first player sees it."""
    return list(board) if side > 0 else turned(board)


def _date(days: float) -> str:
    return f"{date(1899, 12, 30) + timedelta(days):%Y.%m.%d}" if 1 < days < 10**6 else ""


def _roll(place: str, fields: dict[str, Any], rules: Rules) -> Entry:
    dice, seat = (fields["dice"][0], fields["dice"][1]), _seat(fields["actifp"])
    after = fields["pos_after"]  # Unlike all other boards, it is the mover's view.
    if not any(after):
        return Entry(place, "roll", seat, dice)
    try:
        before = Position(*sides_from_cells(_cells(fields["pos_before"], fields["actifp"])), rules)
        result = Position(*sides_from_cells(turned(after)), rules)
        legal = (str(move) for move in before.legal_moves(dice) if before.play(move) == result)
        play = next(legal, None) or play_between(before, turned(after))
    except NardyError as error:
        return Entry(place, "unreadable", seat, play=str(error))
    return Entry(place, "roll", seat, dice, play)
