"""Draws the README's two pictures: the board, and the chart of the last whole `make bench`."""

import json
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

import nardy

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"

# The scoreboard's rows, and their labels.
HEADLINES = {
    "random games, long": "random games, long nardy\nvs OpenSpiel's backgammon",
    "random games, backgammon": "random games\nvs OpenSpiel",
    "batch.legal_moves": "legal moves in a batch\nvs gnubg-nn",
    "list(position.legal_moves(dice))": "legal moves as a list\nvs gnubg-nn",
    "depth-0 rollout, backgammon": "network rollout trials\nvs GNU Backgammon",
    "rollouts to an error of 0.005, backgammon": "rollout to a given error\nvs GNU Backgammon",
    "depth-2 play, backgammon": "one play at depth 2\nvs GNU Backgammon",
}


def draw_chart(scoreboard: Path, image: Path) -> None:
    measured = {row["work"]: row["ratio"] for row in json.loads(scoreboard.read_text())["rows"]}
    if missing := HEADLINES.keys() - measured:
        raise SystemExit(f"no chart: the last run did not measure {'; '.join(sorted(missing))}")
    ratios = [measured[work] for work in HEADLINES]

    figure = Figure(figsize=(7.2, 3.6), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(list(HEADLINES.values()), [r - 1 for r in ratios], left=1, color="#a8572b")
    times = "\N{MULTIPLICATION SIGN}"
    axes.bar_label(bars, [f"{r:.{int(r < 10)}f}{times}" for r in ratios], padding=4, weight="bold")
    axes.set(xscale="log", xlim=(1, 1.8 * max(ratios)), xlabel="times as fast, on one core")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    axes.tick_params(axis="y", length=0, labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    with mpl.rc_context({"svg.hashsalt": "nardy", "svg.fonttype": "none"}):
        figure.savefig(image, metadata={"Date": None})


def draw_board(image: Path) -> None:
    position = nardy.Position.parse("24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8")
    best = nardy.analyse(position, (3, 1), trials=1296)[0]
    image.write_text(position.svg(move=best.move, dice=(3, 1)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    draw_board(IMAGES / "board.svg")
    draw_chart(ROOT / "build" / "scoreboard.json", IMAGES / "speed.svg")
