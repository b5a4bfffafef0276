"""The latest samples, from which batches are drawn."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Columns = Mapping[str, NDArray[Any]]


class Replay:
    """A ring of samples, each a row of several arrays."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._columns: Columns = {}
        self._added = 0

    def __len__(self) -> int:
        return min(self._added, self._capacity)

    def add(self, columns: Columns) -> None:
        if not self._columns:
            self._columns = {
                name: np.empty((self._capacity, *column.shape[1:]), column.dtype)
                for name, column in columns.items()
            }
        count = min(len(columns["boards"]), self._capacity)
        rows = np.arange(self._added, self._added + count) % self._capacity
        for name, stored in self._columns.items():
            stored[rows] = columns[name][:count]
        self._added += count

    def draw(self, count: int, random: np.random.Generator, reach: float = 1.0) -> Columns:
        """Rows at random from the latest `reach` of all that were ever added."""
        window = min(math.ceil(reach * self._added), self._capacity)
        rows = random.integers(self._added - window, self._added, count) % self._capacity
        return {name: column.take(rows, 0) for name, column in self._columns.items()}
