import math
import pickle

import numpy as np
import pytest

import nardy
from interruptions import CROWDED, RANDOM, interrupt
from nardy.batch import _rollout

POSITIONS = [CROWDED, *(CROWDED.play(move) for move in CROWDED.legal_moves((2, 1)))]
POSITIONS.append(nardy.Position.parse("5 vs off:15"))
BOARDS = np.stack([position.to_array() for position in POSITIONS])


@pytest.mark.parametrize(
    "options",
    [
        {"trials": 300, **RANDOM},
        {"target_stderr": 0.03, **RANDOM},
        {"trials": 1, "policy": "greedy"},
        {"trials": 9, "truncate": 2},
        {"trials": 9, "truncate": 2, "stakes": nardy.Stakes(match_length=5, score=(1, 3))},
    ],
    ids=str,
)
def test_each_row_is_that_positions_own_rollout(options, monkeypatch):
    monkeypatch.setattr(_rollout, "_BOARDS_AT_ONCE", 4)
    rolled = nardy.batch.rollout(BOARDS, CROWDED.rules, threads=3, **options)
    assert list(rolled) == [nardy.rollout(position, threads=1, **options) for position in POSITIONS]


def test_the_result_is_a_value_made_of_arrays():
    rolled = nardy.batch.rollout(BOARDS, CROWDED.rules, trials=1, **RANDOM)
    assert (rolled.chances.shape, rolled.trials.dtype) == ((len(BOARDS), 5), np.int64)
    assert (rolled.equity[-1], rolled.stderr[-1], rolled.match_win) == (-1, math.inf, None)
    copy = pickle.loads(pickle.dumps(rolled))
    assert (copy, hash(copy)) == (rolled, hash(rolled))
    assert rolled != nardy.batch.rollout(BOARDS, CROWDED.rules, trials=2, **RANDOM)
    with pytest.raises(ValueError, match="read-only"):
        copy.equity[0] = 0
    assert repr(rolled).startswith(f"<Rollouts of {len(BOARDS)} boards: trials=[1 1")


def test_no_boards_give_no_rows(tmp_path):
    assert len(nardy.batch.rollout([], nardy.LONG, checkpoint=tmp_path / "job")) == 0


def test_a_bad_board_is_named_before_any_work():
    boards = BOARDS.copy()
    boards[3, 0, 24] = 9
    with pytest.raises(nardy.InvalidPositionError, match="row 3"):
        nardy.batch.rollout(boards, CROWDED.rules, trials=10**11)


def test_progress_counts_the_trials_of_all_boards(monkeypatch):
    monkeypatch.setattr(_rollout, "_BOARDS_AT_ONCE", 4)
    seen = []
    nardy.batch.rollout(
        BOARDS, CROWDED.rules, trials=10, progress=lambda *p: seen.append(p), **RANDOM
    )
    total = 10 * len(BOARDS)
    assert (seen[0], seen[-1], sorted(seen)) == ((40, total), (total, total), seen)


def test_a_checkpoint_does_not_depend_on_the_size_of_blocks(tmp_path, monkeypatch):
    job = {"rules": CROWDED.rules, "trials": 100, **RANDOM}
    monkeypatch.setattr(_rollout, "_BOARDS_AT_ONCE", 2)
    interrupt(nardy.batch.rollout, BOARDS, checkpoint=tmp_path / "job", **job)
    monkeypatch.setattr(_rollout, "_BOARDS_AT_ONCE", 3)
    resumed = nardy.batch.rollout(BOARDS, checkpoint=tmp_path / "job", **job)
    assert resumed == nardy.batch.rollout(BOARDS, **job)
    more = [*BOARDS, BOARDS[0]]
    extended = nardy.batch.rollout(more, checkpoint=tmp_path / "job", **job)
    assert extended == nardy.batch.rollout(more, **job)
    with pytest.raises(nardy.NardyError, match="other positions"):
        nardy.batch.rollout(BOARDS[::-1], checkpoint=tmp_path / "job", **job)
