"""A job from its start to its end: one batch after another, with a checkpoint if it has one."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeAlias

from nardy import _core
from nardy._board.position import Position
from nardy._networks.player import PlayerEngine
from nardy._rollouts import checkpoint
from nardy._rollouts.settings import Progress, Settings, checked_progress
from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes, optional_stakes
from nardy._support.errors import InvalidArgumentError
from nardy._support.journal import Journal, refusal
from nardy._support.threads import thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client

OptionalExecutor: TypeAlias = "Executor | Client | None"


class Run(ExitStack):
    """Its `arguments` may say where trials are played and kept, none of which changes a result.

    Leaving the `with` block, in whatever way, saves the checkpoint. One that an earlier release
    began has its say in `settings`, so it is opened before the first request is made.
    """

    batch: _core.Batch | None = None  # The one that is being played, or was last.
    journal: Journal | None = None
    _checkpoint: checkpoint.Checkpoint | None = None

    def __init__(
        self, settings: Settings, arguments: Mapping[str, Any], *, keeps_searches: bool = False
    ) -> None:
        super().__init__()
        self.settings, self.rolls_out = settings, settings.method["rolls_out"]
        self.threads = thread_count(arguments.get("threads"))
        self.path, executor = arguments.get("checkpoint"), arguments.get("executor")
        if not (self.path is None or isinstance(self.path, str | os.PathLike)):
            raise InvalidArgumentError(f"checkpoint must be a path, not {self.path!r:.80}")
        for name in ("executor",) if keeps_searches else ("executor", "checkpoint"):
            if arguments.get(name) is not None and not self.rolls_out:
                raise InvalidArgumentError(f"{name} is an option of rollouts: give trials as well")
        self.progress = checked_progress(arguments.get("progress"))
        self._seats: dict[Rules, PlayerEngine] = {}
        self._requests, self._due = 0, 0.0
        self.workers = None
        if executor is not None:
            from nardy._rollouts.workers import Workers

            self.workers = Workers(executor)

    def keep_sums(self, subject: Mapping[str, object]) -> None:
        """In a checkpoint of the whole job, if it has a path. `subject` says which job that is."""
        if self.path is not None:
            self._checkpoint = checkpoint.Checkpoint(self.path, self.settings, subject, self)
            self.settings = self._checkpoint.settings

    def keep_rows(self) -> None:
        """Each on its own, in a journal, if the job has a path."""
        if self.path:
            self.journal, self.settings = checkpoint.open_journal(self.path, self.settings, self)
            self.callback(self._keep_trials)

    def seat(self, rules: Rules) -> PlayerEngine:
        if (seat := self._seats.get(rules)) is None:
            seat = self._seats[rules] = self.settings.engine(rules)
        return seat

    def request(
        self,
        position: Position,
        stakes: Stakes | None,
        dice: Sequence[int] | None = None,
        included: Sequence[int | str] = (),
    ) -> _core.Request:
        """Raises whatever the engine would. An included move is its bits or its text."""
        self._requests += 1  # Rows with dice of their own get them by this number.
        engine = self.seat(position.rules).engine
        terms = optional_stakes(self.settings.heeded(stakes) if self._checkpoint else stakes)
        asked = position._board, terms, dice, included, self._requests
        return _core.Request(engine, self.settings.options, *asked)

    def answer(
        self,
        position: Position,
        stakes: Stakes | None,
        dice: Sequence[int] | None = None,
        included: Sequence[int] = (),
    ) -> tuple[Any, str | None]:
        """The whole of a job on one position: the fields of its result, and its warning."""
        is_duel = "opponent" in self.settings.players
        is_watched = self.path is not None or self.workers or self.progress
        if not (is_duel or (self.rolls_out and is_watched)):
            fields = self.request(position, stakes, dice, included).answer(self.threads)
            return fields, self.seat(position.rules).warning
        with self:
            self.keep_sums(job_identity(position, stakes, dice))
            batch = self.batch_of([self.request(position, stakes, dice, included)])
            self.play(batch, self.progress)
        return batch.result(), self.seat(position.rules).warning

    def batch_of(self, requests: Sequence[_core.Request]) -> _core.Batch:
        """Moves that a checkpoint has begun to roll out stay the contenders."""
        batch = _core.Batch(self.settings.options, self.settings.seats(self._seats))
        for request in requests:
            if self.journal:
                sums, contenders = self._kept(self.journal, name := request.name())
                batch.add(request, contenders, self.threads)
                batch.restore(name, sums)
            else:
                contenders = self._checkpoint.contenders if self._checkpoint else []
                contenders[:] = batch.add(request, contenders, self.threads)
        return batch

    def play(
        self, batch: _core.Batch, progress: Progress | None, watch: Callable[[], None] | None = None
    ) -> None:
        """Rolls the batch out. `progress` counts the trials of all its requests.

        `watch` is called at each heartbeat, while the sums stand.
        """
        if self._checkpoint:
            self._checkpoint.follow(batch, self._seats)
        self.batch = batch

        def heartbeat(_: int = 0) -> None:
            if self._checkpoint:
                self._checkpoint.save_if_due()
            elif monotonic() >= self._due:
                self._keep_trials()
            if watch:
                watch()
            if progress:
                progress(*map(int, batch.progress()))

        if self.workers:
            self.workers.roll_out(batch, self.settings, self._seats, heartbeat)
        else:
            batch.roll_out(self.threads, heartbeat)
        self._keep_trials()
        if progress:
            played = int(batch.progress()[0])
            progress(played, played)

    def _kept(self, journal: Journal, name: str) -> list[Any]:
        """A row's sums and contenders."""
        if name not in journal:
            return [[], []]
        trials, target, *kept = journal[name]
        if not self.settings.extends(trials, target):
            held = f"{trials:,} trials with target_stderr={target or None}"
            raise refusal(journal.path, f"it holds {held}, and asks for less")
        return list(kept)

    def _keep_trials(self) -> None:
        if self.journal and self.batch:
            for name, piece in self.batch.unsaved():
                self.journal.keep(name, piece)
        self._due = monotonic() + checkpoint.SECONDS_BETWEEN_SAVES


def job_identity(
    position: Position, stakes: Stakes | None, dice: Sequence[int] | None
) -> dict[str, object]:
    """The subject of a job on one position."""
    roll = {} if dice is None else {"dice": sorted(map(int, dice), reverse=True)}
    return {"position": position, "stakes": stakes, **roll}
