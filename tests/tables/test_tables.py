"""Matches, reviews and batches as tables, read by pandas, Polars and DuckDB."""

import pickle
import re
import shutil

import numpy as np
import pytest

import nardy
import needs
from nardy import BACKGAMMON, LONG, Position, Stakes, batch

pa, pq = needs.module("pyarrow"), needs.module("pyarrow.parquet")
pandas, polars, duckdb = map(needs.module, ("pandas", "polars", "duckdb"))

MATCHES = [needs.STORED / f"match-1-{game}.mat" for game in ("long", "backgammon")]
REVIEWS = [needs.STORED / f"review-1-{game}.json" for game in ("long", "backgammon")]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lopsided_match(seed, players=("Ann", "Bob"), rules=LONG):
    """One game, in which only the second player thinks. It has a double that is taken."""
    match = nardy.Match(7, players=players, rules=rules, seed=seed, tags={"Event": "Club"})
    game = match.new_game()
    while not game.over:
        if len(game.turns) == 9:
            game.double()
            game.take()
        dice = game.roll()
        moves = game.position.legal_moves(dice)
        game.play(nardy.best_move(game.position, dice) if game.player else moves[0])
    return match


def test_a_huge_name_is_not_repeated_whole_in_every_row():
    match = lopsided_match(1, ("Я" * 100_000, "Bob"))
    match.tags["Event"] = "x" * 100_000
    table = nardy.table(match)
    assert set(table["name"].to_pylist()) == {"Я" * 1000, "Bob"}
    assert set(table["event"].to_pylist()) == {"x" * 1000}


def sources():
    games = batch.self_play(BACKGAMMON, games=1)
    return {
        "match": nardy.read_match(MATCHES[0]),
        "reviews": [*map(nardy.read_review, REVIEWS)],
        "games": games,
        "ranked": batch.analyse(games.boards, games.dice, BACKGAMMON),
        "rolled": batch.rollout(games.boards[:3], BACKGAMMON, trials=2, truncate=1),
    }


def test_each_reader_takes_each_table():
    for name, source in sources().items():
        table = nardy.table(source)
        positions = table["position"].to_pylist()
        assert {"position", "phase"} <= set(table.column_names), name
        assert len(set(positions)) > 2
        assert table.to_pandas()["position"].tolist() == positions
        for each in (table, source) if name in ("games", "ranked", "rolled") else (table,):
            assert polars.DataFrame(each)["position"].to_list() == positions
            assert [
                row for (row,) in duckdb.sql("SELECT position FROM each").fetchall()
            ] == positions


def test_a_match_has_a_row_for_each_turn():
    matches = [*map(nardy.read_match, MATCHES)]
    rows = iter(nardy.table(matches).to_pylist())
    for number, match in enumerate(matches):
        for index, game in enumerate(match.games):
            for turn in game.turns:
                row = next(rows)
                assert (row["match"], row["game"]) == (number, index)
                assert game.turns[row["turn"]] is turn
                assert (row["position"], row["move"]) == (str(turn.position), turn.notation)
                assert row["dice"] == "{}{}".format(*turn.dice)
                assert (row["name"], row["cube"]) == (match.players[turn.player], turn.stakes.cube)
                assert (row["my_pips"], row["their_pips"]) == turn.position.pips
                if game.over:
                    assert row["result"] == game.points * (-1) ** (game.winner != turn.player)
    assert next(rows, None) is None


def test_a_review_has_a_row_for_each_decision():
    review = nardy.review(lopsided_match(1), depth=0)
    table = nardy.table(review)
    assert set(table["kind"].to_pylist()) == {"play", "double", "take"}
    for row, each in zip(table.to_pylist(), review.decisions, strict=True):
        for name in [
            "game",
            "turn",
            "player",
            "kind",
            "loss",
            "grade",
            "phase",
            "luck",
            "counted",
            "uncertainty",
        ]:
            assert row[name] == getattr(each, name)
        assert (row["move"], row["best_move"]) == (each.played.name, each.best.name)
        assert row["equity"] == each.played.equity
        assert row["my_pips"] == each.position.pips[each.player != each.on_roll]
    pr = "SELECT 500 * avg(loss * weight) FILTER (counted) FROM t GROUP BY player ORDER BY player"
    found = duckdb.from_arrow(table).query("t", pr).fetchall()
    assert [each for (each,) in found] == pytest.approx([player.pr for player in review.players])
    mistakes = review.players[0].mistakes
    assert nardy.table(mistakes)["loss"].to_pylist() == [each.loss for each in mistakes]


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_a_batch_has_the_text_of_single_calls(rules):
    games = batch.self_play(rules, games=3, seed=2)
    ranked = batch.analyse(games.boards, games.dice, rules)
    rows, turns = iter(nardy.table(ranked).to_pylist()), nardy.table(games).to_pylist()
    for board, dice, turn in zip(games.boards, games.dice, turns, strict=True):
        position = Position.from_array(board, rules)
        moves = nardy.analyse(position, dice, depth=0)
        assert (turn["position"], turn["dice"]) == (str(position), "{}{}".format(*dice))
        assert position.parse_move(turn["move"], dice) == nardy.best_move(position, dice)
        for rank, (move, row) in enumerate(zip(moves, rows, strict=False), 1):
            assert (row["position"], row["dice"]) == (turn["position"], turn["dice"])
            assert (row["rank"], row["move"], row["loss"]) == (rank, str(move.move), move.loss)
            grade = "blunder" if move.loss >= 0.08 else "error" if move.loss >= 0.02 else None
            assert row["grade"] == grade
    assert next(rows, None) is None
    assert pandas.DataFrame(ranked)["move"].tolist() == nardy.table(ranked)["move"].to_pylist()


def test_a_result_keeps_its_own_boards():
    boards = np.array([Position.start().to_array()])
    results = [batch.analyse(boards, (2, 1), LONG), batch.rollout(boards, LONG, trials=1)]
    boards[:] = Position.parse("6 vs 5").to_array()
    for result in results:
        table = nardy.table(pickle.loads(pickle.dumps(result)))
        assert set(table["position"].to_pylist()) == {str(Position.start())}


def test_arrays_get_their_names_and_nothing_gives_an_empty_table():
    chances = batch.evaluate(["start"], stakes=Stakes())
    assert nardy.table(chances).to_pylist()[0]["equity"] == chances[0, 5]
    assert nardy.table(batch.features(["start"]))["my_head"].to_pylist() == [15]
    for empty in ([], nardy.Match(), batch.analyse([], (2, 1), LONG), batch.rollout([], LONG)):
        assert nardy.table(empty)["position"].to_pylist() == []


@pytest.mark.parametrize("source", ["match.mat", 7, [1], np.zeros((2, 2, 26)), {"a": 1}], ids=str)
def test_other_things_are_refused(source):
    with pytest.raises(nardy.InvalidArgumentError, match="a table is made of"):
        nardy.table(source)


def test_a_seasons_blunders_are_one_query(cli, tmp_path):
    (tmp_path / "matches").mkdir()
    matches = [lopsided_match(seed) for seed in (1, 2, 3)]
    for day, match in enumerate(matches, 1):
        match.write(f"matches/2026-03-0{day}.mat")
    assert cli("review", "matches", "--depth", 0, "--html", "season").returncode == 0
    assert cli("review", "season", "--output", "season.parquet").returncode == 0
    manual = (needs.ROOT / "docs" / "tables.md").read_text(encoding="utf-8")
    query, copy = re.findall(r'duckdb -c "(.*)"', manual)

    def is_walled_in(position):
        closed = {(point + 11) % 24 + 1 for point in position.theirs}
        return any(closed >= {*range(low, low + 5)} for low in range(1, max(position.mine) - 4))

    expected = [
        (f"2026-03-0{day}", each.turn)
        for day, match in enumerate(matches, 1)
        for each in nardy.review(match, depth=0).decisions
        if (each.player, each.grade) == (0, "blunder")
        and is_walled_in(each.position if each.on_roll == 0 else each.position.swapped())
    ]
    assert duckdb.sql(query).select("date, turn").fetchall() == expected != []

    duckdb.sql(copy)
    done = cli("analyse", "--input", "blunders.parquet", "--depth", 0, "-o", "again.parquet")
    assert (done.returncode, done.stderr) == (0, "")
    again = duckdb.sql("SELECT loss, input_loss FROM 'again.parquet' WHERE move = input_move")
    plays = duckdb.sql("SELECT loss, loss FROM 'blunders.parquet' WHERE kind = 'play'")
    assert np.allclose(again.fetchall(), plays.fetchall(), atol=1e-6)


@pytest.mark.parametrize("name", ["turns.parquet", "turns.csv"])
def test_analyse_judges_the_moves_of_a_converted_match(cli, name):
    (match := lopsided_match(1, ("=Ann", "007"), BACKGAMMON)).write("match.json")
    assert cli("convert", "match.json", "-o", name).returncode == 0
    assert cli("analyse", "--input", name, "--depth", 1, "-o", "out.parquet").returncode == 0
    played = duckdb.sql("SELECT name, move, depth FROM 'out.parquet' WHERE move = input_move")
    turns = match.games[0].turns
    assert played.fetchall() == [(match.players[t.player], t.notation, 1) for t in turns]


@pytest.mark.parametrize("name", ["table.parquet", "table.csv"])
def test_a_table_replaces_only_a_lesser_one_of_its_matches(cli, tmp_path, name):
    def status(*line):
        return cli(*line, "-o", name).returncode

    shutil.copy(MATCHES[0], "a.mat")
    shutil.copy(MATCHES[1], "b.mat")
    assert [status("convert", "a.mat"), status("convert", "a.mat")] == [0, 0]
    assert status("convert", "b.mat") == 2
    assert [status("review", "a.mat", "--depth", depth) for depth in (0, 1, 1, 0)] == [0, 0, 0, 2]
    assert status("review", "a.mat", "b.mat", "--depth", 1) == 0
    written = (tmp_path / name).read_bytes()
    assert [status("review", "a.mat", "--depth", 1), status("convert", "a.mat")] == [2, 2]
    assert status("evaluate", "start") == 2
    assert (tmp_path / name).read_bytes() == written
    assert status("convert", "b.mat", "--force") == 0
