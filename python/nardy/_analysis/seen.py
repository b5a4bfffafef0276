"""Boards and moves as JSON for a client that draws from fixed seats, in white's numbers."""

import re
from typing import Any

from nardy._board.move import Move
from nardy._board.view import BLACK, View

_POINT = re.compile(r"(?<![(0-9])[0-9]+")


def view_form(view: View) -> dict[str, Any]:
    """`tracks` holds each side's first and last point."""
    facts = view.rules._facts
    return {
        "points": view.points,
        "bar": view.bar,
        "off": view.off,
        "pips": view.pips,
        "on_roll": view.on_roll,
        "tracks": ((24, 1), *view.steps([(24, 1)], BLACK)),
        "has_head": facts.has_head_rule,
        "has_bar": facts.hits,
    }


def seen_name(notation: str, view: View, seat: int) -> str:
    """Long nardy is shown in one numbering for both sides, and backgammon in the mover's."""
    if seat != BLACK or not view.rules._facts.has_head_rule:
        return notation
    return _POINT.sub(lambda point: str(view.steps([(int(point[0]), 0)], seat)[0][0]), notation)


def seen_move(move: Move, view: View) -> dict[str, Any]:
    return {"name": seen_name(str(move), view, view.on_roll), "steps": view.steps(move.steps)}
