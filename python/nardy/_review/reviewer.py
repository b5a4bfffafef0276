"""Reviewing a match. The core judges; this gives it weights, threads and a checkpoint."""

import hashlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from nardy import _core
from nardy._networks.network import Weights, network_for, read_once
from nardy._records import Match
from nardy._review.report import Review
from nardy._rollouts.settings import Effort, Progress, checked_progress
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
    reviewer = Reviewer(effort, depth, weights, threads)
    instance("match", match, Match)
    with reviewer.keeping(checkpoint):
        return reviewer.review(match, progress)


class Reviewer:
    def __init__(
        self, effort: Effort | None, depth: int | None, weights: Weights | None, threads: int | None
    ) -> None:
        self._weights = read_once(weights)
        self._options = {"effort": effort, "depth": depth}
        self.depth, self.deep = _core.review_method(self._options)
        self._threads = thread_count(threads)
        self._journal: Journal | None = None

    @contextmanager
    def keeping(self, checkpoint: StrPath | None) -> Iterator[None]:
        """Opens the checkpoint. It names each game by a digest of all that decides its review."""
        job = {"task": "review", "depth": self.depth}
        with nullcontext() if checkpoint is None else journal(checkpoint, job) as self._journal:
            yield

    def job(self, record: Match | Review) -> str:
        """How its review will have been made. A stored one keeps its depth."""
        if isinstance(record, Review):
            return _core.job_name(record.depth, record.deep or self.deep)
        return _core.job_name(self.depth, self.deep)

    def review(
        self, record: Match | Review, progress: Progress | None, earlier: Review | None = None
    ) -> Review:
        """A match is judged no worse than in its `earlier` review, which serves again if it can.

        A stored review only gets a second opinion on its faults, at the deep effort.
        """
        if isinstance(record, Review) and (record.deep or not self.deep):
            return record
        network = None if self._weights is None else network_for(record.rules.game, self._weights)
        if network and (warning := network._warning(record.rules)):
            warnings.warn(warning, NardyWarning, stacklevel=3)
        held, judge = earlier._native if earlier else None, network._native if network else None
        return self._finish(_core.Reviewer(record._native, held, self._options, judge), progress)

    def _finish(self, job: _core.Reviewer, progress: Progress | None) -> Review:
        told = checked_progress(progress)
        report = (lambda pair: told(*pair)) if told else None
        if self._journal is None:
            job.finish(self._threads, report)
        while self._journal is not None and not job.finished:
            key = job.game_key()
            if key in self._journal:
                job.restore_game(self._journal[key])
            else:
                kept = _from_release_0_1(self._journal, job)
                self._journal.keep(key, kept or job.finish_game(self._threads, report))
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
