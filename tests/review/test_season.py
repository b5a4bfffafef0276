"""Many reviews: folders, the index, second runs, and what is kept when a run is cut short."""

import csv
import json
import os
import subprocess
import sys

import pytest

import nardy
import needs
from nardy import BACKGAMMON, LONG, Match, Position, read_review, review
from nardy._play.autoplay import play_match
from nardy._play.opponent import Opponent
from nardy._review.reviewer import Reviewer
from recorded import random_match
from web import chromium


@pytest.fixture
def folder(tmp_path):
    (matches := tmp_path / "matches").mkdir()
    for seed, name in enumerate(("Bob", "Cy", "Bob")):
        tags = {"EventDate": f"2025.0{3 - seed}.01"}
        random_match(seed, 1, players=("Ann", name), tags=tags).write(matches / f"{seed}.mat")
    nardy.read_match(matches / "0.mat").write(matches / "again.json")
    (matches / "notes.pdf").write_bytes(b"%PDF")
    return matches


def test_the_index_of_a_folder(cli, folder, tmp_path):
    run = cli("review", folder, "--depth", 0, "--html", tmp_path / "season")
    assert (run.returncode, "All 3 matches" in run.stdout, "counts once" in run.stderr) == (
        0,
        True,
        True,
    )
    ann = read_review(tmp_path / "season" / "1.review.json").players[1]
    with chromium() as browser:
        page = browser.new_page()
        page.goto((tmp_path / "season" / "index.html").as_uri())
        page.wait_for_selector("#matches")
        assert page.locator("#matches td:nth-child(2)").all_inner_texts() == [
            f"2025-0{n}-01" for n in (1, 2, 3)
        ]
        page.select_option("select", "Cy")
        assert (page.locator("#matches a").count(), page.inner_text(".pr b")) == (
            1,
            f"{ann.pr:.1f}",
        )
        page.click("#worst a")
        assert f"turn {ann.mistakes[0].turn + 1}" in page.inner_text("#verdict")


def test_a_second_run_judges_only_what_is_new(cli, folder, tmp_path, monkeypatch):
    line = ("review", folder / "*.mat", "--depth", 0, "--html", tmp_path / "season")
    first = cli(*line).stdout
    judged, finish = [], Reviewer._finish

    def watching(self, job, progress):
        if not job.finished:
            judged.append(tuple(player["name"] for player in job.review()["players"]))
        return finish(self, job, progress)

    monkeypatch.setattr(Reviewer, "_finish", watching)
    assert (cli(*line).stdout, judged) == (first, [])
    random_match(9, 1, players=("Di", "Ed")).write(folder / "9.mat")
    cli(*line)
    assert judged == [("Di", "Ed")]
    cli(*line, "--money")
    assert len(judged) == 5


def test_a_season_grows_and_keeps_a_match_of_the_same_name(cli, folder, tmp_path):
    options = ("--depth", 0, "--html", season := tmp_path / "season")
    cli("review", folder, *options)
    before = (season / "1.review.json").read_bytes()
    random_match(9, 1, players=("Ann", "Cy")).write(tmp_path / "1.mat")
    for _ in range(2):
        assert cli("review", tmp_path / "1.mat", *options).stderr == ""
    assert (season / "1.review.json").read_bytes() == before
    with chromium() as browser:
        page = browser.new_page()
        page.goto((season / "index.html").as_uri())
        page.wait_for_selector("#matches a")
        links = {link.get_attribute("href") for link in page.locator("#matches a").all()}
    assert links == {"0.html", "1.html", "1-2.html", "2.html"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_the_index_links_to_a_page_of_any_name(cli, folder, tmp_path):
    (folder / "1.mat").rename(folder / os.fsdecode("я: #1 100% ".encode() + b"\xff.mat"))
    cli("review", folder, "--depth", 0, "--html", tmp_path / "season")
    with chromium() as browser:
        page = browser.new_page()
        page.goto((tmp_path / "season" / "index.html").as_uri())
        page.click("#matches a:has-text('Cy')")
        page.wait_for_selector("#verdict")
        assert "Cy" in page.title()


def test_a_record_that_has_grown_keeps_its_page(cli, tmp_path):
    match = Match(5, seed=1)
    game = match.new_game()
    for _ in range(3):
        for _ in range(8):
            dice = game.roll()
            game.play(game.position.legal_moves(dice)[0])
        match.write(tmp_path / "m.mat")
        cli("review", tmp_path / "m.mat", "--depth", 0, "--html", f"{tmp_path}/season/")
    (kept,) = (tmp_path / "season").glob("*.json")
    assert read_review(kept) == review(nardy.read_match(tmp_path / "m.mat"), depth=0)


@pytest.mark.parametrize("checkpoint", [False, True])
def test_a_shallower_run_leaves_a_deeper_review(cli, folder, tmp_path, checkpoint):
    line = ("review", folder / "0.mat", "--html", f"{tmp_path}/season/")
    cli(*line, "--depth", 1)
    run = cli(*line, "--depth", 0, *("--checkpoint", tmp_path / "kept") * checkpoint)
    assert "at depth 1, which stays" in run.stderr
    assert read_review(tmp_path / "season" / "0.review.json").depth == 1


def test_a_match_is_not_taken_for_a_file_of_positions(cli, folder):
    run = cli("analyse", "--input", folder / "0.mat")
    assert (run.returncode, len(run.stderr.splitlines())) == (2, 1)
    assert "nardy review" in run.stderr


def test_a_review_reads_back_and_rebuilds_its_page(cli, tmp_path):
    result = review(random_match(4, 0, games=2, beavers=True), depth=0)
    result.write(tmp_path / "a.json")
    assert read_review(tmp_path / "a.json") == result
    cli("review", tmp_path / "a.json", "--html", tmp_path / "a.html")
    assert (tmp_path / "a.html").read_text(encoding="utf-8") == result.to_html()


@pytest.mark.parametrize(
    "path", sorted(needs.STORED.glob("review-*.json")), ids=lambda path: path.name
)
def test_a_review_of_the_first_release_reads_back(path):
    stored, result = json.loads(path.read_text(encoding="utf-8")), read_review(path)
    assert [player.pr for player in result.players] == [
        player["pr"] for player in stored["players"]
    ]


def test_mistakes_go_out_as_a_file_of_positions(cli, folder, tmp_path):
    cli("review", folder / "1.mat", "--depth", 0, "--save-mistakes", path := tmp_path / "wrong.csv")
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:4]))
    run = cli("analyse", "--input", path, "--depth", 1, "--json")
    assert (run.returncode, run.stderr) == (0, "")
    for row, line in zip(csv.DictReader(path.open()), run.stdout.splitlines(), strict=True):
        assert {move["move"]: move["depth"] for move in json.loads(line)["moves"]}[
            row["include"]
        ] == 1


def test_the_deep_effort_settles_doubtful_decisions_in_place(cli, tmp_path):
    match = Match(rules=BACKGAMMON, cube_limit=1)
    game = match.new_game()
    for dice, play in (((3, 1), "8/5 6/5"), ((4, 2), "24/18")):
        game.roll(dice)
        game.play(play)
    review(match, depth=1).write(path := tmp_path / "a.json")
    kept = tmp_path / "kept"
    assert cli("review", path, "--effort", "deep", "--checkpoint", kept).returncode == 0
    assert len(kept.read_text().splitlines()) == 3
    settled = read_review(path)
    assert [bool(each.played.trials) for each in settled.decisions] == [False, True]
    assert settled == review(match, depth=1, effort="deep")


def test_an_interrupted_review_goes_on_from_its_games(tmp_path):
    match, path, calls = random_match(1, 0, games=3), tmp_path / "kept", []

    def press(done, total):
        if done > len(match.games[0].turns) * 2 + 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        review(match, depth=0, checkpoint=path, progress=press)
    assert review(
        match, depth=0, checkpoint=path, progress=lambda *call: calls.append(call)
    ) == review(match, depth=0)
    assert calls[0][0] > len(match.games[0].turns)
    with pytest.raises(nardy.CheckpointError):
        review(match, depth=1, checkpoint=path)


def test_a_checkpoint_serves_when_a_match_is_added(cli, folder, tmp_path, monkeypatch):
    line = ("review", "--depth", 0, "--json", "--checkpoint", tmp_path / "kept")
    cli(*line, folder / "1.mat")
    both = cli(*line, folder / "0.mat", folder / "1.mat").stdout
    assert len((tmp_path / "kept").read_text().splitlines()) == 4
    monkeypatch.delattr("nardy._core.Reviewer.finish_game")
    assert cli(*line, folder / "0.mat", folder / "1.mat").stdout == both


def test_ctrl_c_keeps_the_index_and_the_mistakes_so_far(cli, folder, tmp_path, monkeypatch):
    judge, begun = Reviewer.review, []

    def until_the_third(*given):
        begun.append(given)
        if len(begun) == 3:
            raise KeyboardInterrupt
        return judge(*given)

    monkeypatch.setattr(Reviewer, "review", until_the_third)
    site, mistakes = tmp_path / "site", tmp_path / "mistakes.csv"
    run = cli("review", folder, "--depth", 0, "--html", site, "--save-mistakes", mistakes)
    assert run.returncode == 130
    assert {page.name for page in site.glob("*.html")} == {"0.html", "1.html", "index.html"}
    assert len(mistakes.read_text().splitlines()) > 10


@pytest.mark.parametrize(
    ("option", "name"),
    [("--html", "a.html"), ("--save-mistakes", "a.csv"), ("--save-cube-mistakes", "a.csv")],
)
def test_only_a_runs_own_file_is_replaced(cli, folder, tmp_path, option, name, monkeypatch):
    (target := tmp_path / name).write_text("mine")
    random_match(5, 3).write(own := tmp_path / "own.mat")
    line = ("--depth", 0, option, target)
    assert (cli("review", own, *line).returncode, target.read_text()) == (2, "mine")
    assert cli("review", own, *line, "--force").returncode == 0
    assert cli("review", own, *line, "--depth", 1).returncode == 0
    written = target.read_bytes()
    monkeypatch.setattr(Reviewer, "review", None)
    refused = cli("review", folder / "1.mat", *line)
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)
    assert target.read_bytes() == written


def test_convert_does_not_replace_a_checkpoint(cli, folder, tmp_path):
    cli("review", folder / "0.mat", "--depth", 0, "--checkpoint", tmp_path / "kept")
    assert "would replace" in cli("convert", "start", "-o", tmp_path / "kept").stderr


def test_a_duel_that_failed_can_be_given_again(cli, tmp_path):
    line = ("duel", "greedy", "greedy", "--save", tmp_path / "a.mat", "--games", 2, "--checkpoint")
    assert cli(*line, tmp_path / "missing" / "kept").returncode == 2
    assert cli(*line, tmp_path / "kept").returncode == 0


def test_targets_are_tried_before_the_work(cli, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(Reviewer, "review", None)
    monkeypatch.setattr(Opponent, "move", None)
    for line in (("review", folder / "0.mat", "--html", "x.html"), ("duel", "--save", "x.mat")):
        run = cli(*line[:-1], tmp_path / "missing" / line[-1])
        assert (run.returncode, "No such file" in run.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_closed_pipe_costs_no_page(folder, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    line = [
        sys.executable,
        "-m",
        "nardy",
        "review",
        folder,
        "--depth",
        "0",
        "--html",
        tmp_path / "s",
    ]
    assert (
        subprocess.run(line, stdout=writer, stderr=subprocess.DEVNULL, timeout=60).returncode == 141
    )
    os.close(writer)
    assert len(list((tmp_path / "s").glob("*.html"))) == 4


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_a_page_takes_under_30_kb_a_game(rules):
    match = play_match(Match(rules=rules, seed=1), [Opponent(nardy.Player(level=2))] * 2, games=4)
    growth = len(review(match, depth=0).to_html()) - len(review(Match(), depth=0).to_html())
    assert growth / 4 < 30_000


@pytest.mark.parametrize(
    ("length", "start", "weight"),
    [(1, "backgammon start", 1.5), (3, "nackgammon", 0.952), (3, "backgammon start", 1)],
)
def test_errors_are_weighted_as_in_extreme_gammon(length, start, weight):
    match = Match(length, position=Position.parse(start))
    game = match.new_game()
    game.start(player=0)
    game.roll((3, 1))
    game.play("6/3 6/5")
    result = review(match, depth=0)
    assert result.players[0].pr == pytest.approx(500 * weight * result.decisions[0].loss)


@pytest.fixture
def stored(folder, tmp_path):
    path = tmp_path / "stored.json"
    review(nardy.read_match(folder / "0.mat"), depth=0).write(path)
    return path


@pytest.mark.parametrize("order", [sorted, reversed])
def test_a_review_is_known_in_any_order_of_its_keys(cli, stored, order):
    expected = cli("review", stored).stdout
    stored.write_text(json.dumps(dict(order(json.loads(stored.read_text()).items()))))
    assert cli("review", stored).stdout == expected


@pytest.mark.parametrize("option", ["--no-cube", "--depth=2", "--weights=large"])
def test_terms_that_a_review_cannot_take_are_a_warning(cli, stored, option):
    assert "keeps its terms" in cli("review", stored, option).stderr


def test_convert_does_not_replace_a_review(cli, folder, stored):
    before = stored.read_bytes()
    assert cli("convert", folder / "1.mat", "-o", stored).returncode == 2
    assert stored.read_bytes() == before


def test_a_season_is_rebuilt_from_its_own_folder(cli, folder, tmp_path):
    cli("review", folder, "--depth", 0, "--html", tmp_path / "season")
    run = cli("review", tmp_path / "season", "--html", tmp_path / "again")
    assert (run.returncode, "All 3 matches" in run.stdout) == (0, True)


def test_a_run_that_reviews_nothing_keeps_the_earlier_mistakes(cli, tmp_path):
    (kept := tmp_path / "mistakes.csv").write_text("earlier")
    run = cli("review", tmp_path / "missing.mat", "--save-mistakes", kept, "--force")
    assert run.returncode == 2
    assert kept.read_text() == "earlier"


@pytest.mark.parametrize("other", ["--save-cube-mistakes", "--checkpoint", "--html"])
def test_two_outputs_cannot_share_a_file(cli, folder, tmp_path, other):
    target = tmp_path / "out.csv"
    run = cli("review", folder / "0.mat", "--depth", 0, "--save-mistakes", target, other, target)
    assert (run.returncode, target.exists()) == (2, False)
