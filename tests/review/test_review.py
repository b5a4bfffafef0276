"""A review agrees with the engine that it asks, whatever the network says."""

import itertools
import json
import pickle
import re
import shutil

import pytest
from rich.cells import cell_len

import nardy
from nardy import BACKGAMMON, LONG, Match, Position, review
from nardy._play.autoplay import Strategy, play_match
from needs import ROOT, STORED
from recorded import careless, page_data, random_match

ENGINE = Strategy(
    move=lambda p, dice, stakes: nardy.analyse(p, dice, depth=0, stakes=stakes)[0].move,
    double=lambda p, stakes: nardy.analyse_cube(p, stakes, depth=0).should_double,
    answer=lambda p, stakes: (
        "take" if nardy.analyse_cube(p, stakes, depth=0).should_take else "drop"
    ),
)


@pytest.fixture(scope="module")
def played():
    match = random_match(21, 3)
    return match, review(match, depth=0)


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_the_engine_loses_nothing_and_a_careless_player_much(rules):
    match = play_match(Match(5, rules=rules, seed=1), [ENGINE, careless(1)], games=2)
    engine, other = review(match, depth=0).players
    assert engine.pr == pytest.approx(0, abs=0.01)
    assert other.pr > 10
    assert [each.loss for each in other.mistakes] == sorted(
        (each.loss for each in other.mistakes), reverse=True
    )
    assert other.errors + other.blunders == len(other.mistakes) > 0


def test_every_play_is_judged_as_analyse_judges_it(played):
    match, result = played
    plays = [each for each in result.decisions if each.kind == "play"]
    turns = [turn for game in match.games for turn in game.turns]
    for decision, turn in zip(plays, turns, strict=True):
        ranked = nardy.analyse(turn.position, turn.dice, depth=0, stakes=turn.stakes)
        assert match.games[decision.game].turns[decision.turn] == turn
        assert decision.best.move == ranked[0].move
        assert decision.loss == next(each.loss for each in ranked if each.move == turn.move)
        assert not (decision.counted and len(ranked) == 1)


def test_the_played_move_is_searched_to_full_depth():
    match = random_match(3, 0, games=1, position=Position.parse("backgammon 13 8:2 vs 13 8:2"))
    counted = [each for each in review(match, depth=2).decisions if each.counted]
    assert {(each.played.depth, each.best.depth) for each in counted} == {(2, 2)}


def test_pr_is_500_times_the_mean_loss(played):
    _, result = played
    for seat, player in enumerate(result.players):
        losses = [each.loss for each in result.decisions if each.player == seat and each.counted]
        assert player.pr == pytest.approx(500 * sum(losses) / len(losses))


def before_the_last_roll():
    """Player 0 is on roll with checkers on 5 and 2, and wins with 19 throws of 36, or loses."""
    match = Match(position=Position.parse("backgammon 4 vs 5 2"), beavers=True)
    game = match.new_game()
    game.start(player=1)
    game.roll((2, 1))
    game.play("4/1")
    return match, game


TAKEN = 2 * (19 - 17) / 36


@pytest.mark.parametrize(("answer", "loss"), [("take", 0), ("drop", 1 - TAKEN), ("beaver", TAKEN)])
def test_the_cost_of_an_answer_to_a_last_roll_double(answer, loss):
    match, game = before_the_last_roll()
    game.double()
    getattr(game, answer)()
    *_, double, answered = review(match).decisions
    assert (double.kind, double.player, double.loss) == ("double", 0, 0)
    assert (answered.kind, answered.player, answered.best.name) == ("take", 1, "take")
    assert answered.loss == pytest.approx(loss, abs=1e-3)


def test_a_missed_double_and_the_luck_of_a_last_roll():
    match, game = before_the_last_roll()
    game.roll((6, 5))
    game.play("5/off 2/off")
    *_, held, play = review(match).decisions
    assert (held.played.name, held.best.name, held.grade) == ("no double", "double", "error")
    assert held.loss == pytest.approx(TAKEN / 2, abs=1e-3)
    assert play.luck == pytest.approx(1 - TAKEN / 2, abs=1e-3)


@pytest.mark.parametrize("opening", ["reroll", "both_dice"])
def test_luck_sums_to_nothing_over_all_opening_throws(opening):
    total = 0
    for starter, *dice in itertools.product((0, 1), range(1, 7), range(1, 7)):
        if opening == "both_dice" and dice[0] == dice[1]:
            continue
        match = Match(5, rules=BACKGAMMON, opening=opening)
        game = match.new_game(score=(3, 1))
        if opening == "reroll":
            game.start(player=starter)
        game.play(game.position.legal_moves(game.roll(dice))[0])
        first, second = review(match, depth=0).players
        total += first.luck - second.luck
    assert total == pytest.approx(0, abs=1e-6)


def test_an_illegal_play_is_shown_and_not_counted():
    match = Match(opening="both_dice")
    game = match.new_game()
    game.roll((6, 5))
    game.play("24/18 24/19", accept_illegal=True)
    result = review(match, depth=0)
    assert [(each.illegal, each.counted) for each in result.decisions] == [("head", False)]
    assert result.players[0].pr is None
    assert page_data(result.to_html())["review"]["games"][0]["steps"][0]["illegal"] == "head"


def test_a_page_shows_the_play_that_a_stored_review_lacks_among_its_choices(tmp_path):
    data = review(short_match(0), depth=0).to_dict()
    del data["games"][0]["decisions"][0]["choices"][1:]
    (tmp_path / "a.json").write_text(json.dumps(data))
    shown = page_data(nardy.read_review(tmp_path / "a.json").to_html())
    step = shown["review"]["games"][0]["steps"][0]
    assert (step["played"], step["choices"][1]["name"]) == (1, "6/2")


def test_threads_change_nothing(played):
    match, result = played
    calls = []
    again = review(match, depth=0, threads=3, progress=lambda *call: calls.append(call))
    assert {again, review(match, depth=0, threads=1)} == {pickle.loads(pickle.dumps(result))}
    assert (calls, calls[-1]) == (sorted(calls), (len(result.decisions),) * 2)


def test_json_has_the_fields_of_the_api(played, cli, tmp_path):
    match, result = played
    match.write(tmp_path / "match.mat")
    data = json.loads(cli("review", tmp_path / "match.mat", "--depth", 0, "--json").stdout)
    assert data == {**result.to_dict(), "file": str(tmp_path / "match.mat")}
    assert (data["format"], data["version"]) == ("nardy-review", 1)
    assert data["players"][1]["pr"] == result.players[1].pr


def test_one_bad_file_does_not_stop_the_rest(played, cli, tmp_path):
    (tmp_path / "other").mkdir()
    files = [tmp_path / name for name in ("a.mat", "bad.mat", "absent.mat", "other/a.mat")]
    played[0].write(files[0])
    files[1].write_text("3 point match\nGame 1\nA : 0  B : 0\n1) 31: 9/6 9/8\n")
    Match(3).write(files[3])
    done = cli("review", *files, "--depth", 0, "--html", tmp_path / "pages")
    assert done.returncode == 2
    assert played[1].summary() in done.stdout
    assert "bad.mat: line 4" in done.stderr
    assert "absent.mat: No such file" in done.stderr
    assert sorted(page.name for page in (tmp_path / "pages").glob("*.html")) == [
        "a-2.html",
        "a.html",
        "index.html",
    ]


def test_the_page_never_replaces_the_match(played, cli, tmp_path):
    played[0].write(path := tmp_path / "match.mat")
    assert cli("review", path, "--html", path).returncode == 2
    assert path.read_text() == played[0].to_mat()


def test_names_cannot_drive_the_terminal(cli, tmp_path):
    random_match(1, 1, players=("\x1b[2J[red]Ann", "\x9bBob\u202e")).write(tmp_path / "a.json")
    shown = cli("review", tmp_path / "a.json", "--depth", 0).stdout
    assert r"\x1b[2J[red]Ann" in shown
    assert shown.replace("\n", "").isprintable()


def test_no_command_replaces_a_record_by_a_slip(cli, tmp_path, played):
    first, second = tmp_path / "a.mat", tmp_path / "b.mat"
    for path in (first, second):
        played[0].write(path)
    assert cli("review", "--html", first, second).returncode == 2
    assert cli("duel", "greedy", "random", "--save", first).returncode == 2
    assert first.read_text() == second.read_text()


def test_a_closing_slash_names_a_folder(cli, tmp_path, played):
    played[0].write(tmp_path / "a.mat")
    cli("review", tmp_path / "a.mat", "--depth", 0, "--html", f"{tmp_path}/pages/")
    assert (tmp_path / "pages" / "a.html").is_file()


def test_other_weights_judge_everything(played):
    match, shipped = played
    other = review(
        match, depth=0, weights=ROOT / "tests/data/stored/weights-1-backgammon.safetensors"
    )
    for ours, theirs in zip(shipped.players, other.players, strict=True):
        assert ours.play_loss != theirs.play_loss
        assert ours.cube_loss != theirs.cube_loss
        assert ours.luck != theirs.luck


def test_a_double_that_was_made_counts_even_if_it_was_optional():
    match = Match(position=Position.parse("backgammon 6:9 vs 1"))
    game = match.new_game()
    game.start(player=0)
    game.roll((2, 1))
    game.play("6/3")
    game.double()
    _, double = review(match).decisions
    assert (double.kind, double.counted) == ("double", True)
    assert double.choices[1].loss < 0.001


def test_a_given_depth_beats_the_efforts():
    match, _ = before_the_last_roll()
    assert [review(match, effort="quick", depth=d).depth for d in (None, 0, 2)] == [1, 0, 2]


def test_a_record_that_shows_no_cube_is_judged_without_it(cli):
    path = ROOT / "tests/data/cases/records/no_cube.mat"
    result = review(nardy.read_match(path), depth=2)
    assert [round(player.pr, 1) for player in result.players] == [1.3, 0.9]
    assert ({each.kind for each in result.decisions}, result.cube_limit) == ({"play"}, 1)
    run = cli("review", path, "--depth", 0)
    assert ("shows no cube" in run.stderr, "no cube" in run.stdout) == (True, True)
    assert "with the cube" in cli("review", path, "--depth", 0, "--cube").stdout


def test_a_set_up_game_has_a_cube_decision_before_its_first_roll():
    match = Match(rules=BACKGAMMON)
    game = match.new_game(position=Position.parse("backgammon 5 2 vs 1"))
    game.start(player=0)
    game.roll((6, 5))
    game.play("5/off 2/off")
    held, play = review(match).decisions
    assert (held.best.name, play.luck) == ("double", pytest.approx(1 - TAKEN / 2, abs=1e-3))


def short_match(first, *, crawford=None, score=(1, 1)):
    match = Match(3, rules=BACKGAMMON, opening="reroll")
    game = match.new_game(score=score, crawford=crawford)
    game.start(player=first)
    for dice, play in (((3, 1), "6/2"), ((4, 2), "8/4 6/4"), ((6, 1), "13/7 8/7")):
        game.roll(dice)
        game.play(play)
    return match


@pytest.mark.parametrize(
    "pair",
    [
        (short_match(0), short_match(1)),
        (short_match(0, score=(2, 0), crawford=True), short_match(0, score=(2, 0), crawford=False)),
    ],
    ids=["seats", "Crawford"],
)
def test_a_checkpoint_tells_matches_with_the_same_plays_apart(pair, tmp_path):
    for match in pair:
        assert review(match, depth=0, checkpoint=tmp_path / "kept") == review(match, depth=0)


@pytest.mark.parametrize("text", ["\x1b[2J", "=HYPERLINK(A1)", "\r"])
def test_no_text_of_a_stored_review_drives_a_terminal_or_a_spreadsheet(cli, tmp_path, text):
    data = review(short_match(0), depth=0).to_dict()
    play, cube = data["games"][0]["decisions"][:2]
    cube["counted"], cube["played"]["loss"] = True, 1.0
    places = [(data, "opening"), (data["players"][0], "name"), (data["games"][0], "ending")]
    places += [(choice, "name") for d in (play, cube) for choice in (d["played"], d["choices"][0])]
    path, plays, cubes = (tmp_path / name for name in ("a.json", "plays.csv", "cubes.csv"))
    for illegal in (None, text):
        play["illegal"] = illegal
        for holder, name in places:
            good = holder[name]
            holder[name] = f"{text}{good};{text}"
            path.write_text(json.dumps(data))
            holder[name] = good
            run = cli("review", path, "--save-mistakes", plays, "--save-cube-mistakes", cubes)
            assert (run.stdout + run.stderr).replace("\n", "").isprintable()
            for written in (each for each in (plays, cubes) if each.exists()):
                cells = re.split('[;\r\n]|,"?', written.read_bytes().decode())
                assert not any(cell.startswith("=") for cell in cells)


def stored_match(first):
    start = Position.parse("backgammon 8 6:2 4 vs 8 6:2 4")
    match = Match(3, opening="reroll", position=start)
    game = match.new_game(score=(1, 1))
    game.start(player=first)
    for play in ("4/1", "8/5"):
        game.roll((2, 1))
        game.play(play)
    return match


def test_a_pickle_of_the_first_release_opens_whole():
    stored = pickle.loads((STORED / "review-1.pickle").read_bytes())
    assert stored == nardy.read_review(STORED / "review-1-deep.json")
    assert stored.to_dict() == json.loads((STORED / "review-1-deep.json").read_text())


def test_a_checkpoint_of_the_first_release_serves_its_own_game_alone(tmp_path):
    calls, options = [], {"depth": 0, "effort": "deep"}
    kept = shutil.copy(STORED / "review-1.journal", tmp_path)
    swapped = review(stored_match(1), checkpoint=kept, **options)
    assert swapped == review(stored_match(1), **options)
    own = review(stored_match(0), checkpoint=kept, progress=lambda *c: calls.append(c), **options)
    assert (own, calls) == (nardy.read_review(STORED / "review-1-deep.json"), [])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(version=2), "needs a newer release"),
        (
            lambda data: data["games"][0]["decisions"][2].pop("played"),
            "game 1: decision 3: .*played",
        ),
        (lambda data: data["games"][0]["decisions"][0].update(game=4), "of another game"),
        (lambda data: data["games"][0]["decisions"][0].update(dice=[6, 6]), "decision 1: "),
    ],
)
def test_a_damaged_review_names_its_fault(tmp_path, change, message):
    change(data := json.loads((STORED / "review-1-deep.json").read_text()))
    (tmp_path / "a.json").write_text(json.dumps(data))
    with pytest.raises(nardy.ParseError, match=f"a.json: .*{message}"):
        nardy.read_review(tmp_path / "a.json")


def test_wide_names_keep_the_summary_in_columns():
    summary = review(Match(players=("王小明", "Zoe\u0308")), depth=0).summary()
    assert len({cell_len(line) for line in summary.splitlines()[3:]}) == 1
