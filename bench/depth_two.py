"""Depth 2 beside GNU Backgammon's and bgsage's own 2 plies, cubeless, in equity lost and in time.

PYTHONPATH=tests/support python bench/depth_two.py

Each chooses a play in the same played positions, and where they differ, nardy's rollouts judge.
Those share the large network's blind spots, so the comparison leans a little nardy's way.
"""

import argparse
import re
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import nardy
import played
from effort import Rollouts, interval, losses
from nardy import BACKGAMMON, Move, Position
from nardy._match_files.native import seen_by
from played import Turn
from test_network import gnubg, hints_at_two_plies

Choices = tuple[list[Move], float]  # With the processor's seconds.


def timed(choose: Callable[[Position, list[int]], Move], turns: list[Turn]) -> Choices:
    began = time.process_time()
    return [choose(*turn) for turn in turns], time.process_time() - began


def by_gnubg(turns: list[Turn]) -> Choices:
    output, seconds = gnubg(hints_at_two_plies(turns))
    plays = re.findall(r" 1\. Cubeless \d-ply +(.*?) +Eq", output)
    return [p.parse_move(play, dice) for (p, dice), play in zip(turns, plays, strict=True)], seconds


def by_bgsage(turns: list[Turn]) -> Choices:
    import bgsage

    # It counts depth from 1.
    bot = bgsage.BgBotAnalyzer(eval_level="3ply", cubeful=False, parallel_threads=1)

    def choose(position: Position, dice: list[int]) -> Move:
        view = nardy.View.of(position)
        best = bot.checker_play(
            [view.bar[1], *view.points, view.bar[0]], *dice, jacoby=False
        ).moves[0]
        mine, theirs = seen_by(0, [-best.board[0], *best.board[1:]])
        after = Position(theirs, mine, BACKGAMMON)
        return next(move for move in position.legal_moves(dice) if position.play(move) == after)

    return timed(choose, turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--decisions", type=int, default=300)
    options = parser.parse_args()
    turns = played.decisions(BACKGAMMON, options.decisions)
    engines = {
        **{
            f"nardy, {name}": timed(partial(nardy.best_move, depth=2, weights=name), turns)
            for name in ("default", "large")
        },
        "GNU Backgammon": by_gnubg(turns),
        "bgsage": by_bgsage(turns),
    }
    chosen = zip(*(moves for moves, _ in engines.values()), strict=True)
    rollouts = Rollouts()
    lost = [
        losses(turn, list(moves), rollouts, close=0)
        for turn, moves in zip(turns, chosen, strict=True)
    ]
    for (name, (_, seconds)), column in zip(engines.items(), np.transpose(lost), strict=True):
        print(f"{name:15} loses {interval(column)} in {1000 * seconds / len(turns):6.1f} ms")


if __name__ == "__main__":
    main()
