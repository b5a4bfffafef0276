"""Small files in the forms of eXtreme Gammon and BGBlitz, which no free program writes."""

import gzip
import json
import struct
import zlib
from itertools import takewhile

from nardy import Turn
from positions import cells_of


def _record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for at, layout, *values in fields:
        struct.pack_into(f"<{layout}", record, at, *values)
    return bytes(record)


def _board(position, player=0):
    cells = cells_of(position)
    return [-count for count in reversed(cells)] if player else cells


def _xg_file(length, names, records):
    first, second = ((name.encode("utf-16-le"),) for name in names)
    head = _record(
        0,
        (92, "i", length or 99999),
        (100, "?", True),
        (612, "i", 10),
        (880, "40s", *first),
        (1138, "40s", *second),
    )
    return b"RGMH".ljust(8232, b"\0") + zlib.compress(b"".join([head, *records]))


def _cube(stakes, player=0):
    """The logarithm, which is negative if the second player owns the cube."""
    side = {"mine": 1, None: 0, "theirs": -1}[stakes.owner] * (1 - 2 * player)
    return side * (stakes.cube.bit_length() - 1)


def _first_board(game):
    return _board(game.history[0].position, game.history[0].player)


def xg(match):
    records = []
    for number, game in enumerate(match.games, start=1):
        head = (12, "ii?26b", *game.score, game.crawford, *_first_board(game))
        records.append(_record(1, head, (48, "i", number)))
        for index, action in enumerate(game.history):
            side, cube = 1 - 2 * action.player, _cube(action.stakes, action.player)
            before = _board(action.position, action.player)
            if isinstance(action, Turn):
                boards = (9, "52b", *before, *_board(action.after, 1))
                records.append(_record(3, boards, (64, "i", side), (100, "3i", *action.dice, cube)))
            elif action.action == "double":
                # The answers to the double, to a beaver and to a raccoon.
                said = takewhile(lambda each: not isinstance(each, Turn), game.history[index + 1 :])
                answers = [["drop", "take", "beaver"].index(each.action) for each in said]
                answers += [-1] * (3 - len(answers))
                records.append(_record(2, (12, "6i26b", side, 1, *answers, cube, *before)))
        records.append(_record(4, (24, "ii", 1 - 2 * game.winner, game.points)))
    return _xg_file(match.length, match.players, records)


def xgp(situation):
    """With the second player on roll."""
    stakes, board = situation.stakes.swapped(), _board(situation.position, 1)
    cube = _cube(stakes)
    records = [
        _record(1, (12, "ii?", *stakes.score, stakes.crawford)),
        _record(2, (12, "i", -1), (32, "i26b", cube, *board)),
    ]
    if situation.dice:
        records.append(
            _record(3, (9, "26b", *board), (64, "i", -1), (100, "iii", *situation.dice, cube))
        )
    return _xg_file(stakes.match_length, "AB", records)


def smile(value):
    if isinstance(value, dict):
        items = (bytes([0x7F + len(key)]) + key.encode() + smile(v) for key, v in value.items())
        return b"\xfa" + b"".join(items) + b"\xfb"
    if isinstance(value, list | tuple):
        return b"\xf8" + b"".join(map(smile, value)) + b"\xf9"
    if isinstance(value, str):
        return bytes([0x3F + len(value)]) + value.encode("ascii")
    if isinstance(value, bool):
        return bytes([0x22 + value])
    zigzag = 2 * abs(value) - (value < 0)
    return bytes([0x24, zigzag >> 6, 0x80 | zigzag & 0x3F])


def bgf(match, *, analysed=False, as_smile=True):
    """An action is in the dice: green is 7, and red says which."""

    def moves(game):
        for action, following in zip(game.history, (*game.history[1:], None), strict=True):
            record = {"player": 2 * action.player - 1, "from": [-1] * 4, "to": [-1] * 4}
            if not isinstance(action, Turn):
                taken = getattr(following, "action", None) == "take"
                analysis = {"equity": {"cubeDecision": {"hasDoubled": True, "hasAccepted": taken}}}
                code = ["double", "take", "drop"].index(action.action) + 1
                yield record | {"green": 7, "red": code} | (analysis if analysed else {})
                continue
            for index, step in enumerate(action.move.steps or [action.dice]):
                record["from"][index], record["to"][index] = step
            if action.move.steps:
                yield record | dict(zip(("red", "green"), action.dice, strict=True))
            else:
                yield record | {"green": 7, "red": 5} | ({"dancingEquity": 0} if analysed else {})
        yield {
            "player": 2 * game.winner - 1,
            "green": 7,
            "red": 4,
            "from": [-1] * 4,
            "to": [-1] * 4,
        }

    def initial(game):
        red_bar, *points, green_bar = _first_board(game)
        _, cube, owner = game.set_up or (None, 1, None)
        return {
            "points": [*reversed(points), green_bar, -red_bar, 0, 0],
            "cube": cube,
            "cubeOwner": 0 if owner is None else 2 * owner - 1,
        }

    games = [
        {
            "scoreGreen": game.score[0],
            "scoreRed": game.score[1],
            "isCrawford": game.crawford,
            "wonPoints": game.points,
            "initial": initial(game),
            "moves": list(moves(game)),
        }
        for game in match.games
    ]
    head = dict(
        zip(
            ("nameGreen", "nameRed", "finalGreen", "finalRed"),
            match.players + match.score,
            strict=True,
        )
    )
    data = head | {"matchlen": match.length, "useCrawford": True, "games": games}
    body = b":)\n\x01" + smile(data) if as_smile else json.dumps(data).encode()
    line = json.dumps({"format": "BGF", "compress": True, "useSmile": as_smile})
    return line.encode() + b"\n" + gzip.compress(body, mtime=0)


def ogxm(match):
    """By gammonview's own writer."""
    from gvformat import write_gvab
    from gvformat.bgf import convert_bgf

    return write_gvab(convert_bgf(bgf(match, analysed=True)))
