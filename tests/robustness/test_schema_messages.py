"""The words in which JSON that does not fit its schema is refused."""

from typing import Annotated, Literal

import pytest
from pydantic import Field

from nardy._support.schema import Pair, Schema, checked


class Turn(Schema):
    player: Literal[0, 1]
    dice: Pair[int] | str | None = None
    move: Annotated[str, Field(max_length=1000)] = ""


class Game(Schema):
    points: Annotated[int, Field(ge=1)] = 1
    tags: dict[str, str] | None = None
    turns: list[Turn] | None = None


@pytest.mark.parametrize(
    ("data", "place", "cause"),
    [
        ([], (), "the game must be an object"),
        ({"points": True}, (), "points must be an integer from 1 up"),
        ({"pints": 2}, (), "the game has no field 'pints'; it has points, tags, turns"),
        ({"tags": {"Site": 1}}, ("tags",), "'Site' must be a string"),
        ({"turns": 1}, (), "turns must be a list of objects"),
        ({"turns": [1]}, ("turns", 0), "each of turns must be an object"),
        ({"turns": [{"player": 0}, {}]}, ("turns", 1), "it needs the field 'player'"),
        ({"turns": [{"player": 2}]}, ("turns", 0), "player must be 0 or 1"),
        (
            {"turns": [{"player": 0, "dice": [1, "2"]}]},
            ("turns", 0),
            "dice must be two integers or a string",
        ),
        (
            {"turns": [{"player": 0, "move": "x" * 1001}]},
            ("turns", 0),
            "move must be a string of at most 1,000 characters",
        ),
    ],
)
def test_a_fault_is_placed_and_named(data, place, cause):
    with pytest.raises(LookupError) as refusal:
        checked(Game, data, "the game", LookupError)
    assert refusal.value.args == (place, cause)
