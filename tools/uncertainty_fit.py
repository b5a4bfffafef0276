"""Fits the weights of a search's uncertainty to rollouts, and writes them into the source.

PYTHONPATH=bench python tools/uncertainty_fit.py

Many short rollouts show how errors vary from position to position, and fewer full ones how large
they are. They take 25 minutes of one core, and are kept in build/. Delete them when the networks
change. bench/uncertainty.py checks the result on other positions.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy import Position, Stakes
from nardy._rules.stakes import optional_stakes
from rolled_cases import SETS, Case, rolled_cases, stakes_of

Floats = NDArray[np.float64]
Columns = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
KEPT = ROOT / "build"
HEADER = ROOT / "src" / "engine" / "uncertainty_weights.hpp"
FREEDOM = 8  # Of the Student's t that errors follow: their tails are long.
PRIOR = 0.5  # Holds a weight near its start where the errors say little about it.
ROUNDS = 40


class Labels(NamedTuple):
    """Rollouts of so many ordinary positions, and of `hard_count` walls or back games."""

    kind: str
    ordinary_count: int
    hard_count: int
    trials: int
    truncate: int | None = None

    def cases(self, game: str) -> list[Case]:
        length, seed = ("short", 200) if self.truncate else ("full", 100)
        ordinary, hard = (name for name, (rules, _) in SETS.items() if rules.game == game)
        path = KEPT / f"uncertainty_{length}.jsonl"
        options = {"trials": self.trials, "truncate": self.truncate}
        return [
            case | options
            for name, count in ((ordinary, self.ordinary_count), (hard, self.hard_count))
            for case in rolled_cases(path, self.kind, name, count, seed, **options)
        ]


PLAYS = Labels("play", 350, 350, trials=144), Labels("play", 900, 900, trials=108, truncate=24)
CUBES = Labels("cube", 200, 200, trials=216), Labels("cube", 1200, 2400, trials=108, truncate=24)


def fitted(
    variances: Callable[[Floats], Floats], start: Floats, errors: Floats, noise: Floats
) -> Floats:
    """The likeliest weights, by Fisher's scoring. `noise` is the variance of the rollouts."""
    weights, step, each = start.copy(), 1e-6, np.eye(len(start))
    for _ in range(ROUNDS):
        now = variances(weights)
        slopes = np.array([variances(weights + step * one) - now for one in each])
        slopes /= step * (now + noise)
        squares = errors**2 / (now + noise)
        squares *= (FREEDOM + 1) / (FREEDOM - 2 + squares)
        gradient = slopes @ (squares - 1) - PRIOR * (weights - start)
        weights += np.linalg.solve(slopes @ slopes.T + PRIOR * each, gradient) / 2
    return weights


def rough_exp2(x: Floats) -> Floats:
    """As in src/engine/uncertainty.cpp."""
    return 2 ** np.floor(x) * (1 + x % 1)


def noise_of(case: Case, stderr: float) -> float:
    """A variance, without the least error that a rollout states however alike its trials are."""
    return max(stderr**2 - (0.25 / case["trials"]) ** 2, 1e-7)


def searched(position: Position, stakes: Stakes | None, depth: int) -> Any:
    engine = position.rules._engine
    return engine.uncertainty_inputs(position._board, optional_stakes(stakes), depth)


def rows_of(case: Case, depth: int) -> list[Columns]:
    """For each of its two equities, the search's error and the inputs of its uncertainty."""
    position, is_cube = Position.parse(case["position"]), case["kind"] == "cube"
    if is_cube:
        cube = searched(position, stakes_of(case), depth)
        found = [cube | {"equity": cube["equities"][i], "slope": cube["slopes"][i]} for i in (0, 1)]
    else:
        moves = (position.parse_move(name, case["dice"]) for name in case["plays"])
        replies = (searched(position.play(move), None, depth) for move in moves)
        found = [reply | {"equity": -reply["equities"][0], "slope": 1} for reply in replies]
    both = {
        "is_cube": is_cube,
        "is_short": bool(case["truncate"]),
        "loss_noise": noise_of(case, case.get("loss_stderr", 0)),
    }
    return [
        row | both | {"error": row["equity"] - truth, "noise": noise_of(case, stderr)}
        for row, truth, stderr in zip(found, case["equities"], case["stderrs"], strict=True)
    ]


def columns_of(cases: list[Case], depth: int) -> Columns:
    """Of the cases without an exact value."""
    pairs = (rows_of(case, depth) for case in cases)
    rows = [row for pair in pairs if not any(each["exact"] for each in pair) for row in pair]
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def fit_equities(found: Columns) -> tuple[Floats, Floats]:
    """The weights of the terms, and those of a cube, which can only add to the error."""
    means = np.append(0, found["terms"][:, 1:].mean(axis=0))
    terms, is_cube = found["terms"] - means, found["is_cube"]  # So the first weight sets the size.

    def variances(weights: Floats) -> Floats:
        of_chances, of_model, *seen_when_short = 2 ** weights[-4:]
        cubeless = rough_exp2(terms @ weights[:-4])
        added = of_chances * cubeless + of_model * found["openness"] ** 2
        seen = np.where(found["is_short"], np.take(seen_when_short, is_cube), 1)
        return seen * found["slope"] ** 2 * (cubeless + is_cube * added)

    start = np.concatenate([[-11], np.zeros(len(means) - 1), [-2, -11, 0, 0]])
    weights = fitted(variances, start, found["error"], found["noise"])
    weights[0] -= means @ weights[:-4]
    return weights[:-4], 2 ** weights[-4:-2] + (1, 0)


def fit_losses(found: Columns, of_terms: Floats) -> Floats:
    """The weights for the difference between two plays."""
    first, second = ({n: c[~found["is_cube"]][i::2] for n, c in found.items()} for i in (0, 1))
    both = rough_exp2(first["terms"] @ of_terms) + rough_exp2(second["terms"] @ of_terms)
    sources = np.column_stack([(first["drift"] - second["drift"]) ** 2, both])

    def variances(weights: Floats) -> Floats:
        return sources @ 2 ** weights[:2] * 2 ** (weights[2] * first["is_short"])

    start, errors = np.array([-2.0, -3.0, 0.0]), first["error"] - second["error"]
    return 2 ** fitted(variances, start, errors, first["loss_noise"])[:2]


def fit_depth_three(plays: list[Case], of_terms: Floats) -> Floats:
    """Those of depth 2 but for the size, since its searches are too slow for more."""
    found = columns_of(plays, 3)
    logs = found["terms"] @ of_terms
    change = fitted(lambda w: rough_exp2(logs + w), np.zeros(1), found["error"], found["noise"])
    return np.append(of_terms[0] + change, of_terms[1:])


def fit_game(game: str) -> list[tuple[Floats, Floats, Floats]]:
    """For each depth, the fields of an UncertaintyWeights."""
    cases = [case for labels in (*PLAYS, *CUBES) for case in labels.cases(game)]
    rows = []
    for depth in range(3):
        found = columns_of(cases, depth)
        of_terms, of_cube = fit_equities(found)
        rows.append((of_terms, of_cube, fit_losses(found, of_terms)))
    return [*rows, (fit_depth_three(PLAYS[0].cases(game)[::3], rows[2][0]), *rows[2][1:])]


def header(games: list[list[tuple[Floats, Floats, Floats]]]) -> str:
    def listed(weights: Floats) -> str:
        return "{" + ", ".join(f"{round(weight, 6) + 0:.4g}" for weight in weights) + "}"

    def row(terms: Floats, cube: Floats, loss: Floats) -> str:
        return (
            f"{{.terms = {listed(terms)},\n      .cube = {listed(cube)}, .loss = {listed(loss)}}}"
        )

    tables = ("    {" + ",\n     ".join(row(*each) for each in game) + "},\n" for game in games)
    return f"""// Written by tools/uncertainty_fit.py.
#pragma once

#include "engine/uncertainty.hpp"
#include "search/player.hpp"

namespace nardy {{

/// In the order of Variant, and then by depth.
// clang-format off
inline constexpr UncertaintyWeights kUncertaintyWeights[2][kMaxDepth + 1]{{
{"".join(tables)}}};
// clang-format on

}}  // namespace nardy
"""


def main() -> None:
    KEPT.mkdir(exist_ok=True)
    HEADER.write_text(header([fit_game("long"), fit_game("backgammon")]))


if __name__ == "__main__":
    main()
