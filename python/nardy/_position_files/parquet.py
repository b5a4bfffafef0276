"""Rows of a Parquet file, read a few at a time, and the file that results are written to."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count, groupby
from pathlib import Path
from typing import IO, Any

from nardy._position_files.row import MOST_COLUMNS, Row, headings, is_read, row_of
from nardy._support.columns import Column, Columns, Kinds, arrow, arrow_table, to_list
from nardy._support.errors import NardyError, ParseError

MAGIC = b"PAR1"

_VERSION_KEY, _VERSION = b"nardy.version", b"1"
_MOST_BYTES_A_ROW = 1_000_000
_TOO_LARGE = "a row has over 1,000 columns, or over 1 MB"
_MOST_FOOTER_BYTES = 20_000_000
_ROWS_A_READ = 1024
_BYTES_A_READ = 4_000_000
_BYTES_A_GROUP = 8_000_000


@contextmanager
def _naming_damage() -> Iterator[None]:
    try:
        yield
    except NardyError:
        raise
    except (arrow().ArrowException, OSError, ValueError, OverflowError) as error:
        raise ParseError(f"damaged, or Parquet that cannot be read: {error!s:.200}") from None


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    with _naming_damage(), path.open("rb") as file:
        file.seek(max(path.stat().st_size - 8, 0))
        footer = int.from_bytes(file.read(4), "little")
        if file.read() == MAGIC and footer > _MOST_FOOTER_BYTES:
            raise ParseError("its list of columns and row groups is over 20 MB: use larger groups")
        options = {"buffer_size": 1 << 16, "pre_buffer": False, "page_checksum_verification": True}
        yield arrow().parquet.ParquetFile(file, **options)


def survey(path: Path) -> tuple[int, Kinds]:
    """The number of rows, and what each column holds."""
    with _opened(path) as file:
        about, schema = file.metadata, file.schema_arrow
        if (schema.metadata or {}).get(_VERSION_KEY, _VERSION) != _VERSION:
            raise ParseError("these results need a newer nardy")
        # Each group of a categorical column holds all its categories, however few its rows.
        has_categories = any(map(arrow().types.is_dictionary, schema.types))
        groups = map(about.row_group, range(0 if has_categories else about.num_row_groups))
        if about.num_columns > MOST_COLUMNS or any(
            each.total_byte_size > (each.num_rows + 1) * _MOST_BYTES_A_ROW for each in groups
        ):
            raise ParseError(_TOO_LARGE)
        kinds = (_kind(_plain_type(each)) for each in schema.types)
        return about.num_rows, dict(zip(headings(schema.names), kinds, strict=True))


def rows(path: Path) -> Iterator[Row]:
    """Only the cells that are read become Python's. The others wait in the row's `batch`."""
    numbers = count()
    with _opened(path) as file:
        # One long text that every row repeats is small in the file, so the first row is the gauge.
        first = next(map(_columns, file.iter_batches(1, use_threads=False)), {})
        if (size := sum(column.nbytes for column in first.values())) > _MOST_BYTES_A_ROW:
            raise ParseError(_TOO_LARGE)
        at_once = min(_BYTES_A_READ // (size + 1), _ROWS_A_READ)
        for read in file.iter_batches(at_once, use_threads=False):
            batch = _columns(read)
            cells = {name: to_list(_readable(batch[name])) for name in batch if is_read(name)}
            unread = dict.fromkeys(batch)
            for i in range(len(read)):
                row = row_of(next(numbers), unread | {name: cells[name][i] for name in cells})
                yield row._replace(batch=(batch, i))


def cells_of(chosen: Sequence[Row], name: str) -> Column:
    """One column of these rows, as Arrow holds it."""
    runs = ([row.batch for row in run] for _, run in groupby(chosen, lambda row: id(row.batch[0])))
    with _naming_damage():
        return arrow().concat_arrays([run[0][0][name].take([i for _, i in run]) for run in runs])


def _columns(batch: Any) -> Columns:
    columns = [column.cast(_plain_type(column.type)) for column in batch]
    for column in columns:
        column.validate(full=True)
    return dict(zip(headings(batch.schema.names), columns, strict=True))


def _readable(column: Any) -> Any:
    """Some writers do not mark their text as text."""
    return column.cast("string") if column.type in ("binary", "large_binary") else column


def _plain_type(kind: Any) -> Any:
    """Batches differ in their dictionaries, and rows cannot be taken from a view."""
    pa = arrow()
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return {"string_view": pa.string(), "binary_view": pa.binary()}.get(str(kind), kind)


def _kind(kind: Any) -> type:
    types = arrow().types
    if types.is_integer(kind) and kind != "uint64":
        return int
    return float if types.is_floating(kind) else bool if types.is_boolean(kind) else str


def write(file: IO[bytes], blocks: Iterable[Columns], kinds: Kinds) -> None:
    """There must be a block. Small ones share a row group."""
    pa, writer, size = arrow(), None, 0
    waiting: list[Any] = []
    for block in blocks:
        table = arrow_table(block, kinds).replace_schema_metadata({_VERSION_KEY: _VERSION})
        writer = writer or pa.parquet.ParquetWriter(
            file,
            table.schema,
            compression="zstd",
            use_dictionary=[name for name, kind in kinds.items() if kind is not float],
            write_page_checksum=True,
        )
        if size > _BYTES_A_GROUP:
            writer.write_table(pa.concat_tables(waiting))
            waiting, size = [], 0
            pa.default_memory_pool().release_unused()
        waiting.append(table)
        size += table.nbytes
    assert writer is not None
    with writer:
        writer.write_table(pa.concat_tables(waiting))
