"""The targets of tests/fuzz/ in brief, what fuzzing them has found, and the limits of size."""

import hashlib
import json
import struct
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import nardy
import needs
from engines import board_line
from fuzz.mutation import mutated
from fuzz.targets import TARGETS, npy, zipped
from nardy import ParseError

DEEP = "[" * 900 + "]" * 900


@pytest.fixture(scope="module", params=TARGETS)
def target(request):
    if request.param in ("sgf", "xg", "bgf"):
        needs.module("sgfmill" if request.param == "sgf" else "gvformat")
    target = TARGETS[request.param]
    return target, target.seeds()


def test_the_seeds_are_sound(target):
    reader, seeds = target
    assert [seed for seed in seeds if not reader.check(seed)] == []


@settings(max_examples=40, database=None)
@given(st.integers(0, 2**32), st.binary(max_size=2), st.floats(0, 1))
def test_damaged_input_is_read_or_refused_clearly(target, seed, patch, where):
    reader, seeds = target
    chance = Random(seed)
    data = mutated(chance.choice(seeds), chance)
    at = int(where * len(data))
    reader.check(data[:at] + patch + data[at + len(patch) :])


def array(descr, shape, body=b"", fortran=False):
    header = f"{dict(descr=descr, fortran_order=fortran, shape=shape)}\n".encode()  # noqa: C408
    return b"\x93NUMPY\x01\x00" + struct.pack("<H", len(header)) + header + body


def misplaced(archive):
    """Its directory is said to lie further on, which puts its members before the file's start."""
    return archive[:-6] + struct.pack("<I", 1 << 20) + archive[-2:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (array("<U1", (1,), b"\xff\xff\xff\x7f"), "a character that does not exist"),
        (array("|u1", (-1, 2, 26)), "damaged"),
        (array("|u1", (10**30, 2, 26)), "damaged"),
        (array("|u1", (10**12, 2, 26), fortran=True), "damaged"),
        (array("<U500000000", (1,)), "damaged"),
        (array("<U300000", (1,), bytes(1_200_000)), "at most 1 MB"),
        (array("|u1", (1,) * 70), "damaged"),
        (zipped(boards=b"", **{f"a{n}": b"" for n in range(1000)}), "over 1,000 arrays"),
        (b'{"position": "start", "label": [' + b"[]," * 250_000 + b"0]}", "250,000 cells"),
        (b"position" + b",a" * 1000 + b"\nstart\n", "over 1,000 columns"),
        (json.dumps(dict.fromkeys(range(1001))).encode(), "line 1 has over 1,000 columns"),
        (b"x\n" * 1001 + b"start\n", "first 1,000 rows are all bad"),
        (b"\x93NUMPY\x01\x00\x08\x00{[]: 1}\n", "damaged"),
        (misplaced(zipped(boards=npy(np.zeros((1, 2, 26), int)))), "damaged"),
        (f'{{"position": "start", "label": {DEEP}}}'.encode(), "line 1: not JSON"),
        (b'[\n  {"position": "start"}\n]\n', "this is a JSON array"),
        (b"start\n" + b"x" * 10_000_001 + b"\nstart\n", "longer than 10,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_oversized_list_of_positions_is_named(cli, tmp_path, content, cause):
    (path := tmp_path / "positions").write_bytes(content)
    done = cli("rollout", "--input", path, "--trials", 1)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_overlong_positions_and_matches_are_refused(tmp_path):
    with pytest.raises(ParseError, match="longer than 1,000 characters"):
        nardy.Position.parse("long " * 1000 + "start")
    (path := tmp_path / "match.mat").write_text("\n" * 1_000_001 + "1 point match")
    with pytest.raises(ParseError, match="more than 1,000,000 lines"):
        nardy.read_match(path)


def test_a_number_may_be_padded_with_any_kind_of_space():
    line = board_line("start")
    assert nardy.Situation.parse(line.replace(":5:", ":5\x1c:")) == nardy.Situation.parse(line)


def test_text_above_a_match_in_json_is_pointed_at(tmp_path):
    (path := tmp_path / "match.json").write_bytes(b"// mine\n" + TARGETS["match-json"].seeds()[0])
    with pytest.raises(ParseError, match="not JSON at line 1, column 1"):
        nardy.read_match(path)


def test_deep_json_in_the_header_of_weights_is_refused():
    table = TARGETS["weights"].seeds()[0].splitlines()[1]
    with pytest.raises(nardy.WeightsError, match="nested too deeply"):
        TARGETS["weights"].read(b"[" * 5000 + b"\n" + table)


def test_a_checkpoint_whose_sums_outrun_its_header_is_refused(tmp_path):
    path, start = tmp_path / "checkpoint", nardy.Position.start()
    nardy.rollout(start, trials=20, policy="random", checkpoint=path)
    first, header, sums = path.read_bytes()[:-32].split(b"\n", 2)
    data = b"\n".join((first, json.dumps({**json.loads(header), "trials": 5}).encode(), sums))
    path.write_bytes(data + hashlib.sha256(data).digest())
    with pytest.raises(nardy.CheckpointError, match="do not fit its header"):
        nardy.rollout(start, trials=10, policy="random", checkpoint=path)
