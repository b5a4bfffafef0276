"""From a request to a call of the API, and from its result to JSON."""

from collections.abc import Callable
from typing import Any

from nardy._analysis.json_forms import Form
from nardy._protocols import requests
from nardy._protocols.commands import analysis, board, records
from nardy._protocols.commands.context import Context

__all__ = ["Context", "perform"]

_HANDLERS: dict[type[requests.Command], Callable[[Any, Context], Form]] = {
    requests.Moves: board.moves,
    requests.Check: board.check,
    requests.Steps: board.steps,
    requests.Describe: board.describe,
    requests.Evaluate: analysis.evaluation,
    requests.Analyse: analysis.ranking,
    requests.Cube: analysis.cube,
    requests.Rollout: analysis.rolled_out,
    requests.Rolls: analysis.rolls,
    requests.Compare: analysis.comparison,
    requests.Scores: analysis.scores,
    requests.Decide: analysis.decision,
    requests.Play: records.play,
    requests.ReviewMatch: records.reviewed,
}


def perform(request: requests.Command, context: Context) -> Form:
    return _HANDLERS[type(request)](request, context)
