from random import Random

import numpy as np
import pytest

import positions
import reference
from nardy import BACKGAMMON, LONG, InvalidArgumentError, InvalidPositionError, Position, batch


def units(count):
    return [count >= 1, count >= 2, count >= 3, max(count - 3, 0) / 2]


def tesauro(rules, board):
    inputs = []
    for side in board:
        inputs += [unit for count in side[1:25] for unit in units(count)]
        inputs += [side[25] / 2, side[0] / rules.checkers]
    return [*inputs, 1, 0]


def planes(rules, board):
    mine, theirs = board

    def column(side, point):
        return [*units(side[point]), side[25] / 2, side[0] / rules.checkers]

    points = range(1, 25)
    return np.transpose(
        [column(mine, p) + column(theirs, reference.facing(rules, p)) for p in points]
    )


@pytest.mark.parametrize("plainly", [tesauro, planes])
@pytest.mark.parametrize("rules", [LONG, BACKGAMMON, positions.with_checkers(LONG, 4)], ids=str)
def test_an_encoding_is_as_it_is_described(rules, plainly):
    boards = [position.to_array().tolist() for position, _ in positions.game(Random(1), rules)]
    boards.append(boards[-1][::-1])  # The end, as the winner sees it.
    expected = np.array([plainly(rules, board) for board in boards], np.float32)
    copies = 3000 // len(boards)  # Enough rows for several threads.
    inputs = batch.encode(boards * copies, rules, encoding=plainly.__name__, threads=3)
    assert inputs.dtype == np.float32
    assert np.array_equal(inputs, np.concatenate([expected] * copies))


def test_the_default_is_tesauros_198():
    position = Position.parse("backgammon bar:1 1:5 vs 23:2")
    (inputs,) = batch.encode([position.to_array()], BACKGAMMON)
    assert len(inputs) == 198
    assert {int(at): inputs[at] for at in np.flatnonzero(inputs)} == pytest.approx(
        {0: 1, 1: 1, 2: 1, 3: 1, 96: 0.5, 97: 9 / 15, 186: 1, 187: 1, 195: 13 / 15, 196: 1}
    )


def test_an_empty_batch_keeps_its_shape():
    assert batch.encode([], LONG).shape == (0, 198)
    assert batch.encode([], LONG, encoding="planes").shape == (0, 12, 24)


def test_bad_input_is_named():
    boards = np.stack([Position.start().to_array()] * 2)
    with pytest.raises(InvalidArgumentError, match="encoding must be 'tesauro' or 'planes'"):
        batch.encode(boards, LONG, encoding="raw")
    with pytest.raises(InvalidArgumentError, match=r"shape \(N, 2, 26\)"):
        batch.encode(boards[0], LONG)
    boards[1, 0, 0], boards[1, 0, 24] = 15, 200
    with pytest.raises(InvalidPositionError, match="row 1: too many checkers: the side on roll"):
        batch.encode(boards, LONG)
