import threading
import time
import traceback
from random import Random

import numpy as np
import pytest

import nardy
import needs
import positions
from nardy import BACKGAMMON, LONG, InvalidArgumentError, Player, Position, batch

POSITION = Position.parse("24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8")
DICE = (3, 1)
ROWS = 10_000  # More than one thread's share.


def best_moves(**options):
    return batch.best_moves([POSITION.to_array()] * ROWS, [DICE] * ROWS, LONG, **options)


def duel(evaluator, **options):
    players = Player(evaluator=evaluator), Player(policy="greedy")
    return nardy.duel(*players, games=1100, variance_reduction=False, **options)


CALLS = {
    "evaluate": lambda **options: nardy.evaluate(POSITION, depth=2, **options),
    "analyse": lambda **options: nardy.analyse(POSITION, DICE, **options),
    "analyse by trials": lambda **options: nardy.analyse(
        POSITION, DICE, trials=144, truncate=2, **options
    ),
    "rollout": lambda **options: nardy.rollout(
        POSITION, trials=1100, variance_reduction=False, **options
    ),
    "rollout without luck": lambda **options: nardy.rollout(
        POSITION, trials=144, truncate=4, **options
    ),
    "batch.evaluate": lambda **options: batch.evaluate(
        [POSITION.to_array()] * ROWS, LONG, **options
    ),
    "batch.best_moves": best_moves,
    "duel": duel,
}
EVERY_CALL = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


def even(boards):
    return np.tile(np.float32([0.5, 0, 0, 0, 0]), (len(boards), 1))


def spread(boards):
    """Likes to hold many points."""
    held = np.count_nonzero(boards[:, :, 1:], axis=2)
    chances = even(boards)
    chances[:, 0] += (held[:, 0] - held[:, 1]) / 32
    return chances


@EVERY_CALL
def test_it_is_shown_thousands_of_boards_a_call(call):
    sizes = []

    def evaluator(boards):
        assert (boards.dtype, boards.shape[1:]) == (np.uint8, (2, 26))
        assert boards.flags.c_contiguous
        sizes.append(len(boards))
        return even(boards)

    call(evaluator=evaluator, threads=2)
    assert np.average(sizes, weights=sizes) > 2000


@EVERY_CALL
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("kind", [ValueError, KeyboardInterrupt])
def test_its_exception_arrives_intact(call, threads, kind):
    error = kind("out of memory", 7)

    def failing(boards):
        raise error from LookupError("the cause")

    with pytest.raises(kind) as caught:
        call(evaluator=failing, threads=threads)
    assert caught.value is error
    assert isinstance(error.__cause__, LookupError)
    assert traceback.extract_tb(error.__traceback__)[-1].name == "failing"


def test_an_exception_on_a_helper_thread_arrives_too():
    error, failed = OSError("on a helper"), threading.Event()

    def evaluator(boards):
        if threading.current_thread() is threading.main_thread():
            failed.wait(30)
            return even(boards)
        failed.set()
        raise error

    with pytest.raises(OSError, match="on a helper") as caught:
        best_moves(evaluator=evaluator, threads=2)
    assert caught.value is error


def test_an_exception_stops_the_other_threads_within_a_turn():
    failed, later_calls = threading.Event(), []

    def evaluator(boards):
        if threading.current_thread() is threading.main_thread():
            failed.set()
            raise KeyboardInterrupt
        failed.wait(30)
        later_calls.append(len(boards))
        time.sleep(0.1)
        return even(boards)

    with pytest.raises(KeyboardInterrupt):
        nardy.rollout(POSITION, trials=4096, depth=1, evaluator=evaluator, threads=2)
    assert len(later_calls) < 20


def with_value(value):
    def evaluator(boards):
        chances = even(boards)
        chances[-1, 3] = value
        return chances

    return evaluator


@EVERY_CALL
@pytest.mark.parametrize(
    ("evaluator", "message"),
    [
        (lambda boards: even(boards)[:, 0], r"returned shape \(\d+,\), and \(\d+, 5\) is needed"),
        (lambda boards: even(boards)[1:], r"returned shape \(\d+, 5\), and \(\d+, 5\) is needed"),
        (lambda boards: None, "not a NoneType"),
        (with_value(np.nan), r"returned NaN in row \d+, column 3"),
        (with_value(-np.inf), r"returned -inf in row \d+, column 3"),
        (with_value(4), r"returned 4\.?0* in row \d+, column 3; .*sigmoid"),
        (with_value(-0.1), r"returned -0\.10* in row \d+, column 3"),
    ],
)
def test_a_bad_answer_is_named(call, evaluator, message):
    with pytest.raises(InvalidArgumentError, match=message):
        call(evaluator=evaluator)


def test_rounding_past_certainty_is_clipped():
    rounded = nardy.evaluate(POSITION, evaluator=lambda _: [[1.0005, 0, 0, -0.0005, 0]])
    assert (rounded.win, rounded.lose_gammon) == (1, 0)


@EVERY_CALL
def test_threads_do_not_change_the_result(call):
    assert np.array_equal(call(evaluator=spread, threads=1), call(evaluator=spread, threads=3))


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_the_network_as_an_evaluator_is_the_network(rules):
    def network(boards):
        assert not batch.outcomes(boards, rules).any()
        return batch.evaluate(boards, rules, threads=1)

    *turns, _ = positions.game(Random(3), rules)
    boards, dice = [at.to_array() for at, _ in turns], [dice for _, dice in turns]
    assert np.array_equal(
        batch.best_moves(boards, dice, rules, evaluator=network),
        batch.best_moves(boards, dice, rules),
    )
    position, roll = turns[10]

    def figures(**judge):
        """But for the uncertainty, which only a network has."""
        moves = nardy.analyse(position, roll, depth=1, **judge)
        return [
            {
                name: v
                for name, v in vars(each).items()
                if not name.endswith(("uncertainty", "doubt"))
            }
            for each in (nardy.evaluate(position, depth=1, **judge), *moves)
        ]

    assert figures(evaluator=network) == figures()
    mirror = nardy.duel(
        Player(evaluator=network), Player(), rules, games=8, variance_reduction=False
    )
    assert (mirror.points, mirror.win) == (0, 0.5)


def test_a_rollout_plays_its_moves_and_scores_by_its_chances():
    """Each 36 trials hold every first throw once, so one turn of them is a search of depth 1."""
    rolled = nardy.rollout(
        POSITION, trials=36, truncate=1, variance_reduction=False, evaluator=spread
    )
    searched = nardy.evaluate(POSITION, depth=1, evaluator=spread)
    assert rolled.equity == pytest.approx(searched.equity, abs=1e-5)
    assert searched.equity > nardy.evaluate(POSITION, evaluator=spread).equity


@pytest.mark.parametrize(
    "convert", [np.ndarray.tolist, np.asfortranarray, np.float64, np.float16], ids=repr
)
def test_any_array_of_numbers_will_do(convert):
    converted = nardy.evaluate(POSITION, depth=1, evaluator=lambda boards: convert(spread(boards)))
    assert converted == nardy.evaluate(POSITION, depth=1, evaluator=spread)


def test_a_tensor_will_do_unless_it_needs_a_gradient():
    torch = needs.module("torch")
    assert nardy.evaluate(POSITION, evaluator=lambda boards: torch.tensor(even(boards))).win == 0.5
    with pytest.raises(InvalidArgumentError, match=r"not a Tensor.*detach"):
        nardy.evaluate(POSITION, evaluator=lambda _: torch.zeros(1, 5, requires_grad=True))


def test_the_boards_are_its_own_to_keep_or_change():
    kept = []

    def evaluator(boards):
        chances = spread(boards)
        boards[:] = len(kept)
        kept.append(boards)
        return chances

    options = {"depth": 2, "threads": 1}
    changed = nardy.evaluate(POSITION, evaluator=evaluator, **options)
    assert changed == nardy.evaluate(POSITION, evaluator=spread, **options)
    assert [np.unique(boards).tolist() for boards in kept] == [[0], [1]]


def test_players_who_never_finish_are_told_to_truncate():
    start = Position.start(BACKGAMMON)
    with pytest.raises(InvalidArgumentError, match="20,000 turns with these players: set truncate"):
        nardy.rollout(start, trials=2, evaluator=spread, variance_reduction=False)
