"""Rows of `.npy` and `.npz` files, read without loading the arrays."""

import math
import zipfile
import zlib
from collections.abc import Iterator
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from nardy._cli._rows.row import Row, row_of
from nardy._errors import ParseError

_BOARD_SHAPE = (2, 26)
_CHUNK_BYTES = 1 << 16
_OTHER_COLUMNS = ("dice", "label", "rank", "move", "loss")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


class Column:
    """An array in a file, which gives its items one by one."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            newer = npy.read_magic(file) > (1, 0)
            read_header = npy.read_array_header_2_0 if newer else npy.read_array_header_1_0
            shape, by_column, self.dtype = read_header(file)
        except (ValueError, TokenError) as error:
            raise ParseError(f"damaged: {error}") from None
        if self.dtype.hasobject:
            raise ParseError("an array of Python objects is a pickle, which is not safe to read")
        self.shape: tuple[int, ...] = (1, *shape) if shape in (_BOARD_SHAPE, ()) else shape
        self._file, self._by_column = file, by_column

    def __iter__(self) -> Iterator[Any]:
        count, *item = self.shape
        size = math.prod(item) * self.dtype.itemsize
        step = max(count if self._by_column else _CHUNK_BYTES // max(size, 1), 1)
        for first in range(0, count, step):
            rows = min(step, count - first)
            if not size or len(data := self._file.read(rows * size)) < rows * size:
                raise ParseError("damaged: an array is cut short")
            block = np.frombuffer(data, self.dtype).reshape(
                (rows, *item), order="F" if self._by_column else "C"
            )
            yield from block if len(item) == 2 else block.tolist()


def _positions(file: IO[bytes]) -> Column:
    column = Column(file)
    is_text = column.dtype.kind == "U" and len(column.shape) == 1
    if not is_text and (column.dtype.kind not in "iu" or column.shape[1:] != _BOARD_SHAPE):
        raise ParseError(
            f"boards must be integers of shape (N, 2, 26), not {column.dtype} of {column.shape}"
        )
    return column


def npy_rows(file: IO[bytes]) -> tuple[int, Iterator[Row]]:
    positions = _positions(file)
    return positions.shape[0], (Row(*each) for each in enumerate(positions))


def npz_rows(file: IO[bytes]) -> tuple[int, Iterator[Row]]:
    try:
        archive = zipfile.ZipFile(file)
        names = {name.removesuffix(".npy"): name for name in archive.namelist()}
        found = next((name for name in ("position", "boards", "arr_0") if name in names), None)
        if found is None:
            raise ParseError("it holds no array named 'boards'; save a spreadsheet as CSV")
        columns = {
            name: Column(archive.open(names[name])) for name in _OTHER_COLUMNS if name in names
        }
        columns["position"] = _positions(archive.open(names[found]))
    except _ZIP_ERRORS as error:
        raise ParseError(f"damaged: {error}") from None
    count = columns["position"].shape[0]
    for name, column in columns.items():
        if column.shape[0] != count:
            raise ParseError(f"'{name}' has {column.shape[0]} rows, and '{found}' has {count}")

    def rows() -> Iterator[Row]:
        try:
            for number, cells in enumerate(zip(*columns.values(), strict=True)):
                if row := row_of(number, dict(zip(columns, cells, strict=True))):
                    yield row
        except _ZIP_ERRORS as error:
            raise ParseError(f"damaged: {error}") from None

    return count, rows()
