"""Small files in the forms of eXtreme Gammon and BGBlitz, which no free program writes."""

import gzip
import struct
import zlib

from nardy import Turn
from nardy._notation.id_fields import cells_from_sides, turned


def _record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for at, layout, *values in fields:
        struct.pack_into(f"<{layout}", record, at, *values)
    return bytes(record)


def _board(position, player=0):
    cells = cells_from_sides((position.mine, position.theirs))
    return turned(cells) if player else cells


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


def xg(match):
    records = []
    for number, game in enumerate(match.games, start=1):
        records.append(_record(1, (12, "ii?", *game.score, game.crawford), (48, "i", number)))
        for action, following in zip(game.history, (*game.history[1:], None), strict=True):
            side = 1 - 2 * action.player
            if isinstance(action, Turn):
                boards = (*_board(action.position, action.player), *_board(action.after, 1))
                records.append(
                    _record(3, (9, "52b", *boards), (64, "i", side), (100, "ii", *action.dice))
                )
            elif action.action == "double":
                answer = ["drop", "take", "beaver"].index(following.action)
                records.append(_record(2, (12, "iii", side, 1, answer)))
        records.append(_record(4, (24, "ii", 1 - 2 * game.winner, game.points)))
    return _xg_file(match.length, match.players, records)


def xgp(situation):
    """With the second player on roll."""
    stakes, board = situation.stakes.swapped(), _board(situation.position, 1)
    cube = (stakes.cube.bit_length() - 1) * {"mine": 1, None: 0, "theirs": -1}[stakes.owner]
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


def bgf(match):
    def moves(game):
        for action, following in zip(game.history, (*game.history[1:], None), strict=True):
            record = {"player": 2 * action.player - 1, "from": [-1] * 4, "to": [-1] * 4}
            if not isinstance(action, Turn):
                taken = getattr(following, "action", None) == "take"
                yield record | {
                    "equity": {"cubeDecision": {"hasDoubled": True, "hasAccepted": taken}}
                }
                continue
            for index, step in enumerate(action.move.steps or [action.dice]):
                record["from"][index], record["to"][index] = step
            dice = dict(zip(("red", "green"), action.dice, strict=True))
            yield record | (dice if action.move.steps else {"dancingEquity": 0})

    points = _board(match.position)[24:0:-1]
    games = [
        {
            "scoreGreen": game.score[0],
            "scoreRed": game.score[1],
            "isCrawford": game.crawford,
            "wonPoints": game.points,
            "initial": {"points": points},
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
    return b'{"format":"BGF","compress":true}\n' + gzip.compress(b":)\n\x01" + smile(data), mtime=0)
