"""Matches, reviews and batches as tables."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from nardy import _core
from nardy._analysis.evaluation import CHANCES
from nardy._records import Match
from nardy._review import Decision, Review
from nardy._support.columns import Columns, Kinds, arrow, arrow_table
from nardy._support.errors import InvalidArgumentError
from nardy.batch._table import Table

_KINDS = {"str": str, "int": int, "float": float, "bool": bool}


def table(source: object) -> Any:
    """A `pyarrow.Table`, which pandas, Polars and DuckDB read. It needs the `tables` extra.

    Args:
        source: A Match gives a row for each turn, and a Review one for each decision. Several of
            either give one table, and so do decisions, such as a player's `mistakes`. From
            `nardy.batch` it takes the result of `analyse`, `rollout`, `self_play`, `evaluate` or
            `features`.
    """
    if isinstance(source, Table):
        return arrow_table(source._filled())
    if isinstance(source, np.ndarray) and source.dtype.kind == "f":
        if source.shape[1:] in ((5,), (6,)):
            return arrow_table(dict(zip((*CHANCES, "equity"), source.T, strict=False)))
    elif isinstance(source, dict) and source and _are_all(source.values(), np.ndarray):
        return arrow_table(source)
    elif isinstance(source, Match | Review):
        return table([source])
    elif isinstance(source, Iterable) and not isinstance(source, str | Mapping):
        items = list(source)
        if _are_all(items, Decision):
            columns = _core.decision_columns([each._data() for each in items])
            return arrow_table(columns, kinds_of(True))
        if (judged := _are_all(items, Review)) or _are_all(items, Match):
            parts = (record_columns(record, number) for number, record in enumerate(items))
            kinds = kinds_of(judged)
            return arrow().concat_tables(arrow_table(part, kinds) for part in parts)
    raise InvalidArgumentError(
        f"a table is made of matches, of reviews, of decisions or of a batch, not of {source!r:.80}"
    )


def record_columns(record: Match | Review, number: int = 0, file: str | None = None) -> Columns:
    """`number` and `file` tell the record from the others in its table."""
    return _core.record_columns(record._native, number, file)


def kinds_of(judged: bool) -> Kinds:
    return {name: _KINDS[kind] for name, kind in _core.column_kinds(judged).items()}


def _are_all(items: Iterable[object], kind: type) -> bool:
    return all(isinstance(each, kind) for each in items)
