"""Writing matches or reviews as one table, for `nardy convert` and `nardy review`."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from nardy._position_files.carried import comparable
from nardy._position_files.reading import read_rows
from nardy._position_files.writing import Block, writer_for
from nardy._records import Match
from nardy._review import Review
from nardy._support.outputs import check_output
from nardy._tables import kinds_of, record_columns

_IDENTIFYING = ("name", "position", "dice")


def check_table(path: Path, records: Sequence[Match | Review], job: str, *, force: bool) -> None:
    """Raises unless the file is new, or is a table of these records that took no more effort.

    `job` is as in the table's column, and empty for a table of turns.
    """
    writer_for(path, as_json=False, suffixes=(".parquet", ".csv"))

    def is_own(_: Path) -> bool:
        rolls: set[tuple[object, ...]] = set()
        held, kinds = set(), kinds_of(bool(job))
        for record in records:
            columns = record_columns(record)
            rolls.update(zip(*(map(comparable, columns[n]) for n in _IDENTIFYING), strict=True))
        with ExitStack() as stack:
            for row in read_rows(path, str(path), stack).rows():
                cells = row.cells
                if not {"kind", *_IDENTIFYING} <= cells.keys() <= kinds.keys():
                    return False
                if str(cells.get("job", "")) > job:
                    return False
                if cells["kind"] == "play":
                    held.add(tuple(comparable(cells[name]) for name in _IDENTIFYING))
        return bool(held) and held <= rolls

    check_output(path, is_own, force=force)


def write_table(path: Path | None, records: Iterable[tuple[Path, Match | Review]]) -> None:
    """As CSV on standard output if there is no `path`. The file is written whole or not at all."""
    with ExitStack() as stack:
        writer = None
        for number, (file, record) in enumerate(records):
            kinds = kinds_of(isinstance(record, Review))
            writer = writer or writer_for(path, as_json=False)(path, kinds, 2**63, stack)
            columns = record_columns(record, number, file.name)
            writer.write(Block(columns, {}, np.arange(len(columns["turn"]) + 1)))
        if writer:
            writer.save()
