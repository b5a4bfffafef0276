"""Results of several arrays that `pandas.DataFrame` takes as they are."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Columns = dict[str, NDArray[Any]]


class Table(ABC):
    @abstractmethod
    def _columns(self) -> Columns:
        """The arrays that hold one number for each row."""

    def __len__(self) -> int:
        return len(next(iter(self._columns().values())))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """A dictionary for each row."""
        columns = self._columns()
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        return (dict(zip(columns, row, strict=True)) for row in rows)


def groups_and_places(offsets: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each row, its group and its place in it, where group i begins at `offsets[i]`."""
    groups = np.arange(len(offsets) - 1, dtype=np.int64).repeat(np.diff(offsets))
    return groups, np.arange(len(groups), dtype=np.int64) - offsets[groups]
