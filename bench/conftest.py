"""The scoreboard: our figure beside a peer's from the same run, as a table and as JSON.

A missed target is shown and never fails a benchmark, since timings vary with the machine's load.
"""

import json
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import pytest

from nardy._workloads import throughput


@dataclass(frozen=True)
class Row:
    work: str
    unit: str
    ours: float
    peer_name: str
    peer: float
    ratio: float
    target: float | None
    at_most: bool

    def verdict(self):
        if self.target is None:
            return ""
        met = self.ratio <= self.target if self.at_most else self.ratio >= self.target
        return f"{'<=' if self.at_most else '>='} {self.target:g} {'met' if met else 'MISSED'}"


ROWS = pytest.StashKey[list[Row]]()


class Scoreboard:
    def __init__(self, rows, benchmark):
        self._rows, self._benchmark = rows, benchmark

    def record(self, work, *, ours, peer, peer_name, unit, target=None, at_most=False):
        """Adds a row. `target` bounds ours / peer from below, or from above with `at_most`."""
        row = Row(work, unit, ours, peer_name, peer, ours / peer, target, at_most)
        self._rows.append(row)
        self._benchmark.extra_info[work] = asdict(row)

    def compare(self, work, *, ours, peer, rounds=5, at_most=False, **row):
        """Takes two measurements in turn, `rounds` times, and records the best of each."""
        our_figures, peer_figures = [], []
        self._benchmark.pedantic(
            lambda: our_figures.append(ours()),
            setup=lambda: peer_figures.append(peer()),
            rounds=rounds,
        )
        best = min if at_most else max
        self.record(work, ours=best(our_figures), peer=best(peer_figures), at_most=at_most, **row)

    def race(self, work, *, ours, peer, unit, seconds=0.2, **row):
        """Compares units a second of processor time. Each job returns how many units it did."""
        self.compare(
            work,
            ours=lambda: throughput(ours, seconds),
            peer=lambda: throughput(peer, seconds),
            unit=f"{unit}/s",
            **row,
        )


@pytest.fixture
def scoreboard(request, benchmark):
    return Scoreboard(request.config.stash.setdefault(ROWS, []), benchmark)


def pytest_collection_modifyitems(items):
    for item in items:
        if not item.get_closest_marker("benchmark"):
            item.add_marker(pytest.mark.benchmark(timer=time.process_time))


def pytest_terminal_summary(terminalreporter, config):
    rows = config.stash.get(ROWS, [])
    if not rows:
        return
    lines = [("work", "unit", "ours", "peer", "theirs", "ratio", "target")]
    for row in rows:
        ours, peer, ratio = map(_figure, (row.ours, row.peer, row.ratio))
        lines.append((row.work, row.unit, ours, row.peer_name, peer, ratio, row.verdict()))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    terminalreporter.section("scoreboard")
    for line in lines:
        cells = map(format, line, map("{}{}".format, "<<><>><", widths))
        terminalreporter.line("  ".join(cells).rstrip())
    path = Path(config.rootpath, "build", "scoreboard.json")
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"version": 1, "rows": list(map(asdict, rows))}, indent=2))
    terminalreporter.line(f"saved as {path}")


def _figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
