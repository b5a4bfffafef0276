from random import Random

import numpy as np
import pytest

import positions
from nardy import BACKGAMMON, LONG, InvalidArgumentError, InvalidPositionError, Position, batch
from nardy.capi import Engine

BOARDS = np.stack([Position.start().to_array()] * 3)
DICE = np.array([[6, 5], [3, 3], [1, 2]])


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_a_batch_agrees_with_single_positions(rules, threads):
    random = Random(4)
    turns = [turn for _ in range(3) for turn in positions.game(random, rules)]
    results = [[at.play(move).to_array() for move in at.legal_moves(dice)] for at, dice in turns]
    copies = 12  # Enough rows for several threads.
    boards = np.stack([position.to_array() for position, _ in turns] * copies)
    dice = [dice for _, dice in turns] * copies

    after, offsets = batch.legal_moves(boards, dice, rules, threads=threads)
    assert (after.dtype, offsets[0]) == (np.uint8, 0)
    assert np.diff(offsets).tolist() == list(map(len, results)) * copies
    assert np.array_equal(after, [board for row in results for board in row] * copies)
    outcomes = batch.outcomes(boards, rules, threads=threads)
    assert outcomes.dtype == np.int8
    assert outcomes.tolist() == [position.outcome or 0 for position, _ in turns] * copies


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_reused_memory_may_be_too_short_or_too_long(rules):
    games = batch.self_play(rules, games=20, seed=1)
    rows = np.arange(12_000) % len(games)
    boards, dice = games.boards[rows], games.dice[rows]
    whole, offsets = batch.legal_moves(boards, dice, rules, threads=2)
    for count in (4000, 4100, 12_000, 7000, 3000, 700, 0):
        after, ends = batch.legal_moves(boards[:count], dice[:count], rules, threads=1)
        assert np.array_equal(ends, offsets[: count + 1])
        assert np.array_equal(after, whole[: ends[-1]])
        after.fill(99)
        del after


def test_a_large_result_gives_up_its_memory_only_with_its_last_view():
    boards = np.repeat(BOARDS, 20_000, axis=0)
    kept = batch.legal_moves(boards, (6, 5), LONG)[0][1:]
    expected = kept.copy()
    other = batch.legal_moves(boards, (6, 4), LONG)[0]
    assert np.array_equal(kept, expected)
    address = other.ctypes.data
    del other
    again = batch.legal_moves(boards, (6, 5), LONG)[0]
    assert again.ctypes.data == address
    assert np.array_equal(again[1:], expected)


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        lambda array: array.astype(">u8"),
        lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    ],
)
def test_any_integer_array_will_do(convert):
    after, _ = batch.legal_moves(convert(BOARDS), convert(DICE), LONG)
    assert np.array_equal(after, batch.legal_moves(BOARDS, DICE, LONG)[0])


@pytest.mark.parametrize(("boards", "dice"), [(BOARDS[:0], DICE[:0]), ([], [])])
def test_an_empty_batch(boards, dice):
    after, offsets = batch.legal_moves(boards, dice, LONG)
    assert (after.shape, offsets.tolist()) == ((0, 2, 26), [0])
    assert batch.outcomes(boards, LONG).shape == (0,)


@pytest.mark.parametrize(
    ("dtype", "count"), [(np.uint8, 16), (np.uint8, 255), (int, 15 + 256), (int, 15 - 256)]
)
def test_an_impossible_board_is_named_by_its_row(dtype, count):
    boards = BOARDS.astype(dtype)
    boards[2, 1, 24] = count
    with pytest.raises(InvalidPositionError, match=r"^row 2: "):
        batch.legal_moves(boards, DICE, LONG)
    with pytest.raises(InvalidPositionError, match=r"^row 2: "):
        batch.outcomes(boards, LONG)


@pytest.mark.parametrize(
    ("boards", "dice", "message"),
    [
        (BOARDS[0], DICE, r"boards must have shape \(N, 2, 26\)"),
        (BOARDS.astype(float), DICE, "boards must hold integers"),
        (BOARDS, DICE[:2], r"dice must have shape \(3, 2\)"),
        (BOARDS, DICE > 0, "dice must hold integers"),
        (BOARDS, [[1, 2], [3], [4, 5]], "rows of one length"),
        (BOARDS, [[1, 2], [257, 2], [0, 0]], "row 1: dice must be 1 to 6, not 257 and 2"),
    ],
)
def test_bad_arrays_are_refused(boards, dice, message):
    with pytest.raises(InvalidArgumentError, match=message):
        batch.legal_moves(boards, dice, LONG)


def test_an_array_must_be_told_its_game():
    boards, dice = [Position.start(BACKGAMMON).to_array()], [(3, 1)]
    calls = {Position.from_array: boards, Engine: []}
    calls |= dict.fromkeys([batch.evaluate, batch.rollout, batch.encode, batch.outcomes], (boards,))
    calls |= dict.fromkeys([batch.analyse, batch.best_moves, batch.legal_moves], (boards, dice))
    for call, arguments in calls.items():
        with pytest.raises((TypeError, InvalidArgumentError), match="rules"):
            call(*arguments)
