"""The latest samples, from which batches are drawn."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor


class Replay:
    """A ring of samples, each a row of several tensors."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._columns: list[Tensor] = []
        self._added = 0

    def add(self, columns: Sequence[Tensor]) -> None:
        if not self._columns:
            self._columns = [c.new_empty((self._capacity, *c.shape[1:])) for c in columns]
        count = min(len(columns[0]), self._capacity)
        rows = torch.arange(self._added, self._added + count) % self._capacity
        for stored, column in zip(self._columns, columns, strict=True):
            stored[rows] = column[:count]
        self._added += count

    def draw(self, count: int, reach: float, generator: torch.Generator) -> list[Tensor]:
        """Rows at random from the latest `reach` of all that were ever added."""
        window = min(math.ceil(reach * self._added), self._capacity)
        rows = torch.randint(self._added - window, self._added, (count,), generator=generator)
        return [column.index_select(0, rows % self._capacity) for column in self._columns]
