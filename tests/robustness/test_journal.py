"""A journal gives back only what was kept for this job, under this name."""

import pytest

from nardy import CheckpointError
from nardy._support.journal import journal

JOB = {"task": "squares", "depth": 1}


def squares(path, job=JOB):
    """The values, and the numbers that had to be worked out."""
    worked = []
    with journal(path, job) as kept:
        return [kept.named(f"n{n}", lambda n=n: worked.append(n) or n * n) for n in (2, 3)], worked


def test_no_damage_to_a_piece_changes_a_value(tmp_path):
    path = tmp_path / "kept"
    assert squares(path) == ([4, 9], [2, 3])
    mark, job, first, second = path.read_bytes().splitlines(keepends=True)
    changed = [first[:i] + b"3" + first[i + 1 :] for i in range(len(first) - 1)]
    for line in {b"", b"\xff\n", *changed} - {first}:
        path.write_bytes(mark + job + line + second + b"half a li")
        assert [squares(path), squares(path)] == [([4, 9], [2]), ([4, 9], [])]


def test_pieces_belong_to_their_job_whatever_the_header_says(tmp_path):
    squares(path := tmp_path / "kept")
    with pytest.raises(CheckpointError, match="made with depth=1"):
        squares(path, JOB | {"depth": 2})
    path.write_text(path.read_text().replace('"depth": 1', '"depth": 2'))
    assert squares(path, JOB | {"depth": 2})[1] == [2, 3]


def test_the_lines_of_version_1_stay_but_are_not_trusted(tmp_path):
    (path := tmp_path / "kept").write_text('nardy journal 1\n{"task": "squares"}\n["n2", 5]\n')
    assert squares(path) == ([4, 9], [2, 3])
    with journal(path, JOB) as kept:
        assert (kept.unchecked, "n2" in kept) == ([["n2", 5]], True)


def test_pieces_that_were_replaced_do_not_pile_up(tmp_path):
    with journal(path := tmp_path / "kept", JOB) as kept:
        kept.keep("n2", 4)
        for stage in range(1100, 8, -1):
            kept.keep("n3", stage)
    assert squares(path) == ([4, 9], [])
    assert len(path.read_bytes().splitlines()) < 100
