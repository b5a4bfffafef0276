"""The ID lines of GNU Backgammon and BGBlitz, as mail and forums hand them on."""

import json

import pytest

POSITION, MATCH = "4HPwATDgc/ABMA", "MIEFAAAAAAAA"
PASTED = f" GNU Backgammon  Position ID: {POSITION}\n                 Match ID   : {MATCH}\n"
ONE_LINE = f"Position-ID: {POSITION} Match-ID: {MATCH}"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (PASTED.replace(" ", "\xa0"), 1),
        (PASTED.replace("\n", "\n\n"), 1),
        (PASTED.replace("\n", " my game\n", 1), 1),
        ("".join(f"> {line}\n" for line in PASTED.splitlines()), 1),
        (f"{ONE_LINE}\n{PASTED}", 2),
        (f"Position\n{PASTED}", 1),
        (f"# {ONE_LINE}\n{PASTED}", 1),
        (f"position,label\n{POSITION}:{MATCH},Position ID: {POSITION}\n", 1),
        (json.dumps({"position": ONE_LINE}), 1),
    ],
)
def test_the_match_id_stays_with_its_position(cli, tmp_path, text, count):
    (path := tmp_path / "pasted.txt").write_text(text, encoding="utf-8")
    run = cli("analyse", "--input", path, "--depth", 0, "--json")
    rows = [json.loads(line) for line in run.stdout.splitlines()]
    assert (run.returncode, run.stderr) == (0, "")
    assert [row["stakes"] for row in rows] == ["jacoby"] * count
