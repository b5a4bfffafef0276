"""Plays and cube decisions of played games, with what full rollouts by the large network say.

They are made once, and then kept in a file of JSON lines. A run that is stopped goes on from it.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

import nardy
import played
from nardy import BACKGAMMON, LONG, Position, Rules, Stakes

Case = dict[str, Any]

SETS: dict[str, tuple[Rules, played.Test]] = {
    "long": (LONG, lambda boards: np.ones(len(boards), bool)),
    "backgammon": (BACKGAMMON, lambda boards: np.ones(len(boards), bool)),
    "walls": (LONG, played.has_block),
    "back-games": (BACKGAMMON, played.is_back_game),
}
STAKES: list[dict[str, Any]] = [
    {},
    {"match_length": 7, "score": (1, 3)},
    {},
    {"cube": 2, "owner": "mine"},
    {"match_length": 5, "score": (2, 0)},
]


def may_double(win: Any) -> Any:
    """Whether the side on roll might think of it, with this chance to win."""
    return abs(win - 0.68) < 0.12


def _turns(name: str, count: int, seed: int, *, doubling: bool = False) -> list[played.Turn]:
    rules, test = SETS[name]

    def is_wanted(boards: played.Boards) -> Any:
        wanted = test(boards)
        if doubling and wanted.any():
            wanted[wanted] = may_double(nardy.batch.evaluate(boards[wanted], rules)[:, 0])
        return wanted

    boards, dice = played.turns(rules, count, is_wanted, seed)
    positions = (Position.from_array(board, rules) for board in boards)
    return list(zip(positions, dice.tolist(), strict=True))


def _plays(name: str, count: int, seed: int) -> Iterator[Case]:
    """The best play by depth 2, and one of the next three."""
    turns = [(p, dice) for p, dice in _turns(name, 2 * count, seed) if len(p.legal_moves(dice)) > 1]
    for i, (position, dice) in enumerate(turns[:count]):
        yield {"position": str(position), "dice": dice, "rival": (1, 2, 1, 3)[i % 4]}


def _cubes(name: str, count: int, seed: int) -> Iterator[Case]:
    """Two in three are positions in which the side on roll might think of doubling."""
    close = iter(_turns(name, count - count // 3, seed + 1, doubling=True))
    others = iter(_turns(name, count // 3, seed + 2))
    for i in range(count):
        position, _ = next(others if i % 3 == 2 else close)
        yield {"position": str(position), "stakes": STAKES[i % len(STAKES)]}


def _roll_out_plays(case: Case, options: Mapping[str, Any]) -> Case:
    """The two `plays`, their `equities` and `stderrs`, and the error of their difference."""
    position, dice = Position.parse(case["position"]), case["dice"]
    searched = nardy.analyse(position, dice, depth=2, threads=1)
    plays = [searched[0].move, searched[min(case.pop("rival"), len(searched) - 1)].move]
    ranked = nardy.analyse(
        position, dice, include=plays, contenders=1, drop_beaten=False, filter="normal", **options
    )
    rolled = [next(each for each in ranked if each.move == play) for play in plays]
    return case | {
        "plays": list(map(str, plays)),
        "equities": [round(each.equity, 4) for each in rolled],
        "stderrs": [round(each.stderr or 0, 4) for each in rolled],
        "loss_stderr": round(max(each.loss_stderr or 0 for each in rolled), 4),
    }


def _roll_out_cube(case: Case, options: Mapping[str, Any]) -> Case:
    """The `equities` of no double and of a take, and their `stderrs`."""
    cube = nardy.analyse_cube(Position.parse(case["position"]), stakes_of(case), **options)
    return case | {
        "equities": [round(cube.no_double, 4), round(cube.double_take, 4)],
        "stderrs": [round(cube.no_double_stderr or 0, 4), round(cube.double_take_stderr or 0, 4)],
    }


_KINDS: dict[str, tuple[Callable[..., Iterator[Case]], Callable[..., Case]]] = {
    "play": (_plays, _roll_out_plays),
    "cube": (_cubes, _roll_out_cube),
}


def stakes_of(case: Case) -> Stakes:
    return Stakes(**case["stakes"])


def rolled_cases(
    path: Path, kind: str, name: str, count: int, seed: int, **precision: float | None
) -> list[Case]:
    """`kind` is "play" or "cube", `name` that of a set, and `precision` the rollouts' options."""
    lines = path.read_text().splitlines() if path.exists() else []
    cases = [case for case in map(json.loads, lines) if (case["kind"], case["set"]) == (kind, name)]
    sample, roll_out = _KINDS[kind]
    missing = list(sample(name, count, seed))[len(cases) :] if len(cases) < count else []
    for case in missing:
        options = {"weights": "large", "seed": (seed << 20) + len(cases), **precision}
        cases.append({"kind": kind, "set": name, **roll_out(case, options)})
        with path.open("a") as file:
            print(json.dumps(cases[-1], separators=(",", ":")), file=file)
    return cases[:count]
