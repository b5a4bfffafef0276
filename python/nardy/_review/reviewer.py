"""Reviewing a match a game at a time, so that a checkpoint can keep each one."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from operator import call
from typing import Any, Self

from nardy import _core
from nardy._networks.network import Network, Weights, network_for, read_once
from nardy._records import Game, Match, Turn
from nardy._review import json_form, judge
from nardy._review.decisions import Decision, GameReview, totals
from nardy._review.report import Review
from nardy._rollouts.settings import Effort, Progress, Settings, Task, checked_progress
from nardy._support.checks import instance
from nardy._support.files import StrPath
from nardy._support.journal import Journal, journal
from nardy._support.threads import thread_count

_MISSED_DOUBLES = 3  # So many, and no double at all, suggest that there was no cube.
_NO_CUBE = "the record shows no cube, so it is judged without one; give --cube if it had one"


def review(
    match: Match,
    *,
    effort: Effort | None = None,
    depth: int | None = None,
    weights: Weights | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    checkpoint: StrPath | None = None,
) -> Review:
    """Judge every play and cube decision of a match, and measure the luck of every roll.

    Args:
        match: A match that was played or read.
        effort: As for `analyse`. "deep" searches first, and then rolls out each decision that the
            search finds fault with.
        depth: How far to search: 2 by default, or 1 at the "quick" effort.
        weights: A Network, its file, or "large" or "v1", instead of the default one.
        threads: None is every core. The result does not depend on it.
        progress: Called with the pieces of work that are done, and their total.
        checkpoint: A file that keeps each finished game. The same call goes on from it.
    """
    reviewer = Reviewer.of(effort, depth, weights, threads)
    instance("match", match, Match)
    with reviewer.keeping(checkpoint) as keeper:
        return keeper.review(match, progress)


@dataclass(frozen=True)
class Reviewer:
    depth: int
    deep: bool
    weights: Weights | None
    threads: int
    journal: Journal | None = None

    @classmethod
    def of(
        cls, effort: Effort | None, depth: int | None, weights: Weights | None, threads: int | None
    ) -> Self:
        deep = effort == "deep"
        search = Settings.of(Task.MOVES, effort=None if deep else effort, depth=depth)
        return cls(
            search.player.depth,
            deep,
            weights if isinstance(weights, Network) else read_once(weights),
            thread_count(threads),
        )

    @contextmanager
    def keeping(self, checkpoint: StrPath | None) -> Iterator[Self]:
        """With a checkpoint. It names each game by a digest of all that decides its review."""
        if checkpoint is None:
            yield self
            return
        with journal(checkpoint, {"task": "review", "depth": self.depth}) as opened:
            yield replace(self, journal=opened)

    def head(self, match: Match) -> dict[str, Any]:
        """The fields of a Review that are known before any judging. They decide all the others."""
        names = ["length", "rules", "score", "winner", "cube_limit", "jacoby", "beavers", "opening"]
        return {name: getattr(match, name) for name in names} | {
            **({} if match.cube_known else judge.NO_CUBE),
            "depth": self.depth,
            "network": network_for(match.rules.game, self.weights).digest,
            "fingerprint": fingerprint(match),
        }

    def as_good_as(self, earlier: Review) -> Self:
        """With at least the depth, the effort and the shipped network of an earlier review."""
        weights = self.weights
        if weights is None and earlier.network == Network.shipped(earlier.rules, "large").digest:
            weights = "large"
        depth, deep = max(self.depth, earlier.depth), self.deep or earlier.deep
        return replace(self, depth=depth, deep=deep, weights=weights)

    def would_repeat(self, earlier: Review, match: Match) -> bool:
        """Whether searching this record would give nothing that `earlier` lacks."""
        head = self.head(match)
        if self.weights is None:
            del head["network"]
        results = ("score", "crawford", "winner", "points", "ending")
        return (
            earlier.depth >= head.pop("depth")
            and all(getattr(earlier, name) == value for name, value in head.items())
            and tuple(player.name for player in earlier.players) == match.players
            and len(earlier.games) == len(match.games)
            and all(
                _judged_story(judged.decisions) == _story(match, game)
                and all(getattr(judged, name) == getattr(game, name) for name in results)
                for judged, game in zip(earlier.games, match.games, strict=True)
            )
        )

    def review(self, match: Match, progress: Progress | None = None) -> Review:
        network = network_for(match.rules.game, self.weights)
        work = [list(judge.tasks(match, i, self.depth, network)) for i in range(len(match.games))]
        head = self.head(match)
        terms = head["network"], match.length, match.opening, str(match.position)
        subjects = [(terms, game.set_up, _story(match, game)) for game in match.games]
        games = tuple(
            GameReview(
                score=game.score,
                crawford=game.crawford,
                winner=game.winner,
                points=game.points,
                ending=game.ending,
                number=number,
                players=totals(match.players, decisions),
                decisions=decisions,
            )
            for game, number, decisions in zip(
                match.games, match.game_numbers, self._run(work, subjects, progress), strict=True
            )
        )
        decisions = [decision for game in games for decision in game.decisions]
        untrained = network._warning(match.rules)
        searched = Review(
            players=totals(match.players, decisions),
            games=games,
            tags=dict(match.tags),
            warnings=match.warnings
            + _doubts(decisions)
            + tuple(filter(None, (not match.cube_known and _NO_CUBE, untrained))),
            **head,
        )
        return self.settled(searched, progress)

    def settled(self, searched: Review, progress: Progress | None = None) -> Review:
        """At the deep effort, with a second opinion on what the search found fault with."""
        if searched.deep or not self.deep:
            return searched
        weights = None if self.weights is None else network_for(searched.rules.game, self.weights)
        work = [list(judge.second_opinions(game.decisions, weights)) for game in searched.games]
        names = [player.name for player in searched.players]
        digest = network_for(searched.rules.game, weights, "large").digest
        subjects = [
            (digest, list(map(json_form.decision_data, g.decisions))) for g in searched.games
        ]
        games = tuple(
            replace(game, decisions=decisions, players=totals(names, decisions))
            for game, decisions in zip(
                searched.games, self._run(work, subjects, progress), strict=True
            )
        )
        settled = replace(searched, games=games, deep=True)
        return replace(settled, players=totals(names, settled.decisions))

    def _run(
        self,
        work: Sequence[Sequence[judge.Task]],
        subjects: Sequence[object],
        progress: Progress | None,
    ) -> list[tuple[Decision, ...]]:
        """The decisions of each game. Leaving early, as on Ctrl-C, drops the waiting tasks."""
        progress, total = checked_progress(progress), sum(map(len, work))

        def judged(tasks: Sequence[judge.Task], before: int) -> tuple[Decision, ...]:
            decisions: list[Decision] = []
            for done, found in enumerate(each(call, tasks), start=before + 1):
                decisions += found
                if progress is not None:
                    progress(done, total)
            return tuple(decisions)

        names = [hashlib.sha256(repr((_core.BEHAVIOUR, s)).encode()).hexdigest() for s in subjects]
        pool = ThreadPoolExecutor(self.threads)
        each = pool.map if self.threads > 1 else map
        try:
            starts = accumulate(map(len, work), initial=0)
            return [
                self._kept(f"{names[game]} {game}", partial(judged, tasks, next(starts)))
                for game, tasks in enumerate(work)
            ]
        finally:
            pool.shutdown(cancel_futures=True)

    def _kept(self, name: str, work: Callable[[], tuple[Decision, ...]]) -> tuple[Decision, ...]:
        if self.journal is None:
            return work()
        from nardy._review.json_reader import decisions_of  # pydantic is slow to import.

        data = self.journal.named(name, lambda: list(map(json_form.decision_data, work())))
        return decisions_of(data)


def fingerprint(match: Match) -> str:
    """Of the plays and the cube actions. Records differ on seats, names and lost turns."""
    digest = hashlib.sha256()
    for game in match.games:
        for action in game.history:
            if not isinstance(action, Turn):
                digest.update(action.action.encode())
            elif action.after and (action.move is None or action.move.steps):
                digest.update(bytes(action.dice) + action.after._board)
    return digest.hexdigest()[:32]


def _story(match: Match, game: Game) -> list[tuple[object, ...]]:
    """Who did what, on which board and for which stakes."""
    return [
        (each.player, each.position, each.stakes)
        + ((each.dice, each.notation) if isinstance(each, Turn) else (None, each.action))
        for each in judge.history(match, game)
    ]


def _judged_story(decisions: Sequence[Decision]) -> list[tuple[object, ...]]:
    return [
        (each.player, each.position, each.stakes, each.dice, each.played.name)
        for each in decisions
        if each.played.name != "no double"
    ]


def _doubts(decisions: Sequence[Decision]) -> tuple[str, ...]:
    doubling = [each for each in decisions if each.kind == "double"]
    missed = sum(each.grade == "blunder" for each in doubling)
    if missed < _MISSED_DOUBLES or any(each.played.name == "double" for each in doubling):
        return ()
    return (
        f"nobody ever doubles, which counts as {missed} blunders: "
        "if there was no cube, give --no-cube",
    )
