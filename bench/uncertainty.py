"""Whether a search's uncertainty is true to rollouts, and what the normal effort gains by it.

python bench/uncertainty.py

The fit saw none of these positions. Their rollouts are kept in rolled_cases.jsonl. Delete it to
make them again, which takes about half an hour of one core.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import nardy
from accuracy import root_of_mean
from nardy import Position
from rolled_cases import SETS, Case, may_double, rolled_cases, stakes_of

KEPT = Path(__file__).with_name("rolled_cases.jsonl")
SEED = 1
TRIALS = 720
CUBES = {"long": 210, "backgammon": 210, "walls": 360, "back-games": 360}
PLAYS = 200
FAR_OFF = 0.08
DRAWS = 1000  # For the 95% interval of the fifths.
MOST_FIFTHS = 99  # Stands for a bottom fifth whose error is all noise.


class Errors(NamedTuple):
    """Against rollouts whose own standard errors are `noise`."""

    errors: NDArray[np.float64]
    noise: NDArray[np.float64]
    uncertainties: NDArray[np.float64]

    @classmethod
    def of(cls, rows: Iterator[tuple[float, float, Any]]) -> "Errors":
        """Exact values are left out."""
        return cls(*np.transpose([row for row in rows if row[2] > 0]))

    def size(self, rows: Any = slice(None)) -> tuple[float, float]:
        return root_of_mean((self.errors**2 - self.noise**2)[rows])

    def fifths(self, rows: NDArray[np.intp]) -> tuple[float, float, float]:
        """The error of the top fifth, and that of the bottom without its noise and with it."""
        bottom, *_, top = np.array_split(rows[self.uncertainties[rows].argsort()], 5)
        return self.size(top)[0], self.size(bottom)[0], np.sqrt((self.errors[bottom] ** 2).mean())

    def calibration(self) -> str:
        errors, noise, uncertainties = self
        within = abs(errors) <= 2 * np.hypot(uncertainties, noise)
        rows, random = np.arange(len(errors)), np.random.default_rng(SEED)
        # The two equities of a case are neighbours and err alike, so they are drawn together.
        pairs = rows[: len(rows) // 2 * 2].reshape(-1, 2)
        draws = [rows, *(random.choice(pairs, len(pairs)).ravel() for _ in range(DRAWS))]
        top, *bottoms = np.transpose([self.fifths(each) for each in draws])
        ratios = top / np.maximum(bottoms, top / MOST_FIFTHS)
        return (
            f"{len(errors):5} {self.size()[0]:7.4f} {np.sqrt((uncertainties**2).mean()):8.4f} "
            f"{within.mean():7.1%} {(abs(errors) <= 2 * uncertainties).mean():11.1%}"
        ) + "".join(
            " {:5.1f} ({:4.1f} to {:4.1f})".format(each[0], *np.quantile(each, (0.025, 0.975)))
            for each in ratios
        )


def ranked(case: Case, depth: int) -> list[nardy.RankedMove]:
    position = Position.parse(case["position"])
    plays = [position.parse_move(name, case["dice"]) for name in case["plays"]]
    moves = nardy.analyse(position, case["dice"], depth=depth, include=plays, threads=1)
    return [next(each for each in moves if each.move == play) for play in plays]


def play_errors(cases: list[Case], depth: int) -> dict[str, Errors]:
    found = [(case, ranked(case, depth)) for case in cases]
    equities = (
        (move.equity - truth, noise, move.uncertainty)
        for case, moves in found
        for move, truth, noise in zip(moves, case["equities"], case["stderrs"], strict=True)
    )
    losses = (
        (
            other.equity - one.equity - np.diff(case["equities"])[0],
            case["loss_stderr"],
            max(one.loss_uncertainty or 0, other.loss_uncertainty or 0),
        )
        for case, (one, other) in found
        if min(one.loss, other.loss) == 0
    )
    return {"equity": Errors.of(equities), "loss": Errors.of(losses)}


def cubes_of(cases: list[Case], **options: Any) -> list[nardy.CubeAnalysis]:
    return [
        nardy.analyse_cube(Position.parse(case["position"]), stakes_of(case), threads=1, **options)
        for case in cases
    ]


def cube_errors(cases: list[Case], cubes: list[nardy.CubeAnalysis]) -> Errors:
    return Errors.of(
        (equity - truth, noise, cube.uncertainty)
        for case, cube in zip(cases, cubes, strict=True)
        for equity, truth, noise in zip(
            (cube.no_double, cube.double_take), case["equities"], case["stderrs"], strict=True
        )
    )


def cube_cases(name: str) -> list[Case]:
    return rolled_cases(KEPT, "cube", name, CUBES[name], SEED, trials=TRIALS, target_stderr=0.015)


def print_calibration(names: list[str], depths: list[int]) -> None:
    print(f"{'':26}count   error expected  within  with noise{'fifths':>21}{'with noise':>21}")
    for name in names:
        plays = rolled_cases(KEPT, "play", name, PLAYS, SEED, trials=TRIALS, target_stderr=0.005)
        cubes = cube_cases(name)
        for depth in depths:
            found = play_errors(plays, depth)
            found["cube"] = cube_errors(cubes, cubes_of(cubes, depth=depth))
            for kind, errors in found.items():
                print(f"{name:10} depth {depth} {kind:6} {errors.calibration()}", flush=True)


def print_efforts(names: list[str]) -> None:
    """Of the equities of no double and of a take, where the side on roll might double."""
    print(f"\n{'':19}{'error':>13}  over {FAR_OFF}  within  rolled out      ms")
    for name in names:
        cases = [
            case
            for case in cube_cases(name)
            if may_double(nardy.evaluate(Position.parse(case["position"])).win)
        ]
        for method, options in {"depth 2": {"depth": 2}, "normal": {"effort": "normal"}}.items():
            began = time.process_time()
            cubes = cubes_of(cases, **options)
            seconds, found = time.process_time() - began, cube_errors(cases, cubes)
            within = abs(found.errors) <= 2 * np.hypot(found.uncertainties, found.noise)
            print(
                f"{name:10} {method:7} {'{:.3f} ±{:.3f}'.format(*found.size()):>14} "
                f"{(abs(found.errors) > FAR_OFF).mean():10.1%} {within.mean():7.1%} "
                f"{np.mean([cube.trials > 0 for cube in cubes]):11.0%} "
                f"{1000 * seconds / len(cases):7.1f}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--depths", nargs="*", type=int, default=[0, 1, 2])
    options = parser.parse_args()
    print_calibration(options.sets, options.depths)
    print_efforts(options.sets)


if __name__ == "__main__":
    main()
