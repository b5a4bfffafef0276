"""A question for the engine on one position. The core chooses how to answer it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nardy import _core
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._rollouts.packed_batch import Comparison
from nardy._rollouts.run import Run, RunOptions, job_identity
from nardy._rollouts.settings import Progress, Settings, Task, checked_progress
from nardy._rules.stakes import Stakes, optional_stakes
from nardy._support.errors import InvalidArgumentError
from nardy._support.threads import thread_count

_HERE = RunOptions()
TASK_NAMES = {
    Task.EVALUATE: "evaluate",
    Task.ROLL_OUT: "rollout",
    Task.MOVES: "analyse",
    Task.CUBE: "cube",
}


class Request(NamedTuple):
    position: Position
    stakes: Stakes | None
    dice: tuple[int, int] | None = None
    included: Sequence[Move] = ()

    def answer(
        self, settings: Settings, where: RunOptions = _HERE, progress: Progress | None = None
    ) -> tuple[Any, str | None]:
        """The fields of the result, and its warning."""
        where.refuse_unless_rolled_out(settings)
        report, rules = checked_progress(progress), self.position.rules
        if where.executor is None and where.checkpoint is None:
            threads = thread_count(where.threads)
            analysis, warning = self._start(settings, threads)
            if settings.rolls_out:
                analysis.finish(threads, report and (lambda _: report(*analysis.progress())))
                if report:
                    report(*analysis.progress())
            return analysis.result(), warning

        subject = job_identity(TASK_NAMES[settings.task], self.position, self.stakes, self.dice)
        with Run(settings, where, subject) as run:
            analysis, comparison = self.planned(run, run.contenders)
            if not comparison.candidates:
                return analysis.result(), None
            run.contenders[:] = comparison.boards if self.dice else ()
            return analysis.result_in(run.play_one(comparison, report), 0), run.warning(rules)

    def planned(
        self, run: Run, contenders: Sequence[bytes] = ()
    ) -> tuple[_core.Analysis, Comparison]:
        """The analysis, and what a job must roll out for it. `contenders` are a checkpoint's."""
        rules = self.position.rules
        stakes = run.admit(rules, self.stakes)
        analysis, _ = self._replace(stakes=stakes)._start(run.settings, run.threads, contenders)
        return analysis, Comparison(rules, stakes, analysis.candidates())

    def _start(
        self, settings: Settings, threads: int, contenders: Sequence[bytes] = ()
    ) -> tuple[_core.Analysis, str | None]:
        for move in self.included:
            if self.dice is None or move not in self.position.legal_moves(self.dice):
                raise InvalidArgumentError(f"{move} is not a move of the roll {self.dice}")
        engine, warning = settings.engine(self.position.rules)
        analysis = engine.start(
            settings.task,
            settings.options,
            self.position._board,
            optional_stakes(self.stakes),
            self.dice,
            [move._result() for move in self.included],
            contenders,
            threads,
        )
        return analysis, warning
