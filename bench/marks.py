"""How many times as fast as a base commit the working tree is, on one core.

    python bench/marks.py COMMIT [-k WORK] [--game GAME]

Each figure is a ratio of processor times, summed over the start and twenty played positions, at
which the two builds take turns. A rollout's time is that to an error of 0.005, scaled from a
shorter run's time and stated variance. Each build has its default options and its shipped weights.
"""

import argparse
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import guard
import nardy
from nardy import Position, Rules, Stakes

Dice = tuple[int, int]
Turn = tuple[str, Dice]
POSITIONS = 20
ERROR = 0.005
ROWS = 20_000
REVIEWS = 3
MATCHES = 4
STAKES = {"": None, ", with a cube": {}, ", in a match": {"match_length": 7, "score": (2, 3)}}


def timed(call: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    began = time.process_time()
    result = call(*arguments, threads=1, **options)
    return time.process_time() - began, result


def equity(turn: Turn, trials: int, stakes: Stakes | None) -> float:
    seconds, result = timed(nardy.rollout, Position.parse(turn[0]), trials=trials, stakes=stakes)
    return seconds * (result.stderr / ERROR) ** 2


def difference(turn: Turn, trials: int, stakes: Stakes | None) -> float:
    """A run of one trial shows the time of the search for the two moves, which counts once."""
    options = {"contenders": 2, "drop_beaten": False, "stakes": stakes}
    run = partial(timed, nardy.analyse, Position.parse(turn[0]), turn[1], **options)
    (search, _), (seconds, ranked) = run(trials=1), run(trials=trials // 2)
    return search + max(seconds - search, 0) * (ranked[1].loss_stderr / ERROR) ** 2


def plain_trials(turn: Turn, trials: int, _: None) -> float:
    return timed(nardy.rollout, Position.parse(turn[0]), trials=trials, variance_reduction=False)[0]


def deep_play(turn: Turn, _: int, stakes: Stakes | None) -> float:
    return timed(nardy.analyse, Position.parse(turn[0]), turn[1], depth=2, stakes=stakes)[0]


def match_in(text: str) -> nardy.Match:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "match.mat").write_text(text)
        return nardy.read_match(Path(folder, "match.mat"))


def review(text: str, *_: object, depth: int | None = 2) -> float:
    return timed(nardy.review, match_in(text), depth=depth)[0]


def normal_decisions(text: str, *_: object, plays: bool) -> float:
    """The cube on each turn at which a double is allowed, and perhaps each play too."""
    seconds = 0.0
    for game in match_in(text).games:
        for each in game.history[1:]:
            is_turn = isinstance(each, nardy.Turn)
            if each.stakes.may_double if is_turn else each.action == "double":
                seconds += timed(nardy.analyse_cube, each.position, each.stakes)[0]
            if is_turn and plays:
                seconds += timed(nardy.analyse, each.position, each.dice, stakes=each.stakes)[0]
    return seconds


def evaluations(rows: tuple[str, np.ndarray, np.ndarray], *_: object) -> float:
    return timed(nardy.batch.evaluate, rows[1], Rules(rows[0]))[0]


def legal_moves(rows: tuple[str, np.ndarray, np.ndarray], *_: object) -> float:
    return timed(nardy.batch.legal_moves, rows[1], rows[2], Rules(rows[0]))[0]


# The function, what it works on, and the stakes.
WORK: dict[str, tuple[Callable[..., float], str, dict[str, Any] | None]] = {
    **{f"an equity{name}": (equity, "turns", stakes) for name, stakes in STAKES.items()},
    **{f"two moves{name}": (difference, "turns", stakes) for name, stakes in STAKES.items()},
    "trials without variance reduction": (plain_trials, "turns", None),
    "a depth-2 play": (deep_play, "many turns", None),
    "a depth-2 play, with a cube": (deep_play, "many turns", {}),
    "a review at depth 2": (review, "matches", None),
    "normal effort: every decision": (partial(normal_decisions, plays=True), "whole matches", None),
    "normal effort: the cube alone": (
        partial(normal_decisions, plays=False),
        "whole matches",
        None,
    ),
    "normal effort: a review": (partial(review, depth=None), "whole matches", None),
    "batch.evaluate": (evaluations, "batches", None),
    "batch.legal_moves": (legal_moves, "batches", None),
}


def seconds_for(name: str, subject: Any, trials: int) -> float:
    work, _, stakes = WORK[name]
    return work(subject, trials, None if stakes is None else Stakes(**stakes))


def open_turns(rules: Rules, boards: np.ndarray, dice: np.ndarray, count: int) -> list[Turn]:
    """The start, and played turns with a choice in games that either side may yet win."""
    positions = [Position.start(rules), *(Position.from_array(board, rules) for board in boards)]
    return [
        (str(position), roll)
        for position, roll in zip(positions, [(3, 3), *dice.tolist()], strict=True)
        if len(position.legal_moves(roll)) > 1 and 0.1 < nardy.evaluate(position).win < 0.9
    ][: 1 + count]


def short_match(rules: Rules, seed: int) -> nardy.Match:
    """The first game of a match, played at depth 0 and with the cube left in the middle."""
    match = nardy.Match(7, rules=rules, seed=seed)
    game = match.new_game()
    game.start()
    while not game.over:
        dice = game.dice or game.roll()
        game.play(nardy.best_move(game.position, dice))
    return match


def whole_match(rules: Rules, seed: int) -> nardy.Match:
    """To 5 points, with plays and cube decisions at depth 0."""
    match = nardy.Match(5, rules=rules, seed=seed)
    while not match.over:
        game = match.new_game()
        game.start()
        while not game.over:
            cube = game.may_double and nardy.analyse_cube(game.position, game.stakes, depth=0)
            if cube and cube.should_double:
                game.double()
                (game.take if cube.should_take else game.drop)()
            else:
                dice = game.dice or game.roll()
                game.play(nardy.best_move(game.position, dice, stakes=game.stakes))
    return match


def subjects(kind: str, rules: Rules) -> list[Any]:
    import played  # The base build may lack what it needs.

    if kind == "matches":
        return [short_match(rules, seed).to_mat() for seed in range(REVIEWS)]
    if kind == "whole matches":
        return [whole_match(rules, seed).to_mat() for seed in range(MATCHES)]
    if kind == "batches":
        games, random = nardy.batch.self_play(rules, games=500, seed=1), np.random.default_rng(1)
        picks = (random.permutation(len(games))[:ROWS] for _ in range(POSITIONS))
        return [(rules.game, games.boards[rows], games.dice[rows]) for rows in picks]
    count = POSITIONS if kind == "turns" else 3 * POSITIONS
    return open_turns(rules, *played.turns(rules, 4 * count), count)


def serve() -> None:
    """In the base build: answers each question with its seconds."""
    while sys.stdin.buffer.peek():
        print(seconds_for(*pickle.load(sys.stdin.buffer)), flush=True)


@contextmanager
def served(base: Path) -> Iterator[Callable[..., float]]:
    """`seconds_for` in another build. -S keeps an editable install from answering in its place."""
    path = os.pathsep.join((str(base), *sys.path))
    with subprocess.Popen(
        [sys.executable, "-S", __file__, "--serve"],
        env={**os.environ, "PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:

        def ask(*question: Any) -> float:
            pickle.dump(question, process.stdin)
            process.stdin.flush()
            return float(process.stdout.readline())

        yield ask


def compare(base: Path, games: list[str], names: list[str], trials: int) -> None:
    with served(base) as in_base:
        for game in games:
            made = {kind: subjects(kind, Rules(game)) for kind in {WORK[n][1] for n in names}}
            for name in names:
                cases = made[WORK[name][1]]
                for ask in (in_base, seconds_for):
                    # Reads the weights and builds the tables.
                    ask("an equity, in a match", (str(Position.start(Rules(game))), None), 72)
                    ask(name, cases[-1], 72)
                times = [(in_base(name, c, trials), seconds_for(name, c, trials)) for c in cases]
                before, now = map(sum, zip(*times, strict=True))
                print(f"{game:11} {name:34} {before:8.3f} s {now:8.3f} s {before / now:5.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "base", nargs="?", default="HEAD", help="a commit, or a folder that holds its build"
    )
    parser.add_argument("--trials", type=int, default=1296, help="for each position")
    parser.add_argument("--game", nargs="+", default=["long", "backgammon"])
    parser.add_argument(
        "-k", nargs="+", default=[""], help="only work with one of these in its name"
    )
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        serve()
        return
    with tempfile.TemporaryDirectory() as folder:
        base = Path(options.base)
        if not base.is_dir():
            source = guard.check_out(options.base, Path(folder, "source"))
            base = guard.build(source, Path(folder, "base"))
        names = [name for name in WORK if any(part in name for part in options.k)]
        compare(base, options.game, names, options.trials)


if __name__ == "__main__":
    main()
