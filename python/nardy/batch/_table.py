"""Results that pandas, Polars and DuckDB take as they are."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from nardy._support.columns import Columns, arrow_table, to_list


class Table(ABC):
    @abstractmethod
    def _columns(self) -> Columns:
        """A column that is None is left out."""

    def _filled(self) -> Columns:
        return {name: column for name, column in self._columns().items() if column is not None}

    def __iter__(self) -> Iterator[Any]:
        """A dictionary for each row."""
        columns = self._filled()
        rows = zip(*map(to_list, columns.values()), strict=True)
        return (dict(zip(columns, row, strict=True)) for row in rows)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return arrow_table(self._filled()).__arrow_c_stream__(requested_schema)
