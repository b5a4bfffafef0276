"""Ranking the moves of a roll, by search or by rollouts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nardy import _core
from nardy._analysis.evaluation import Evaluation
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._networks.callbacks import Evaluator
from nardy._networks.network import Weights
from nardy._networks.player import Player, Policy
from nardy._rollouts.run import OptionalExecutor, Run
from nardy._rollouts.settings import Effort, Filter, Progress, Settings
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance
from nardy._support.files import StrPath


@dataclass(frozen=True, kw_only=True, repr=False)
class RankedMove(Evaluation):
    """A move, with the chances and the equity of the side that makes it.

    Attributes:
        loss: The equity given up against the best move.
        depth: The depth at which it was judged, or at which its trials were played.
        trials: The trials that it was rolled out for; 0 if it was judged by search.
        stderr: The standard error of `equity`, if it was rolled out.
        loss_stderr: The standard error of `loss`. The moves share their dice, so it is paired.
        loss_uncertainty: The likely error of `loss`, where `equity` has an `uncertainty`.
        in_doubt: It may be the best move, and so may another.
    """

    __module__ = "nardy"

    move: Move
    loss: float
    depth: int
    trials: int = 0
    stderr: float | None = None
    loss_stderr: float | None = None
    loss_uncertainty: float | None = None
    in_doubt: bool = False


def analyse(
    position: Position,
    dice: Sequence[int],
    *,
    effort: Effort | None = None,
    depth: int | None = None,
    filter: Filter | None = None,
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
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
    checkpoint: StrPath | None = None,
) -> tuple[RankedMove, ...]:
    """Every legal move, best first. One that was left out never ranks above one that went on.

    Without `trials` or `target_stderr` the moves are searched. With either, the contenders are
    rolled out on the same dice, and the options are those of `rollout`.

    Args:
        position: A finished game has no moves.
        dice: The roll.
        effort: "quick" searches to depth 1. "normal", the default, searches to depth 2 and settles
            a doubtful choice by short rollouts. "deep" plays truncated rollouts with the large
            network. Any other option that is given has the last word.
        filter: How many moves a search takes deeper: "normal", "wide", or "none" to judge every
            move in full. Rollouts choose their contenders by a wide search.
        depth: Of a search that no rollout follows. In a rollout, of its player, 0 by default.
        include: Moves that must be searched to full depth, or rolled out, however bad they look.
        contenders: How many moves to roll out. By default, up to 6 that are close at depth 2 for
            the network policy, and every move for the others.
        drop_beaten: Stop rolling out a move once it is clearly beaten. On by default for the
            network policy.
    """
    instance("position", position, Position)
    included = [position._own(move)._bits for move in include]
    run = Run(Settings.of("analyse", locals()), locals())
    rows, warning = run.answer(position, stakes, _core.checked_dice(dice), included)
    return tuple(
        RankedMove(move=Move._of(position, row.pop("move")), warning=warning, **row) for row in rows
    )


def best_move(
    position: Position,
    dice: Sequence[int],
    *,
    depth: int = 0,
    stakes: Stakes | None = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
) -> Move:
    """The move that `analyse` ranks first at this depth, without the cost of a ranking."""
    plain = stakes is None and weights is None and evaluator is None
    if plain and type(position) is Position and type(depth) is int and depth == 0:
        return Move._of(position, _core.best_play(position._rules._address, position._board, dice))
    player = Player(depth=depth, weights=weights, evaluator=evaluator)
    return player.choose(position, dice, stakes=stakes)
