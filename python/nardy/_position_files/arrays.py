"""Rows of `.npy` and `.npz` files. The arrays are mapped, so their size does not matter."""

import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from nardy._position_files.row import MOST_COLUMNS, Row, field_of, heading, is_read, row_of
from nardy._support.columns import Kinds
from nardy._support.errors import ParseError

_BOARD_SHAPE = (2, 26)
_BLOCK_BYTES = 1_000_000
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


def npy_rows(path: Path, knows_game: bool) -> tuple[int, Callable[[], Iterator[Row]]]:
    def rows() -> Iterator[Row]:
        return (Row(number, {"position": each}) for number, each in enumerate(_items(path)))

    return _count_positions(path, knows_game), rows


def _kind(array: NDArray[Any]) -> type:
    kinds: dict[str, type] = {"b": bool, "i": int, "u": int, "f": float}
    return kinds.get(array.dtype.kind, str) if array.ndim == 1 and array.dtype != "u8" else str


def _is_column(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    """Whether it has one number or one text for each row."""
    with suppress(ValueError), archive.open(member) as packed:
        npy.read_magic(packed)
        shape, _, dtype = npy.read_array_header_1_0(packed)
        return len(shape) <= 1 and dtype.kind in "biufUM"
    return False


def npz_rows(
    path: Path, knows_game: bool, scratch: Path
) -> tuple[int, Callable[[], Iterator[Row]], Kinds]:
    """NumPy cannot map a packed array, so those that count are unpacked into `scratch`."""
    with _naming_damage(), zipfile.ZipFile(path) as archive:
        members = {heading(m.filename).removesuffix(".npy"): m for m in archive.infolist()}
        if "arr_0" in members:
            members.setdefault("boards", members.pop("arr_0"))
        holders = sorted((n for n in members if field_of(n) == "position"), key=str.casefold)
        if not holders:
            raise ParseError("it holds no array named 'boards'; save a spreadsheet as CSV")
        *others, found = holders  # Text, such as "position" or "xgid", comes after "boards".
        names = [n for n in list(members)[: MOST_COLUMNS + 1] if n not in others]
        names = [n for n in names if is_read(n) or _is_column(archive, members[n])]
        size = sum(members[name].file_size for name in names)
        if len(members) > MOST_COLUMNS or size > _MOST_UNPACKED_BYTES:
            raise ParseError("it holds over 1,000 arrays, or 2 GB once unpacked: use .npy or CSV")
        paths = {name: scratch / f"{number}.npy" for number, name in enumerate(names)}
        for name in names:
            with archive.open(members[name]) as packed, paths[name].open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    count = _count_positions(paths[found], knows_game or "game" in map(field_of, names))
    lengths = {name: len(_load(paths[name])) for name in names}
    for name in (name for name in names if lengths[name] not in (1, count)):
        if is_read(name):
            raise ParseError(f"'{name}' has {lengths[name]} rows, and '{found}' has {count}")
        del paths[name]

    def rows() -> Iterator[Row]:
        items = ((_items(path), lengths[name]) for name, path in paths.items())
        columns = [each if length == count else repeat(next(each), count) for each, length in items]
        unread = dict.fromkeys(members)
        for number, cells in enumerate(zip(*columns, strict=True)):
            yield row_of(number, unread | dict(zip(paths, cells, strict=True)))

    kinds = {name: _kind(_load(path)) for name, path in paths.items()}
    return count, rows, kinds
