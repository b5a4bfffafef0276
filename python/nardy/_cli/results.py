"""Evaluations as the columns of a table."""

from nardy._analysis.evaluation import Evaluation
from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes


def chance_columns(evaluation: Evaluation, rules: Rules) -> dict[str, str]:
    """Percentages by heading. Long nardy says mars, and has no triple win."""
    gammon = rules._facts.gammon
    chances = {
        gammon: evaluation.win_gammon,
        "bg": evaluation.win_backgammon,
        f"lose {gammon}": evaluation.lose_gammon,
        "lose bg": evaluation.lose_backgammon,
    }
    if rules._facts.largest_win < 3:
        del chances["bg"], chances["lose bg"]
    match = {} if evaluation.match_win is None else {"match": evaluation.match_win}
    return {name: f"{p:.2%}" for name, p in {"win": evaluation.win, **chances, **match}.items()}


def with_error(text: str, stderr: float | None, uncertainty: float | None = None) -> str:
    """An uncertainty includes the standard error of any trials, and so comes first."""
    error = uncertainty or stderr
    return text if error is None else f"{text} ±{error:.4f}"


def describe_stakes(stakes: Stakes | None) -> str:
    if stakes is None:
        return "cubeless"
    owner = {None: "in the middle", "mine": "on the roller's side", "theirs": "on the other side"}
    words = ["money play"]
    if stakes.match_length:
        words = [f"match to {stakes.match_length} at {stakes.score[0]}-{stakes.score[1]}"]
    if not stakes.has_cube:
        return f"{words[0]}, no cube"
    words.append(
        "Crawford game" if stakes.crawford else f"cube {stakes.cube} {owner[stakes.owner]}"
    )
    if not stakes.crawford and stakes.match_length - 1 in stakes.score and stakes.match_length > 1:
        words.append("after the Crawford game")
    words += ["Jacoby rule"] * stakes.jacoby + ["beavers"] * stakes.beavers
    return ", ".join(words)
