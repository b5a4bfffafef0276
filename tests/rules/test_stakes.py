import pickle

import numpy as np
import pytest

from nardy import Situation
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError


def test_swapping_hands_over_the_cube_and_the_score():
    stakes = Stakes(cube=2, owner="mine", match_length=7, score=(2, 4))
    assert stakes.swapped() == Stakes(cube=2, owner="theirs", match_length=7, score=(4, 2))
    assert stakes.may_double
    assert not stakes.swapped().may_double


def test_stakes_are_a_value():
    stakes = Stakes(cube=np.int64(4), match_length=5, score=[1, 0])
    assert {stakes} == {pickle.loads(pickle.dumps(stakes))}
    assert repr(stakes) == "Stakes(cube=4, match_length=5, score=(1, 0))"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cube": 3}, "power of two"),
        ({"cube": 0}, "from 1 to 32768"),
        ({"cube": 2**16}, "from 1 to 32768"),
        ({"cube": 2.0}, "an integer"),
        ({"owner": "me"}, "owner"),
        ({"match_length": -1}, "an integer from 0"),
        ({"match_length": 2**40}, "an integer from 0"),
        ({"score": 3}, "pair"),
        ({"match_length": 5, "score": (5, 0)}, "is over"),
        ({"crawford": True}, "money"),
        ({"match_length": 5, "score": (3, 0), "crawford": True}, "needs a side with 4"),
        ({"match_length": 5, "score": (4, 0), "crawford": True, "cube": 2}, "not turned"),
        ({"match_length": 5, "jacoby": True}, "money"),
        ({"beavers": "no"}, "true or false"),
        ({"cube_limit": 3}, "limit must be a power of two"),
        ({"cube_limit": 4, "cube": 8}, "stops at 4"),
        ({"cube_limit": 1, "jacoby": True}, "without a cube"),
    ],
)
def test_impossible_stakes_are_refused(options, cause):
    with pytest.raises(InvalidArgumentError, match=cause):
        Stakes(**options)


@pytest.mark.parametrize(
    ("last", "limit", "may_double"),
    [(0, None, True), (1, 2, True), (8, 256, True), (10, None, True)],
)
def test_an_xgid_keeps_its_cube_limit(last, limit, may_double):
    xgid = f"XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:1:0:7:{last}"
    situation = Situation.parse(xgid)
    assert (situation.stakes.cube_limit, situation.stakes.may_double) == (limit, may_double)
    assert Situation.parse(situation.xgid) == situation
