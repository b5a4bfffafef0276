"""The page's types name only fields that the engine's replies have."""

import re

import nardy
from needs import ROOT

# The page's name for a type, where the schema has another.
IN_SCHEMA = {
    "Trouble": "Fault",
    "Chances": "Evaluation",
    "Described": "PositionResult",
    "Play": "Move",
    "Progress": "StepsResult",
    "GameState": "GameResult",
    "Totals": "PlayerTotals",
    "Terms": "ReviewResult",
    "Review": "ReviewResult",
}


def test_every_field_that_the_page_reads_is_in_the_schema():
    schema = nardy.command({"command": "schema"})["result"]["$defs"]
    source = (ROOT / "web" / "engine" / "replies.d.ts").read_text("utf-8")
    types = dict(re.findall(r"(?ms)^interface (\w+)[^{]*\{(.*?)^\}", source))
    del types["MatchRecord"]  # It is a file's format, which the schema leaves open.
    assert len(types) > 15
    for name, body in types.items():
        fields = set(re.findall(r"(?m)^  (\w+)\??:", body))
        assert fields - schema[IN_SCHEMA.get(name, name)]["properties"].keys() == set(), name
