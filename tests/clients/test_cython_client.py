"""A Cython engine builds against the installed package, with nothing linked."""

import importlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import nardy
import needs
from nardy import BACKGAMMON, LONG, Position
from nardy.capi import Engine

needs.module("Cython")
needs.module("setuptools")

PROBE = """
from nardy.capi cimport *

def load():
    nardy_import()

def start(engine):
    cdef nardy_board board
    cdef const nardy_engine* native = nardy_engine_of(engine)
    with nogil:
        nardy_raise(nardy_start(native, &board))
    return board.mine[24]

def trials_at_stakes(engine):
    cdef nardy_board board
    cdef nardy_rollout rollout
    cdef nardy_stakes stakes = nardy_default_stakes()
    cdef nardy_rollout_options options = nardy_default_rollout_options()
    options.trials = 2
    nardy_raise(nardy_start(nardy_engine_of(engine), &board))
    nardy_raise(nardy_roll_out(nardy_engine_of(engine), &board, &stakes, &options, &rollout))
    return rollout.trials
"""


def build(folder, name):
    command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    subprocess.run(command, cwd=folder, check=True, timeout=600)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return importlib.import_module(name)


@pytest.fixture(scope="module")
def expectimax(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cython")
    shutil.copytree(needs.ROOT / "examples" / "cython", folder, dirs_exist_ok=True)
    return build(folder, "expectimax")


def build_probe(folder, name, headers):
    setup = (needs.ROOT / "examples" / "cython" / "setup.py").read_text()
    setup = setup.replace("expectimax", name).replace("nardy.get_include()", repr(str(headers)))
    (folder / "setup.py").write_text(setup)
    (folder / f"{name}.pyx").write_text(PROBE)
    return build(folder, name)


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
@pytest.mark.parametrize("depth", [0, 1])
def test_the_engine_agrees_with_nardys_search(expectimax, rules, depth):
    position = Position.parse("24:2 21:3 8:5 6:5 vs 24:3 21:4 8:3 6:5", rules=rules)
    moves = position.legal_moves((2, 2))
    ranked = nardy.analyse(position, (2, 2), depth=depth, include=moves)
    expected = {position.play(each.move): each.equity for each in ranked}
    found = {after: equity for equity, after in expectimax.rank(position, (2, 2), depth)}
    assert len(found) > 5
    assert found == pytest.approx(expected, abs=1e-6)


def test_a_status_becomes_nardys_exception(expectimax):
    with pytest.raises(nardy.InvalidArgumentError, match="dice must be 1 to 6, not 7 and 1"):
        expectimax.rank(Position.start(), (7, 1))


def test_a_forgotten_import_is_an_error_and_no_crash(tmp_path):
    probe = build_probe(tmp_path, "forgetful", nardy.get_include())
    with pytest.raises(nardy.NardyError, match=r"nardy_import\(\) has not been called"):
        probe.start(Engine(nardy.LONG))
    probe.load()
    assert (probe.start(Engine(nardy.LONG)), probe.trials_at_stakes(Engine(nardy.LONG))) == (15, 2)
    with pytest.raises(TypeError, match=r"nardy\.capi\.Engine is needed"):
        probe.start(LONG)


def test_a_module_built_for_a_later_version_says_so(tmp_path):
    header = Path(shutil.copytree(nardy.get_include(), tmp_path / "later"), "nardy.h")
    header.write_text(re.sub(r"(?<=define NARDY_API_VERSION )\d+", "999", header.read_text()))
    with pytest.raises(ImportError, match="needs version 999 of nardy's C API"):
        build_probe(tmp_path, "too_new", header.parent).load()
