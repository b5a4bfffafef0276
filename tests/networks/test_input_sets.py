"""Stored weights keep their meaning only while their inputs do. A change needs a new set."""

import hashlib
import json

import pytest

import nardy
import needs
from nardy import _core

GOLDEN = json.loads((needs.STORED / "inputs.json").read_text())


def digest(input_set, text):
    position = nardy.Position.parse(text)
    rules = [_core.rules_code(position.rules._native)]
    inputs, phases, _ = _core.network_inputs(input_set, rules, position.to_array()[None])
    return hashlib.sha256(inputs.tobytes() + phases.tobytes()).hexdigest()[:12]


@pytest.mark.parametrize("input_set", [1, 2])
def test_every_input_means_what_it_did(input_set):
    assert [
        text
        for text, digests in GOLDEN.items()
        if digest(input_set, text) != digests[input_set - 1]
    ] == []
