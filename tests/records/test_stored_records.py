"""What the first release stored must open in every later one. Never regenerate these samples."""

import json
import pickle

import pytest

import needs
from nardy import Position, Situation, Stakes, read_match

STORED = needs.STORED


def unpickled(path):
    return pickle.loads(path.read_bytes())


def within(stored, data):
    """`data` without the fields that later releases have added to the stored form."""
    if isinstance(stored, dict):
        return {key: within(value, data[key]) for key, value in stored.items()}
    if isinstance(stored, list):
        return [within(old, new) for old, new in zip(stored, data, strict=True)]
    return data


@pytest.mark.parametrize("suffix", ["mat", "json", "pickle"])
@pytest.mark.parametrize("game", ["long", "backgammon"])
def test_a_stored_match_opens_whole(game, suffix):
    match = (unpickled if suffix == "pickle" else read_match)(STORED / f"match-1-{game}.{suffix}")
    stored = json.loads((STORED / f"match-1-{game}.json").read_text())
    del stored["version"], stored["warnings"]
    assert within(stored, match.to_dict()) == stored


def test_a_pickled_match_plays_on():
    game = unpickled(STORED / "match-1-backgammon.pickle").games[-1]
    game.play("24/13")
    assert game.roll() == (2, 1)  # The seed is kept.


def test_stored_values_open_whole():
    stakes = Stakes(cube=2, owner="theirs", match_length=9, score=(4, 2))
    position = Position.parse("long block=home 24:13 18 13 vs 24:15")
    assert unpickled(STORED / "values-1.pickle") == {
        "stakes": stakes,
        "situation": Situation(Position.parse("backgammon start"), (5, 2), stakes),
        "position": position,
        "move": position.parse_move("24/13", (6, 5)),
    }
