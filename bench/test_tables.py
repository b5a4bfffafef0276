"""What a table costs, and a million rows on their way to Parquet."""

import subprocess
import sys
import time
from pathlib import Path

import pytest

import nardy
import needs

pq = needs.module("pyarrow.parquet")

GAMES = pytest.mark.parametrize("rules", [nardy.LONG, nardy.BACKGAMMON], ids=str)
ROWS = 1_000_000


def turns_with(moves, rules):
    """Played positions and their rolls, as many as have this many legal moves."""
    games = nardy.batch.self_play(rules, games=moves // 500)
    count = nardy.batch.legal_moves(games.boards, games.dice, rules)[1].searchsorted(moves)
    assert count < len(games)
    return games, count


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


@GAMES
def test_a_table_beside_its_analysis(scoreboard, rules):
    games, count = turns_with(ROWS, rules)

    def analyse():
        return nardy.batch.analyse(games.boards[:count], games.dice[:count], rules, threads=1)

    ranked = analyse()
    scoreboard.compare(
        f"a table of {ROWS:,} moves, {rules}",
        ours=lambda: 1000 * seconds(lambda: nardy.table(ranked)),
        peer=lambda: 1000 * seconds(analyse),
        peer_name="their depth-0 analysis",
        unit="ms",
        target=0.1,
        at_most=True,
    )


def seconds_and_megabytes(folder, moves):
    """Of `nardy analyse` from Parquet to Parquet, without the time that Python takes to start."""
    games, count = turns_with(moves, nardy.LONG)
    source, output = folder / f"{moves}.parquet", folder / f"{moves}-moves.parquet"
    turns = nardy.table(games).select(["game", "turn", "position", "dice"])[:count]
    pq.write_table(turns.from_pydict(turns.to_pydict()), source)  # Without the other rows' text.
    line = ["analyse", "--input", str(source), "--output", str(output), "--depth", "0"]
    code = f"""
import time, pyarrow.compute, pyarrow.parquet, nardy._cli, nardy._position_files.job
pyarrow.array([0])  # It imports pandas, if that is there.
started = time.process_time()
assert nardy._cli.run({line}) == 0
print(time.process_time() - started)
print(int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) / 1024)
"""
    figures = subprocess.check_output([sys.executable, "-c", code]).split()
    assert pq.read_metadata(output).num_rows >= moves
    return list(map(float, figures))


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux")
def test_ten_times_the_rows(scoreboard, benchmark, tmp_path):
    peer = seconds_and_megabytes(tmp_path, ROWS // 10)
    ours = benchmark.pedantic(seconds_and_megabytes, [tmp_path, ROWS])
    for i, (what, unit, target) in enumerate([("time", "s", 11), ("peak memory", "MB", 1.1)]):
        scoreboard.record(
            f"{what}, {ROWS:,} moves to Parquet",
            ours=ours[i],
            peer=peer[i],
            peer_name=f"{ROWS // 10:,} moves",
            unit=unit,
            target=target,
            at_most=True,
        )
