"""Reviewing a match. The core judges; this gives it weights, threads and a checkpoint."""

import hashlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from nardy import _core
from nardy._networks.network import Network, Weights, network_for, read_once
from nardy._records import Match
from nardy._review.json_form import stored_data
from nardy._review.report import Review
from nardy._rollouts.settings import Effort, Progress, checked_progress
from nardy._rules.rules import Rules
from nardy._support.checks import instance
from nardy._support.errors import NardyError, NardyWarning
from nardy._support.files import StrPath
from nardy._support.journal import Journal, journal
from nardy._support.threads import thread_count

_TERMS = ("length", "rules", "score", "winner", "cube_limit", "jacoby", "beavers", "opening")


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
        depth: How far to search, with no short rollouts after it.
        weights: A Network, its file, or "large" or "v1", instead of the default one.
        threads: None is every core. The result does not depend on it.
        progress: Called with the decisions that are judged, and their total.
        checkpoint: A file that keeps each finished game. The same call goes on from it.
    """
    reviewer = Reviewer.of(effort, depth, weights, threads)
    instance("match", match, Match)
    with reviewer.keeping(checkpoint) as keeper:
        return keeper.review(match, progress)


@dataclass(frozen=True)
class Reviewer:
    depth: int
    short_rollouts: bool
    deep: bool
    weights: Weights | None
    threads: int
    journal: Journal | None = None

    @classmethod
    def of(
        cls, effort: Effort | None, depth: int | None, weights: Weights | None, threads: int | None
    ) -> Self:
        weights = weights if isinstance(weights, Network) else read_once(weights)
        method = _core.review_method({"effort": effort, "depth": depth})
        return cls(*method, weights, thread_count(threads))

    @contextmanager
    def keeping(self, checkpoint: StrPath | None) -> Iterator[Self]:
        """With a checkpoint. It names each game by a digest of all that decides its review."""
        if checkpoint is None:
            yield self
            return
        with journal(checkpoint, {"task": "review", "depth": self.depth}) as opened:
            yield replace(self, journal=opened)

    def as_good_as(self, earlier: Review) -> Self:
        """With at least the depth, the effort and the shipped network of an earlier review."""
        weights = self.weights
        if weights is None and earlier.network == Network.shipped(earlier.rules, "large").digest:
            weights = "large"
        depth, deep = max(self.depth, earlier.depth), self.deep or earlier.deep
        short = self.short_rollouts and depth == self.depth and not deep
        return replace(self, depth=depth, short_rollouts=short, deep=deep, weights=weights)

    def would_repeat(self, earlier: Review, match: Match) -> bool:
        """Whether searching this record would give nothing that `earlier` lacks."""
        outline = Review._of(self._start(match).review())
        is_same_judge = self.weights is None or earlier.network == outline.network
        return earlier.depth >= self.depth and is_same_judge and _story(earlier) == _story(outline)

    def review(self, match: Match, progress: Progress | None = None) -> Review:
        return self._finish(self._start(match), progress)

    def settled(self, searched: Review, progress: Progress | None = None) -> Review:
        """At the deep effort, with a second opinion on what the search found fault with."""
        if searched.deep or not self.deep:
            return searched
        job = _core.Reviewer.settling(stored_data(searched), self._network(searched.rules))
        return self._finish(job, progress)

    def _network(self, rules: Rules) -> _core.Network | None:
        if self.weights is None:
            return None
        network = network_for(rules.game, self.weights)
        if warning := network._warning(rules):
            warnings.warn(warning, NardyWarning, stacklevel=5)
        return network._native

    def _start(self, match: Match) -> _core.Reviewer:
        method = self.depth, self.short_rollouts, self.deep
        return _core.Reviewer(match._native, *method, self._network(match.rules))

    def _finish(self, job: _core.Reviewer, progress: Progress | None) -> Review:
        told = checked_progress(progress)
        report = (lambda pair: told(*pair)) if told else None
        if self.journal is None:
            job.finish(self.threads, report)
        while self.journal is not None and not job.finished:
            key = job.game_key()
            if key in self.journal:
                job.restore_game(self.journal[key])
            else:
                kept = _from_release_0_1(self.journal, job)
                self.journal.keep(key, kept or job.finish_game(self.threads, report))
        return Review._of(job.review())


def _story(review: Review) -> list[object]:
    """All that a review has from its record, but for the tags and the warnings."""
    return [
        *(getattr(review, name) for name in _TERMS),
        *(player.name for player in review.players),
        *((g.score, g.crawford, g.winner, g.points, g.ending, g.number) for g in review.games),
        *((d.player, d.position, d.stakes, d.dice, d.played.name) for d in review.decisions),
    ]


def _from_release_0_1(kept: Journal, job: _core.Reviewer) -> list[Any] | None:
    """Restores the next game from a line of that release, if one is for this very game.

    Its searches were named by their terms and network, without the seats. Its rollouts are known by
    the decisions that they left as they were.
    """
    if not kept.unchecked:
        return None
    outline, pending = Review._of(job.review()), job.next_game()
    head = {name: getattr(outline, name) for name in (*_TERMS, "depth", "network", "fingerprint")}
    searched = f"{hashlib.sha256(repr(head).encode()).hexdigest()} {pending[0]['game']}"
    for line in kept.unchecked:
        with suppress(NardyError, ValueError, LookupError, TypeError):
            name, game = line
            unrolled = [
                (d["played"], pending[i]["played"])
                for i, d in enumerate(game)
                if not d["played"]["trials"]
            ]
            settles = len(unrolled) < len(game) and all(then == now for then, now in unrolled)
            if settles if job.is_settling else name == searched:
                game = [
                    d | {"counted": d["counted"] or d["played"]["name"] == "double"} for d in game
                ]
                job.restore_game(game)
                return game
    return None
