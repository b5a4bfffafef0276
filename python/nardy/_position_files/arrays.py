"""Rows of `.npy` and `.npz` files, read without loading the arrays."""

import math
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy

from nardy._position_files.row import Row, column_name, row_of
from nardy._support.errors import ParseError
from nardy._support.streams import chunks

_BOARD_SHAPE = (2, 26)
_CHUNK_BYTES = 1 << 16
_OTHER_COLUMNS = ("dice", "label", "stakes", "rank", "move", "loss")
_MOST_ROW_BYTES = 1_000_000
_MOST_FORTRAN_BYTES = 200_000_000  # Such an array's rows are scattered, so it is read whole.


@contextmanager
def _naming_damage() -> Iterator[None]:
    """zipfile, its decompressors and NumPy's header parser answer damage with a dozen errors."""
    try:
        yield
    except ParseError:
        raise
    except Exception as error:
        raise ParseError(f"damaged: {str(error)[:200] or type(error).__name__}") from None


class Column:
    """An array in a file, which gives its items one by one."""

    def __init__(self, file: IO[bytes]) -> None:
        with _naming_damage():
            newer = npy.read_magic(file) > (1, 0)
            read_header = npy.read_array_header_2_0 if newer else npy.read_array_header_1_0
            shape, by_column, self.dtype = read_header(file)
        if self.dtype.hasobject:
            raise ParseError("an array of Python objects is a pickle, which is not safe to read")
        if self.dtype.kind == "V" or len(shape) > 3:
            raise ParseError("an array must hold numbers or text, in at most three dimensions")
        if not all(0 <= length <= sys.maxsize for length in shape):
            raise ParseError("damaged: an array has an impossible shape")
        self.shape: tuple[int, ...] = (1, *shape) if shape in (_BOARD_SHAPE, ()) else shape
        self._file, self._by_column = file, by_column
        self._row_bytes = math.prod(self.shape[1:]) * self.dtype.itemsize
        if self._row_bytes > _MOST_ROW_BYTES:
            raise ParseError(f"a row of an array is larger than {_MOST_ROW_BYTES / 1e6:g} MB")
        if by_column and self.shape[0] * self._row_bytes > _MOST_FORTRAN_BYTES:
            raise ParseError(
                f"an array in Fortran order is larger than {_MOST_FORTRAN_BYTES / 1e6:g} MB: "
                "save it in C order"
            )

    def __iter__(self) -> Iterator[Any]:
        count, *item = self.shape
        size = self._row_bytes
        step = max(count if self._by_column else _CHUNK_BYTES // max(size, 1), 1)
        for first in range(0, count, step):
            rows = min(step, count - first)
            with _naming_damage():
                data = b"".join(chunks(self._file, rows * size))
            if not size or len(data) < rows * size:
                raise ParseError("damaged: an array is cut short")
            if self.dtype.kind == "U":
                _check_code_points(data, self.dtype)
            block = np.frombuffer(data, self.dtype).reshape(
                (rows, *item), order="F" if self._by_column else "C"
            )
            yield from block if len(item) == 2 else block.tolist()


def _check_code_points(data: bytes, dtype: np.dtype[Any]) -> None:
    """NumPy would make strings of any numbers, and those break the interpreter."""
    if np.frombuffer(data, f"{dtype.byteorder}u4").max() > sys.maxunicode:
        raise ParseError("damaged: an array of text holds a character that does not exist")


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
    with _naming_damage():
        archive = zipfile.ZipFile(file)
        names = {column_name(name).removesuffix(".npy"): name for name in archive.namelist()}
        found = next((name for name in ("position", "boards", "arr_0") if name in names), None)
        if found is None:
            raise ParseError("it holds no array named 'boards'; save a spreadsheet as CSV")
        columns = {
            name: Column(archive.open(names[name])) for name in _OTHER_COLUMNS if name in names
        }
        columns["position"] = _positions(archive.open(names[found]))
    count = columns["position"].shape[0]
    for name, column in columns.items():
        if column.shape[0] != count:
            raise ParseError(f"'{name}' has {column.shape[0]} rows, and '{found}' has {count}")

    unread = dict.fromkeys(names.keys() - {found, "boards"})
    named = (
        unread | dict(zip(columns, cells, strict=True))
        for cells in zip(*columns.values(), strict=True)
    )
    return count, (row_of(number, cells) for number, cells in enumerate(named))
