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

from nardy._networks.network import Network, Weights, network_for, read_once
from nardy._records import Match, Turn
from nardy._review import json_form, judge
from nardy._review.decisions import Decision, GameReview, totals
from nardy._review.report import Review
from nardy._rollouts.settings import USUAL_DEPTH, Effort, Progress, Settings, Task, checked_progress
from nardy._support.checks import instance
from nardy._support.files import StrPath
from nardy._support.journal import Journal, journal
from nardy._support.threads import thread_count

_MISSED_DOUBLES = 3  # So many, and no double at all, suggest that there was no cube.


def review(
    match: Match,
    *,
    effort: Effort | None = None,
    depth: int = USUAL_DEPTH,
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
        depth: How far to search. At the "quick" effort the default is 1.
        weights: A Network, its file, or "large" or "v1", instead of the default one.
        threads: None is every core. The result does not depend on it.
        progress: Called with the pieces of work that are done, and their total.
        checkpoint: A file that keeps each finished game. The same call goes on from it.
    """
    reviewer = Reviewer.of(effort, None if depth == USUAL_DEPTH else depth, weights, threads)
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
            "depth": self.depth,
            "network": network_for(match.rules.game, self.weights).digest,
            "fingerprint": fingerprint(match),
        }

    def review(self, match: Match, progress: Progress | None = None) -> Review:
        network = network_for(match.rules.game, self.weights)
        work = [list(judge.tasks(match, i, self.depth, network)) for i in range(len(match.games))]
        head = self.head(match)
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
                match.games, match.game_numbers, self._run(work, head, progress), strict=True
            )
        )
        decisions = [decision for game in games for decision in game.decisions]
        untrained = network._warning(match.rules)
        searched = Review(
            players=totals(match.players, decisions),
            games=games,
            tags=dict(match.tags),
            warnings=match.warnings + _doubts(decisions) + ((untrained,) if untrained else ()),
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
        subject = searched.to_dict(), network_for(searched.rules.game, weights, "large").digest
        games = tuple(
            replace(game, decisions=decisions, players=totals(names, decisions))
            for game, decisions in zip(
                searched.games, self._run(work, subject, progress), strict=True
            )
        )
        settled = replace(searched, games=games, deep=True)
        return replace(settled, players=totals(names, settled.decisions))

    def _run(
        self, work: Sequence[Sequence[judge.Task]], subject: object, progress: Progress | None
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

        name = hashlib.sha256(repr(subject).encode()).hexdigest()
        pool = ThreadPoolExecutor(self.threads)
        each = pool.map if self.threads > 1 else map
        try:
            starts = accumulate(map(len, work), initial=0)
            return [
                self._kept(f"{name} {game}", partial(judged, tasks, next(starts)))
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


def _doubts(decisions: Sequence[Decision]) -> tuple[str, ...]:
    doubling = [each for each in decisions if each.kind == "double"]
    missed = sum(each.grade == "blunder" for each in doubling)
    if missed < _MISSED_DOUBLES or any(each.played.name == "double" for each in doubling):
        return ()
    return (
        f"nobody ever doubles, which counts as {missed} blunders: "
        "if there was no cube, give --no-cube",
    )
