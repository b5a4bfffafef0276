"""The `review` command of the core, which every transport carries."""

import base64
import json

import pytest

import nardy
from nardy import BACKGAMMON, Match, review
from nardy._protocols.command import service
from needs import STORED
from recorded import random_match

MATCH = random_match(24, 3)


def asked(**fields):
    reply = nardy.command({"command": "review", **fields})
    return reply.get("result") or reply["error"]


def test_it_gives_what_python_gives():
    expected = review(MATCH, depth=0)
    reply = asked(record=MATCH.to_dict(), depth=0, summary=True)
    assert reply == {**expected.to_dict(), "summary": expected.summary()}


@pytest.mark.parametrize(
    "terms",
    [{"cube": False}, {"length": 0, "jacoby": True}, {"length": 7}, {"opening": "reroll"}],
    ids=str,
)
def test_terms_replace_those_of_the_record(terms, tmp_path):
    match = Match(3, rules=BACKGAMMON, seed=1)
    game = match.new_game()
    for _ in range(4):
        dice = game.roll()
        game.play(game.position.legal_moves(dice)[0])
    match.write(tmp_path / "a.json")
    expected = review(nardy.read_match(tmp_path / "a.json", **terms), depth=0)
    reply = asked(record=match.to_dict(), depth=0, **terms)
    assert reply == expected.to_dict() != review(match, depth=0).to_dict()


def test_a_stored_review_opens_without_being_judged_again():
    stored = json.loads((STORED / "review-1-deep.json").read_text())
    assert asked(record=stored, depth=3) == stored
    assert asked(record=stored, cube=False)["code"] == "review_keeps_terms"


def test_the_deep_effort_settles_a_stored_review():
    searched = json.loads((STORED / "review-1-deep.json").read_text()) | {"deep": False}
    for decision in searched["games"][0]["decisions"]:
        decision["played"]["trials"] = 0
    settled = asked(record=searched, effort="deep")
    trials = [each["played"]["trials"] > 0 for each in settled["games"][0]["decisions"]]
    assert (settled["deep"], trials) == (True, [True, True, False])


def test_a_given_depth_beats_the_efforts():
    record = Match().to_dict()
    assert [asked(record=record, effort="quick", depth=d)["depth"] for d in (None, 2)] == [1, 2]


def test_it_tells_its_progress_and_each_game_as_it_is_judged():
    lines = []
    request = {"record": MATCH.to_dict(), "depth": 0, "progress": True, "partial": True}
    result = nardy.command({"command": "review", **request}, news=lines.append)["result"]
    games, decisions = result["games"], sum(len(game["decisions"]) for game in result["games"])
    partials = [line["partial"]["games"] for line in lines if "partial" in line]
    assert partials == [games[:count] for count in range(1, len(games))] != []
    assert lines[-1]["progress"] == {"done": decisions, "total": decisions}


def test_the_core_leaves_other_programs_files_to_python():
    exchange = service().read(b'{"file": "AAAA"}', "review")
    assert json.loads(exchange.finish(None))["error"]["code"] == "needs_converting"


def test_a_fault_in_a_file_has_a_documented_type_and_its_place(tmp_path):
    text = b"3 point match\n\n 1) 31: 8/5 6/5\n"
    error = nardy.command({"command": "review", "file": base64.b64encode(text).decode()})["error"]
    assert (error["type"], error["values"]) == ("ParseError", {"place": "line 3"})
    (path := tmp_path / "later.json").write_text('{"format": "nardy-match", "version": 99}')
    with pytest.raises(nardy.ParseError) as caught:
        nardy.read_match(path)
    assert (caught.value.code, caught.value.values) == ("newer_version", {"version": "99"})
