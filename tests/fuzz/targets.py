"""Every reader of outside data, as a function of bytes with some sound inputs to start from.

A target may raise a NardyError whose message is short and printable. Anything else is a fault.
"""

import hashlib
import io
import itertools
import json
import struct
import zipfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unicodedata import category

import numpy as np
import typer

import nardy
import native_files
import needs
from nardy import NardyError, Position, Situation
from nardy._cli.options.common import RuleOptions
from nardy._cli.options.engine import EngineOptions
from nardy._cli.options.files import FileOptions
from nardy._cli.options.jobs import JobOptions
from nardy._cli.options.stakes import StakesOptions
from nardy._core import GnubgDialogue
from nardy._match_files.writing import match_text
from nardy._protocols.command import finish, service

_STORED = needs.STORED
_SERVICE = service(depth=0, threads=1)
_LONGEST_MESSAGE = 1000
_XGID = "XGID=-b----E-C---eE---c-e----B-:1:1:1:31:1:4:0:7:10"
_BOARD = (
    "board:You:Opponent:3:0:2:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:"
    "1:{}:0:0:1:1:1:{}:1:-1:0:25:0:0:0:0:2:0:1:0"
)
_POSITIONS = (
    "long block=home block_in_passing=true 24:10 23 22 21 20 10 vs 24:15",
    "backgammon bar:2 13:5 8:3 6:5 vs 24 5 4 3:2 off:10",
    "checkers=3 6 5 1 vs 9:2",
    "4HPwATDgc/ABMA",
    "backgammon start",
)


class Target(NamedTuple):
    read: Callable[[bytes], object]
    seeds: Callable[[], Sequence[bytes]]

    def check(self, data: bytes) -> bool:
        """Whether the data was accepted. Raises at a fault."""
        try:
            self.read(data)
        except NardyError as error:
            message = str(error)
        else:
            return True
        # The core has no table of the code points that are unassigned, and those only show.
        assert all(c.isprintable() or category(c) in ("Cn", "Co") for c in message), ascii(message)
        assert 0 < len(message) <= _LONGEST_MESSAGE, message
        return False


def _texts(*texts: str) -> Callable[[], list[bytes]]:
    return lambda: [text.encode() for text in texts]


def _stored(pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(_STORED.glob(pattern))]


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")  # As the command line gives it.


@cache
def _folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory()


def _file(name: str, data: bytes) -> Path:
    path = Path(_folder().name, name)
    path.unlink(missing_ok=True)  # Some file systems flush a file that is written over.
    path.write_bytes(data)
    return path


def _must_read_back(read: Callable[[], object], expected: object) -> None:
    try:
        assert read() == expected
    except NardyError as error:
        raise AssertionError(f"nardy cannot read what it wrote: {error}") from error


def _position(data: bytes) -> None:
    position = Position.parse(_text(data))
    _must_read_back(lambda: Position.parse(str(position)), position)
    position.diagram()
    position.legal_moves((2, 1))


def _play(data: bytes) -> None:
    """The first three bytes choose the position and the dice."""
    which, first, second = data[:3].ljust(3)
    position = Position.parse(_POSITIONS[which % len(_POSITIONS)])
    dice = ((first - 1) % 6 + 1, (second - 1) % 6 + 1)
    move = position.parse_move(_text(data[3:]), dice)
    _must_read_back(lambda: position.parse_move(str(move), dice), move)


def _id(data: bytes) -> None:
    situation = Situation.parse(_text(data))
    xgid = situation.xgid
    _must_read_back(lambda: Situation.parse(xgid), situation)
    gnubg_id = situation.gnubg_id
    _must_read_back(lambda: Situation.parse(gnubg_id).position, situation.position)


def _match(data: bytes) -> None:
    match = nardy.read_match(_file("match", data))
    for text in match.to_mat(), json.dumps(match.to_dict()):
        copy = _file("copy", text.encode(errors="replace"))
        _must_read_back(lambda copy=copy: len(nardy.read_match(copy).games), len(match.games))  # type: ignore[misc]


def _records(*names: str) -> list[bytes]:
    return [(needs.CASES / "records" / name).read_bytes() for name in names]


def _mat_seeds() -> list[bytes]:
    money = """\
; [Jacoby "On"]
 0 point match
 Game 1
 Ann,1500 : 0                    Bob : 0
  1) 31: 8/5 6/5                 Doubles => 2
  2)  Beavers => 4               Takes
  3)                             66: 24/18(2) 13/7(2)
  4) 21: 13/10 6/5               43: ???
      Wins 4 points
 Game 2
 Ann : 4                         Bob : 0
  1) 65: Illegal play (0;0;0;1;0;A;B;0;0;4;1;0;0;-2;0;0;0;0;5;0;3;0;0;0;-6;5;0;0;0;-2;0;-5;0;0;0;0;2;0;0;0;)
  2)  Resigns                    Wins 1 point and the match
"""  # noqa: E501
    return [*_stored("match-*.mat"), money.encode(), money.encode("utf-16")]


def _match_json_seeds() -> list[bytes]:
    matches = (nardy.read_match(_file("match", seed)) for seed in _mat_seeds()[:3])
    return [json.dumps(match.to_dict()).encode() for match in matches]


def _short_match() -> nardy.Match:
    match = nardy.Match(3, rules=nardy.BACKGAMMON)
    game = match.new_game()
    for dice, play in (((3, 1), "8/5 6/5"), ((6, 2), "24/18 13/11")):
        game.roll(dice)
        game.play(play)
    game.double()
    game.drop()
    return match


def _packed_target(write: Callable[[nardy.Match], bytes], head_size: int) -> Target:
    """Damage within the compressed part would only ever meet its checksum."""

    def read(data: bytes) -> None:
        _match(write(_short_match())[:head_size] + zlib.compress(data))

    def seeds() -> list[bytes]:
        return [zlib.decompress(write(_short_match())[head_size:], zlib.MAX_WBITS + 32)]

    return Target(read, seeds)


def _review(data: bytes) -> None:
    review = nardy.read_review(_file("review", data))
    review.to_html()
    review.write(_file("copy.json", b""))


def _gnubg_line(data: bytes) -> None:
    answer = GnubgDialogue(_SERVICE, True, True).reply(data) or "\n"
    assert answer.endswith("\n")
    assert answer.isascii()
    if answer.startswith("Error: "):
        raise NardyError(answer[:-1])


def _json_line(data: bytes) -> None:
    exchange, heartbeats = _SERVICE.read(data, ""), itertools.count()
    line, fault = finish(exchange, lambda _: next(heartbeats) > 100 and exchange.stop())
    if fault is not None:
        error = json.loads(line)["error"]
        assert error["type"] != "InternalError", error
        raise NardyError(error["message"])


def _json_line_seeds() -> list[bytes]:
    race = {"position": "6 5 vs 4:2", "rules": {"game": "backgammon", "checkers": 2}}
    stakes = {"cube": 2, "owner": "mine", "match_length": 7, "score": [1, 4], "crawford": False}
    trials = {"trials": 2, "seed": 1, "truncate": 3, "variance_reduction": False, "depth": 0}
    requests = [
        {"id": 1, "version": 1, "command": "moves", "position": _POSITIONS[0], "dice": [6, 5]},
        {"id": "a", "command": "check", "position": _XGID, "move": "8/5 6/5"},
        {"command": "evaluate", "position": _XGID, "stakes": {"jacoby": True, "beavers": True}},
        {
            "command": "analyse",
            **race,
            "dice": "21",
            "contenders": 2,
            "drop_beaten": True,
            **trials,
        },
        {"command": "cube", **race, "stakes": stakes, **trials},
        {"command": "rollout", **race, "policy": "greedy", "target_stderr": 0.5, **trials},
        {"command": "steps", "position": "start", "dice": "65", "steps": [[12, 6]], "seat": 1},
        {"command": "position", "points": [15, -15, *[0] * 22], "bar": [0, 0], "seat": 1},
        {"command": "compare", **race, "dice": "21", "moves": ["6/3", "5/2"]},
        {"command": "scores", **race, "most_away": 3, "depth": 0},
        {"command": "decide", **race, "stakes": {}, "doubled": True, "level": 1},
        {"command": "game", "new": {**race, "length": 3}, "action": "roll", "seed": 1},
        {"command": "game", "record": _short_match().to_dict(), "action": "next_game"},
        {"command": "stop", "request": 1},
    ]
    return [json.dumps(request).encode() for request in requests]


@cache
def _weights_parts() -> tuple[bytes, bytes, bytes]:
    """Of a stored file: nardy's header, the table of tensors, and their bytes."""
    data = _stored("weights-1-long.safetensors")[0]
    end = 8 + int.from_bytes(data[:8], "little")
    table = json.loads(data[8:end])
    return table.pop("__metadata__")["nardy"].encode(), json.dumps(table).encode(), data[end:]


def _weights(data: bytes) -> None:
    """Two lines are the headers of a file whose tensors are sound. Anything else is a file."""
    if data.count(b"\n") == 1:
        header, table = data.split(b"\n")
        metadata = json.dumps({"nardy": header.decode(errors="replace")}).encode()
        head = b'{"__metadata__": ' + metadata + b", " + table[1:]
        data = struct.pack("<Q", len(head)) + head + _weights_parts()[2]
    network = nardy.Network.load(_file("weights", data))
    nardy.evaluate(Position.start(nardy.Rules(network.game)), weights=network)
    network.save(_file("copy", b""))


def _resume(path: Path, trials: int) -> None:
    position = Position.parse(_POSITIONS[2])
    ranked = nardy.analyse(
        position, (2, 1), trials=trials, policy="random", contenders=2, threads=1, checkpoint=path
    )
    assert ranked[0].trials == trials


def _checkpoint(data: bytes) -> None:
    """The checksum is made to fit, or it would stop everything."""
    _resume(_file("checkpoint", data + hashlib.sha256(data).digest()), trials=8)


def _checkpoint_seeds() -> list[bytes]:
    _resume(path := _file("checkpoint", b""), trials=4)
    return [path.read_bytes()[: -hashlib.sha256().digest_size]]


def _rows(data: bytes) -> None:
    output = Path(_folder().name, "results" + (".csv", ".jsonl", ".npz")[len(data) % 3])
    files, rules = (
        FileOptions(_file("rows", data), output, force=True),
        RuleOptions(game="long" if data.startswith((b"\x93", b"PK")) else None),
    )
    settings = EngineOptions(depth=0).settings("analyse")
    with redirect_stderr(io.StringIO()), suppress(typer.Exit):
        files.judge(
            None, settings, rules, StakesOptions(), JobOptions(), 1, as_json=False, roll=(2, 1)
        )


def zipped(**members: bytes) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def npy(array: object) -> bytes:
    np.save(buffer := io.BytesIO(), np.asanyarray(array))
    return buffer.getvalue()


def _arrays(data: bytes) -> None:
    """An array gets the length of its header mended, and is also tried as each column."""
    if data.startswith(b"\x93NUMPY\x01\x00") and 10 <= (end := data.find(b"\n", 10)) < 2**16:
        data = data[:8] + struct.pack("<H", end - 9) + data[10:]
        for column in "label", "dice":
            with suppress(NardyError):
                _rows(zipped(position=npy(["start", _XGID]), **{column: data}))
    _rows(data)


def _array_seeds() -> list[bytes]:
    boards = np.stack([Position.start().to_array()] * 2)
    arrays = (
        boards,
        np.asfortranarray(boards.astype(">i2")),
        ["start", "6 vs 5"],
    )
    return [*map(npy, arrays), zipped(boards=npy(boards), dice=npy([[6, 5], [2, 1]]))]


TARGETS = {
    "position": Target(_position, _texts(*_POSITIONS, _XGID)),
    "play": Target(
        _play,
        _texts(
            "\0\5\1 24/19 23/22",
            "\1\5\5 bar/20*(2) 13-8, 8/3",
            "\2\6\5 6/off 5/0",
            "\4\6\5 24/18/13",
        ),
    ),
    "id": Target(
        _id,
        _texts(
            _XGID,
            "-b----E-C---eE---c-e----B-:0:0:-1:D:0:0:3:0",
            "4HPwATDgc/ABMA:QYkqASAAIAAA",
            "Position ID: 4HPwATDgc/ABMA\n Match ID   : cAkAAAAAAAAA",
            _BOARD.format("6:2", 0),
            "11ccccchhhjjjjj:66666888dddddoo:W1N:52:W:R:3:1:7:4",
        ),
    ),
    "mat": Target(_match, _mat_seeds),
    "match-json": Target(_match, _match_json_seeds),
    "sgf": Target(
        _match,
        lambda: [
            match_text(_short_match(), "sgf").encode(),
            *_records("illegal_play.sgf", "set_up_cube.sgf"),
        ],
    ),
    "xg": _packed_target(native_files.xg, 8232),
    "bgf": _packed_target(native_files.bgf, 54),
    # Without its checksum, which is all that damage would meet.
    "ogxm": Target(_match, lambda: [native_files.ogxm(_short_match()).replace(b"CSUM", b"ANNO")]),
    "paper": Target(
        _match,
        _texts(
            "1. 6-1 24-18 18-17   5-3 24-16\n2. даве принял\n3. 2-2 24-22(2)\nБелые выиграли марс",
            "Ann - Bob, 12 Nov 2026\n1) (65) 0/6 6/11 (31) 12/15 15/16\nBob wins",
            "Игроки: Ann, Bob\n#1 белые: бросок 6:5\n#2 белые: 24 -> 13 · кубик 6",
            " Ann                            Bob\n  1) 31: 8/5 6/5                 62: 24/18 13/11",
        ),
    ),
    "review": Target(_review, lambda: _stored("review-*.json")),
    "gnubg-line": Target(
        _gnubg_line,
        _texts(
            _BOARD.format("6:2", 0) + "\n\0",
            _BOARD.format("0:0", 1) + " beavers off jacobyrule on",
            _BOARD.format("0:0", 0) + " resignation 2 crawfordrule off",
            f"evaluation fibsboard {_BOARD.format('0:0', 0)} plies 0 cubeless prune on noise 0",
            "set debug on",
        ),
    ),
    "json-line": Target(_json_line, _json_line_seeds),
    "weights": Target(_weights, lambda: [b"\n".join(_weights_parts()[:2])]),
    "checkpoint": Target(_checkpoint, _checkpoint_seeds),
    "rows": Target(
        _rows,
        _texts(
            "# a comment\n" + "\n".join((*_POSITIONS, _XGID)),
            f'A title\nPosition;Dice;Label\nstart;65.0;"two\nlines"\n{_XGID};;\'=1\n',
            '{"position": "start", "dice": [6, 5], "label": {"a": 1}}\n'
            + json.dumps(
                {"position": Position.start().to_array().tolist(), "dice": 21, "label": "x"}
            ),
        ),
    ),
    "arrays": Target(_arrays, _array_seeds),
}
