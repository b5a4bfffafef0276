"""The `; [Name "value"]` lines at the head of a .mat file, which say what game it holds."""

import re
from collections.abc import Mapping

from nardy._core import column_name

TAG = re.compile(r'[;#]?\s*\[([^"“«\]]+)["“«](.*)["”»]\s*\]')


def tag(tags: Mapping[str, str], name: str) -> str | None:
    """The value of a tag, whatever the case of its name."""
    return next((value.strip() for key, value in tags.items() if key.lower() == name), None)


def seated(
    columns: tuple[str, str] | None, tags: dict[str, str]
) -> tuple[tuple[str, str], dict[str, str]]:
    """The players from left to right, and the tags with Player 1 on the left."""
    first, second = (tags.get(f"Player {seat}", f"Player {seat}") for seat in (1, 2))
    if columns in (None, (column_name(first, 0), column_name(second, 1))):
        return (first, second), tags  # The tags keep what a score line cannot.
    assert columns is not None
    if columns == (second, first):  # As eXtreme Gammon writes them.
        other = {"Player 1 ": "Player 2 ", "Player 2 ": "Player 1 "}
        tags = {other.get(name[:9], name[:9]) + name[9:]: value for name, value in tags.items()}
    return columns, tags
