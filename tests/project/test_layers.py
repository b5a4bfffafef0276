"""The engine's layers depend one way, and know nothing of Python."""

import re

import needs

LAYERS = [
    *["support", "rules", "notation", "eval", "search", "rollout", "learning", "engine"],
    *["play", "review", "commands", "capi"],
]
SOURCES = sorted((needs.ROOT / "src").rglob("*.[ch]pp"))


def layer_of(path):
    return path.relative_to(needs.ROOT / "src").parts[0]


def includes(path):
    return re.findall(r'^#include [<"](.+)[>"]', path.read_text(encoding="utf-8"), re.MULTILINE)


def test_a_layer_includes_only_those_before_it():
    assert {layer_of(path) for path in SOURCES} <= set(LAYERS)
    for path in SOURCES:
        later = LAYERS[LAYERS.index(layer_of(path)) + 1 :]
        assert [name for name in includes(path) if name.partition("/")[0] in later] == [], path


def test_the_engine_includes_no_python_header():
    for path in SOURCES:
        assert [name for name in includes(path) if re.match("Python|pybind11", name)] == [], path
