"""A run's mistakes as a file of positions, for `nardy analyse --input` or `nardy cube --input`."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from nardy._records import Match
from nardy._review import wording
from nardy._review.report import Review, job_of
from nardy._rules.stakes import stakes_text
from nardy._support.files import printable

_CUBE_COLUMNS = ["position", "stakes", "label", "job"]
_PLAY_COLUMNS = ["position", "stakes", "label", "dice", "include", "job"]


def mistakes_csv(reviews: Iterable[tuple[Path, Review]], *, cubes: bool) -> str:
    """The worst is first. Users' text is only in the middle of a label, so none is a formula."""
    mistakes = [
        (each, file, review)
        for file, review in reviews
        for each in review.decisions
        if each.grade and (each.kind != "play") == cubes
    ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_CUBE_COLUMNS if cubes else _PLAY_COLUMNS)
    for each, file, review in sorted(mistakes, key=lambda row: -row[0].loss):
        # A spreadsheet that splits at semicolons would begin a cell after one.
        told = f"{printable(file.name)}: {wording.names(review)[each.player]}".replace(";", " ")
        label = (
            f"game {wording.game_number(review, each)} turn {each.turn + 1} of {told} "
            f"lost {each.loss:.3f} by {each.played.name}"
        )
        play = ("{}{}".format(*each.dice), each.played.name) if each.dice else ()
        job = job_of(review.depth, review.deep)
        writer.writerow((each.position, stakes_text(each.stakes), label, *play, job))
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
