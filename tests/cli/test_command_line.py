import json
import os
import signal
import subprocess
import sys

import pytest

import nardy
from nardy._cli.output import print_table

XGID = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def test_moves_lists_each_result(cli):
    listed = json.loads(cli("moves", "start", "6-5", "--json").stdout)
    after = "long 24:15 vs 24:14 13"
    assert listed["moves"] == [{"move": "24/13", "steps": [[24, 18], [18, 13]], "after": after}]
    table = cli("moves", "start", "6,5", "--game", "backgammon").stdout.splitlines()
    assert (len(table), table[2].split()[1]) == (2 + 7, "24/13")


@pytest.mark.parametrize("position", [XGID, f"XGID={XGID}", "4HPwATDgc/ABMA:MIEFAAAAAAAA"])
def test_a_position_may_bring_its_dice(cli, position):
    assert len(json.loads(cli("moves", position, "--json").stdout)["moves"]) == 16
    assert cli("check", position, "8/5", "6-5").stdout.startswith("legal: 8/5 6/5")
    assert cli("check", position, "65", "24/13").returncode == 0


def test_check_follows_the_rule_options(cli):
    line = ("check", "24:10 23 22 21 20 10 vs 24:15", "51", "24/19 10/9", "--json")
    refused = cli(*line)
    assert (refused.returncode, json.loads(refused.stdout)["reason"]) == (1, "six_block")
    allowed = cli(*line, "--block", "free")
    assert (allowed.returncode, json.loads(allowed.stdout)["move"]) == (0, "24/19 10/9")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (("moves", "start"), "give the dice"),
        (("moves", "start", "70"), "cannot read the dice"),
        (("moves", "[red]", "65"), "'[red]'"),
        (("moves", "start", "65", "--game", "chess"), "game must be"),
        (("moves", "start", "65", "--checkers", "many"), "--checkers"),
        (("moves", "start", "65", "--colour"), "--colour"),
        (("moves", "long start", "65", "--game", "backgammon"), "contradicts"),
        (("check", "start", "65"), "give the play"),
        (("check", "start", "65", "24/x"), "column 3"),
        (("bench", "--seconds", "nan"), "--seconds"),
        (("dance",), "dance"),
    ],
)
def test_bad_input_gets_one_plain_message(cli, line, message):
    result = cli(*line)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_version_and_help(cli):
    assert cli("--version").stdout == f"nardy {nardy.__version__}\n"
    assert "List the legal moves" in cli().stdout
    assert "...\n" not in cli().stdout.partition("Commands:")[2]


def test_tables_align_wide_text_and_keep_brackets(capsys):
    print_table(("name", "n"), [("[b]", 10), ("\u96d9\u516d", 2)])
    assert capsys.readouterr().out == "name   n\n----  --\n[b]   10\n\u96d9\u516d   2\n"


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
@pytest.mark.parametrize("dice", ["65", "11"], ids=["buffered", "long"])
def test_a_closed_pipe_is_quiet(dice):
    reader, writer = os.pipe()
    os.close(reader)
    line = [sys.executable, "-m", "nardy", "moves", "24:8 23 21 19 17 15 11 9 vs 24:15", dice]
    result = subprocess.run(line, stdout=writer, stderr=subprocess.PIPE, timeout=60, check=False)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_ctrl_c_gives_status_130(cli, monkeypatch):
    monkeypatch.setattr(nardy.Position, "__str__", lambda _: signal.default_int_handler(2, None))
    assert cli("moves", "start", "65").returncode == 130


def test_ctrl_c_stops_the_engine(python):
    code = """
import _thread, threading, nardy
perft, start = nardy.perft, nardy.Position.start()
try:
    threading.Timer(0.1, _thread.interrupt_main).start()
    perft(start, 9, threads=2)
except KeyboardInterrupt:
    print("stopped")
"""
    assert python(code) == "stopped"


def test_a_name_in_an_error_cannot_drive_the_terminal(cli):
    assert cli("convert", "no\x1b[31m.mat").stderr.startswith("nardy: no\\x1b[31m.mat")


def test_a_dash_is_standard_output(cli):
    assert cli("convert", "start", "--to", "text", "-o", "-").stdout == "long 24:15 vs 24:15\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("line", ["moves start 65 >&-", "play --depth 0 <&-"])
def test_a_closed_stream_is_an_empty_one(line):
    run = subprocess.run(f'"{sys.executable}" -m nardy {line}', shell=True, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (("moves", "24:13", "18", "13", "vs", "24:15", "65"), "in quotation marks"),
        (("convert", "24:14", "18", "vs", "24:15"), "in quotation marks"),
        (("convert", "match.mat", "match.json"), "goes after -o"),
        (("rollout", "start", "65"), "analyse takes the dice"),
        (("analyse", __file__, "65"), "goes after --input"),
        (("check", "start", "24/13"), "dice before the play"),
        (("rollout", "start", "--trials", "1.5"), "write a whole number"),
        (("duel", "--match-length", "0"), "1 or more"),
    ],
)
def test_a_common_slip_gets_advice(cli, line, advice):
    done = cli(*line)
    assert (done.returncode, advice in done.stderr) == (2, True)


@pytest.mark.parametrize("count", ["1000", "1,000", "1_000", "1e3"])
def test_a_count_may_be_written_as_people_do(cli, count):
    done = cli("rollout", "start", "--policy", "random", "--trials", count, "--json")
    assert json.loads(done.stdout)["trials"] == 1000


def test_an_option_that_looks_like_dice_gets_no_advice(cli):
    assert cli("rollout", "--seed", 42, "start", "--depth", 9).stderr.endswith("not 9\n")


def test_a_duel_of_one_pair_is_still_valid_json(cli):
    done = cli("duel", "random", "random", "--games", 2, "--no-variance-reduction", "--json")
    assert json.loads(done.stdout, parse_constant=pytest.fail)["interval"] is None
