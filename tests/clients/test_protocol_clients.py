"""The clients of `nardy engine` in examples/."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import nardy
import needs


def run(example, *arguments):
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    command = [sys.executable, needs.ROOT / "examples" / example, *map(str, arguments)]
    return subprocess.check_output(
        command, text=True, timeout=300, env={**os.environ, "PATH": path}
    )


@pytest.mark.parametrize("game", ["long", "backgammon"])
def test_the_json_client_plays_a_game_and_stops_a_rollout(game):
    *_, result, stopped = run("json_client.py", game).splitlines()
    assert re.fullmatch("nardy wins [123]", result)
    assert stopped == "a billion trials: the request was stopped"


def expected_action(entry, stakes):
    cube = nardy.analyse_cube(entry.position, stakes, depth=0)
    if entry.action == "double":
        return "double" if cube.should_double else "roll"
    return "beaver" if cube.should_beaver else "take" if cube.should_take else "drop"


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("length", [11, 0], ids=["match", "money"])
def test_gnubg_records_the_very_decisions_of_nardy(tmp_path, length, seat):
    needs.program("gnubg")
    record = tmp_path / "record.mat"
    run("gnubg_match.py", record, "--length", length, "--seat", seat, "--depth", 0, "--games", 8)
    match = nardy.read_match(record)
    assert (match.players[seat], match.warnings) == ("nardy", ())
    assert match.over if length else [game.over for game in match.games] == [True] * 8

    turns = []
    for game in match.games:
        for before, entry in zip((None, *game.history), game.history, strict=False):
            if entry.player != seat:
                continue
            stakes = entry.stakes if length else replace(entry.stakes, jacoby=True, beavers=True)
            if isinstance(entry, nardy.Turn):
                best = nardy.analyse(entry.position, entry.dice, depth=0, stakes=stakes)[0]
                assert entry.move == best.move
                turns.append(entry)
            elif getattr(before, "action", None) != "beaver":
                assert entry.action == expected_action(entry, stakes)
    assert turns
    if not length:  # A match may be too short for these.
        assert any(25 in turn.position.mine and turn.move.steps for turn in turns)
        assert any(not turn.move.steps for turn in turns)
