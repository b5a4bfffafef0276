"""A season counts each match once, and never gives up a good review for a worse one."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import nardy
import needs
from nardy import BACKGAMMON, Match, read_review
from nardy._core import Identity
from nardy._review import season as season_module
from recorded import page_data, random_match


@pytest.fixture
def season(tmp_path):
    return tmp_path / "season"


@pytest.fixture
def add(cli, tmp_path, season):
    """Reviews a match, or its text, into the season from a file of this name."""

    def run(record, name, *options):
        text = record if isinstance(record, str) else record.to_mat()
        (tmp_path / name).write_text(text)
        return cli("review", tmp_path / name, "--depth", 0, "--html", f"{season}/", *options)

    return run


def index_of(season):
    return page_data((season / "index.html").read_text())["season"]


def pages(season):
    return sorted(match["page"] for match in index_of(season)["matches"])


def kept(season):
    return {path.name: path.read_bytes() for path in season.glob("*.review.json")}


def played(turns, *, seed=1, choose=lambda turn: 0, resigns=False, **options):
    match = Match(1, rules=BACKGAMMON, seed=seed, **{"players": ("Ann", "Bob"), **options})
    game = match.new_game()
    for turn in range(turns):
        dice = game.roll()
        game.play(game.position.legal_moves(dice)[choose(turn)])
    if resigns:
        game.resign(1)
    return match


WHOLE = random_match(24, 3)
TEXT = WHOLE.to_mat()
OTHER = random_match(2, 1, players=("Cy", "Di"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (played(1, resigns=True), played(1, resigns=True, players=("Cy", "Di"))),
        (played(1, resigns=True), played(20)),
        (played(0, resigns=True), played(20)),
        (played(20), played(20, choose=lambda turn: -(turn >= 13))),
        [played(1, resigns=True, tags={"EventDate": f"2025.01.0{day}"}) for day in (1, 2)],
    ],
    ids=["other pair", "forfeit", "no move", "same opening", "other day"],
)
def test_matches_that_begin_alike_are_two(add, season, one, other):
    add(one, "m.mat")
    before = kept(season)
    assert add(other, "m.mat").returncode == 0
    assert pages(season) == ["m-2.html", "m.html"]
    assert before.items() <= kept(season).items()


def with_typo(line):
    lines = TEXT.splitlines(keepends=True)
    at = [index for index, each in enumerate(lines) if re.match(r" *\d+\) \d\d: \d", each)][line]
    lines[at] = re.sub(r": \d+", ": 3", lines[at], count=1)
    return "".join(lines)


def later_games():
    return TEXT[: TEXT.index(" Game 1")] + TEXT[TEXT.index(" Game 2") :]


WORSE = {
    "early typo": with_typo(1),
    "late typo": with_typo(-3),
    "first game": TEXT[: TEXT.index(" Game 2")],
    "later games": later_games(),
    "cut short": TEXT[: len(TEXT) * 3 // 4],
}


@pytest.mark.parametrize("worse", WORSE.values(), ids=WORSE)
def test_the_better_record_of_a_match_counts_alone(add, cli, season, tmp_path, worse):
    add(OTHER, "other.mat")
    add(worse, "worse.mat")
    add(TEXT, "whole.mat")
    assert pages(season) == ["other.html", "worse.html"]
    assert read_review(season / "worse.review.json") == nardy.review(
        nardy.read_match(tmp_path / "whole.mat"), depth=0
    )
    before = kept(season)
    assert "stays" in add(worse, "worse.mat").stderr
    assert kept(season) == before
    both = cli("review", tmp_path / "worse.mat", tmp_path / "whole.mat", "--depth", 0, "--json")
    assert [each["file"] for each in json.loads(both.stdout)] == [str(tmp_path / "whole.mat")]


def test_no_truncation_passes_for_the_whole_or_for_another_match(tmp_path):
    whole, path = Identity(WHOLE._native, ""), tmp_path / "cut.mat"
    for end in range(TEXT.index(" 2) "), TEXT.rindex(")"), 97):
        path.write_text(TEXT[:end])
        try:
            part = Identity(nardy.read_match(path)._native, "")
        except nardy.ParseError:
            continue
        assert whole.is_same_match(part), end
        assert whole.lead_over(part) > 0, end


def test_two_parts_count_once_when_the_whole_comes(add, season):
    add(OTHER, "other.mat")
    add(WORSE["first game"], "a.mat")
    add(WORSE["later games"], "b.mat")
    add(TEXT, "whole.mat")
    assert pages(season) == ["a.html", "other.html"]


def test_a_mended_name_keeps_the_page(add, season):
    add(OTHER, "other.mat")
    add(TEXT.replace("Ann", "Amn"), "a.mat")
    add(TEXT, "b.mat")
    assert {each["name"] for each in index_of(season)["players"]} == {"Ann", "Bob", "Cy", "Di"}


def test_a_match_keeps_its_options_until_others_are_given(add, season):
    def money(turns):
        return played(turns).to_mat().replace("1 point match", "0 point match")

    def terms():
        review = read_review(season / "m.review.json")
        return review.cube_limit, review.depth, len(review.games[0].decisions) > 12

    add(money(12), "m.mat", "--no-cube", "--depth", 1)
    before = kept(season)
    add(money(12), "m.mat", "--force")
    assert kept(season) == before
    add(money(14), "m.mat")
    assert terms() == (1, 1, True)
    add(money(14), "m.mat", "--cube")
    assert terms() == (None, 1, True)


def test_a_new_option_rules_out_those_that_it_cannot_go_with(add, season):
    def terms(*options):
        assert add(played(12).to_mat(), "m.mat", *options).returncode == 0
        review = read_review(season / "m.review.json")
        return review.length, review.jacoby

    assert terms("--money", "--jacoby") == terms() == (0, True)
    assert terms("--match-length", 5) == terms() == (5, False)
    terms("--jacoby")
    assert json.loads(kept(season)["m.review.json"])["options"] == {"jacoby": True}


@pytest.mark.parametrize(
    ("tag", "name", "date"),
    [
        ("2025.03.1", "2.4.2024.mat", "2025-03-01"),
        ("????.??.??", "cup 2.4.2024.mat", "2024-04-02"),
        ("2023/2/29 or 2024-2-29", "m.mat", "2024-02-29"),
        ("1900-02-29 2025-13-01 0000-01-01", "1.1.25.mat", None),
    ],
)
def test_a_match_has_the_first_real_date_in_its_tag_or_its_name(add, season, tag, name, date):
    add(played(2, seed=9, players=("Cy", "Di")), "z.mat")
    add(played(2, tags={"EventDate": tag}), name)
    assert index_of(season)["matches"][0]["date"] == date


def test_a_mistake_gets_its_picture_when_worse_ones_leave(add, season):
    for seed in range(3):
        add(played(40, seed=seed), f"{seed}.mat")
    (season / "0.review.json").unlink()
    add(OTHER, "other.mat")
    reviews = [read_review(season / f"{seed}.review.json") for seed in (1, 2)]
    losses = [round(each.loss, 3) for review in reviews for each in review.players[0].mistakes]
    ann = next(each for each in index_of(season)["players"] if each["name"] == "Ann")
    assert [each["loss"] for each in ann["worst"]] == sorted(losses, reverse=True)[:12]


@pytest.mark.parametrize("has_catalogue", [True, False])
def test_a_damaged_review_is_reported_until_it_is_mended(add, season, has_catalogue):
    add(OTHER, "a.mat")
    (season / "a.review.json").write_text("{")
    if not has_catalogue:
        (season / ".season").unlink()
    for name in ("b.mat", "c.mat"):
        run = add(played(12, seed=len(kept(season))), name)
        assert (run.returncode, "a.review.json" in run.stderr) == (2, True)
    assert ("a.html" in pages(season)) == has_catalogue
    assert add(OTHER, "a.mat").returncode == (0 if has_catalogue else 2)
    assert len(pages(season)) == 3


def test_a_season_leaves_other_files_alone(add, season):
    season.mkdir()
    (season / "a.html").write_text("mine")
    add(OTHER, "a.mat")
    (season / "index.html").write_text("mine")
    assert "--force" in add(played(12), "b.mat").stderr
    assert {(season / name).read_text() for name in ("a.html", "index.html")} == {"mine"}
    add(played(12), "b.mat", "--force")
    assert pages(season) == ["a-2.html", "b.html"]


def test_runs_at_once_lose_nothing(add, season):
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda seed: add(played(12, seed=seed), f"{seed}.mat"), range(4)))
    assert [run.returncode for run in runs] == [0] * 4
    assert pages(season) == [f"{seed}.html" for seed in range(4)]


def test_adding_a_match_reads_no_other_review(add, season, monkeypatch):
    for seed in range(4):
        add(played(20, seed=seed), f"{seed}.mat")
    with monkeypatch.context() as patch:
        patch.setattr(season_module, "read_only_review", None)
        add(played(20, seed=4), "4.mat")
    (season / "2.review.json").unlink()
    add(played(20, seed=5), "5.mat")
    grown = index_of(season)
    (season / ".season").write_bytes((season / ".season").read_bytes().replace(b"Ann", b"Amn"))
    add(played(20, seed=5), "5.mat")
    assert index_of(season) == grown
    assert len(grown["matches"]) == 5


def test_a_season_of_the_first_release_opens_whole(add, season):
    """Its `part` and `whole` are one match, and `club` was reviewed with --no-cube."""
    shutil.unpack_archive(needs.STORED / "season-1.tar.xz", season.parent)
    before = kept(season)
    assert add((season.parent / "club.mat").read_text(), "club.mat").returncode == 0
    add(OTHER, "new.mat")
    assert pages(season) == ["club.html", "new.html", "whole.html"]
    assert before.items() <= kept(season).items()
    stored = json.loads(before["whole.review.json"])["players"][0]
    shown = next(each for each in index_of(season)["players"] if each["name"] == stored["name"])
    assert shown["pr"] == pytest.approx(stored["pr"])
    assert len(shown["worst"]) == len(stored["mistakes"])
