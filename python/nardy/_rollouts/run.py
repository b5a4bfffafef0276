"""A job from its start to its end: one batch after another, with a checkpoint if it has one."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from nardy import _core
from nardy._board.position import Position
from nardy._rollouts.checkpoint import Checkpoint
from nardy._rollouts.packed_batch import Comparison, PackedBatch
from nardy._rollouts.settings import Progress, Settings, checked_progress
from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes, native_stakes
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import StrPath
from nardy._support.threads import thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client


@dataclass(frozen=True)
class RunOptions:
    """Where trials are played and kept. None of it changes a result."""

    threads: int | None = None
    executor: "Executor | Client | None" = None
    checkpoint: StrPath | None = None

    def __post_init__(self) -> None:
        thread_count(self.threads)
        if not isinstance(self.checkpoint, str | os.PathLike | None):
            raise InvalidArgumentError(f"checkpoint must be a path, not {self.checkpoint!r:.80}")

    def refuse_unless_rolled_out(self, settings: Settings) -> None:
        for name in ("executor", "checkpoint"):
            if getattr(self, name) is not None and not settings.rolls_out:
                raise InvalidArgumentError(f"{name} is an option of rollouts: give trials as well")


def job_identity(
    task: str, position: Position, stakes: Stakes | None, dice: Sequence[int] | None = None
) -> dict[str, object]:
    """The subject of a job on one position."""
    roll = {} if dice is None else {"dice": sorted(map(int, dice), reverse=True)}
    return {"task": task, "position": position, "stakes": stakes, **roll}


class Run:
    """Plays the batches of one job. `subject` tells a checkpoint which job that is.

    Leaving the `with` block, in whatever way, saves the checkpoint. One that an earlier release
    began has its say in `settings`, so the job must use those from here on.
    """

    def __init__(
        self, settings: Settings, run_options: RunOptions, subject: Mapping[str, object]
    ) -> None:
        self.settings = settings
        self.threads = thread_count(run_options.threads)
        self._methods: dict[Rules, Settings] = {}
        self.contenders: list[bytes] = []  # Of a job on one roll. Its checkpoint keeps them.
        self._workers = self._checkpoint = None
        if run_options.executor is not None:
            from nardy._rollouts.workers import Workers

            self._workers = Workers(run_options.executor)
        if run_options.checkpoint is not None:
            self._checkpoint = Checkpoint(run_options.checkpoint, settings, subject)
            self.settings, self.contenders = self._checkpoint.settings, self._checkpoint.contenders

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._checkpoint:
            self._checkpoint.close()

    def admit(self, rules: Rules, stakes: Stakes | None) -> Stakes | None:
        """The stakes as this job takes them. Raises if it cannot play under these terms."""
        if (
            stakes is not None
            and self.settings.player.policy == "random"
            and not self.settings.opponent
        ):
            raise InvalidArgumentError(
                "the random policy cannot judge a cube: give no stakes, or --cubeless with an ID"
            )
        if rules not in self._methods:
            self._methods[rules] = self.settings.loaded(rules.game)
        native_stakes(stakes)
        return stakes and self.settings.understood(stakes)

    def warning(self, rules: Rules) -> str | None:
        """What the results under these admitted rules must say."""
        method = self._methods[rules]
        warning = method.seat(rules).warning
        if warning is None and method.opponent is not None:
            return method.seat(rules, method.opponent).warning
        return warning

    def play(
        self,
        packed: PackedBatch,
        progress: Progress | None,
        watch: Callable[[_core.RolloutBatch], None] = lambda _: None,
    ) -> _core.RolloutBatch:
        """Rolls the batch out. `progress` counts the trials of all its comparisons.

        `watch` gets the batch before its first trial and at each heartbeat, while its sums stand.
        """
        for table in packed.tables:
            self.admit(*table)
        methods = {rules: self._methods[rules] for rules in packed.rules}
        batch = packed.batch(lambda rules: methods[rules].job(rules))
        if self._checkpoint:
            self._checkpoint.follow(batch, methods)
        watch(batch)

        def heartbeat(_: int = 0) -> None:
            watch(batch)
            if self._checkpoint:
                self._checkpoint.save_if_due()
            if progress:
                progress(*map(int, batch.progress(self.settings.native)))

        if self._workers:
            self._workers.roll_out(batch, packed, methods, self.settings.stop_rule, heartbeat)
        else:
            batch.roll_out(self.settings.stop_rule, self.threads, heartbeat)
        if progress:
            played = int(batch.trials().sum())
            progress(played, played)
        return batch

    def play_one(self, comparison: Comparison, progress: Progress | None) -> _core.RolloutBatch:
        return self.play(PackedBatch.of([comparison]), checked_progress(progress))
