"""Rows of `.npy` and `.npz` files. The arrays are mapped, so their size does not matter."""

import shutil
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy._position_files.row import Row, column_name, field_of, row_of
from nardy._support.errors import ParseError

_BOARD_SHAPE = (2, 26)
_BLOCK_BYTES = 1_000_000
_MOST_ARRAYS = 1000
_MOST_UNPACKED_BYTES = 2_000_000_000


@contextmanager
def _naming_damage() -> Iterator[None]:
    """zipfile, its decompressors and NumPy's header parser answer damage with a dozen errors."""
    try:
        with np.errstate(all="raise"):
            yield
    except ParseError:
        raise
    except Exception as error:
        raise ParseError(f"damaged, or not an array of numbers or text: {error!s:.200}") from None


def _load(path: Path) -> NDArray[Any]:
    with _naming_damage():
        array: NDArray[Any] = np.load(path, mmap_mode="r", allow_pickle=False).view(np.ndarray)
    if array.dtype.kind == "V" or array.itemsize * np.prod(array.shape[1:]) > _BLOCK_BYTES:
        raise ParseError("a row of an array must be numbers or text, of at most 1 MB")
    return array[None] if array.shape in (_BOARD_SHAPE, ()) else array


def _items(path: Path) -> Iterator[Any]:
    """Each block is mapped anew, or the pages that have been read would add up."""
    whole = _load(path)
    step = min(_BLOCK_BYTES // max(whole[:1].nbytes, 1), 10_000)
    for first in range(0, len(whole), step):
        block = _load(path)[first : first + step].copy()
        # NumPy would make strings of any numbers, and those break the interpreter.
        codes = block.tobytes() if block.dtype.kind == "U" else b""
        if np.frombuffer(codes, f"{block.dtype.byteorder}u4").max(initial=0) > sys.maxunicode:
            raise ParseError("damaged: an array of text holds a character that does not exist")
        yield from block if block.ndim == 3 else block.tolist()


def _count_positions(path: Path, knows_game: bool) -> int:
    array = _load(path)
    if array.dtype.kind == "U" and array.ndim == 1:
        return len(array)
    if array.dtype.kind not in "iu" or array.shape[1:] != _BOARD_SHAPE:
        raise ParseError(
            f"boards must be integers of shape (N, 2, 26), not {array.dtype} of {array.shape}"
        )
    if not knows_game:
        raise ParseError("an array does not say its game: give --game long or backgammon")
    return len(array)


def npy_rows(path: Path, knows_game: bool) -> tuple[int, Iterator[Row]]:
    rows = (Row(number, {"position": each}) for number, each in enumerate(_items(path)))
    return _count_positions(path, knows_game), rows


def npz_rows(path: Path, knows_game: bool, scratch: Path) -> tuple[int, Iterator[Row]]:
    """NumPy cannot map a packed array, so those that count are unpacked into `scratch`."""
    with _naming_damage(), zipfile.ZipFile(path) as archive:
        members = {column_name(m.filename).removesuffix(".npy"): m for m in archive.infolist()}
        if "arr_0" in members:
            members.setdefault("boards", members.pop("arr_0"))
        holders = sorted(name for name in members if field_of(name) == "position")
        if not holders:
            raise ParseError("it holds no array named 'boards'; save a spreadsheet as CSV")
        *others, found = holders  # Text, such as "position" or "xgid", comes after "boards".
        names = [n for n in members if (field_of(n) or n in ("rank", "job")) and n not in others]
        size = sum(members[name].file_size for name in names)
        if len(members) > _MOST_ARRAYS or size > _MOST_UNPACKED_BYTES:
            raise ParseError("it holds over 1,000 arrays, or 2 GB once unpacked: use .npy or CSV")
        paths = {name: scratch / f"{number}.npy" for number, name in enumerate(names)}
        for name in names:
            with archive.open(members[name]) as packed, paths[name].open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    count = _count_positions(paths[found], knows_game or "game" in map(field_of, names))
    columns = []
    for name in names:
        if (length := len(_load(paths[name]))) not in (1, count):
            raise ParseError(f"'{name}' has {length} rows, and '{found}' has {count}")
        items = _items(paths[name])
        columns.append(items if length == count else repeat(next(items), count))
    unread = dict.fromkeys(members)
    return count, (
        row_of(number, unread | dict(zip(names, cells, strict=True)))
        for number, cells in enumerate(zip(*columns, strict=True))
    )
