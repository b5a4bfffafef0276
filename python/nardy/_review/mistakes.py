"""A run's mistakes as a file of positions, for `nardy analyse --input` or `nardy cube --input`."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from nardy._records import Match
from nardy._review.report import Review

_CUBE_COLUMNS = ["position", "stakes", "label", "job"]
_PLAY_COLUMNS = ["position", "stakes", "label", "dice", "include", "job"]


def mistakes_csv(reviews: Iterable[tuple[Path, Review]], *, cubes: bool) -> str:
    """The worst is first."""
    rows = [
        row for file, review in reviews for row in review._native.mistake_rows(file.name, cubes)
    ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_CUBE_COLUMNS if cubes else _PLAY_COLUMNS)
    writer.writerows(cells for _, cells in sorted(rows, key=lambda row: -row[0]))
    return text.getvalue()


def holds_mistakes_of(
    records: Iterable[Match | Review], job: str, path: Path, *, cubes: bool
) -> bool:
    """Whether `mistakes_csv` wrote the file, from these matches and with no more effort."""
    positions = {
        str(each.position)
        for record in records
        for game in record.games
        for each in (game.decisions if isinstance(record, Review) else game.history)  # type: ignore[union-attr]
    }
    columns = _CUBE_COLUMNS if cubes else _PLAY_COLUMNS
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        rows = csv.reader(file)
        try:
            return next(rows) == columns and all(
                len(row) == len(columns) and row[0] in positions and row[-1] <= job for row in rows
            )
        except csv.Error:
            return False
