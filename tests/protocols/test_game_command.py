"""The `game` command as a referee."""

import json
import random

import pytest

import nardy

CERTAIN_MARS = "24:15 vs 1 off:14"
XGID = "XGID=-b----E-C---eE---c-e----B-:1:1:1:31:1:4:0:7:10"
NOT_KEPT_BY_A_STATE = {"record", "history"}


def ask(**fields):
    reply = nardy.command({"command": "game", **fields})
    assert "error" not in reply, reply
    return reply["result"]


def refusal(**fields):
    return nardy.command({"command": "game", **fields})["error"]


class Table:
    """Keeps what a site would: the last record or the last state."""

    def __init__(self, carrier, **new):
        self.carrier, self.now = carrier, ask(new=new)

    def fields(self, action, **fields):
        return {self.carrier: self.now[self.carrier], "action": action, **fields}

    def do(self, action, **fields):
        self.now = ask(**self.fields(action, **fields))
        return self.now

    def refuses(self, action, **fields):
        return refusal(**self.fields(action, **fields))["code"]


@pytest.fixture(params=["record", "state"])
def table(request):
    return lambda **new: Table(request.param, **new)


def opened(table, **new):
    """Backgammon, with player 1 to double or roll."""
    at = table(rules={"game": "backgammon"}, **new)
    at.do("roll", dice=[3, 1])
    at.do("play", move="8/5 6/5")
    return at


def test_the_wrong_seat_is_refused(table):
    at = opened(table, beavers=True)
    assert {at.refuses(action, player=0) for action in ("roll", "double", "engine")} == {
        "wrong_seat"
    }
    at.do("double", player=1)
    for action in ("take", "drop", "beaver", "engine"):
        error = refusal(**at.fields(action, player=1))
        assert (error["code"], error["values"]) == ("wrong_seat", {"player": 1, "to_act": 0})
    at.do("beaver", player=0)
    assert at.refuses("drop", player=0) == "wrong_seat"
    assert at.do("take", player=1)["stakes"]["cube"] == 4
    at.do("roll", dice=[6, 5])
    assert at.refuses("play", move="24/13", player=0) == "wrong_seat"


def test_a_seat_cannot_take_the_opening_throw(table):
    at = table()
    starters = {ask(**at.fields("roll", player=1, seed=seed))["to_act"] for seed in range(20)}
    assert starters == {0, 1}
    assert at.refuses("roll", dice=[6, 5]) == "missing_field"
    assert at.do("roll", dice=[6, 5], player=1)["to_act"] == 1


@pytest.mark.parametrize(
    ("action", "field", "value"),
    [
        ("double", "move", "24/18"),
        ("double", "dice", [6, 6]),
        ("roll", "points", 2),
        ("engine", "steps", []),
        ("roll", "keep", 0),
        (None, "player", 0),
    ],
)
def test_a_field_that_the_action_does_not_use_is_refused(table, action, field, value):
    error = refusal(**opened(table).fields(action, **{field: value}))
    assert (error["code"], error["values"]["field"]) == ("unused_field", field)


def test_a_certain_mars_cannot_be_resigned_for_one_point(table):
    at = table(position=CERTAIN_MARS, player=0)
    assert [row["worth"] for row in at.now["resignations"]] == [1, 2]
    assert at.refuses("resign") == "missing_field"
    offered = at.do("resign", player=0)
    assert (offered["over"], offered["to_act"]) == (False, 1)
    assert offered["actions"] == ["accept", "reject"]
    assert offered["resignation"] == {"player": 0, "points": 1, "worth": 1}
    assert at.refuses("accept", player=0) == "wrong_seat"
    assert at.refuses("roll") == "resignation_unanswered"
    assert ask(**at.fields("accept", player=1))["score"] == [0, 1]
    assert ask(**at.fields("engine", level=3))["done"] == "reject"
    assert at.do("reject", player=1)["actions"] == ["roll", "resign"]
    assert at.do("resign", player=0, level=3)["done"] is None
    assert at.do("resign", player=0, points=2)["score"] == [0, 2]


@pytest.mark.parametrize(
    "new",
    [
        {"position": "6 off:14 vs 1 off:14"},
        {"position": CERTAIN_MARS, "jacoby": True},
        {"position": CERTAIN_MARS, "length": 5, "score": [0, 4]},
    ],
)
def test_the_most_that_can_be_lost_needs_no_answer(table, new):
    assert table(**new, player=0).do("resign", player=0)["ending"] == "resignation"


def test_a_forfeit_ends_the_match_or_costs_the_most_of_a_money_game(table):
    at = opened(table, length=7, score=[2, 3])
    at.do("double")
    assert at.do("forfeit", player=1)["score"] == [7, 3]
    assert at.refuses("next_game") == "match_over"
    assert opened(table).do("forfeit", player=0)["score"] == [0, 3]


def test_an_illegal_play_stands_only_if_the_caller_says_so():
    at = opened(lambda **new: Table("record", **new))
    forged = json.loads(json.dumps(at.now["record"]).replace("8/5 6/5", "24/14"))
    error = refusal(record=forged, action="roll")
    assert (error["code"], error["values"]["place"]) == ("impossible_record", "game 1, turn 1")
    stood = ask(record=forged, accept_illegal=True)
    assert stood["history"][0]["illegal"] == "wrong_distance"
    assert ask(record=stood["record"], action="roll")["done"] == "roll"

    at.do("roll", dice=[6, 5])
    assert at.refuses("play", steps=[[1, 7]]) == "dice_unused"
    assert at.do("play", steps=[[1, 7]], accept_illegal=True)["history"][1]["move"] == "24/18"


@pytest.mark.parametrize(
    "forgery",
    [
        {"winner": 0, "points": 3, "ending": "bear_off"},
        {"cube_actions": [{"turn": 1, "player": 1, "action": "take", "value": 2}]},
        {"player": 0, "dice": [6, 6]},
    ],
)
def test_an_impossible_record_is_refused(forgery):
    record = opened(lambda **new: Table("record", **new)).now["record"]
    record["games"][0] |= forgery
    assert refusal(record=record)["code"] == "impossible_record"


def test_undo_takes_back_one_action_or_goes_back_to_an_entry():
    at = opened(lambda **new: Table("record", **new))
    before = at.now["record"]
    assert at.refuses("undo", player=1) == "undo_not_own"
    assert ask(**at.fields("undo", player=0))["dice"] == [3, 1]
    at.do("roll")
    assert at.refuses("undo", player=1) == "undo_not_own"
    assert at.do("undo")["record"] == before
    for action in ("double", "drop", "next_game"):
        at.do(action)
    assert at.do("undo")["ending"] == "drop"
    assert (at.do("undo", keep=0)["dice"], at.now["history"]) == ([3, 1], [])
    at.do("undo")
    assert at.refuses("undo") == "nothing_to_undo"
    assert refusal(state=at.now["state"], action="undo")["code"] == "needs_record"


def test_a_seat_takes_back_its_double_but_not_its_take():
    at = opened(lambda **new: Table("record", **new))
    at.do("double", player=1)
    assert ask(**at.fields("undo", player=1))["offer"] is None
    at.do("take", player=0)
    assert at.refuses("undo", player=0) == "undo_not_own"


def test_steps_are_in_whites_numbers(table):
    at = table(player=1)
    at.do("roll", dice=[6, 5])
    assert at.refuses("play", steps=[[24, 18], [18, 13]]) == "no_checker"
    assert at.do("play", steps=[[12, 6], [6, 1]])["position"] == "long 24:15 vs 24:14 13"
    assert at.do("roll")["last_steps"] == [[12, 6], [6, 1]]


def test_an_id_sets_up_the_first_game_only(table):
    at = table(position=XGID)
    situation = nardy.Situation.parse(XGID)
    assert (at.now["to_act"], at.now["dice"]) == (0, [3, 1])
    assert nardy.Stakes(**at.now["stakes"] | {"score": (1, 4)}) == situation.stakes
    at.do("resign", player=1)
    assert at.do("accept")["score"] == [3, 4]
    assert (at.do("next_game")["stakes"]["cube"], at.now["to_act"]) == (1, None)


def test_dice_without_a_seed_differ_each_time(table):
    at = opened(table)
    assert len({tuple(ask(**at.fields("roll"))["dice"]) for _ in range(200)}) > 15


def some_action(now, rng):
    """Often what the engine would do, and otherwise anything that is open."""
    action = rng.choice(now["actions"])
    if action == "resign" and rng.random() < 0.1:
        return {"action": action, "player": rng.randrange(2), "points": rng.choice([1, 2])}
    if action in ("play", "resign") or (action == "double" and rng.random() < 0.7):
        return {"action": "engine", "level": 1}
    return {"action": action}


@pytest.mark.parametrize(
    "new",
    [
        {"length": 5},
        {"length": 7, "rules": {"game": "backgammon"}, "cube_limit": 4},
        {"jacoby": True, "beavers": True, "rules": {"block": "home"}, "opening": "both_dice"},
        {"position": XGID},
    ],
)
def test_a_state_plays_the_same_match_as_a_record_and_its_log_gives_the_record(new):
    rng, log = random.Random(1), []
    whole = brief = ask(new=new)
    for _ in range(400):
        fields = {"seed": 7, **some_action(whole, rng)}
        request = {"state": brief["state"], **fields}
        whole, brief = ask(record=whole["record"], **fields), ask(**request)
        assert len(json.dumps(request)) < 250
        assert len(brief["state"]) == 126
        assert {name: brief[name] for name in whole.keys() - NOT_KEPT_BY_A_STATE} == {
            name: whole[name] for name in whole.keys() - NOT_KEPT_BY_A_STATE
        }
        log += brief["log"]
        if whole["match_over"]:
            break
    assert ask(new=new, log=log)["record"] == whole["record"]
    assert nardy.Match.from_dict(whole["record"]).score == tuple(whole["score"])


def test_a_damaged_state_is_refused():
    state = opened(lambda **new: Table("state", **new)).now["state"]
    changed = [
        f"{state[:at]}{'B' if state[at] == 'A' else 'A'}{state[at + 1 :]}" for at in range(126)
    ]
    for each in [*changed, "", state[:-1], state + "A"]:
        assert refusal(state=each)["code"] == "bad_state"
    assert refusal(state="2" + state[1:])["code"] == "newer_version"


def test_a_stored_state_of_version_1_goes_on():
    state = (
        "1.JSAA9EAQAAAAAAAAABAAAAAAAAAAAgAAQAIAAACgYgoAAAAAABQMAEABAAAAA"
        "AgAAAAUDABAAQAAAAAIAAAAFAwAQAEAAAAACAAAgBAIAEABAAAAAAgAb5Lx-SAT"
    )
    now = ask(state=state, action="drop", player=1)
    assert (now["score"], now["last_steps"]) == ([4, 9], [[8, 5], [6, 5]])
