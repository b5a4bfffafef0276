import json
import signal
import sys

import pytest

import nardy
import needs
from engines import PATIENCE, engine
from nardy._protocols.json_lines import MAX_UNANSWERED
from nardy._protocols.lines import MAX_LINE_BYTES

MIDDLE = "24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8"
XGID = "XGID=-b----E-C---eE---c-e----B-:1:1:1:31:1:4:0:7:10"
ENDLESS = {"position": "start", "trials": 10**9, "progress": True}
HOURS = {"command": "scores", "position": "backgammon start", "depth": 3, "most_away": 15}
SIX_FIVE = {"command": "moves", "position": "start", "dice": [6, 5]}

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals or poll")


def send(child, *requests):
    for request in requests:
        child.stdin.write(request if isinstance(request, bytes) else json.dumps(request).encode())
        child.stdin.write(b"\n")
    child.stdin.flush()


def receive(child):
    """The next reply that is not a report of progress."""
    return next(reply for reply in map(json.loads, child.stdout) if "progress" not in reply)


def await_progress(child):
    assert json.loads(child.stdout.readline())["progress"].keys() == {"done", "total"}


@pytest.fixture(scope="module")
def child():
    with engine("--threads", 1) as running:
        yield running


@pytest.mark.parametrize(
    ("request_", "line"),
    [
        ({"position": MIDDLE, "dice": [3, 1]}, ("moves", MIDDLE, "31")),
        ({"position": XGID}, ("moves", XGID)),
        (
            {"position": "start", "rules": {"game": "backgammon"}, "dice": "6-5", "move": "24/13"},
            ("check", "start", "65", "24/13", "--game", "backgammon"),
        ),
        (
            {"position": "start", "dice": "65", "move": "24/18 24/19"},
            ("check", "start", "65", "24/18 24/19"),
        ),
        ({"position": XGID, "depth": 1}, ("analyse", XGID, "--depth", 1)),
        ({"position": XGID, "stakes": None, "depth": None}, ("analyse", XGID, "--cubeless")),
        (
            {"position": MIDDLE, "dice": [6, 6], "trials": 4, "contenders": 2, "seed": 3},
            ("analyse", MIDDLE, "66", "--trials", 4, "--contenders", 2, "--seed", 3),
        ),
        ({"position": MIDDLE}, ("cube", MIDDLE)),
        (
            {"position": MIDDLE, "stakes": {"match_length": 5, "score": [1, 3]}, "trials": 2},
            ("cube", MIDDLE, "--match-length", 5, "--score", "1-3", "--trials", 2),
        ),
        ({"position": XGID, "trials": 1}, ("rollout", XGID, "--trials", 1)),
        (
            {"position": MIDDLE, "policy": "random", "target_stderr": 0.1},
            ("rollout", MIDDLE, "--policy", "random", "--target-stderr", 0.1),
        ),
    ],
)
def test_a_result_is_what_the_command_writes_as_json(cli, child, request_, line):
    send(child, {"id": "a", "version": 1, "command": line[0], **request_})
    expected = json.loads(cli(*line, "--json").stdout)
    assert receive(child) == {"id": "a", "version": 1, "result": expected}


def test_an_evaluation_has_the_fields_of_the_api(child):
    send(child, {"command": "evaluate", "position": XGID, "depth": 1})
    result, situation = receive(child)["result"], nardy.Situation.parse(XGID)
    assert nardy.Position.parse(result.pop("position")) == situation.position
    assert nardy.Stakes(**result.pop("stakes")) == situation.stakes
    expected = nardy.evaluate(situation.position, stakes=situation.stakes, depth=1)
    assert nardy.Evaluation(**result) == expected


def test_the_options_of_the_command_line_are_defaults():
    weights = needs.ROOT / "tests/data/stored/weights-1-long.safetensors"
    asked = {"command": "analyse", "position": "start", "dice": [2, 1]}
    rolled = {"command": "rollout", "position": "start", "trials": 2, "policy": "greedy"}
    with engine("--depth", 0, "--game", "backgammon", "--weights", weights) as child:
        send(child, asked, {**asked, "rules": {"game": "long"}, "depth": 1})
        backgammon, long = (receive(child)["result"]["moves"][0] for _ in range(2))
        send(child, {**rolled, "rules": {"game": "long"}})
        assert receive(child)["result"]["trials"] == 2
    start = nardy.Position.start
    assert backgammon["equity"] == nardy.analyse(start(nardy.BACKGAMMON), (2, 1), depth=0)[0].equity
    assert long["equity"] == nardy.analyse(start(), (2, 1), depth=1, weights=weights)[0].equity


def faulty(**changes):
    return {"id": 7, "command": "analyse", "position": "start", "dice": [2, 1], **changes}


@pytest.mark.parametrize(
    ("request_", "request_id", "kind", "cause"),
    [
        (b"moves start 65", None, "ParseError", "not JSON at column 1"),
        (b'{"id": 7, "position": "\xff"}', None, "ParseError", "byte 24 is not UTF-8"),
        (b"[" * 60_000, None, "ParseError", "nested too deeply"),
        (b'{"id": ' + b"9" * 5000 + b"}", None, "ParseError", "too long a number"),
        (b" " * 3 * MAX_LINE_BYTES + b"{}", None, "ParseError", "longer than 65536 bytes"),
        ([1], None, "ParseError", "expected an object"),
        (faulty(id=[7]), None, "InvalidArgumentError", "id must be"),
        (faulty(id=float("nan")), None, "InvalidArgumentError", "id must be"),
        (faulty(version=2), 7, "InvalidArgumentError", "speaks version 1"),
        (faulty(command="dance"), 7, "InvalidArgumentError", "'moves', 'check'"),
        (faulty(command=None), 7, "InvalidArgumentError", "command must be"),
        (faulty(command="check"), 7, "InvalidArgumentError", "needs the field 'move'"),
        (faulty(position=None), 7, "InvalidArgumentError", "needs the field 'position'"),
        (faulty(checkpoint="x"), 7, "InvalidArgumentError", "no field 'checkpoint'"),
        (faulty(stakes={"kube": 2}), 7, "InvalidArgumentError", "stakes has no field 'kube'"),
        (faulty(stakes={"cube": 3}), 7, "InvalidArgumentError", "power of two"),
        (faulty(depth=True), 7, "InvalidArgumentError", "depth must be an integer"),
        (faulty(dice=[[2], 1]), 7, "InvalidArgumentError", "dice must be"),
        (faulty(dice=[2, 10**30]), 7, "InvalidArgumentError", "from 1 to 6"),
        (faulty(dice=None), 7, "InvalidArgumentError", "give the dice"),
        (faulty(trials=10**3000), 7, "InvalidArgumentError", "trials must be"),
        (faulty(target_stderr=10**400), 7, "InvalidArgumentError", "target_stderr must be"),
        (faulty(position="\ud800"), 7, "ParseError", "cannot read"),
        (faulty(position="24:16 vs 24"), 7, "InvalidPositionError", "too many checkers"),
        (
            {"command": "cube", "position": XGID, "stakes": None},
            None,
            "InvalidArgumentError",
            "cube",
        ),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_line_gets_an_error_and_the_server_goes_on(child, request_, request_id, kind, cause):
    send(child, request_)
    reply = receive(child)
    assert (reply["id"], reply["error"]["type"]) == (request_id, kind)
    assert cause in reply["error"]["message"]
    send(child, b" \r", SIX_FIVE)
    assert receive(child)["result"]["moves"][0]["move"] == "24/13"


@pytest.mark.parametrize(
    "work",
    [
        {"command": "rollout"},
        {"command": "cube"},
        {"command": "analyse", "dice": [2, 1], "drop_beaten": False},
    ],
)
def test_stop_ends_a_rollout_that_held_up_no_question(child, work):
    send(child, {"id": "long", **ENDLESS, **work, "position": MIDDLE})
    await_progress(child)
    send(child, {"id": "next", "command": "rollout", "position": "start", "trials": 2})
    send(child, {"id": "quick", **SIX_FIVE})
    assert receive(child)["id"] == "quick"
    send(child, {"id": "halt", "command": "stop", "request": "long"})
    replies = {reply["id"]: reply for reply in (receive(child) for _ in range(3))}
    assert replies["halt"]["result"] == {"stopped": ["long"]}
    assert replies["long"]["error"]["type"] == "Stopped"
    assert replies["next"]["result"]["trials"] == 2


def test_a_deep_search_holds_up_no_cheap_request_and_can_be_stopped(child):
    cheap = {"id": "cheap", "command": "analyse", "position": "start", "dice": [2, 1]}
    send(child, {"id": "deep", **HOURS}, cheap)
    assert "result" in receive(child)
    send(child, {"id": "halt", "command": "stop", "request": "deep"})
    replies = {reply["id"]: reply for reply in (receive(child) for _ in range(2))}
    assert replies["deep"]["error"]["code"] == "stopped"
    assert replies["halt"]["result"] == {"stopped": ["deep"]}


def test_a_deep_search_without_an_id_keeps_its_place(child):
    send(child, {"command": "evaluate", "position": MIDDLE, "depth": 3}, SIX_FIVE)
    assert "equity" in receive(child)["result"]
    assert "moves" in receive(child)["result"]
    send(child, HOURS, {"command": "stop"})
    assert receive(child)["error"]["code"] == "stopped"
    assert receive(child)["result"] == {"stopped": [None]}


def test_a_waiting_rollout_is_stopped_while_the_running_one_goes_on(child):
    send(child, *({"id": n, "command": "rollout", **ENDLESS, "progress": False} for n in (0, 1)))
    send(child, {"id": "halt", "command": "stop", "request": 1})
    assert {receive(child)["id"] for _ in range(2)} == {1, "halt"}
    send(child, {"id": "halt", "command": "stop"})
    assert {receive(child)["id"] for _ in range(2)} == {0, "halt"}


def test_a_bare_stop_ends_all_work_and_may_find_none(child):
    send(child, *({"id": n, "command": "rollout", **ENDLESS} for n in (0, 1)), {"command": "stop"})
    replies = {reply["id"]: reply for reply in (receive(child) for _ in range(3))}
    assert replies[None]["result"] == {"stopped": [0, 1]}
    assert [replies[n]["error"]["type"] for n in (0, 1)] == ["Stopped", "Stopped"]
    send(child, {"command": "stop", "request": 0})
    assert receive(child)["result"] == {"stopped": []}


def test_a_line_may_end_in_the_nul_of_a_c_string(child):
    for request in ({"command": "stop"}, {"id": 1, **SIX_FIVE}):
        child.stdin.write(json.dumps(request).encode() + b"\n\0")
        child.stdin.flush()
    assert receive(child)["result"] == {"stopped": []}
    assert receive(child)["id"] == 1


def test_all_that_was_asked_is_answered_in_order_after_the_input_ends():
    requests = [{"id": n, **SIX_FIVE} if n % 7 else {"id": n} for n in range(300)]
    requests.append({"id": 300, "command": "rollout", "position": "start", "trials": 36})
    with engine() as child:
        text = "\ufeff" + "\r\n".join(map(json.dumps, requests))
        written, complaints = child.communicate(text.encode(), PATIENCE)
    ids = [json.loads(line)["id"] for line in written.splitlines()]
    ids.remove(300)
    assert (child.returncode, complaints, ids) == (0, b"", list(range(300)))


@posix_only
def test_a_rollout_ends_when_its_client_vanishes():
    with engine("--threads", 1) as child:
        send(child, {"command": "rollout", **ENDLESS, "progress": False}, SIX_FIVE)
        receive(child)
        child.stdin.close()
        child.stdout.close()
        assert (child.wait(PATIENCE), child.stderr.read()) == (141, b"")


@posix_only
def test_ctrl_c_ends_a_rollout_even_if_the_client_has_stopped_reading():
    with engine("--threads", 1) as child:
        send(child, {"command": "rollout", **ENDLESS})
        await_progress(child)
        many = "backgammon 24 23 21 18 16 13:2 11 10 9 8 7 6 5 4 vs 6:15"
        send(child, {"command": "moves", "position": many, "dice": [1, 1]})
        while b"steps" not in child.stdout.read(100):  # Its reply is more than a pipe holds.
            pass
        child.send_signal(signal.SIGINT)
        assert (child.wait(PATIENCE), child.stderr.read()) == (130, b"")


def test_stop_is_read_behind_any_number_of_waiting_requests():
    count = MAX_UNANSWERED + 50
    with engine("--threads", 1) as child:
        send(
            child,
            *({"id": n, "command": "rollout", **ENDLESS, "progress": False} for n in range(count)),
        )
        send(child, {"id": "stop", "command": "stop"})
        replies = {reply["id"]: reply for reply in (receive(child) for _ in range(count + 1))}
    assert replies.pop("stop")["result"]["stopped"] == list(range(count))
    assert {reply["error"]["type"] for reply in replies.values()} == {"Stopped"}


def test_a_stop_behind_a_full_queue_drops_a_waiting_request_at_once():
    endless = {"command": "rollout", **ENDLESS, "progress": False}
    with engine("--threads", 1) as child:
        send(child, *({"id": n, **endless} for n in range(MAX_UNANSWERED + 1)))
        send(child, {"id": "one", "command": "stop", "request": 7})
        assert receive(child)["id"] == 7
        assert receive(child)["result"] == {"stopped": [7]}
        child.kill()
