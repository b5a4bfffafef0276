"""A checkpoint of the first release goes on, under the same call, to the bits that it would have.

That release wrote the stored files by running this one as a script.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import nardy
from nardy import BACKGAMMON, Player, Position, Situation, Stakes

STORED = Path(__file__).parents[1] / "data" / "stored" / "behaviour-1"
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
}


def numbers(result):
    if isinstance(result, tuple):
        return [number for each in result for number in numbers(each)]
    values = (numbers(v) if isinstance(v, nardy.Evaluation) else v for v in vars(result).values())
    return sorted(str(v) for v in values if isinstance(v, int | float | list))


@pytest.mark.parametrize("name", JOBS)
def test_it_goes_on_to_the_same_bits(name, tmp_path):
    path = shutil.copy(STORED / f"{name}.ckpt", tmp_path)
    expected = json.loads((STORED / "results.json").read_text())[name]
    assert numbers(JOBS[name](12, checkpoint=path)) == expected
    assert numbers(JOBS[name](12, checkpoint=path)) == expected


if __name__ == "__main__":
    STORED.mkdir(exist_ok=True)
    for name, job in JOBS.items():
        job(2, checkpoint=STORED / f"{name}.ckpt")
    results = {name: numbers(job(12)) for name, job in JOBS.items()}
    (STORED / "results.json").write_text(json.dumps(results) + "\n")
