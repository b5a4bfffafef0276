import importlib
import re

import pytest

import needs


@pytest.mark.parametrize("module", ["", ".batch", ".capi", ".numba", ".rl"])
def test_the_manual_lists_every_public_name(module):
    needs.module("numba")
    needs.module("pettingzoo")
    page = (needs.ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", page))))
    assert set(importlib.import_module(f"nardy{module}").__all__) - listed == set()
