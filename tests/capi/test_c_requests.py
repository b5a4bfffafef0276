"""Version 2 of the C API gives Python's bits."""

import math
import re
from ctypes import byref, c_double, c_void_p, pointer

import pytest

import c_api
import nardy
import needs
from c_api import must, sized, table
from nardy import Position, Stakes

HEADER = (needs.ROOT / "src/capi/nardy.h").read_text(encoding="utf-8")
FIELDS = [name.lower() for name in re.findall(r"NARDY_FIELD_(\w+) = ", HEADER)]
EVALUATE, ROLL_OUT, MOVES, CUBE = range(4)
LATE = Position.parse("15 12 9 8:2 6:3 5:2 3:2 2:3 vs 16 13 11 7:2 6:4 4:2 2:2 1:2")
MATCH = Stakes(match_length=7, score=(2, 3), cube_limit=2)


def request(task, stakes=None, rollout=None, **fields):
    return sized(
        c_api.Request,
        task=task,
        board=LATE.to_array().tobytes(),
        stakes=stakes and pointer(c_api.stakes_of(stakes)),
        rollout=rollout and pointer(sized(c_api.Options, **rollout)),
        **fields,
    )


def run(asked):
    result, value, move, rows = c_void_p(), c_double(), c_api.Move(), []
    must(table.run(c_api.engine_for(LATE.rules), byref(asked), result))
    for row in range(table.result_rows(result)):
        rows.append({})
        for number, name in enumerate(FIELDS):
            must(table.result_get(result, row, number, value))
            rows[-1][name] = None if math.isnan(value.value) else value.value
        if asked.task == MOVES:
            must(table.result_move(result, row, move, None))
            rows[-1]["steps"] = c_api.steps_of(move)
    assert table.result_get(result, len(rows), 0, value) == c_api.INVALID_ARGUMENT
    table.result_free(result)
    return rows


def assert_same(row, *results):
    for result in results:
        shared = vars(result).keys() & row.keys()
        assert len(shared) >= 7
        assert {name: row[name] for name in shared} == {n: vars(result)[n] for n in shared}


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({}, {}),
        ({"depth": 2, "filter": 3}, {"depth": 1, "filter": "none"}),
        ({"effort": 3}, {"effort": "deep"}),
        ({"rollout": {"trials": 200, "seed": 5}}, {"trials": 200, "seed": 5}),
        ({"rollout": {"policy": 2, "trials": 99}}, {"policy": "random", "trials": 99}),
        ({"rollout": {"trials": 50}, "stakes": MATCH}, {"trials": 50, "stakes": MATCH}),
    ],
)
def test_a_move_decision(fields, options):
    rows = run(request(MOVES, die1=4, die2=2, **fields))
    for row, move in zip(rows, nardy.analyse(LATE, (4, 2), **options), strict=True):
        assert row["steps"] == move.move.steps
        assert_same(row, move)


def test_an_included_move_is_rolled_out():
    worst = nardy.analyse(LATE, (4, 2))[-1].move
    included = pointer(c_api.move_of(worst.steps))
    fields = {"rollout": {"trials": 9}, "contenders": 1, "included": included, "included_count": 1}
    rows = run(request(MOVES, die1=4, die2=2, **fields))
    assert worst.steps in [row["steps"] for row in rows if row["trials"]]


def test_a_cube_a_rollout_and_an_evaluation():
    cube = nardy.analyse_cube(LATE, MATCH, trials=72)
    assert_same(*run(request(CUBE, MATCH, {"trials": 72})), cube, cube.evaluation)
    assert_same(*run(request(ROLL_OUT)), nardy.rollout(LATE))
    assert_same(*run(request(EVALUATE, MATCH)), nardy.evaluate(LATE, stakes=MATCH))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"effort": 4}, "request.effort"),
        ({"contenders": 2}, "option of rollouts"),
        ({"depth": 1, "rollout": {"trials": 1}}, "request.depth"),
        ({"included_count": 1}, "request.included is NULL"),
    ],
)
def test_a_bad_request_is_refused(fields, cause):
    asked, result = request(MOVES, die1=4, die2=2, **fields), c_void_p(1)
    assert table.run(c_api.engine_for(LATE.rules), byref(asked), result) == c_api.INVALID_ARGUMENT
    assert (cause in c_api.last_error(), result.value) == (True, None)


def test_a_batch_with_weights_from_memory():
    contents, engine = nardy.Network.shipped("long", "v1")._contents, c_void_p()
    assert table.engine_from_memory(None, contents, 99, byref(engine)) == c_api.INVALID_WEIGHTS
    must(table.engine_from_memory(None, contents, len(contents), byref(engine)))
    boards = nardy.batch.self_play(games=3).boards
    out = (c_api.Evaluation * len(boards))()
    must(table.evaluate_batch(engine, boards.tobytes(), len(boards), None, 0, 2, out))
    table.engine_free(engine)
    assert [each.win for each in out] == nardy.batch.evaluate(boards, nardy.LONG, weights="v1")[
        :, 0
    ].tolist()


def test_a_move_a_step_at_a_time():
    start, move = Position.start(), c_api.MoveInProgress()
    must(table.play_steps(*c_api.at(start), 6, 5, c_api.move_of([(24, 18)]), move))
    assert (move.count, tuple(move.next[0]), tuple(move.dice_left)) == (1, (18, 13), (5, 0, 0, 0))
    status = table.play_steps(*c_api.at(start), 6, 5, c_api.move_of([(24, 18), (24, 19)]), move)
    assert (status, move.reason, move.count) == (c_api.ILLEGAL_MOVE, 5, 1)
