"""From a request to a call of the API, and from its result to the form that `--json` writes."""

from nardy._analysis.cube import analyse_cube
from nardy._analysis.evaluation import evaluate
from nardy._analysis.json_forms import Form, analysis_form, check_form, moves_form, worth_form
from nardy._analysis.moves import analyse
from nardy._analysis.rollout import rollout
from nardy._board.position import Position
from nardy._board.reading import Given, read_position
from nardy._core import checked_dice
from nardy._protocols.json_lines.messages import Request
from nardy._protocols.settings import Settings
from nardy._rollouts.settings import Progress
from nardy._rules.stakes import Stakes
from nardy._support.errors import IllegalMoveError, InvalidArgumentError


def perform(request: Request, settings: Settings, progress: Progress) -> Form:
    """Any request but `stop`. A rollout calls `progress`, which ends it by raising."""
    if request.error is not None:
        raise request.error
    options = dict(request.fields)
    given = read_position(options.pop("position"), {**settings.rules, **options.pop("rules", {})})
    position, dice = given.position, options.pop("dice", None)
    stakes = given.stakes or (Stakes() if request.command == "cube" else None)
    if "stakes" in options:
        stakes = None if (named := options.pop("stakes")) is None else Stakes(**named)

    options |= settings.keywords(position.rules)
    if options.get("policy", "network") != "network":
        del options["weights"]
    if request.command != "evaluate":
        options["progress"] = progress
        options.setdefault("depth", 0 if request.rolls_out else settings.depth)

    match request.command:
        case "moves":
            return moves_form(position, _roll(given, dice))
        case "check":
            return _check(position, _roll(given, dice), options["move"])
        case "evaluate":
            return worth_form(position, stakes, evaluate(position, stakes=stakes, **options))
        case "analyse":
            roll = _roll(given, dice)
            ranked = analyse(position, roll, stakes=stakes, **options)
            return analysis_form(position, roll, stakes, ranked)
        case "cube":
            if stakes is None:
                raise InvalidArgumentError("a cube decision needs a cube: stakes cannot be null")
            return worth_form(position, stakes, analyse_cube(position, stakes, **options))
        case _:
            return worth_form(position, stakes, rollout(position, stakes=stakes, **options))


def _roll(given: Given, dice: list[int] | str | None) -> tuple[int, int]:
    if not isinstance(dice, list):
        return given.roll(dice)
    checked_dice(dice)
    return dice[0], dice[1]


def _check(position: Position, dice: tuple[int, int], text: str) -> Form:
    try:
        return check_form(position, dice, position.parse_move(text, dice))
    except IllegalMoveError as error:
        return check_form(position, dice, error)
