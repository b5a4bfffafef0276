"""Tables as a column for each name. Only `to_arrow` needs PyArrow."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardy._support.errors import NardyError
from nardy._support.files import spelled_out

Arrays = dict[str, NDArray[Any]]
Kinds = Mapping[str, type]  # What each column holds: str, int, float or bool.

_ARROW_TYPES: dict[object, str] = {str: "string", int: "int64", float: "float64", bool: "bool"}


class Texts(NamedTuple):
    """ASCII texts end to end, as the core gives them and Arrow takes them."""

    data: bytes
    offsets: NDArray[np.int64]


class Indexed(NamedTuple):
    """A column whose row i is `values[at[i]]`, or is empty where `at` has -1."""

    values: Any
    at: NDArray[Any]

    def repeated(self, counts: NDArray[np.int64]) -> "Indexed":
        return Indexed(self.values, self.at.repeat(counts))


Column = Any  # A NumPy or an Arrow array, a list, Texts, or an Indexed of those.
Columns = dict[str, Column]


def arrow() -> Any:
    try:
        import pyarrow.parquet
    except ModuleNotFoundError:
        raise NardyError("tables and Parquet need PyArrow: pip install 'nardy[tables]'") from None
    return pyarrow


def groups_and_places(offsets: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each row, its group and its place in it, where group i begins at `offsets[i]`."""
    counts = np.diff(offsets)
    places = np.arange(offsets[-1], dtype=np.int64)
    places -= offsets[:-1].repeat(counts)
    return np.arange(len(counts), dtype=np.int64).repeat(counts), places


def to_list(column: Column, convert: Callable[[Any], Any] | None = None) -> list[Any]:
    """Plain values, with None for a number that is not finite. `convert` is applied to each."""
    if isinstance(column, Indexed):
        values = to_list(column.values, convert) + to_list([None], convert)
        return [values[i] for i in column.at.tolist()]
    if isinstance(column, np.ndarray):
        is_float = column.dtype.kind == "f"
        values = (np.ma.masked_invalid(column) if is_float else column).tolist()
    elif isinstance(column, Texts):
        values = [column.data[a:b].decode() for a, b in pairwise(column.offsets.tolist())]
    elif isinstance(column, list):
        values = list(map(_plain, column))
    else:
        is_time = arrow().types.is_temporal(column.type) and "interval" not in str(column.type)
        values = to_list((column.cast("string") if is_time else column).to_pylist())
    return list(map(convert, values)) if convert else values


def _plain(cell: object) -> object:
    if cell is None or isinstance(cell, str | int):
        return cell
    return json.loads(json.dumps(cell, default=str), parse_constant=lambda _: None)


def cell_text(cell: object) -> str | None:
    """A NUL would make an output unreadable, and an escape code would reach the terminal."""
    if isinstance(cell, str):
        return spelled_out(cell)
    return None if cell is None else json.dumps(cell, default=str)


def to_arrow(column: Column, kind: type | None = None) -> Any:
    """With no copy where that can be. An Indexed becomes a dictionary unless a `kind` is given."""
    pa = arrow()
    if isinstance(column, Indexed):
        at = pa.array(column.at, mask=column.at < 0 if column.at.min(initial=0) < 0 else None)
        if kind is None:
            return pa.DictionaryArray.from_arrays(at, to_arrow(column.values, str), safe=False)
        return to_arrow(column.values, kind).take(at)
    if isinstance(column, Texts):
        buffers = map(pa.py_buffer, (column.offsets, column.data))
        return pa.LargeStringArray.from_buffers(len(column.offsets) - 1, *buffers).cast("string")
    if isinstance(column, np.ndarray):
        has_gaps = column.dtype.kind == "f" and not np.isfinite(column.max(initial=0))  # NaN too.
        return pa.array(
            column, _ARROW_TYPES.get(kind), mask=~np.isfinite(column) if has_gaps else None
        )
    if isinstance(column, list):
        return pa.array(to_list(column, cell_text if kind is str else None), _ARROW_TYPES.get(kind))
    return column


def arrow_table(columns: Columns, kinds: Kinds | None = None) -> Any:
    kinds = kinds or {}
    return arrow().table(
        {name: to_arrow(cells, kinds.get(name)) for name, cells in columns.items()}
    )


def joined(parts: Sequence[Arrays]) -> Arrays:
    """Results one after another. A field that only some have is NaN in the others."""
    names = dict.fromkeys(name for part in parts for name in part if name != "offsets")
    counts = np.concatenate([[0], *(np.diff(part["offsets"]) for part in parts)])
    return {"offsets": counts.cumsum()} | {
        name: np.concatenate([p.get(name, np.full(p["offsets"][-1], np.nan)) for p in parts])
        for name in names
    }
