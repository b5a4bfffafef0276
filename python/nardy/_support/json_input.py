"""JSON from outside, held to a size that the code which compares or prints it can bear."""

import json
from typing import Any

from nardy._support.errors import ParseError

MAX_NESTING = 32


def load_json(text: str) -> Any:
    """Raises json.JSONDecodeError for bad syntax, and ParseError for the rest."""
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
