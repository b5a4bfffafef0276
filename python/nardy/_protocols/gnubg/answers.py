"""Decisions and evaluations, in GNU Backgammon's words."""

from nardy._analysis.evaluation import CHANCES, Evaluation, evaluate
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._protocols.gnubg.question import Question
from nardy._protocols.settings import Settings
from nardy._rules.stakes import Stakes


def decision(question: Question, settings: Settings) -> str:
    position, dice, stakes = question.position, question.dice, question.stakes
    opponent = settings.opponent(position.rules)
    if question.doubled:
        # A beaver or a raccoon follows a double of ours, which was worth more than a drop.
        return "take" if stakes.owner == "theirs" else opponent.answer(position, stakes)
    if question.resignation:
        enough = opponent.accepts_resignation(position, dice, stakes, question.resignation)
        return "accept" if enough else "reject"
    if dice is not None:
        return _steps(opponent.move(position, dice, stakes))
    return "double" if opponent.double(position, stakes) else "roll"


def evaluation(question: Question, settings: Settings) -> str:
    """The five chances, then the equity for money or the chance to win the match."""
    position, stakes = question.position, question.stakes
    result = evaluate(
        position, depth=question.plies, stakes=stakes, **settings.keywords(position.rules)
    )
    worth = _worth(result) if question.cubeful else _cubeless_worth(result, position, stakes)
    return " ".join(f"{number:f}" for number in (*(getattr(result, c) for c in CHANCES), worth))


def _steps(move: Move) -> str:
    """One step a die, each followed by a space. A lost turn is an empty line."""
    text, blots = "", set(move.hits)
    for source, target in move.steps:
        text += f"{source}/{target}{'*' * (target in blots)} "
        blots.discard(target)
    return text


def _worth(result: Evaluation) -> float:
    return result.equity if result.match_win is None else result.match_win


def _cubeless_worth(result: Evaluation, position: Position, stakes: Stakes) -> float:
    """In a match, the mean over the six ways to end the game with the cube as it stands."""
    if not stakes.match_length:
        return result.cubeless_equity
    wins = _by_level(result.win, result.win_gammon, result.win_backgammon)
    losses = _by_level(1 - result.win, result.lose_gammon, result.lose_backgammon)
    return sum(
        wins[level] * (1 - _worth(evaluate(lost, stakes=stakes.swapped())))
        + losses[level] * _worth(evaluate(lost, stakes=stakes))
        for level, lost in ((level, position._lost(level)) for level in wins)
    )


def _by_level(any_level: float, gammon: float, backgammon: float) -> dict[int, float]:
    return {1: any_level - gammon, 2: gammon - backgammon, 3: backgammon}
