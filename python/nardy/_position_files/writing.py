"""Results as CSV, JSON Lines, `.npz` or Parquet. A file always holds whole rows."""

import codecs
import csv
import io
import json
import pickle
import sys
import zipfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from time import monotonic, thread_time
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from nardy._position_files import parquet
from nardy._position_files.spreadsheet import as_text
from nardy._support.columns import Column, Columns, Indexed, Kinds, arrow, cell_text, to_list
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import blaming, is_special, replacing
from nardy._support.streams import chunks, discard, scratch_beside

_SECONDS_BETWEEN_SAVES = 1.0
_WORK_PER_SAVE = 30


class Block(NamedTuple):
    """`given` has a cell for each position, and `found` one for each row of the results.

    Position i has the rows `offsets[i]` to `offsets[i + 1]`: one, or else one for each move.
    """

    given: Columns
    found: Columns
    offsets: NDArray[np.int64]
    boards: NDArray[np.uint8] | None = None

    def flat(self, kinds: Kinds) -> Columns:
        """Every column, with a cell for each row."""
        at = np.arange(len(self.offsets) - 1, dtype=np.int32).repeat(np.diff(self.offsets))
        columns = self.found | {name: Indexed(cells, at) for name, cells in self.given.items()}
        empty = Indexed([], np.full(len(at), -1, np.int8))
        return {name: columns.get(name, empty) for name in kinds}


class Writer:
    """Writes to a stream as it goes, or to a scratch file from which it replaces the file.

    A file that holds `held` positions of an earlier run stays until as many have been written.
    """

    def __init__(self, path: Path | None, kinds: Kinds, held: int, cleanup: ExitStack) -> None:
        self._path, self._kinds = path, kinds
        self._is_stream = path is None or is_special(path)
        self._written, self._saved, self._due = 0, max(held - 1, 0), 0.0
        self._size, self._is_ascii = 0, True
        if path is None:
            self._body: IO[bytes] = sys.stdout.buffer  # UTF-8 in any locale, as in a file.
        elif self._is_stream:
            self._body = cleanup.enter_context(path.open("wb"))
        else:
            self._body = scratch_beside(path)
            cleanup.callback(discard, self._body)
        cleanup.callback(lambda: self.save() if self._written > self._saved else None)

    def write(self, block: Block) -> None:
        data = self._packed(block)
        with blaming(self._path or "standard output"):
            if not self._is_stream:
                self._body.seek(self._size)  # A stop may have cut a save or a block short.
            self._size += self._body.write(data)
            self._body.flush()
        self._is_ascii &= data.isascii()
        self._written += len(block.offsets) - 1
        self.save_if_due()

    def save_if_due(self) -> None:
        """A file so large that a save is slow gets saved less often."""
        if monotonic() >= self._due and self._written > self._saved:
            started = thread_time()
            self.save()
            pause = max(_SECONDS_BETWEEN_SAVES, _WORK_PER_SAVE * (thread_time() - started))
            self._due = monotonic() + pause

    def save(self) -> None:
        if self._path is not None and not self._is_stream:
            with replacing(self._path) as file:
                self._assemble(file)
        self._saved = self._written

    def _packed(self, block: Block) -> bytes:
        raise NotImplementedError

    def _assemble(self, file: IO[bytes]) -> None:
        self._body.seek(0)
        file.writelines(chunks(self._body, self._size))


class _JsonLines(Writer):
    def _packed(self, block: Block) -> bytes:
        names = [name for name in self._kinds if name not in block.given and name != "rank"]
        given = {name: to_list(cells) for name, cells in block.given.items()}
        if "dice" in given:
            given["dice"] = [roll and [*map(int, roll)] for roll in given["dice"]]
        flat = block.flat(self._kinds)
        rows = _records({name: to_list(flat[name]) for name in names})
        for row in rows:
            if row["warning"] is None:
                del row["warning"]
        lines = _records(given)
        for line, (first, end) in zip(lines, pairwise(block.offsets.tolist()), strict=True):
            line.update({"moves": rows[first:end]} if "rank" in self._kinds else rows[first])
        return "".join(json.dumps(line, allow_nan=False) + "\n" for line in lines).encode()


def _records(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


class _Csv(Writer):
    def _packed(self, block: Block) -> bytes:
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
        if not self._size:
            table.writerow(map(_guarded, self._kinds))
        columns = (
            to_list(cells, _guarded if self._kinds[name] is str and name != "dice" else None)
            for name, cells in block.flat(self._kinds).items()
        )
        table.writerows(zip(*columns, strict=True))
        return text.getvalue().encode(errors="replace")

    def _assemble(self, file: IO[bytes]) -> None:
        if not self._is_ascii:
            file.write(codecs.BOM_UTF8)  # Without it, Excel assumes the system's code page.
        super()._assemble(file)


def _guarded(cell: object) -> str | None:
    return (text := cell_text(cell)) and as_text(text.replace("\r", "\n"))


class _Columnar(Writer):
    """Such a file cannot be added to, so its blocks wait in the scratch file, a column apiece."""

    def _packed(self, block: Block) -> bytes:
        columns = self._columns(block)
        return pickle.dumps({name: pickle.dumps(cells) for name, cells in columns.items()})

    def _columns(self, block: Block) -> Columns:
        return block.flat(self._kinds)

    def _blocks(self, *names: str) -> Iterator[Columns]:
        self._body.seek(0)
        while self._body.tell() < self._size:
            packed = pickle.load(self._body)
            yield {name: pickle.loads(packed[name]) for name in names}


class _Parquet(_Columnar):
    def _assemble(self, file: IO[bytes]) -> None:
        parquet.write(file, self._blocks(*self._kinds), self._kinds)


class _Npz(_Columnar):
    def _columns(self, block: Block) -> Columns:
        assert block.boards is not None
        columns, counts = block.flat(self._kinds), np.diff(block.offsets)
        if "dice" in columns:
            columns["dice"] = np.array(
                [[*map(int, roll)] for roll in block.given["dice"]], np.uint8
            )
            columns["dice"] = columns["dice"].repeat(counts, axis=0)
        return columns | {"boards": block.boards.repeat(counts, axis=0)}

    def _assemble(self, file: IO[bytes]) -> None:
        with zipfile.ZipFile(file, "w") as archive:
            for name in (*self._kinds, "boards"):
                dtype, rows, shape = np.dtype(bool), 0, ()
                for part in self._parts(name):
                    dtype, rows = (
                        np.result_type(dtype, part) if rows else part.dtype,
                        rows + len(part),
                    )
                    shape = part.shape[1:]
                member = zipfile.ZipInfo(f"{name}.npy")  # Undated, so equal runs give equal files.
                member.compress_type = zipfile.ZIP_DEFLATED
                with archive.open(member, "w", force_zip64=True) as array:
                    header = {"descr": dtype.str, "fortran_order": False, "shape": (rows, *shape)}
                    npy.write_array_header_1_0(array, header)
                    array.writelines(part.astype(dtype).tobytes() for part in self._parts(name))

    def _parts(self, name: str) -> Iterator[NDArray[Any]]:
        """Text comes a few rows at a time, since each takes the width of the longest."""
        for block in self._blocks(name):
            if name in ("dice", "boards"):
                yield block[name]
            elif self._kinds[name] is str:
                texts = to_list(block[name], lambda cell: cell_text(cell) or "")
                yield from (np.array(texts[i : i + 8], str) for i in range(0, len(texts), 8))
            else:
                cells: Column = to_list(block[name])
                yield np.array(cells, float if None in cells else self._kinds[name])


_FORMS = {
    **{".csv": _Csv, ".jsonl": _JsonLines, ".ndjson": _JsonLines},
    **{".npz": _Npz, ".parquet": _Parquet},
}


def writer_for(
    path: Path | None, as_json: bool, suffixes: Collection[str] = _FORMS
) -> type[Writer]:
    if path is None or is_special(path):
        return _JsonLines if as_json else _Csv
    if (suffix := path.suffix.lower()) not in suffixes:
        *others, last = suffixes
        raise InvalidArgumentError(
            f"{path}: the name of --output must end in {', '.join(others)} or {last}"
        )
    if suffix == ".parquet":
        arrow()  # If it is missing, say so before the work.
    return _FORMS[suffix]
