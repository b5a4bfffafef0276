"""What one call through the capsule costs from Cython, beside the same work within the engine."""

import importlib
import shutil
from functools import partial
from pathlib import Path

import pytest

import nardy
import needs
from nardy import BACKGAMMON, LONG
from nardy._workloads import as_arrays, random_turns, throughput
from nardy.capi import Engine

cython_build = needs.module("Cython.Build")
setuptools = needs.module("setuptools")

GAMES = pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
SOURCE = needs.ROOT / "src"


@pytest.fixture(scope="module")
def loops(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loops")
    shutil.copytree(Path(__file__).with_name("cython_calls"), folder, dirs_exist_ok=True)
    rules = [SOURCE / "rules" / f"{name}.cpp" for name in ("board", "long_nardy", "validate")]
    extension = setuptools.Extension(
        "loops",
        ["loops.pyx", "engine_loop.cpp", *map(str, rules)],
        include_dirs=[nardy.get_include(), str(SOURCE)],
        # The options of the engine's own build.
        extra_compile_args=["-std=c++20", "-O3", "-fno-wrapv", "-fvisibility=hidden", "-g0"],
        language="c++",
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        modules = cython_build.cythonize(extension, quiet=True)
        setuptools.setup(ext_modules=modules, script_args=["--quiet", "build_ext", "--inplace"])
        importlib.invalidate_caches()
        return importlib.import_module("loops")


def compare_costs(scoreboard, work, boards, *, ours, peer, **row):
    def nanoseconds(loop):
        def job():
            loop()
            return len(boards)

        return lambda: 1e9 / throughput(job, 0.1)

    costs = {"ours": nanoseconds(ours), "peer": nanoseconds(peer)}
    scoreboard.compare(work, **costs, unit="ns/board", at_most=True, rounds=9, **row)


@GAMES
@pytest.mark.parametrize("validated", [True, False])
def test_generate(scoreboard, loops, rules, validated):
    """A C call always validates its board. The engine's search need not, so both are shown."""
    boards, dice = as_arrays(random_turns(rules))
    ours = partial(loops.generate, Engine(rules), boards, dice)
    peer = partial(loops.generate_in_engine, rules == BACKGAMMON, validated, boards, dice)
    assert ours() == peer()
    compare_costs(
        scoreboard,
        f"generate from Cython, {rules}" + ("" if validated else ", with validation as overhead"),
        boards,
        ours=ours,
        peer=peer,
        peer_name="C++" if validated else "C++, unchecked",
        target=1.2 if validated else None,
    )


@GAMES
def test_evaluate(scoreboard, loops, rules):
    boards, _ = as_arrays(random_turns(rules))
    compare_costs(
        scoreboard,
        f"evaluate from Cython, {rules}",
        boards,
        ours=partial(loops.evaluate, Engine(rules), boards),
        peer=partial(nardy.batch.evaluate, boards, rules, threads=1),
        peer_name="batch.evaluate",
    )


@GAMES
def test_choose(scoreboard, loops, rules):
    boards, dice = as_arrays(random_turns(rules))
    compare_costs(
        scoreboard,
        f"choose from Cython, {rules}",
        boards,
        ours=partial(loops.choose, Engine(rules), boards, dice),
        peer=partial(nardy.batch.best_moves, boards, dice, rules, threads=1),
        peer_name="batch.best_moves",
    )
