"""Draws the README's two pictures: the page, and the chart of the last whole `make bench`."""

import json
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

import nardy
from web import chromium, serving

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"

# The scoreboard's rows, and their labels.
HEADLINES = {
    "random games, long": "long nardy: random games\nvs OpenSpiel's backgammon",
    "depth-0 rollout, long": "long nardy: rollout trials\nvs GNU Backgammon",
    "rollouts to an error of 0.005, long": "long nardy: to an error\nvs GNU Backgammon",
    "depth-2 play, long": "long nardy: a play at depth 2\nvs GNU Backgammon",
    "random games, backgammon": "backgammon: random games\nvs OpenSpiel",
    "depth-0 rollout, backgammon": "backgammon: rollout trials\nvs GNU Backgammon",
    "rollouts to an error of 0.005, backgammon": "backgammon: to an error\nvs GNU Backgammon",
    "depth-2 play, backgammon": "backgammon: a play at depth 2\nvs GNU Backgammon",
    "batch.legal_moves": "backgammon: moves in a batch\nvs gnubg-nn",
    "list(position.legal_moves(dice))": "backgammon: moves, one call\nvs gnubg-nn",
}


def draw_chart(scoreboard: Path, image: Path) -> None:
    measured = {row["work"]: row["ratio"] for row in json.loads(scoreboard.read_text())["rows"]}
    if missing := HEADLINES.keys() - measured:
        raise SystemExit(f"no chart: the last run did not measure {'; '.join(sorted(missing))}")
    ratios = [measured[work] for work in HEADLINES]

    figure = Figure(figsize=(7.2, 4.8), layout="constrained")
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


def club_game() -> nardy.Match:
    levels = (2, 3)
    match = nardy.Match(players=[f"level {level}" for level in levels], cube_limit=1, seed=1)
    game = match.new_game()
    while not game.over:
        dice = game.roll()
        game.play(nardy.Player(level=levels[game.player]).choose(game.position, dice))
    return match


def draw_page(image: Path) -> None:
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 700}, locale="en")
        page.goto(f"{server.address}#games")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Import").click()
        record = json.dumps(club_game().to_dict()).encode()
        chooser.value.set_files({"name": "game.json", "mimeType": "text/plain", "buffer": record})
        page.get_by_role("link", name="level 2").click()
        page.get_by_role("button", name="Blunders: level 2").click()
        page.wait_for_selector(".choices .played.blunder")
        page.wait_for_selector("text=depth 2")
        page.wait_for_timeout(1000)  # The checkers and the bar come to rest.
        page.screenshot(path=image)


if __name__ == "__main__":
    draw_page(IMAGES / "page.png")
    draw_chart(ROOT / "build" / "scoreboard.json", IMAGES / "speed.svg")
