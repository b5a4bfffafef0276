"""Results as CSV, JSON Lines or `.npz`. A file always holds whole rows."""

import codecs
import csv
import io
import json
import sys
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from time import monotonic, thread_time
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.lib import format as npy

from nardy._board.position import Position
from nardy._position_files.spreadsheet import as_text
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import blaming, is_special, replacing
from nardy._support.streams import chunks, discard, scratch_beside

_TEXT = ("label", "position", "stakes", "move", "warning", "job")
_INTEGERS = ("line", "rank", "depth", "trials")
_FLAGS = ("available", "should_double", "should_take", "should_beaver", "too_good")
_BYTE_SHAPES = {"dice": (2,), "boards": (2, 26)}
_SECONDS_BETWEEN_SAVES = 1.0
_WORK_PER_SAVE = 30


class Result(NamedTuple):
    """A position's fields. Those of an analysis include `moves`, a list of further fields."""

    position: Position
    fields: Mapping[str, Any]

    def flat(self) -> Iterator[Mapping[str, Any]]:
        """One row, or one for each move."""
        fields = {"warning": None, **self.fields}
        if "moves" not in fields:
            yield fields
        for rank, move in enumerate(self.fields.get("moves", ()), 1):
            yield {**fields, "rank": rank, **move}


class Writer:
    """Writes to a stream as it goes, or to scratch files from which it replaces the file.

    A file that holds `held` positions of an earlier run stays until as many have been written.
    """

    def __init__(
        self, path: Path | None, columns: Sequence[str], held: int, cleanup: ExitStack
    ) -> None:
        self._path, self._columns, self._cleanup = path, columns, cleanup
        self._is_stream = path is None or is_special(path)
        self._written, self._saved, self._due = 0, max(held - 1, 0), 0.0
        self._size, self._is_ascii = 0, True
        if path is None:
            self._body: IO[bytes] = sys.stdout.buffer  # UTF-8 in any locale, as in a file.
        else:
            self._body = (
                cleanup.enter_context(path.open("wb")) if self._is_stream else self._scratch()
            )
        self._begin()
        cleanup.callback(self._save_if_more)

    def write(self, results: Sequence[Result]) -> None:
        if results:
            with blaming(self._path or "standard output"):
                self._write(results)
            self._written += len(results)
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

    def _save_if_more(self) -> None:
        if self._written > self._saved:
            self.save()

    def _begin(self) -> None:
        pass

    def _write(self, results: Sequence[Result]) -> None:
        raise NotImplementedError

    def _assemble(self, file: IO[bytes]) -> None:
        self._body.seek(0)
        file.writelines(chunks(self._body, self._size))

    def _scratch(self) -> IO[bytes]:
        assert self._path is not None
        file = scratch_beside(self._path)
        self._cleanup.callback(discard, file)
        return file

    def _print(self, text: str) -> None:
        self._is_ascii &= text.isascii()
        if not self._is_stream:
            self._body.seek(self._size)  # A stop may have cut a save short.
        self._size += self._body.write(text.encode(errors="replace"))
        self._body.flush()


class _JsonLines(Writer):
    def _write(self, results: Sequence[Result]) -> None:
        self._print("".join(json.dumps(each.fields, allow_nan=False) + "\n" for each in results))


class _Csv(Writer):
    def _write(self, results: Sequence[Result]) -> None:
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
        if not self._size:
            table.writerow(self._columns)
        for row in (row for each in results for row in each.flat()):
            table.writerow([_cell(name, row[name]) for name in self._columns])
        self._print(text.getvalue())

    def _assemble(self, file: IO[bytes]) -> None:
        if not self._is_ascii:
            file.write(codecs.BOM_UTF8)  # Without it, Excel assumes the system's code page.
        super()._assemble(file)


def _cell(name: str, value: Any) -> Any:
    if name == "dice":
        return "".join(map(str, value))
    return as_text(value.replace("\r", "\n")) if isinstance(value, str) else value


class _Npz(Writer):
    """Each array grows in a file of its own. Text waits as JSON until its width is known."""

    def _begin(self) -> None:
        self._spools = {name: self._scratch() for name in (*self._columns, "boards")}
        self._widths = dict.fromkeys(_TEXT, 1)
        self._ends, self._count = dict.fromkeys(self._spools, 0), 0

    def _write(self, results: Sequence[Result]) -> None:
        rows = [(each.position, row) for each in results for row in each.flat()]
        data = {name: self._packed(name, [row[name] for _, row in rows]) for name in self._columns}
        data["boards"] = b"".join(position._board for position, _ in rows)
        ends = {}
        for name, spool in self._spools.items():
            ends[name] = spool.seek(self._ends[name]) + spool.write(data[name])
        # Last, so that a stop leaves every array as long as the others.
        self._ends, self._count = ends, self._count + len(rows)

    def _packed(self, name: str, values: Sequence[Any]) -> bytes:
        if name not in _TEXT:
            return np.array(values, self._dtype(name)).tobytes()
        texts = [value or "" for value in values]
        self._widths[name] = max([self._widths[name], *map(len, texts)])
        return json.dumps(texts).encode() + b"\n"

    def _dtype(self, name: str) -> str:
        if name in _TEXT:
            return f"<U{self._widths[name]}"
        if name in _FLAGS:
            return "|b1"
        return "|u1" if name in _BYTE_SHAPES else "<i8" if name in _INTEGERS else "<f8"

    def _assemble(self, file: IO[bytes]) -> None:
        with zipfile.ZipFile(file, "w") as archive:
            for name, spool in self._spools.items():
                dtype, shape = self._dtype(name), (self._count, *_BYTE_SHAPES.get(name, ()))
                member = zipfile.ZipInfo(f"{name}.npy")  # Undated, so equal runs give equal files.
                member.compress_type = zipfile.ZIP_DEFLATED
                spool.seek(0)
                with archive.open(member, "w", force_zip64=True) as array:
                    header = {"descr": dtype, "fortran_order": False, "shape": shape}
                    npy.write_array_header_1_0(array, header)
                    if name in _TEXT:
                        texts = islice(_texts(spool), self._count)
                        array.writelines(np.array(text, dtype).tobytes() for text in texts)
                    else:
                        array.writelines(chunks(spool, self._ends[name]))


def _texts(spool: IO[bytes]) -> Iterator[str]:
    """One at a time, since each takes the width of the longest."""
    for block in spool:
        yield from json.loads(block)


def writer_for(path: Path | None, as_json: bool) -> type[Writer]:
    if path is None or is_special(path):
        return _JsonLines if as_json else _Csv
    forms = {".csv": _Csv, ".jsonl": _JsonLines, ".ndjson": _JsonLines, ".npz": _Npz}
    if (form := forms.get(path.suffix.lower())) is None:
        raise InvalidArgumentError(f"{path}: the name of --output must end in .csv, .jsonl or .npz")
    return form
