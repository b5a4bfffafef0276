"""A checkpoint of an earlier release keeps its trials, and goes on with the player that began it.

Each release wrote its folder by running this file as a script: checkpoints of 2 trials, their
results, and the results of 12 trials.
"""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import nardy
from nardy import BACKGAMMON, Player, Position, Situation, Stakes

STORED = Path(__file__).parents[1] / "data" / "stored"
LONG = Position.parse("21:2 19:2 17 12 9 8:2 7:2 6:2 5:2 vs 23 22:2 16:2 15 13 4:2 3:2 2:2 1:2")
PRIME = Position.parse("backgammon bar 13:3 8:2 7:2 6:3 5:2 4:2 vs 22:2 16 6:3 4:3 3:2 2:2 1:2")
ENDING = Position.parse("backgammon 6 5 2 1 vs 6 2 1:2")
LIMITED = Situation.parse("XGID=-BBBBBB------------bbbbbc-:3:1:1:00:0:0:0:0:3")
MATCH = Stakes(cube=2, owner="mine", match_length=8, score=(4, 1))

JOBS = {
    "rollout": lambda n, **k: nardy.rollout(LONG, trials=n, **k),
    "shipped": lambda n, **k: nardy.rollout(LONG, trials=n, weights=nardy.Network.shipped(), **k),
    "cubeful": lambda n, **k: nardy.rollout(PRIME, trials=n, stakes=Stakes(beavers=True), **k),
    "match": lambda n, **k: nardy.rollout(LONG, trials=n, stakes=MATCH, **k),
    "deeper": lambda n, **k: nardy.rollout(PRIME, trials=n, depth=1, truncate=5, **k),
    "judged": lambda n, **k: nardy.rollout(LONG, trials=n, policy="greedy", truncate=9, **k),
    "target": lambda n, **k: nardy.rollout(
        ENDING, trials=50 * n, policy="greedy", target_stderr=0.05, **k
    ),
    "moves": lambda n, **k: nardy.analyse(PRIME, (5, 2), trials=n, truncate=6, **k),
    "cube": lambda n, **k: nardy.analyse_cube(ENDING, Stakes(), trials=n, **k),
    "limit": lambda n, **k: nardy.analyse_cube(LIMITED.position, LIMITED.stakes, trials=n, **k),
    "duel": lambda n, **k: nardy.duel(Player(), Player(policy="greedy"), BACKGAMMON, games=n, **k),
    "batch": lambda n, **k: nardy.batch.rollout(
        np.stack([LONG.to_array()] * 2), nardy.LONG, trials=n, **k
    )[1],
    "plain": lambda n, **k: nardy.rollout(LONG, trials=n, variance_reduction=False, **k),
    "plain-match": lambda n, **k: nardy.rollout(
        PRIME, trials=n, stakes=MATCH, variance_reduction=False, **k
    ),
}

# These measure luck as they always did, or not at all, so only another player would move them.
SAME_LUCK = {"deeper", "judged", "target", "duel", "plain", "plain-match"}
ERRORS = re.compile("stderr|uncertainty|in_doubt")
RELEASED = sorted(STORED.glob("behaviour-*/*.ckpt"))


def numbers(result):
    """All but the errors, which a later release may state with more care."""
    if isinstance(result, tuple):
        return [number for each in result for number in numbers(each)]
    values = [value for name, value in vars(result).items() if not ERRORS.search(name)]
    inner = (number for v in values if isinstance(v, nardy.Evaluation) for number in numbers(v))
    return [*inner, *(float(v) for v in values if isinstance(v, int | float))]


def strangers(figures, checkpoint, file):
    """Those of the figures that the release did not record for this job."""
    text = str(json.loads(checkpoint.with_name(file).read_text())[checkpoint.stem])
    text = text.replace("True", "1").replace("False", "0")
    recorded = np.array(re.findall(r"-?\d[\d.e-]*", text), float)
    return [figure for figure in figures if abs(recorded - figure).min() > 1e-5]


@pytest.mark.parametrize("stored", RELEASED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_keeps_its_trials_and_its_player(stored, tmp_path):
    job, path = JOBS[stored.stem], shutil.copy(stored, tmp_path)
    assert not strangers(numbers(job(2, checkpoint=path)), stored, "kept.json")
    extended = numbers(job(12, checkpoint=path))
    assert numbers(job(12, checkpoint=path)) == extended
    if stored.stem in SAME_LUCK:
        assert not strangers(extended, stored, "results.json")


@pytest.mark.parametrize("behaviour", [1, 2])
def test_old_and_new_trials_measure_one_equity(behaviour, tmp_path):
    path = shutil.copy(STORED / f"behaviour-{behaviour}" / "rollout.ckpt", tmp_path)
    extended = JOBS["rollout"](144, checkpoint=path)
    weights = "v1" if behaviour == 1 else "default"
    plain = JOBS["rollout"](4000, weights=weights, variance_reduction=False, seed=1)
    error = np.hypot(plain.stderr, extended.stderr)
    assert extended.equity == pytest.approx(plain.equity, abs=3 * error)


if __name__ == "__main__":
    folder = STORED / f"behaviour-{nardy._core.BEHAVIOUR}"
    folder.mkdir()
    kept = {name: numbers(job(2, checkpoint=folder / f"{name}.ckpt")) for name, job in JOBS.items()}
    results = {name: numbers(job(12)) for name, job in JOBS.items()}
    (folder / "kept.json").write_text(json.dumps(kept) + "\n")
    (folder / "results.json").write_text(json.dumps(results) + "\n")
