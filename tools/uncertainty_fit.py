"""Fits the weights of a search's uncertainty to rollouts, and writes them into the source.

PYTHONPATH=bench python tools/uncertainty_fit.py

The rollouts take about ten minutes of one core, and are kept in build/. Delete them when the
networks change. bench/uncertainty.py checks the result on other positions.
"""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy import Position, Stakes
from nardy._rules.stakes import optional_stakes
from rolled_cases import SETS, Case, rolled_cases, stakes_of

Floats = NDArray[np.float64]

ROOT = Path(__file__).resolve().parents[1]
KEPT = ROOT / "build" / "uncertainty_cases.jsonl"
HEADER = ROOT / "src" / "engine" / "uncertainty_weights.hpp"
SEED = 100
PLAYS, PLAY_TRIALS = 350, 144
CUBES, CUBE_TRIALS = 150, 216
FREEDOM = 6  # Of the Student's t that errors follow: their tails are long.
ROUNDS = 100  # Few enough that a term with little evidence against it keeps some weight.


def fitted(terms: Floats, errors: Floats, known: Floats) -> Floats:
    """The weights, none negative, under which `terms @ weights + known` is the likeliest variance.

    `known` has the rollouts' own noise, so that it is not taken for an error of the search.
    """
    used = terms.any(axis=0)
    terms = terms[:, used]
    weights = (errors**2).mean() / terms.mean(axis=0) / terms.shape[1]
    for _ in range(ROUNDS):
        variances = terms @ weights + known
        squares = errors**2 / variances
        squares *= (FREEDOM + 1) / (FREEDOM - 2 + squares)
        weights *= np.sqrt((squares / variances) @ terms / ((1 / variances) @ terms))
    every = np.zeros(len(used))
    every[used] = weights
    return every


def searched(positions: list[Position], depth: int, stakes: list[Stakes] | None = None) -> Any:
    """Each input of the uncertainty, as an array with a row for each position."""
    rows = [
        position.rules._engine.uncertainty_inputs(
            position._board, optional_stakes(stakes[i] if stakes else None), depth
        )
        for i, position in enumerate(positions)
    ]
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def column(cases: list[Case], name: str) -> Floats:
    return np.array([case[name] for case in cases])


def noise_of(cases: list[Case], name: str, trials: int) -> Floats:
    """A variance, without the least error that a rollout states however alike its trials are."""
    return np.maximum(column(cases, name) ** 2 - (0.25 / trials) ** 2, 1e-7)


def results_of(plays: list[Case]) -> list[Position]:
    turns = ((Position.parse(case["position"]), case) for case in plays)
    return [p.play(p.parse_move(name, case["dice"])) for p, case in turns for name in case["plays"]]


def fit_plays(plays: list[Case], depth: int) -> tuple[Floats, Floats]:
    """The weights of the cubeless terms, and those of the difference between two plays."""
    found = searched(results_of(plays), depth)
    errors = found["equities"][:, 0] + column(plays, "equities").ravel()
    noise, guessed = noise_of(plays, "stderrs", PLAY_TRIALS).ravel(), ~found["exact"]
    weights = fitted(found["terms"][guessed], errors[guessed], noise[guessed])

    variances = (found["terms"] @ weights).reshape(-1, 2).sum(axis=1)
    terms = np.column_stack([np.diff(found["drift"].reshape(-1, 2)) ** 2, variances])
    apart, pairs = np.diff(errors.reshape(-1, 2)).ravel(), guessed.reshape(-1, 2).all(axis=1)
    noise = noise_of(plays, "loss_stderr", PLAY_TRIALS)
    return weights, fitted(terms[pairs], apart[pairs], noise[pairs])


def fit_cubes(cubes: list[Case], depth: int, weights: Floats) -> Floats:
    """A cube can only add to the error of the chances."""
    positions = [Position.parse(case["position"]) for case in cubes]
    found = searched(positions, depth, list(map(stakes_of, cubes)))
    guessed = ~found["exact"]
    sources = np.column_stack([found["terms"] @ weights, found["openness"] ** 2])
    terms = (found["slopes"][:, :, None] ** 2 * sources[:, None])[guessed].reshape(-1, 2)
    errors = (found["equities"] - column(cubes, "equities"))[guessed].ravel()
    noise = noise_of(cubes, "stderrs", CUBE_TRIALS)[guessed].ravel()
    return fitted(terms, errors, noise + terms[:, 0]) + np.array([1, 0])


def fit_depth_three(plays: list[Case], weights: Floats) -> Floats:
    """Those of depth 2 times one factor, since its searches are too slow for more."""
    found = searched(results_of(plays)[::2], 3)
    errors = found["equities"][:, 0] + column(plays, "equities")[:, 0]
    noise, guessed = noise_of(plays, "stderrs", PLAY_TRIALS)[:, 0], ~found["exact"]
    variances = found["terms"] @ weights[:, None]
    return weights * fitted(variances[guessed], errors[guessed], noise[guessed])


def fit_game(game: str) -> list[tuple[Floats, Floats, Floats]]:
    """For each depth, the fields of an UncertaintyWeights."""
    names = [name for name, (rules, _) in SETS.items() if rules.game == game]

    def cases(kind: str, count: int, trials: int) -> list[Case]:
        return [c for n in names for c in rolled_cases(KEPT, kind, n, count, SEED, trials=trials)]

    plays, cubes = cases("play", PLAYS, PLAY_TRIALS), cases("cube", CUBES, CUBE_TRIALS)
    rows = []
    for depth in range(3):
        weights, of_loss = fit_plays(plays, depth)
        rows.append((weights, fit_cubes(cubes, depth, weights), of_loss))
    return [*rows, (fit_depth_three(plays[::2], rows[2][0]), *rows[2][1:])]


def header(games: list[list[tuple[Floats, Floats, Floats]]]) -> str:
    def listed(weights: Floats) -> str:
        return "{" + ", ".join(f"{round(weight, 6):.3g}" for weight in weights) + "}"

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
    KEPT.parent.mkdir(exist_ok=True)
    HEADER.write_text(header([fit_game("long"), fit_game("backgammon")]))


if __name__ == "__main__":
    main()
