"""The core's commands, through `nardy.command`."""

import json

import jsonschema
import pytest

import golden
import nardy

GOLDEN = [
    pytest.param(*json.loads(line).values(), id=f"{path.stem}-{number}")
    for path in golden.FILES
    for number, line in enumerate(path.read_bytes().splitlines(), 1)
]
SCHEMA = nardy.command({"command": "schema"})["result"]
MIDDLE = "24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8"


def validate(value, type_name):
    schema = {"$ref": f"#/$defs/{type_name}", "$defs": SCHEMA["$defs"]}
    jsonschema.Draft202012Validator(schema).validate(value)


@pytest.mark.parametrize(("request_", "reply"), GOLDEN)
def test_a_reply_is_the_recorded_one_and_fits_the_schema(request_, reply):
    assert nardy.command(request_) == reply, "if that was meant, run tools/golden.py"
    if "error" in reply:
        validate(reply["error"], "Fault")
    else:
        validate(reply["result"], SCHEMA["commands"][request_["command"]]["result"])


def test_the_schema_is_json_schema_and_every_command_has_a_golden_reply():
    jsonschema.Draft202012Validator.check_schema({"$defs": SCHEMA["$defs"]})
    assert SCHEMA["release"] == nardy.__version__
    answered = {case.values[0]["command"] for case in GOLDEN if "result" in case.values[1]}
    assert set(SCHEMA["commands"]) - answered == {"schema", "stop"}


def test_an_error_has_its_code_and_values_in_python_too():
    error = nardy.command({"command": "evaluate", "position": "start", "depth": 9})["error"]
    assert (error["code"], error["values"]["field"]) == ("out_of_range", "depth")
    with pytest.raises(nardy.InvalidArgumentError) as refusal:
        nardy.analyse(nardy.Position.start(), (2, 1), depth=9)
    assert (refusal.value.code, refusal.value.values) == (error["code"], error["values"])


def test_top_keeps_the_best_moves_and_those_included():
    asked = {"command": "analyse", "position": MIDDLE, "dice": [3, 1], "depth": 0}
    every = [row["move"] for row in nardy.command(asked)["result"]["moves"]]
    rows = nardy.command({**asked, "top": 2, "include": every[-1:]})["result"]["moves"]
    assert [row["move"] for row in rows] == [*every[:2], every[-1]]


@pytest.mark.parametrize("position", [MIDDLE, "backgammon start"])
def test_check_takes_the_names_that_a_seat_is_given(position):
    asked = {"position": position, "dice": [6, 1], "seat": 1}
    for row in nardy.command({"command": "moves", **asked})["result"]["moves"]:
        checked = nardy.command({"command": "check", "move": row["seen"]["name"], **asked})
        assert checked["result"]["after"] == row["after"]


def test_partial_results_lead_to_the_bits_of_the_whole_rollout():
    lines, position = [], "6:9 vs 9:4 3:11"
    asked = {"command": "rollout", "position": position, "trials": 200, "partial": True}
    result = nardy.command(asked, news=lines.append)["result"]
    assert [line["partial"]["trials"] for line in lines] == [72, 144]
    assert result["equity"] == nardy.rollout(nardy.Position.parse(position), trials=200).equity


def test_news_stops_the_work_by_raising():
    asked = {"command": "rollout", "position": "start", "trials": 10**9, "progress": True}
    with pytest.raises(ZeroDivisionError):
        nardy.command(asked, news=lambda line: 1 / 0)


@pytest.mark.parametrize(
    "text", ["Боб 🎲", '"\\/\b\f\n\r\t\x00\x7f\u2028', "\ud800", "\udc00\ud800"]
)
def test_any_id_comes_back(text):
    assert nardy.command({"id": text, "command": "stop"})["id"] == text


@pytest.mark.parametrize("number", ["0.1", "-2.5E+3", "1e-320", "123456789012345678901234.5"])
def test_a_number_is_read_as_python_reads_it(number):
    text = f'{{"command": "evaluate", "position": "start", "depth": {number}}}'
    assert float(nardy.command(text)["error"]["values"]["value"]) == float(number)


@pytest.mark.parametrize(
    "text", ["", "[1,]", '{"a":1,}', "01", "1.", '"\t"', '"\\x"', "{} {}", "tru"]
)
def test_what_is_not_json_is_refused(text):
    assert nardy.command(text)["error"]["code"] == "not_json"
