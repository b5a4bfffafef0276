"""Cube decisions and match equities."""

from dataclasses import dataclass

from nardy import _core
from nardy._analysis.evaluation import Evaluation, brief_repr
from nardy._board.position import Position
from nardy._networks.callbacks import Evaluator
from nardy._networks.network import Weights
from nardy._rollouts.run import OptionalExecutor, Run
from nardy._rollouts.settings import Effort, Progress, Settings
from nardy._rules.rules import LONG, Rules
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import StrPath

_MONEY = Stakes()


@dataclass(frozen=True, kw_only=True, repr=False)
class CubeAnalysis:
    """A cube decision. The equities are the doubler's, scaled to the cube as it stands.

    Attributes:
        double_take: After a take, or after a beaver where that is allowed and better.
        available: Whether the side on roll may double. If not, all three equities are the same.
        too_good: Playing on for a gammon is worth more than a pass. Then a double is wrong,
            even if it would be taken.
        evaluation: The position, with the equity of the right cube action.
        trials: The trials rolled out; 0 after a search, and then the standard errors are None.
        uncertainty: The likely error of `no_double` and `double_take`, as for an `Evaluation`.
        in_doubt: The action or the answer may be wrong.
    """

    __module__ = "nardy"

    no_double: float
    double_take: float
    double_pass: float
    should_double: bool
    should_take: bool
    should_beaver: bool
    too_good: bool
    available: bool
    evaluation: Evaluation
    trials: int = 0
    no_double_stderr: float | None = None
    double_take_stderr: float | None = None
    uncertainty: float | None = None
    in_doubt: bool = False

    def __repr__(self) -> str:
        return brief_repr(self)


def analyse_cube(
    position: Position,
    stakes: Stakes = _MONEY,
    *,
    effort: Effort | None = None,
    depth: int | None = None,
    trials: int | None = None,
    seed: int = 0,
    variance_reduction: bool | None = None,
    truncate: int | None = None,
    target_stderr: float | None = None,
    weights: Weights | None = None,
    evaluator: Evaluator | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    executor: OptionalExecutor = None,
    checkpoint: StrPath | None = None,
) -> CubeAnalysis:
    """Whether the side on roll should double, and whether its opponent should take.

    It works at an `effort`, as `analyse` does, or only searches to a given `depth`. With `trials`
    or `target_stderr` it rolls out no double and double, take on the same dice instead, and the
    options are those of `rollout`. A short ending is solved exactly either way.
    """
    instance("position", position, Position)
    instance("stakes", stakes, Stakes)
    run = Run(Settings.of("cube", locals()), locals())
    fields, warning = run.answer(position, stakes)
    evaluation = Evaluation(**fields.pop("evaluation"), warning=warning)
    return CubeAnalysis(**fields, evaluation=evaluation)


def match_equity(
    my_away: int, their_away: int, rules: Rules = LONG, *, post_crawford: bool = False
) -> float:
    """My chance to win a match, before a game, when the sides need this many points.

    With a side 1 away, the game is the Crawford game unless `post_crawford` is set.
    """
    mine = integer("my_away", my_away, 1, _core.MOST_AWAY)
    theirs = integer("their_away", their_away, 1, _core.MOST_AWAY)
    if post_crawford and min(mine, theirs) != 1:
        raise InvalidArgumentError("after the Crawford game one side is 1 point away")
    return _core.match_equity(instance("rules", rules, Rules)._native, mine, theirs, post_crawford)
