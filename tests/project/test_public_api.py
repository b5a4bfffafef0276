import re

import pytest

import needs
import public_api


@pytest.fixture(scope="module")
def facts():
    needs.module("numba")
    needs.module("pettingzoo")
    return public_api.facts()


def test_what_was_released_is_still_there(facts):
    assert sorted(public_api.pinned() - facts) == []


def test_what_is_public_is_pinned(facts):
    assert sorted(facts - public_api.pinned()) == [], "make it private, or run tools/public_api.py"


def test_the_manual_lists_every_public_name(facts):
    page = (needs.ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", page))))
    exported = (
        re.fullmatch(r"(?:nardy(?:\.batch|\.capi|\.numba|\.rl)?\.|\$ nardy )(\w+)", f)
        for f in facts
    )
    assert {name[1] for name in exported if name} - listed == set()
