"""Results as CSV, JSON Lines or `.npz`. A file appears only once it is whole."""

import codecs
import csv
import io
import json
import shutil
import sys
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.lib import format as npy

from nardy._board.position import Position
from nardy._position_files.spreadsheet import as_text
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import blaming, is_special, replacing
from nardy._support.streams import discard, scratch_beside

_TEXT = ("label", "position", "stakes", "move", "warning")
_INTEGERS = ("line", "rank", "depth", "trials")
_FLAGS = ("available", "should_double", "should_take", "should_beaver", "too_good")
_BYTE_SHAPES = {"dice": (2,), "boards": (2, 26)}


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

    def has_warning(self) -> bool:
        """Whether any of its rows has one, without the cost of making them."""
        return any(each.get("warning") for each in self.fields.get("moves", (self.fields,)))


class Writer:
    """Writes to standard output as it goes, or to scratch files that `finish` puts together."""

    def __init__(self, path: Path | None, columns: Sequence[str], cleanup: ExitStack) -> None:
        self._path, self._columns, self._cleanup = path, columns, cleanup
        self._body = None if path is None else self._scratch()
        self._is_ascii = True
        self._has_begun = False

    def write(self, results: Sequence[Result]) -> None:
        # Standard output cannot take back its header.
        can_widen = self._path is not None or not self._has_begun
        if can_widen and "warning" not in self._columns and any(map(Result.has_warning, results)):
            self._columns = (*self._columns, "warning")
            if self._has_begun:
                self._add_empty_warnings()
        if not self._has_begun:
            self._begin()
            self._has_begun = True
        self._write(results)

    def finish(self) -> None:
        if self._path is not None:
            with replacing(self._path) as file:
                self._assemble(file)

    def _begin(self) -> None:
        pass

    def _add_empty_warnings(self) -> None:
        """To the rows that were written before there was such a column."""

    def _write(self, results: Sequence[Result]) -> None:
        raise NotImplementedError

    def _assemble(self, file: IO[bytes]) -> None:
        assert self._body is not None
        self._body.seek(0)
        shutil.copyfileobj(self._body, file)

    def _scratch(self) -> IO[bytes]:
        assert self._path is not None
        file = scratch_beside(self._path)
        self._cleanup.callback(discard, file)
        return file

    def _print(self, text: str) -> None:
        self._is_ascii &= text.isascii()
        data = text.encode(errors="replace")
        if self._path is None or self._body is None:
            sys.stdout.buffer.write(data)  # UTF-8 in any locale, as in a file.
            sys.stdout.buffer.flush()
            return
        with blaming(self._path):
            self._body.write(data)


class _JsonLines(Writer):
    def _write(self, results: Sequence[Result]) -> None:
        self._print("".join(json.dumps(each.fields, allow_nan=False) + "\n" for each in results))


class _Csv(Writer):
    def _begin(self) -> None:
        self._print(",".join(self._columns) + "\n")

    def _add_empty_warnings(self) -> None:
        assert self._path is not None
        assert self._body is not None
        earlier, self._body = self._body, self._scratch()
        self._begin()
        is_quoted = False  # A line break within quotes does not end a row.
        with blaming(self._path):
            earlier.seek(0)
            for line in islice(earlier, 1, None):
                is_quoted ^= line.count(b'"') % 2 == 1
                self._body.write(line if is_quoted else line[:-1] + b",\n")

    def _write(self, results: Sequence[Result]) -> None:
        text = io.StringIO()
        table = csv.writer(text, lineterminator="\n")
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
        self._count = 0

    def _add_empty_warnings(self) -> None:
        assert self._path is not None
        self._spools |= {"warning": self._scratch(), "boards": self._spools.pop("boards")}
        with blaming(self._path):
            self._spools["warning"].write(self._packed("warning", [None] * self._count))

    def _write(self, results: Sequence[Result]) -> None:
        assert self._path is not None
        rows = [(each.position, row) for each in results for row in each.flat()]
        self._count += len(rows)
        with blaming(self._path):
            self._spools["boards"].write(b"".join(position._board for position, _ in rows))
            for name in self._columns:
                self._spools[name].write(self._packed(name, [row[name] for _, row in rows]))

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
                        array.writelines(np.array(text, dtype).tobytes() for text in _texts(spool))
                    else:
                        shutil.copyfileobj(spool, array)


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
