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
    options: dict[str, object]
    depth: int
    deep: bool
    weights: Weights | None
    threads: int
    journal: Journal | None = None

    @classmethod
    def of(
        cls, effort: Effort | None, depth: int | None, weights: Weights | None, threads: int | None
    ) -> Self:
        weights = weights if isinstance(weights, Network) else read_once(weights)
        options: dict[str, object] = {"effort": effort, "depth": depth}
        return cls(options, *_core.review_method(options), weights, thread_count(threads))

    @contextmanager
    def keeping(self, checkpoint: StrPath | None) -> Iterator[Self]:
        """With a checkpoint. It names each game by a digest of all that decides its review."""
        if checkpoint is None:
            yield self
            return
        with journal(checkpoint, {"task": "review", "depth": self.depth}) as opened:
            yield replace(self, journal=opened)

    def review(
        self, match: Match, progress: Progress | None = None, earlier: Review | None = None
    ) -> Review:
        """No worse than an `earlier` review of the match, which serves again if it can."""
        return self._finish(self._start(match, earlier, match.rules), progress)

    def settled(self, searched: Review, progress: Progress | None = None) -> Review:
        """At the deep effort, with a second opinion on what the search found fault with."""
        if searched.deep or not self.deep:
            return searched
        return self._finish(self._start(None, searched, searched.rules), progress)

    def job(self, record: Match | Review) -> str:
        """How its review will have been made. A stored one keeps its depth."""
        if isinstance(record, Review):
            return _core.job_name(record.depth, record.deep or self.deep)
        return _core.job_name(self.depth, self.deep)

    def _start(self, match: Match | None, earlier: Review | None, rules: Rules) -> _core.Reviewer:
        network = None if self.weights is None else network_for(rules.game, self.weights)
        if network and (warning := network._warning(rules)):
            warnings.warn(warning, NardyWarning, stacklevel=4)
        records = match and match._native, earlier and earlier._native
        return _core.Reviewer(*records, self.options, network and network._native)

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
