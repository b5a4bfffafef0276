"""Any player can duel, with or without the cube."""

import json
import pickle
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import nardy
import needs
from nardy import (
    BACKGAMMON,
    LONG,
    InvalidArgumentError,
    Player,
    PlayerError,
    Position,
    Stakes,
    batch,
    duel,
)
from nardy._play.autoplay import play_match
from nardy._play.opponent import Opponent

NARDY = [sys.executable, "-m", "nardy", "engine", "--depth", "0"]
SMALL = [sys.executable, str(needs.ROOT / "examples" / "small_engine.py")]
GNUBG_SCRIPT = needs.ROOT / "examples" / "gnubg_engine.py"

# It logs each request, and runs `fault` at the request of that number.
FAULTY = """
import json, os, sys, time, nardy
print("a greeting", flush=True)
for number, line in enumerate(sys.stdin, 1):
    request = json.loads(line)
    open({log!r}, "a").write(line)
    result = {{"action": "take" if request.get("doubled") else "roll"}}
    if "dice" in request:
        moves = nardy.Position.parse(request["position"]).legal_moves(request["dice"])
        result = {{"move": str(moves[0])}}
    reply = {{"result": result}}
    if number == {number}:
        {fault}
    print(json.dumps(reply), flush=True)
"""


def faulty(tmp_path, fault="pass", number=0):
    log = tmp_path / "requests.jsonl"
    (script := tmp_path / "my engine.py").write_text(
        FAULTY.format(log=str(log), fault=fault, number=number)
    )
    return [sys.executable, str(script)], lambda: [*map(json.loads, log.read_text().splitlines())]


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_a_chooser_that_plays_as_the_network_gets_its_result(rules):
    sizes = []

    def choose(boards, dice):
        sizes.append(len(boards))
        return batch.best_moves(boards, dice, rules, threads=1)

    options = {"games": 40, "threads": 1}
    result = duel(Player(chooser=choose), "level:2", rules, **options)
    assert result == duel("network", Player(level=2), rules, **options)
    assert max(sizes) == 20
    start = Position.start(rules)
    assert Player(chooser=choose).choose(start, (3, 1)) == nardy.best_move(start, (3, 1))


@pytest.mark.parametrize(
    "stakes", [None, Stakes(jacoby=True, beavers=True), Stakes(match_length=5)], ids=repr
)
def test_nardy_in_another_process_is_a_mirror_of_itself(stakes):
    result = duel(Player(engine=NARDY), Player(), BACKGAMMON, games=10, stakes=stakes, threads=1)
    assert (result.games, result.points, result.stderr, result.win) == (10, 0, 0, 0.5)


def test_a_short_engine_is_rated_by_one_command(cli, tmp_path):
    name, saved = f"engine:{shlex.join(SMALL)}", tmp_path / "match.json"
    done = cli(
        "duel", name, "level:3", "--games", 10, "--save", saved, "--match-length", 2, "--json"
    )
    assert json.loads(done.stdout)["interval"][1] < 0
    assert nardy.read_match(saved).over


@pytest.mark.parametrize(
    ("fault", "code", "words"),
    [
        ("result['move'] = '24/1 24/1 24/1'", "illegal_choice", "played '24/1 24/1 24/1'"),
        ("os._exit(3)", "player_crashed", "ended with status 3"),
        ("time.sleep(600)", "player_timed_out", "in 3 s"),
        ("reply = {'error': {'message': 'no'}}", "bad_reply", '"message": "no"'),
        ("reply['id'] = 0", "bad_reply", "replied"),
        ("result.clear()", "bad_reply", "no `move`"),
    ],
)
def test_a_fault_is_reported_with_its_position_and_the_games_so_far(tmp_path, fault, code, words):
    command, asked = faulty(tmp_path, fault, 100)
    with pytest.raises(PlayerError, match=words) as raised:
        duel(Player(engine=command, timeout=3), "greedy", BACKGAMMON, threads=1)
    error, last = pickle.loads(pickle.dumps(raised.value)), asked()[-1]
    assert error.code == code
    assert error.values == {"position": last["position"], "dice": last["dice"]}
    assert last["position"] in str(error)
    whole = duel(Player(engine=command), "greedy", BACKGAMMON, games=error.duel.games, threads=1)
    assert error.duel == whole


def test_the_command_prints_the_games_so_far_and_goes_on_from_them(cli, tmp_path):
    command, asked = faulty(tmp_path, "os._exit(3)", 100)
    line = ("duel", f"engine:{shlex.join(command)}", "greedy", "--games", 30, "--threads", 1)
    line += ("--game", "backgammon", "--json")
    failed = cli(*line, "--checkpoint", tmp_path / "duel.ckpt")
    assert failed.returncode != 0
    assert asked()[-1]["position"] in failed.stderr
    assert 0 < json.loads(failed.stdout)["games"] < 30
    faulty(tmp_path)
    assert cli(*line, "--checkpoint", tmp_path / "duel.ckpt").stdout == cli(*line).stdout


def test_a_choosers_illegal_move_is_reported_with_its_position():
    with pytest.raises(PlayerError, match=r"no legal play.*'long 24:15 vs 24:15'"):
        duel(Player(chooser=lambda boards, dice: boards), "greedy", games=2)
    with pytest.raises(PlayerError, match="returned 0 boards"):
        duel(Player(chooser=lambda boards, dice: boards[:0]), "greedy", games=2)
    with pytest.raises(ZeroDivisionError) as raised:
        duel(Player(chooser=lambda boards, dice: 1 / 0), "greedy", games=2)
    assert "'long 24:15 vs 24:15'" in raised.value.__notes__[0]


def test_no_shell_reads_the_command_and_no_request_names_one(tmp_path):
    mark = tmp_path / "mark"
    with pytest.raises(PlayerError, match="could not be started"):
        duel(f"engine:no-such-program; touch {mark}", "greedy", games=2)
    assert not mark.exists()
    request = {"command": "decide", "position": "start", "level": "engine:true"}
    assert nardy.command(request)["error"]["code"] == "wrong_type"


def test_the_chance_to_win_a_few_matches_is_a_chance():
    stakes = Stakes(match_length=2)
    results = [duel("random", "greedy", games=2, stakes=stakes, seed=seed) for seed in range(8)]
    assert any(abs(result.points) > 1 for result in results)
    assert all(0 <= result.win <= 1 for result in results)


def test_a_match_keeps_its_score_and_the_crawford_rule(tmp_path):
    command, asked = faulty(tmp_path)
    options = {"games": 6, "stakes": Stakes(match_length=4), "threads": 1}
    for opponent in ("random", "network"):
        duel(Player(engine=command), opponent, BACKGAMMON, **options)
    stakes = [Stakes(**each["stakes"]) for each in asked()]
    at_match_point = {each.crawford for each in stakes if 3 in each.score}
    assert at_match_point == {True, False}
    assert any(each.get("doubled") for each in asked())
    assert not any(each["stakes"]["crawford"] for each in asked() if "doubled" in each)


@pytest.mark.parametrize("length", [0, 3])
def test_a_duel_with_the_cube_agrees_with_refereed_games(length):
    players = [Opponent(Player(level=level), 1) for level in (4, 1)]
    outcomes = []
    for seed in range(150 if length else 500):
        match = play_match(
            nardy.Match(length, rules=BACKGAMMON, seed=seed), players, games=None if length else 1
        )
        outcomes.append(1 - 2 * match.winner if length else match.score[0] - match.score[1])
    options = {"stakes": Stakes(match_length=length), "games": 60 if length else 200}
    result = duel("level:4", "level:1", BACKGAMMON, **options)
    error = np.hypot(result.stderr, np.std(outcomes) / np.sqrt(len(outcomes)))
    assert result.interval[0] > 0
    assert abs(result.points - np.mean(outcomes)) < 3 * error
    assert (
        result.stderr
        < duel("level:4", "level:1", BACKGAMMON, variance_reduction=False, **options).stderr
    )


def test_the_cube_counts_and_no_layout_changes_a_result():
    options = {"stakes": Stakes(), "games": 60}
    result = duel("network", "greedy", BACKGAMMON, threads=1, **options)
    assert result.points > duel("network", "greedy", BACKGAMMON, games=60).points
    assert duel("greedy", "network", BACKGAMMON, threads=3, **options).points == -result.points
    with ThreadPoolExecutor(2) as executor:
        assert duel("network", "greedy", BACKGAMMON, executor=executor, **options) == result


def test_sprt_stops_at_its_first_look_or_at_the_cap():
    options = {"sprt": (0, 0.1), "variance_reduction": False}
    ahead, behind = duel("greedy", "random", **options), duel("random", "greedy", **options)
    assert (ahead.games, ahead.accepted, behind.games, behind.accepted) == (72, "high", 72, "low")
    capped = duel("greedy", "greedy", games=100, **options)
    assert (capped.games, capped.accepted) == (100, None)
    assert duel("greedy", "greedy", **options).accepted == "low"


def test_sprt_errs_no_more_often_than_it_says():
    players, options = (
        ("greedy", "random", nardy.Rules("backgammon", checkers=3)),
        {"variance_reduction": False, "threads": 1},
    )
    truth = duel(*players, games=50_000, seed=10**6, **options).points
    for leads, wrong in (((truth, truth + 0.2), "high"), ((truth - 0.2, truth), "low")):
        results = [duel(*players, sprt=leads, seed=seed, **options) for seed in range(200)]
        assert 0 < sum(each.accepted == wrong for each in results) <= 16  # 5% and two errors.


def test_the_shipped_network_measures_the_luck_of_a_custom_evaluator():
    shown = []

    def evaluator(boards):
        shown.append(len(boards))
        return batch.evaluate(boards, LONG, weights="v1", threads=1)

    options = {"evaluator": evaluator, "trials": 36, "threads": 1}
    plain = nardy.rollout(Position.start(), variance_reduction=False, **options)
    plain_calls, shown[:] = list(shown), []
    reduced = nardy.rollout(Position.start(), **options)
    assert shown == plain_calls
    assert reduced.stderr < plain.stderr / 3


def test_gnubg_plays_and_turns_the_cube_as_an_engine(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    gnubg = Player(engine=[needs.program("gnubg"), "-t", "-q", "-r", "-p", GNUBG_SCRIPT])
    result = duel(gnubg, "level:1", BACKGAMMON, games=12, stakes=Stakes(), threads=6)
    assert result.points > 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Player(engine="python mine.py"), "list of words"),
        (lambda: Player(engine=["a"], depth=1), "engine or depth"),
        (lambda: Player(engine=["a"], timeout=0), "timeout must be"),
        (lambda: Player(timeout=5), "option of engines"),
        (lambda: Player(chooser=len, level=1), "chooser or level"),
        (lambda: Player(chooser=3), "must be callable"),
        (lambda: Player.parse("engine:'open"), "cannot read the command"),
        (lambda: duel("nobody", "greedy"), "is no player"),
        (lambda: duel("greedy", "greedy", stakes=Stakes(cube=2, owner="mine")), "begins at 0-0"),
        (lambda: duel("greedy", "greedy", sprt=(0.02, 0)), "a low and a high"),
        (lambda: duel(Player(chooser=len), "greedy", checkpoint="unused"), "one chooser from"),
    ],
)
def test_what_cannot_duel_is_refused(call, message):
    with pytest.raises(InvalidArgumentError, match=message):
        call()
