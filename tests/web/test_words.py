"""Every phrase is there in both languages, and every error has one."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# The layers that judge what a player types, pastes or imports.
LAYERS = ("support", "rules", "notation", "search", "play", "review", "commands")
THROWN = re.compile(
    r'\b(?:InvalidArgument|InvalidPosition|ParseError|Refused)\(\s*"(\w+)",'
    r'|\b(?:require|fail)\([^;"]*"(\w+)",'
)


@pytest.fixture
def page(visit, server):
    page = visit(locale="ru", at=server.address).go("games")
    page.wait_for_selector("h1")
    return page


@pytest.fixture
def phrases(page):
    return page.evaluate("import('./words/words.js').then(({ PHRASES }) => PHRASES)")


def test_every_phrase_is_there_once_with_the_same_blanks_in_both_languages(phrases):
    blanks = {key: [set(re.findall(r"\{(\w+)", t)) for t in both] for key, both in phrases.items()}
    assert [key for key, (english, russian) in blanks.items() if english != russian] == []

    sources = {path: path.read_text("utf-8") for path in (ROOT / "web").rglob("*.js")}
    asked = {key for text in sources.values() for key in re.findall(r'\bt\("([^"]+)"', text)}
    assert asked - phrases.keys() == set()
    tables = "".join(text for path, text in sources.items() if path.stem.endswith("_phrases"))
    defined = Counter(re.findall(r'(?m)^  "?([\w. ]+)"?: \[', tables))
    assert [key for key, times in defined.items() if times > 1] == []


def test_the_codes_of_the_core_have_phrases(phrases):
    sources = [path for layer in LAYERS for path in (ROOT / "src" / layer).rglob("*.?pp")]
    codes = {"".join(each) for path in sources for each in THROWN.findall(path.read_text("utf-8"))}
    assert {"miscount", "crawford_cube", "opening_double"} <= codes
    assert codes - {key.partition(".")[2] for key in phrases} == set()


def test_recorded_errors_are_told_in_russian_with_every_blank_filled(page):
    lines = (ROOT / "tests" / "golden" / "errors.jsonl").read_text("utf-8").splitlines()
    errors = [json.loads(line)["reply"]["error"] for line in lines]
    told = page.evaluate(
        """(errors) => import("./ui/notices.js").then(({ explained }) =>
            errors.map((error) => explained({ ...error, message: "ENGLISH" })))""",
        errors,
    )
    assert len(told) > 50
    faulty = re.compile("ENGLISH|undefined")
    assert {e["code"] for e, text in zip(errors, told, strict=True) if faulty.search(text)} == set()
