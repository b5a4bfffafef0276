"""Decisions and evaluations, in GNU Backgammon's words."""

from nardy._analysis.cube import CubeAnalysis, analyse_cube
from nardy._analysis.evaluation import CHANCES, Evaluation, evaluate
from nardy._analysis.moves import RankedMove, analyse
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._protocols.gnubg.question import Question
from nardy._protocols.settings import Settings
from nardy._rules.rules import BACKGAMMON, BAR
from nardy._rules.stakes import MAX_CUBE, Stakes

_NEGLIGIBLE = 0.001  # Equity that is not worth playing on for.
_LOST_BY = {
    level: Position(side, {}, BACKGAMMON)
    for level, side in ((1, {1: 1}), (2, {1: 15}), (3, {BAR: 15}))
}


def decision(question: Question, settings: Settings) -> str:
    if question.doubled:
        return _answer_to_double(question, settings)
    if question.resignation:
        return "accept" if _resigns_enough(question, settings) else "reject"
    if question.dice is not None:
        return _steps(_best(question, question.dice, settings).move)
    doubles = question.stakes.may_double and _cube(question, settings).should_double
    return "double" if doubles else "roll"


def evaluation(question: Question, settings: Settings) -> str:
    """The five chances, then the equity for money or the chance to win the match."""
    position, stakes = question.position, question.stakes
    result = evaluate(
        position, depth=question.plies, stakes=stakes, **settings.keywords(position.rules)
    )
    worth = _worth(result) if question.cubeful else _cubeless_worth(result, stakes)
    return " ".join(f"{number:f}" for number in (*(getattr(result, c) for c in CHANCES), worth))


def _answer_to_double(question: Question, settings: Settings) -> str:
    if question.stakes.owner == "theirs":
        # A beaver or a raccoon. It follows a double of ours, which was worth more than a drop.
        return "take"
    cube = _cube(question, settings)
    if cube.should_beaver and 4 * question.stakes.cube <= MAX_CUBE:
        return "beaver"
    return "take" if cube.should_take else "drop"


def _resigns_enough(question: Question, settings: Settings) -> bool:
    dice, stakes = question.dice, question.stakes
    playing_on = _best(question, dice, settings) if dice else _cube(question, settings).evaluation
    resigning = evaluate(_LOST_BY[question.resignation], stakes=stakes)
    return resigning.equity <= playing_on.equity + _NEGLIGIBLE


def _best(question: Question, dice: tuple[int, int], settings: Settings) -> RankedMove:
    keywords = settings.keywords(question.position.rules)
    return analyse(
        question.position, dice, depth=settings.depth, stakes=question.stakes, **keywords
    )[0]


def _cube(question: Question, settings: Settings) -> CubeAnalysis:
    keywords = settings.keywords(question.position.rules)
    return analyse_cube(question.position, question.stakes, depth=settings.depth, **keywords)


def _steps(move: Move) -> str:
    """One step a die, each followed by a space. A lost turn is an empty line."""
    text, blots = "", set(move.hits)
    for source, target in move.steps:
        text += f"{source}/{target}{'*' * (target in blots)} "
        blots.discard(target)
    return text


def _worth(result: Evaluation) -> float:
    return result.equity if result.match_win is None else result.match_win


def _cubeless_worth(result: Evaluation, stakes: Stakes) -> float:
    """In a match, the mean over the six ways to end the game with the cube as it stands."""
    if not stakes.match_length:
        return result.cubeless_equity
    wins = _by_level(result.win, result.win_gammon, result.win_backgammon)
    losses = _by_level(1 - result.win, result.lose_gammon, result.lose_backgammon)
    return sum(
        wins[level] * (1 - _worth(evaluate(lost, stakes=stakes.swapped())))
        + losses[level] * _worth(evaluate(lost, stakes=stakes))
        for level, lost in _LOST_BY.items()
    )


def _by_level(any_level: float, gammon: float, backgammon: float) -> dict[int, float]:
    return {1: any_level - gammon, 2: gammon - backgammon, 3: backgammon}
