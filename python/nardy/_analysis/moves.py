"""Ranking the moves of a roll, by search or by rollouts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from nardy import _core
from nardy._analysis.evaluation import Conditions, Evaluation
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._networks.player import Evaluator, Player, Policy
from nardy._rollouts import Outcome, Run, RunOptions, job_identity
from nardy._rollouts.settings import Candidate, Comparison, Progress, RolloutSettings, StopRule
from nardy._rules.rules import COLUMNS, OFF, ROLLS
from nardy._rules.stakes import Stakes
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import StrPath
from nardy._support.threads import thread_count

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from distributed import Client

    from nardy._networks.network import Weights

SEARCH_DEPTH = 2

_MOST_CONTENDERS = 6
_CONTENTION = 0.06


@dataclass(frozen=True, kw_only=True, repr=False)
class RankedMove(Evaluation):
    """A move, with the chances and the equity of the side that makes it.

    Attributes:
        loss: The equity given up against the best move.
        depth: The depth at which it was judged, or at which its trials were played.
        trials: The trials that it was rolled out for; 0 if it was judged by search.
        stderr: The standard error of `equity`, if it was rolled out.
        loss_stderr: The standard error of `loss`. The moves share their dice, so it is paired.
    """

    __module__ = "nardy"

    move: Move
    loss: float
    depth: int
    trials: int = 0
    stderr: float | None = None
    loss_stderr: float | None = None


def analyse(
    position: Position,
    dice: Sequence[int],
    *,
    depth: int | None = None,
    stakes: Stakes | None = None,
    include: Iterable[Move] = (),
    trials: int | None = None,
    policy: Policy = "network",
    seed: int = 0,
    variance_reduction: bool | None = None,
    truncate: int | None = None,
    target_stderr: float | None = None,
    contenders: int | None = None,
    drop_beaten: bool | None = None,
    weights: "Weights | None" = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: "Executor | Client | None" = None,
    checkpoint: StrPath | None = None,
) -> tuple[RankedMove, ...]:
    """Every legal move, best first. One that was sifted out never ranks above one that went on.

    Without `trials` or `target_stderr` the moves are searched. With either, the contenders are
    rolled out on the same dice, and the options are those of `rollout`.

    Args:
        position: A finished game has no moves.
        dice: The roll.
        depth: Of the search, 2 by default. In a rollout, of its player, 0 by default.
        include: Moves that must be searched to full depth, or rolled out, however bad they look.
        contenders: How many moves to roll out. By default, up to 6 that are close at depth 2 for
            the network policy, and every move for the others.
        drop_beaten: StopRule rolling out a move once it is clearly beaten. On by default for the
            network policy.
    """
    table = Conditions.of(position, stakes)
    included = [position._own(move) for move in include]
    analyst = Analyst(
        RunOptions(threads, executor, checkpoint),
        depth=depth,
        trials=trials,
        policy=policy,
        seed=seed,
        variance_reduction=variance_reduction,
        truncate=truncate,
        target_stderr=target_stderr,
        contenders=contenders,
        drop_beaten=drop_beaten,
        weights=weights,
        evaluator=evaluator,
    )
    field = analyst.survey(position, dice, table, included)
    if not field.contenders:
        return field.ranked
    with analyst.run(job_identity("analyse", position, stakes, dice)) as run:
        return analyst.rank(field, run.play_one(field.comparison, progress))


@dataclass(frozen=True)
class Candidates:
    """A roll's moves as search ranks them, and those of them that are to be rolled out."""

    table: Conditions
    ranked: tuple[RankedMove, ...]
    contenders: Sequence[Move] = ()

    @property
    def comparison(self) -> Comparison:
        starts = [Candidate(move._result(), opponent_on_roll=True) for move in self.contenders]
        return Comparison(self.table, starts)


class Analyst:
    """The options of `analyse` and its steps, so that many positions can share one run."""

    def __init__(
        self,
        run_options: RunOptions,
        *,
        depth: int | None = None,
        trials: int | None = None,
        policy: Policy = "network",
        seed: int = 0,
        variance_reduction: bool | None = None,
        truncate: int | None = None,
        target_stderr: float | None = None,
        contenders: int | None = None,
        drop_beaten: bool | None = None,
        weights: "Weights | None" = None,
        evaluator: Evaluator | None = None,
    ) -> None:
        self.rolls_out = trials is not None or target_stderr is not None or policy == "random"
        if depth is None:
            depth = 0 if self.rolls_out else SEARCH_DEPTH
        self._player = Player(policy=policy, depth=depth, weights=weights, evaluator=evaluator)
        self._run_options = run_options
        if not self.rolls_out:
            refuse_rollout_options(
                variance_reduction=variance_reduction,
                truncate=truncate,
                contenders=contenders,
                drop_beaten=drop_beaten,
                executor=run_options.executor,
                checkpoint=run_options.checkpoint,
            )
            return
        self._method = RolloutSettings.of(self._player, variance_reduction, truncate, seed)
        drops = policy == "network" if drop_beaten is None else drop_beaten
        self._stop = StopRule.of(trials, target_stderr, drops)
        self._count = None if contenders is None else integer("contenders", contenders, 1, 10_000)

    def survey(
        self,
        position: Position,
        dice: Sequence[int],
        table: Conditions,
        included: Sequence[Move] = (),
    ) -> Candidates:
        player, threads = self._player, self._run_options.threads
        if not self.rolls_out:
            return Candidates(table, _search(position, dice, table, player, included, threads))
        by_network = player.policy == "network"
        scout = replace(player, depth=SEARCH_DEPTH) if by_network else Player(policy="greedy")
        ranked = _search(position, dice, table, scout, included, threads)
        count = self._count or (_count_contenders(ranked) if by_network else len(ranked))
        moves = [each.move for i, each in enumerate(ranked) if i < count or each.move in included]
        return Candidates(table, ranked, moves)

    def run(self, subject: Mapping[str, object]) -> Run:
        return Run(
            self._method, self._stop, self._run_options, {**subject, "contenders": self._count}
        )

    def rank(self, field: Candidates, outcome: Outcome) -> tuple[RankedMove, ...]:
        rolled = _rolled_out(field.contenders, outcome, field.table, self._player.depth)
        contenders = set(field.contenders)
        rest = (each for each in field.ranked if each.move not in contenders)
        return (*rolled, *(replace(e, loss=max(rolled[0].equity - e.equity, 0.0)) for e in rest))


def refuse_rollout_options(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InvalidArgumentError(f"{name} is an option of rollouts: give trials as well")


def _search(
    position: Position,
    dice: Sequence[int],
    table: Conditions,
    player: Player,
    included: Sequence[Move],
    threads: int | None,
) -> tuple[RankedMove, ...]:
    legal = position.legal_moves(dice)
    if foreign := [move for move in included if move not in legal]:
        raise InvalidArgumentError(f"{foreign[0]} is not a move of the roll {tuple(dice)}")
    high, low = map(int, dice)
    rows = _core.rank(
        table.rules._native,
        player._native(table.rules),
        position._board,
        table.native_stakes,
        (high, low),
        [move._result() for move in included],
        thread_count(threads),
    )
    return tuple(
        RankedMove(
            **table.worth(chances, equity),
            move=Move._of(position, bits),
            loss=rows[0][2] - equity,
            depth=depth,
        )
        for bits, chances, equity, depth in rows
    )


def _count_contenders(ranked: Sequence[RankedMove]) -> int:
    close = [i for i, each in enumerate(ranked[:_MOST_CONTENDERS]) if each.loss <= _CONTENTION]
    return max(close[-1] + 1, 2) if close else 0


def _rolled_out(
    moves: Sequence[Move], outcome: Outcome, table: Conditions, depth: int
) -> list[RankedMove]:
    results = [outcome.result(start) for start in range(len(moves))]
    most = max(trials for trials, *_ in results)

    def merit(start: int) -> tuple[bool, float, int]:
        trials, _, equity, _ = results[start]
        return trials == most, equity, moves[start]._result()[COLUMNS + OFF]

    order = sorted(range(len(moves)), key=merit, reverse=True)
    ranked = []
    for start in order:
        trials, chances, equity, stderr = results[start]
        ranked.append(
            RankedMove(
                **table.worth(chances, equity),
                move=moves[start],
                loss=max(results[order[0]][2] - equity, 0.0),
                depth=depth,
                trials=trials,
                stderr=stderr,
                loss_stderr=outcome.lead(order[0], start)[1],
            )
        )
    return ranked


def roll_equities(
    position: Position,
    stakes: Stakes | None = None,
    depth: int = 0,
    weights: "Weights | None" = None,
) -> dict[tuple[int, int], float]:
    """The mover's equity after the best play of each roll, by `(high, low)`."""
    table = Conditions.of(position, stakes)
    player = Player(depth=depth, weights=weights)._native(table.rules)
    equities = _core.roll_equities(
        table.rules._native, player, position._board, table.native_stakes
    )
    return dict(zip(ROLLS, equities, strict=True))
