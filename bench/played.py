"""Sets of positions from games of the first release's networks, which no training has seen."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import nardy

Boards = NDArray[np.uint8]
Turn = tuple[nardy.Position, list[int]]
Test = Callable[[Boards], NDArray[np.bool_]]


def not_yet_home(boards: Boards) -> NDArray[np.bool_]:
    """Once both sides are home, tables judge and not the network."""
    return boards[:, :, 7:].any(axis=(1, 2))


def has_block(boards: Boards) -> NDArray[np.bool_]:
    """A side holds five points in a row, and an opposing checker has yet to pass them."""
    held = np.roll(boards[:, ::-1, 1:25] > 0, 12, axis=2)  # By the blocked side's numbers.
    runs = np.lib.stride_tricks.sliding_window_view(held, 5, axis=2).all(axis=3)
    behind = boards[:, :, 24:0:-1].cumsum(axis=2)[:, :, ::-1] > 0
    return (runs[:, :, :-1] & behind[:, :, 5:]).any(axis=(1, 2))


def is_back_game(boards: Boards) -> NDArray[np.bool_]:
    """A side holds two points in the other's home, and trails by 70 pips or more."""
    anchors = (boards[:, :, 19:25] >= 2).sum(axis=2)
    pips = boards @ np.arange(26)
    return ((anchors >= 2) & (pips - pips[:, ::-1] >= 70)).any(axis=1)


def in_contact(boards: Boards) -> NDArray[np.bool_]:
    """In backgammon."""
    last = ((boards > 0) * np.arange(26)).max(axis=2)
    return last.sum(axis=1) > 25


def is_containment(boards: Boards) -> NDArray[np.bool_]:
    """A side that has begun to bear off has a checker on the bar or in the other's home."""
    hit_late = (boards[:, :, 0] > 0) & boards[:, :, 19:].any(axis=2)
    return hit_late.any(axis=1) & in_contact(boards)


def turns(
    rules: nardy.Rules, count: int, test: Test = not_yet_home, seed: int = 1
) -> tuple[Boards, Boards]:
    """Boards that pass the test and their dice, each from a game of its own."""
    weights = "v1" if nardy.Network.shipped(rules, "v1").knows(rules) else None
    random = np.random.default_rng(seed)
    boards, dice = [], []
    while len(boards) < count:
        games = nardy.batch.self_play(
            rules, games=count, seed=int(random.integers(2**62)), weights=weights
        )
        for rows in np.split(np.arange(len(games)), games.offsets[1:-1]):
            if len(fitting := rows[test(games.boards[rows])]):
                row = random.choice(fitting)
                boards.append(games.boards[row])
                dice.append(games.dice[row])
    return np.array(boards[:count]), np.array(dice[:count])


def decisions(rules: nardy.Rules, count: int) -> list[Turn]:
    """Turns with a choice of plays."""
    boards, dice = turns(rules, 2 * count)
    positions = (nardy.Position.from_array(board, rules) for board in boards)
    return [
        (position, roll)
        for position, roll in zip(positions, dice.tolist(), strict=True)
        if len(position.legal_moves(roll)) > 1
    ][:count]
