"""JSON from outside, held to a size that the code which compares or prints it can bear."""

import json
from collections.abc import Iterable
from typing import Any

from nardy._support.errors import ParseError

MAX_NESTING = 32
MOST_HOLDERS = 1_000_000  # Lists and objects.
MOST_VALUES = 4_000_000


def check_json_size(chunks: Iterable[bytes]) -> None:
    """Refuses JSON that would take far more memory than its size says, before any of it is built.

    A large file may hold more in proportion: nardy's own have half of what that allows.
    """
    size = holders = values = 0
    for chunk in chunks:
        size += len(chunk)
        holders += chunk.count(b"[") + chunk.count(b"{")
        values += chunk.count(b",")
        if holders > (most := max(MOST_HOLDERS, size // 50)):
            raise ParseError(f"the JSON has more than {most:,} lists and objects")
        if values > (most := max(MOST_VALUES, size // 16)):
            raise ParseError(f"the JSON has more than {most:,} values")


def load_json(text: str) -> Any:
    """Raises json.JSONDecodeError for bad syntax, and ParseError for the rest."""
    if len(text) > MOST_HOLDERS:
        starts = range(0, len(text), MOST_HOLDERS)
        check_json_size(text[at : at + MOST_HOLDERS].encode(errors="replace") for at in starts)
    try:
        data = json.loads(text)
    except json.JSONDecodeError:
        raise
    except (RecursionError, ValueError):
        pass
    else:
        if _is_shallow(data):
            return data
    raise ParseError("the JSON is nested too deeply, or holds too long a number")


def _is_shallow(data: object) -> bool:
    level = [data]
    for _ in range(MAX_NESTING + 1):
        holders = [each for each in level if isinstance(each, dict | list)]
        if not holders:
            return True
        level = [item for h in holders for item in (h.values() if isinstance(h, dict) else h)]
    return False
