"""Programs that were built against an earlier header keep working."""

import re

import c_api
import c_bindings
import needs
from nardy import capi

STORED = needs.STORED / "c-api.txt"


def code(*path):
    text = needs.ROOT.joinpath(*path).read_text(encoding="utf-8")
    return " ".join(re.sub("//.*", "", text).split())


HEADER, TABLE = code("src", "capi", "nardy.h"), code("csrc", "nardy_python.h")
FUNCTIONS = dict(re.findall(r"NARDY_API [\w *]+ nardy_(\w+)\((.*?)\);", HEADER))


def declarations():
    """A line for each constant, type and function, and for each field with its place."""
    yield from re.findall(r"NARDY_\w+ = \d+", HEADER)
    yield from re.findall(r"typedef [^{;]*;", HEADER)
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?);\s*\}", HEADER + TABLE):
        yield from (f"{name} {i}: {field.strip()}" for i, field in enumerate(body.split(";")))
    yield from re.findall(r"NARDY_API ([\w *]+ nardy_\w+\(.*?\));", HEADER)


def test_the_headers_only_grow():
    now, stored = list(declarations()), STORED.read_text().splitlines()
    assert [line for line in stored if line not in now] == []
    assert [line for line in now if line not in stored] == [], f"add these to {STORED.name}"


def test_the_table_begins_with_the_functions_that_the_other_tests_call():
    slots = re.findall(r"\(\*(\w+)\)\(", TABLE)
    called = [name for name, _ in c_api.Table._fields_[1:]]
    assert slots[: len(called)] == called
    assert slots == list(FUNCTIONS)


def test_what_repeats_the_header_is_up_to_date():
    for path, text in c_bindings.texts().items():
        assert path.read_text(encoding="utf-8") == text, "run tools/c_bindings.py"


def test_cython_is_told_every_name():
    told = set(re.findall(r"\w+", code("python", "nardy", "capi.pxd")))
    names = set(re.findall(r"\b(?:nardy|NARDY)_\w+", HEADER))
    fields = set(re.findall(r"(\w+)(?:\[\w+\])?;", HEADER))
    assert (names | fields) - told == {"NARDY_H", "NARDY_API", "NARDY_EXPORTING"}


def test_python_knows_the_statuses_by_their_numbers():
    known = {name[1:]: value for name, value in vars(capi).items() if isinstance(value, int)}
    assert known
    assert all(f"NARDY_{name} = {value}," in HEADER for name, value in known.items())
