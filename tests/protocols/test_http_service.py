"""`nardy serve`, over real connections."""

import base64
import http.client
import json
import select
import subprocess
import time
from contextlib import ExitStack

import pytest

import nardy
import needs
from recorded import random_match
from web import serving

MIDDLE = "24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8"
SIX_FIVE = {"position": "start", "dice": [6, 5]}
ENDLESS = {"position": "start", "trials": 10**6, "progress": True}


@pytest.fixture(scope="module")
def server():
    with serving("--max-jobs", 1, "--allow-origin", "https://club.example") as running:
        yield running


@pytest.fixture(scope="module")
def strict():
    limits = ("--max-bytes", 3000, "--max-depth", 1, "--max-trials", 500, "--max-seconds", 0.05)
    with serving(*limits) as running:
        yield running


def test_a_result_is_what_the_command_writes_as_json(server, cli):
    expected = json.loads(cli("analyse", MIDDLE, "31", "--depth", 1, "--json").stdout)
    assert server.ask("analyse", position=MIDDLE, dice="31", depth=1, boards=False) == expected
    board = server.ask("evaluate", position=MIDDLE)["board"]
    assert board == nardy.Position.parse(MIDDLE).to_array().tolist()


def test_a_reply_says_when_the_game_is_over(server):
    (move,) = server.ask("moves", position="1 vs 24:15", dice="21")["moves"]
    assert (move["outcome"], move["board"][1][0]) == (-2, 15)


def test_steps_from_blacks_seat(server):
    turn = server.ask("steps", **SIX_FIVE, seat=1, steps=[[12, 6]])
    assert (turn["next_steps"], turn["dice_left"], turn["move"]) == ([[6, 1]], [5], None)
    assert (turn["view"]["points"][11], turn["view"]["points"][5]) == (-14, -1)
    assert server.ask("steps", **SIX_FIVE, seat=1, steps=[[12, 6], [12, 7]])["reason"] == "head"
    assert (
        server.ask("steps", **SIX_FIVE, seat=1, steps=[[12, 6], [6, 1]])["move"]["seen"]["name"]
        == "12/1"
    )


def test_rolls_replies_and_scores_are_the_librarys(server):
    position = nardy.Position.parse(MIDDLE)
    rows = server.ask("rolls", position=MIDDLE)["rolls"]
    assert [row["equity"] for row in rows] == [row.equity for row in nardy.roll_table(position)]
    moves = position.legal_moves((3, 1))[:2]
    replies = server.ask("compare", position=MIDDLE, dice="31", moves=list(map(str, moves)))[
        "replies"
    ]
    assert [row["gain"] for row in replies] == [row.gain for row in nardy.compare_moves(*moves)]
    cell = server.ask("scores", position=MIDDLE, most_away=3)["scores"][1]
    cube = nardy.analyse_cube(position, nardy.Stakes(match_length=3, score=(1, 0)), depth=1)
    assert (cell["away"], cell["no_double"]) == ([2, 3], cube.no_double)


def test_a_file_is_reviewed_with_progress(server):
    match = random_match(1, 1)
    fields = {
        "file": base64.b64encode(match.to_mat().encode()).decode(),
        "depth": 0,
        "progress": True,
    }
    first, *_, last = map(json.loads, server.send("review", fields)[1])
    assert first["progress"]["done"] == 1
    assert last["result"]["players"] == nardy.review(match, depth=0).to_dict()["players"]


def test_partial_results_lead_to_the_whole_one(server):
    fields = {"position": "6:9 vs 9:4 3:11", "trials": 200, "partial": True}
    *early, last = map(json.loads, server.send("rollout", fields)[1])
    assert [line["partial"]["trials"] for line in early] == [72, 144]
    assert (
        last["result"]["equity"]
        == nardy.rollout(nardy.Position.parse(fields["position"]), trials=200).equity
    )


def test_a_rollout_holds_nothing_up_and_stops_when_its_client_leaves(server):
    connection, response = server.send("rollout", ENDLESS)
    assert "progress" in json.loads(response.readline())
    assert server.ask("check", **SIX_FIVE, move="24/13")["legal"]
    assert server.ask("analyse", **SIX_FIVE)["moves"]
    short = {"position": "start", "trials": 1}
    assert server.post("rollout", short)[0] == 429
    response.close()
    connection.close()
    for _ in range(600):
        if server.post("rollout", short)[0] == 200:
            return
        time.sleep(0.05)
    pytest.fail("the rollout went on without its client")


def test_a_server_without_search_still_gives_the_grid_of_scores():
    with serving("--max-depth", 0) as shallow:
        assert len(shallow.ask("scores", position="start", most_away=3)["scores"]) == 4


def test_deep_searches_hold_up_no_cheap_request_and_end_with_their_clients():
    slow = json.dumps({"position": "backgammon start", "depth": 3, "most_away": 15})
    with serving() as busy, ExitStack() as stack:
        waiting = []
        for _ in range(4):
            connection = http.client.HTTPConnection("127.0.0.1", busy.port)
            stack.callback(connection.close)
            connection.request("POST", "/v1/scores", slow)
            waiting.append(connection.sock)
        busy.ask("moves", **SIX_FIVE)  # By its reply, the searches have been taken up.
        assert busy.ask("game", new={}, action="roll")["done"] == "roll"
        assert busy.ask("evaluate", position="start", depth=1)["win"] > 0.5
        assert select.select(waiting, [], [], 0)[0] == []
        stack.close()
        assert busy.ask("evaluate", position="6:3 vs 6:4", depth=3)["win"] > 0.5


@pytest.mark.parametrize(
    ("command", "body", "status", "cause"),
    [
        ("moves", b"{", 400, "not JSON"),
        ("moves", {"position": "24:16 vs 24", "dice": "21"}, 400, "too many checkers"),
        ("rollout", {"position": "start", "trials": 0, "progress": True}, 400, "trials must be"),
        ("rollout", {"position": "start", "checkpoint": "a"}, 400, "no field 'checkpoint'"),
        ("evaluate", {"position": "start", "weights": "a"}, 400, "no field 'weights'"),
        ("position", {"position": "a.xgp"}, 400, "cannot read"),
        ("review", {"file": "a.mat"}, 400, "Base64"),
        ("dance", {}, 404, "the commands are"),
        ("moves", {"position": " " * 4000}, 413, "at most 3,000 bytes"),
        ("evaluate", {"position": "start", "depth": 2}, 422, "depth must be at most 1"),
        ("analyse", {**SIX_FIVE, "effort": "normal"}, 422, "depth must be at most 1"),
        ("decide", {**SIX_FIVE, "level": 5}, 422, "level 5 searches deeper"),
        ("game", {"new": {}, "action": "engine", "level": 5}, 422, "level 5 searches deeper"),
        ("decide", {**SIX_FIVE, "level": 9}, 400, "level must be"),
        (
            "review",
            {"record": nardy.Match(1).to_dict(), "depth": 2},
            422,
            "depth must be at most 1",
        ),
        ("rollout", {"position": "start"}, 422, "trials must be at most 500"),
        ("rollout", {"position": "start", "trials": 500, "depth": 1}, 422, "after 0.05 seconds"),
    ],
)
def test_bad_input_and_too_much_work_get_the_usual_message(strict, command, body, status, cause):
    got, reply = strict.post(command, body)
    assert (got, cause in reply["error"]["message"]) == (status, True), reply


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 403),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "https://club.example"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers, status):
    assert server.post("moves", SIX_FIVE, headers)[0] == status


def test_it_listens_on_loopback_and_says_if_the_port_is_taken(server, cli):
    assert server.address.startswith("http://127.0.0.1:")
    run = cli("serve", "--port", server.port)
    assert (run.returncode, str(server.port) in run.stderr) == (2, True)


def test_schemathesis_finds_no_fault(strict, tmp_path):
    needs.module("schemathesis")
    checks = (
        "not_a_server_error,status_code_conformance,"
        "content_type_conformance,response_schema_conformance"
    )
    line = [
        "run",
        f"{strict.address}openapi.json",
        "--checks",
        checks,
        "--max-examples",
        "15",
        "--phases",
        "examples,fuzzing",
        "--seed",
        "1",
    ]
    run = subprocess.run(
        [needs.program("schemathesis"), *line],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=280,
    )
    assert run.returncode == 0, run.stdout[-4000:]
    commands = nardy.command({"command": "schema"})["result"]["commands"]
    assert f"Tested: {len(commands) - 1}" in run.stdout  # All but `stop`.
