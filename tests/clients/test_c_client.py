"""A C program builds against what `cmake --install` gives, and answers as Python does."""

import os
import re
import shutil
import subprocess

import pytest

import nardy
import needs
from nardy import BACKGAMMON, LONG, Network, Position

CMAKE = needs.program("cmake")


def cmake(*arguments):
    subprocess.run([CMAKE, *arguments], check=True, timeout=1200)


def build_client(library, folder, *options):
    """The library is built, installed, and then moved, so nothing can lean on where it was."""
    quickly = "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG"
    cmake("-S", needs.ROOT, "-B", library, "-DNARDY_TESTS=ON", quickly, *options)
    cmake("--build", library, "--parallel", str(os.cpu_count()))
    cmake("--install", library, "--prefix", folder / "first")
    shutil.move(folder / "first", folder / "prefix")
    options = f"-DCMAKE_PREFIX_PATH={folder / 'prefix'}", "-DCMAKE_C_FLAGS=-Wall -pedantic -Werror"
    cmake("-S", needs.ROOT / "examples" / "c", "-B", folder / "client", *options)
    cmake("--build", folder / "client")
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("c")
    return build_client(folder / "library", folder)


def advise(built, *arguments):
    command = [built / "client" / "advise", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def steps(ranked):
    return "".join(f" {source}/{target}" for source, target in ranked.move.steps)


def test_the_c_tests_pass(built):
    ctest = [needs.program("ctest"), "--no-tests=error", "--output-on-failure"]
    assert subprocess.run(ctest, cwd=built / "library").returncode == 0


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_the_client_answers_as_python_does(built, rules):
    start = Position.start(rules)
    ranked = nardy.analyse(start, (3, 3), depth=1)
    rolled = nardy.analyse(start, (3, 3), trials=72, seed=1, contenders=2)
    assert advise(built, rules.game, "3", "3").stdout.splitlines() == [
        f"nardy {nardy.__version__}, legal moves: {len(ranked)}",
        *(f"{each.equity:+.6f}{steps(each)}" for each in ranked[:3]),
        *(f"rolled out: {e.equity:+.17g} +- {e.stderr:.17g}{steps(e)}" for e in rolled[:2]),
    ]


def test_the_client_is_told_what_is_wrong(built, tmp_path):
    assert advise(built, "long", "7", "1").stderr == "advise: dice must be 1 to 6, not 7 and 1\n"
    path = tmp_path / "cut.safetensors"
    Network.shipped().save(path)
    path.write_bytes(path.read_bytes()[:-1])
    assert "cut.safetensors: damaged" in advise(built, "long", "2", "1", path).stderr


@pytest.mark.parametrize("length", [0, 3])
def test_a_whole_match_is_played_and_reviewed_through_one_function(built, length):
    xgid = f"XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:{length}:10"
    done = subprocess.run([built / "client" / "match", xgid], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    score = re.search(r"C (\d+)\D+(\d+) level 3", done.stdout)
    assert max(map(int, score.groups())) >= max(length, 1)
    assert "PR" in done.stdout


def test_a_static_library_without_weights_reads_them_from_a_folder(built, tmp_path, monkeypatch):
    """It comes last, since it builds again in the folder whose objects the others compiled."""
    options = "-DBUILD_SHARED_LIBS=OFF", "-DNARDY_EMBED_WEIGHTS=OFF"
    static = build_client(built / "library", tmp_path, *options)
    shutil.rmtree(static / "prefix")
    assert "set NARDY_WEIGHTS" in advise(static, "long", "2", "1").stderr
    monkeypatch.setenv("NARDY_WEIGHTS", str(needs.ROOT / "python" / "nardy" / "weights"))
    default, large = (advise(static, "long", "2", "1", *name).stdout for name in ([], ["large"]))
    assert default == advise(built, "long", "2", "1").stdout
    assert default != large == advise(built, "long", "2", "1", "large").stdout
