import csv
import io
import json
import re
import sys

import numpy as np
import pytest
from hypothesis import given, strategies as st

import nardy
from interruptions import CROWDED, MIDDLE, RACE
from nardy._position_files.spreadsheet import as_text, from_text

XGID = "-b----E-C---eE---c-e----B-:1:1:1:31:2:0:0:5:10"
PLUS_ID = "+/APAAD78A8AAA"
QUICK = ("--policy", "random", "--trials", 20)
CLEAN = f"position,dice,label\n{RACE},65,Вася\n{MIDDLE},21,b\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(cli, tmp_path):
    def run(command, content, *options, name="in.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return cli(command, "--input", name, *options)

    return run


def records(done, *, without=("line",)):
    rows = map(json.loads, done.stdout.splitlines())
    return [{name: row[name] for name in row if name not in without} for row in rows]


def saved(save, *arrays, **named):
    save(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


def test_each_row_equals_a_single_command(cli, run):
    texts = ["start", XGID, PLUS_ID, str(CROWDED)]
    options = ("--trials", 3, "--truncate", 2, "--seed", 5, "--json")
    content = "# a comment\n\n" + "\n".join(texts)
    for command, more in (("rollout", ()), ("analyse", (31, "--policy", "greedy"))):
        rows = records(run(command, content, *more, *options, name="in.txt"), without=())
        assert [(row["line"], row["position"]) for row in rows] == list(enumerate(texts, 3))
        for row, text in zip(rows, texts, strict=True):
            single = json.loads(cli(command, text, *more, *options).stdout)
            for name in single.keys() - {"position", "stakes"}:
                assert row[name] == single[name]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode(),
        "My book,,\n,,\n"
        + CLEAN.replace("position,dice", " Position ,DICE").replace("\n", "\n,,\n"),
        "sep=;\n"
        + CLEAN.replace(",", " ; ")
        .replace("b\n", "b \n")
        .replace("65 ", '"6,5" ')
        .replace("21", "21.0"),
        "```csv\n" + CLEAN.replace("65", "6.5E+01").replace("21", "\uff12\uff11") + "```\n",
        CLEAN.replace("label", "label,stakes").replace("b\n", "b,NA\n"),
        "Position\n{draft} book\n" + CLEAN,
        "# position, then the roll\n# " + CLEAN,
        "#," + CLEAN.replace("\n", "\n7,", 2),
        CLEAN.replace("\n", ",,\n") + "position,dice,label,,\n",
        f'{{"position": "{RACE}", "dice": [6, 5], "label": "Вася"}},\n// a note\n'
        f'{{"Position": "{MIDDLE}", "dice": 21, "label": "b"}}',
        saved(
            np.savez, position=[str(RACE), str(MIDDLE)], dice=[[6, 5], [2, 1]], label=["Вася", "b"]
        ),
    ],
    ids=[
        *(
            "semicolons",
            "utf-16",
            "returns",
            "title",
            "sep",
            "fenced",
            "missing value",
            "misleading title",
            "commented header",
        ),
        *("numbered", "joined", "json lines", "npz"),
    ],
)
def test_every_form_reads_like_a_clean_file(run, content):
    expected = records(run("analyse", CLEAN, *QUICK, "--json"))
    assert [(row["label"], row["dice"]) for row in expected] == [("Вася", [6, 5]), ("b", [2, 1])]
    done = run("analyse", content, *QUICK, "--json")
    assert (done.returncode, records(done)) == (0, expected)


@pytest.mark.parametrize("layout", [np.array, np.asfortranarray, lambda a: a.astype(">i4")])
def test_an_array_of_boards_equals_the_batch(run, layout):
    boards = np.stack([RACE.to_array(), RACE.swapped().to_array()] * 700)
    line = (*QUICK, "--game", "long", "--checkers", 3, "--output", "out.npz")
    assert run("rollout", saved(np.save, layout(boards)), *line, name="in.npy").returncode == 0
    expected = nardy.batch.rollout(boards, RACE.rules, policy="random", trials=20)
    with np.load("out.npz") as out:
        assert np.array_equal(out["boards"], boards)
        assert np.array_equal(out["equity"], expected.equity)


def test_another_encoding_is_named_and_never_guessed(run):
    refused = run("rollout", CLEAN.encode("cp1251"), *QUICK)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert re.search(r"in.csv: line 2: .*--encoding", refused.stderr)
    named = run("rollout", CLEAN.encode("cp1251"), *QUICK, "--encoding", "cp1251")
    assert named.stdout == run("rollout", CLEAN, *QUICK).stdout


START = nardy.Position.start(nardy.BACKGAMMON)
POINTS = str(START).removeprefix("backgammon ")


@pytest.mark.parametrize(
    "content",
    [
        f"Position,Roll,Game,Name\n{POINTS},31,Backgammon,a",
        f"Board;Die 1;Die 2;Variant;Comment\n{POINTS};3.0;1.0;short nardy;a",
        f"позиция,бросок,игра,метка\n{POINTS},3-1,короткие,a",
        f'Position ID,Dice roll,Game,id\n{START.id},"(3, 1)",7,a',
        json.dumps({"board": START.to_array().tolist(), "roll": 31, "rules": "bg", "label": "a"}),
        saved(np.savez, boards=[START.to_array()], roll=[[3, 1]], game="backgammon", label=["a"]),
    ],
    ids=["english", "two dice", "russian", "numbered games", "json", "npz"],
)
def test_the_headings_that_people_use_count(run, content):
    clean = run("analyse", f"position,dice,label\n{START},31,a", "--depth", 0, "--json")
    done = run("analyse", content, "--depth", 0, "--json")
    (expected,), (found,) = records(clean, without=("line", "position")), records(done)
    assert {name: found[name] for name in expected} == expected
    assert nardy.Position.parse(records(done)[0]["position"]) == START


def test_the_stakes_may_have_a_column_for_each_part(run):
    rows = ["2,Mine,7,2-4,no", "1,center,0,0-0,", ",,5,4-1,TRUE", "No double,,,0.53,"]
    content = "\nstart,".join(["position,Cube,Cube owner,Match length,Score,Crawford", *rows])
    done = run("rollout", content, "--trials", 1, "--truncate", 1, "--json")
    assert [row["stakes"] for row in records(done)] == [
        "cube=2 owner=mine match-length=7 score=2-4",
        "cubeful",
        "match-length=5 score=4-1 crawford",
        "cubeless",
    ]
    assert "not reading, 'Cube', 'Score'" in done.stderr


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (saved(np.save, [START.to_array()]), (), "give --game"),
        (saved(np.savez, boards=[START.to_array()]), (), "give --game"),
        (json.dumps({"position": START.to_array().tolist()}), (), "give --game"),
        (f"position,game\n{POINTS},tavli", (), "cannot read the game 'tavli'"),
        (f"position,game\n{POINTS},bg", ("--game", "long"), "the options say long"),
    ],
    ids=["npy", "npz", "json", "unknown", "contradicted"],
)
def test_a_game_is_never_guessed(run, content, options, message):
    done = run("rollout", content, *QUICK, *options)
    assert (done.returncode, done.stdout, message in done.stderr) == (2, "", True)


def test_standard_input_is_read(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert len(records(cli("rollout", "--input", "-", *QUICK, "--json"))) == 2


def test_bad_rows_are_named_and_the_rest_go_on(run):
    rows = ["nonsense,65", f'{RACE},65,"open', f"{RACE},77", f'{RACE},65,"two\nlines"', ",65"]
    rows += [f"{RACE}", f"{XGID}", f"{RACE},6,5,x", "5 vs off:15,65", f"{MIDDLE},21"]
    done = run("analyse", "\n".join(["position,dice,label", *rows]), *QUICK, "--json")
    assert done.returncode == 1
    assert [(row["line"], row["label"]) for row in records(done, without=())] == [
        (5, "two\nlines"),
        (12, None),
    ]
    *complaints, summary = done.stderr.splitlines()
    reasons = {
        2: "nonsense",
        3: "quotation",
        4: "77",
        7: "position is missing",
        8: "dice are missing",
    }
    reasons |= {9: "cannot judge a cube", 10: "more cells", 11: "game is over"}
    for complaint, (line, reason) in zip(complaints, reasons.items(), strict=True):
        assert complaint.startswith(f"nardy: in.csv, line {line}: ")
        assert reason in complaint
    assert summary == "nardy: in.csv: left out 8 of 10 rows"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no position"),
        ("setup,roll\nstart,65", "no column is named 'position'"),
        ("position,Position\nstart,start", "two columns"),
        (b"\x7fELF\x02\0\0\x01", "not UTF-8 text"),
        (saved(np.save, np.zeros((3, 26))), "shape (N, 2, 26)"),
        (saved(np.save, np.array([{}])), "Python objects"),
        (saved(np.save, np.stack([RACE.to_array()] * 3))[:-9], "damaged"),
        (saved(np.savez, boards=[RACE.to_array()], dice=[65, 21]), "'dice' has 2 rows"),
        (saved(np.savez, boards=[RACE.to_array()])[:-30], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_bad_file_leaves_the_output_alone(run, tmp_path, content, message):
    (tmp_path / "out.csv").write_text("earlier")
    done = run("rollout", content, *QUICK, "--game", "long", "--output", "out.csv", "--force")
    assert (done.returncode, message in done.stderr, "in.csv" in done.stderr) == (2, True, True)
    assert (tmp_path / "out.csv").read_text() == "earlier"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--output", "in.csv"), "different files"),
        (("--output", "out.xlsx"), "must end in .csv, .jsonl, .ndjson, .npz or .parquet"),
        (("--output", "nowhere/out.csv"), "nowhere/out.csv: No such file"),
        (("start",), "not both"),
        (("--checkpoint", "in.csv"), "different files"),
    ],
)
def test_bad_options_are_refused_before_any_work(run, options, message):
    done = run("rollout", CLEAN, "--trials", 10**11, *options)
    assert (done.returncode, message in done.stderr) == (2, True)


LABELS = ["=1+1", "+7", "-x", "@a", "007", "6-5", "1e5", "Mar 1", "TRUE", "'=quoted"]


@pytest.mark.parametrize("command", ["rollout", "analyse"])
@pytest.mark.parametrize("output", ["out.csv", "out.jsonl", "out.npz"])
def test_its_own_output_is_read_back(cli, run, command, output):
    rows = [{"position": PLUS_ID, "dice": "21", "label": label} for label in [*LABELS, 'é,"\nx']]
    content = "\n".join(map(json.dumps, [*rows, {"position": XGID}]))
    options = ("--policy", "greedy", "--trials", 1, "--truncate", 1)
    expected = records(run(command, content, *options, "--json"))
    assert run(command, content, *options, "--output", output).returncode == 0
    assert len(expected) == len(rows) + 1
    assert records(cli(command, "--input", output, *options, "--json")) == expected


@pytest.mark.parametrize("output", ["out.csv", "out.jsonl", "out.npz"])
@pytest.mark.parametrize(
    ("stakes", "cell"),
    [
        ("--cubeless", "cubeless"),
        ("--cube 4 --score 0-3", "cube=4 owner=mine match-length=5 score=0-3"),
    ],
)
def test_the_output_keeps_its_stakes(cli, run, output, stakes, cell):
    options = ("--trials", 1, "--truncate", 1)
    expected = records(run("rollout", XGID, *options, *stakes.split(), "--json"))
    run("rollout", XGID, *options, *stakes.split(), "--output", output)
    assert expected[0]["stakes"] == cell
    assert records(cli("rollout", "--input", output, *options, "--json")) == expected


def test_an_analysis_without_its_best_moves_still_gives_each_position(run):
    rows = ["position,dice,rank,move,loss", "start,65,2,a,0", "start,65,3,b,0", "start,21,2,c,0"]
    done = run("rollout", "\n".join(rows), *QUICK, "--json")
    assert [row["line"] for row in records(done, without=())] == [2, 4]


@pytest.mark.parametrize(
    ("content", "good", "bad"),
    [
        (f"{MIDDLE}\nposition\n{RACE}", [1, 3], []),
        (f"{MIDDLE},65\n24:1x 3 vs 2\nposition,dice\n{RACE},21", [1, 4], [2]),
        (f'position,label\n{RACE},"5 inch\n{RACE},b\n{RACE},c"\n{RACE},d', [3, 4, 5], [2]),
        (f"{RACE}\n{{\n{RACE}", [1, 3], [2]),
        (f"XGID={XGID} XGID={XGID}\nProblem 12 XGID={XGID} # at 2-4", [2], [1]),
        (f"position,label\nstrat,a\nposition,label\n{RACE},b", [4], [2]),
        (f"position\nstrat\nposition\n{RACE}", [4], [2]),
        (f"position,dice\nstrat,65\n{RACE},65\ndice,position\n31,{RACE}", [3], [2, 4, 5]),
        (f"Game 1: 3 vs 4 ranked\nposition,dice\n{RACE},31", [3], []),
        (f"position,xgid\n{RACE},n/a", [2], []),
        (f"position,xgid\n1,{XGID}\n{RACE},", [2, 3], []),
    ],
)
def test_every_row_is_either_used_or_named(run, content, good, bad):
    done = run("rollout", content, *QUICK, "--cubeless", "--json", name="in.txt")
    assert [row["line"] for row in records(done, without=())] == good
    assert list(map(int, re.findall(r"in.txt, line (\d+)", done.stderr))) == bad


def test_a_roll_beside_an_id_is_not_passed_over(run):
    done = run("analyse", f"XGID={XGID} 65\nProblem 12 XGID={XGID}", "--depth", 0, name="in.txt")
    assert (done.returncode, re.findall(r"line (\d+): an ID shares", done.stderr)) == (1, ["1"])


def test_json_may_give_stakes_as_an_object(run):
    row = json.dumps({"position": str(RACE), "stakes": {"cube": 2, "owner": "mine"}})
    assert records(run("rollout", row, "--trials", 1, "--json"))[0]["stakes"] == "cube=2 owner=mine"


def test_a_column_that_does_not_count_is_named_once(run):
    done = run("rollout", f"position,site\n{RACE},a\n{RACE},b", *QUICK)
    assert (done.returncode, done.stderr.count("not reading, 'site'")) == (0, 1)


@pytest.mark.parametrize("line", [("rollout", XGID), ("analyse", XGID, 56)])
def test_one_position_is_the_same_job_with_an_output_file(cli, tmp_path, line):
    options = ("--trials", 1, "--truncate", 1, "--checkpoint", "job")
    shown = json.loads(cli(*line, *options, "--json").stdout)
    assert cli(*line, *options, "-o", "out.jsonl").returncode == 0
    written = json.loads((tmp_path / "out.jsonl").read_text())
    assert all(written[name] == shown[name] for name in shown.keys() - {"position", "stakes"})


def test_a_spreadsheet_is_given_text(run):
    content = "\n".join(
        json.dumps({"position": PLUS_ID, "label": each}) for each in [*LABELS, "a1"]
    )
    table = list(csv.DictReader(io.StringIO(run("rollout", content, *QUICK).stdout)))
    assert [row["label"] for row in table] == [*(f"'{label}" for label in LABELS), "a1"]
    assert table[0]["position"] == f"'{PLUS_ID}"


@given(st.text("'=1 a\t"))
def test_any_text_survives_its_guard(text):
    assert from_text(as_text(text)) == text


@pytest.mark.parametrize("command", ["rollout", "analyse", "cube"])
def test_one_trial_is_still_valid_json(cli, command):
    done = cli(command, XGID, "--trials", 1, "--truncate", 1, "--json")
    assert 'stderr": null' in done.stdout
    json.loads(done.stdout, parse_constant=pytest.fail)
