"""A Game as release 0.1 pickled it: the state after each action."""

from typing import Any, NamedTuple

from nardy._board.position import Position
from nardy._records.actions import CubeAction, Turn
from nardy._rules.stakes import Stakes


class State(NamedTuple):
    position: Position
    stakes: tuple[Stakes, Stakes]  # As each player sees them.
    player: int | None
    dice: tuple[int, int] | None
    rolls: int
    offer: CubeAction | None
    winner: int | None
    points: int
    ending: str | None
    action: Turn | CubeAction | None


def migrated(old: dict[str, Any]) -> dict[str, Any]:
    """What `Game.__getstate__` gives for the same game."""
    states: list[State] = old["_states"]
    turns: list[dict[str, Any]] = []
    cube_actions = []
    for action in (state.action for state in states):
        if isinstance(action, Turn):
            turns.append({"player": action.player, "dice": action.dice, "move": action.notation})
        elif action is not None:
            cube_actions.append(
                {"turn": len(turns), "player": action.player, "action": action.action}
            )
    last = {
        name: getattr(states[-1], name) for name in ("player", "dice", "winner", "points", "ending")
    }
    return {
        "first": (
            states[0].position,
            states[0].stakes[0],
            old["_opening"],
            False,
            str(old["_seed"]),
        ),
        "record": {
            **last,
            "turns": turns,
            "cube_actions": cube_actions,
            "number": old.get("_number"),
        },
    }
