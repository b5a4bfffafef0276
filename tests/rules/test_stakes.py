import pickle

import numpy as np
import pytest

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
        ({"beavers": "no"}, "True or False"),
    ],
)
def test_impossible_stakes_are_refused(options, cause):
    with pytest.raises(InvalidArgumentError, match=cause):
        Stakes(**options)
