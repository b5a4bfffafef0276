"""Parquet in and out, and the columns that a row's results repeat."""

import csv
import datetime
import decimal
import io
import json
import sys

import numpy as np
import pytest

import nardy
import needs
from nardy._position_files import parquet

pa, pq = needs.module("pyarrow"), needs.module("pyarrow.parquet")
pandas, polars, duckdb = map(needs.module, ("pandas", "polars", "duckdb"))

ROWS = {
    "GameID": [17, 18, None],
    "Position": ["start", "backgammon start", "24:14 20 vs 24:15"],
    "Roll": [21, 65, 33],
    "site": ["007", "=1+1", None],
    "rating": [1500.5, -2.0, None],
    "rated": [True, False, None],
    "loss": [1, 2, 3],
}
CARRIED = {"input_loss" if name == "loss" else name: ROWS[name] for name in ROWS}
del CARRIED["Position"], CARRIED["Roll"]
WRITERS = {
    "arrow.parquet": lambda path: pq.write_table(pa.table(ROWS), path, row_group_size=2),
    "polars.parquet": lambda path: polars.DataFrame(ROWS).write_parquet(path),
    "pandas.parquet": lambda path: (
        pandas.DataFrame(ROWS).astype({"site": "category"}).to_parquet(path)
    ),
    "duckdb.parquet": lambda path: duckdb.from_arrow(pa.table(ROWS)).write_parquet(path),
    "in.csv": lambda path: polars.DataFrame(ROWS).write_csv(path),
    "in.jsonl": lambda path: polars.DataFrame(ROWS).write_ndjson(path),
}
QUICK = ("--depth", 0)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", WRITERS)
def test_other_columns_are_carried_from_any_form(cli, name):
    WRITERS[name](name)
    assert cli("analyse", "--input", name, *QUICK, "-o", "out.parquet").returncode == 0
    best = pq.read_table("out.parquet", filters=[("rank", "==", 1)]).to_pydict()
    assert {column: best[column] for column in CARRIED} == CARRIED
    assert (best["dice"], best["loss"]) == (["21", "65", "33"], [0, 0, 0])
    assert best["move"][1] == "24/13"


@pytest.mark.parametrize("output", ["out.csv", "out.jsonl", "out.npz", "out.parquet"])
def test_they_are_carried_to_any_form_and_on_from_it(cli, tmp_path, output):
    pq.write_table(pa.table(ROWS), "in.parquet")
    line = ("analyse", "--input", "in.parquet", *QUICK, "-o", output)
    assert [cli(*line).returncode, cli(*line).returncode] == [0, 0]
    rows = [*map(json.loads, cli("evaluate", "--input", output, "--json").stdout.splitlines())]
    assert {column: [row[column] for row in rows] for column in CARRIED} == CARRIED
    assert "input_equity" not in rows[0]

    written = (tmp_path / output).read_bytes()
    pq.write_table(pa.table(ROWS | {"GameID": [17, 19, None]}), "in.parquet")
    assert (cli(*line).returncode, (tmp_path / output).read_bytes()) == (2, written)


def test_parquet_keeps_every_type_across_its_batches(cli, monkeypatch):
    monkeypatch.setattr(parquet, "_ROWS_A_READ", 2)
    monkeypatch.setattr(parquet, "_BYTES_A_GROUP", 1)
    others = pa.table(
        {
            "when": pa.array(range(5), pa.timestamp("ns", "UTC")),
            "day": [datetime.date(2026, 3, 1)] * 5,
            "prize": [decimal.Decimal("1.50")] * 5,
            "hash": pa.array([2**64 - 1] * 5, pa.uint64()),
            "tags": [[{"a": n, "b": float("nan")}] for n in range(5)],
            "raw": [b"\xff"] * 5,
        }
    )
    pq.write_table(
        others.append_column("position", [["start", "strat", *["start"] * 3]]), "in.parquet"
    )
    line = ("rollout", "--input", "in.parquet", "--policy", "random", "--trials", 1)
    assert cli(*line, "-o", "out.parquet").returncode == 1
    out = pq.read_table("out.parquet")
    assert str(out.select(others.column_names).to_pylist()) == str(
        others.take([0, 2, 3, 4]).to_pylist()
    )
    assert out["stderr"].null_count == 4
    assert json.loads(cli(*line, "--json").stdout.splitlines()[1])["tags"] == [{"a": 2, "b": None}]
    assert next(csv.DictReader(io.StringIO(cli(*line).stdout)))["day"] == "'2026-03-01"


def test_parquet_may_hold_boards_as_tensors_and_text_as_bytes(cli):
    start = np.stack([nardy.Position.start().to_array()])
    boards = pa.FixedShapeTensorArray.from_numpy_ndarray(start)
    pq.write_table(pa.table({"boards": boards, "game": [b"long"], "dice": [b"65"]}), "in.parquet")
    row = json.loads(cli("analyse", "--input", "in.parquet", *QUICK, "--json").stdout)
    assert (row["position"], row["dice"]) == ("long 24:15 vs 24:15", [6, 5])


def test_a_few_rows_of_a_large_table_are_read_despite_its_categories(cli):
    notes = pa.array([f"{number:01000}" for number in range(5000)]).dictionary_encode()
    pq.write_table(pa.table({"position": ["start"] * 5000, "site": notes})[7:8], "in.parquet")
    done = cli("evaluate", "--input", "in.parquet", "--json")
    assert int(json.loads(done.stdout)["site"]) == 7


def test_a_spreadsheet_gets_numbers_as_numbers_and_text_as_text(cli, tmp_path):
    (tmp_path / "in.csv").write_text("position,id,=a,n,N,code\nstart,17,@b\x1b,-0.5,x,'12\n")
    (row,) = csv.DictReader(io.StringIO(cli("evaluate", "--input", "in.csv").stdout))
    found = [row[name] for name in ("id", "'=a", "n", "N_5", "code")]
    assert found == ["17", "'@b\\x1b", "-0.5", "x", "'12"]


def test_an_npz_gives_its_columns_and_names_its_other_arrays(cli):
    np.savez(
        "in.npz", position=["start"] * 2, game_id=[5, 6], inputs=np.zeros((2, 9)), odd=[1, 2, 3]
    )
    done = cli("evaluate", "--input", "in.npz", "--json")
    assert [json.loads(line)["game_id"] for line in done.stdout.splitlines()] == [5, 6]
    assert "ignoring 'inputs', 'odd'" in done.stderr


def parquet_bytes(columns, version=None):
    table = pa.table(columns).replace_schema_metadata(version and {"nardy.version": version})
    pq.write_table(table, file := io.BytesIO(), compression="zstd", write_page_checksum=True)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: parquet_bytes(ROWS)[:-20], "damaged"),
        (lambda: parquet_bytes(ROWS).replace(b"backgammon", b"Backgammon", 1), "damaged"),
        (lambda: b"position\nstart\n", "not a Parquet file"),
        (lambda: parquet_bytes({"setup": ["start"]}), "no column is named 'position'"),
        (lambda: parquet_bytes({"position": pa.array([], pa.string())}), "holds no position"),
        (lambda: parquet_bytes(ROWS, version="2"), "need a newer nardy"),
        (lambda: parquet_bytes({"position": ["start"], "a": ["x" * 3_000_000]}), "over 1 MB"),
        (lambda: parquet_bytes({"position": ["x" * 2_000_000] * 9}), "or over 1 MB"),
        (lambda: parquet_bytes({str(n): [n] for n in range(1001)}), "over 1,000 columns"),
        (
            lambda: parquet_bytes({"position": pa.nulls(10**6, pa.string())}),
            "1,000 rows are all bad",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_parquet_file_is_named(cli, tmp_path, make, message):
    (tmp_path / "in.parquet").write_bytes(make())
    done = cli("evaluate", "--input", "in.parquet")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr.splitlines()[-1]


def test_a_stored_result_opens(cli):
    done = cli("evaluate", "--input", needs.STORED / "results-1.parquet", "--json")
    rows = map(json.loads, done.stdout.splitlines())
    assert [(row["position"], row["game_id"]) for row in rows] == [("start", 17), ("6 vs 5", 18)]


def test_a_missing_extra_is_named_before_the_work(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    done = cli("rollout", "start", "--trials", 10**11, "-o", "out.parquet")
    assert (done.returncode, "nardy[tables]" in done.stderr) == (2, True)
