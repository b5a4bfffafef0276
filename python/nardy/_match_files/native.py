"""What the readers of other programs' own formats have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from nardy._match_files.transcript import Sides
from nardy._rules.rules import BAR
from nardy._support.errors import NardyError, ParseError


@contextmanager
def through_library(form: str) -> Iterator[None]:
    """Around a reader from the `formats` extra, which meets damage with any kind of error."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ParseError(
            f"reading {form} needs {error.name}: pip install 'nardy[formats]'"
        ) from None
    except (NardyError, MemoryError):
        raise
    except Exception as error:
        raise ParseError(f"this {form} is damaged: {error!r:.100}") from None


def seen_by(seat: int, cells: Sequence[int]) -> Sides:
    """A board that is stored as 26 counts, positive for player 0 and in its numbers."""
    if cells[0] > 0 or cells[BAR] < 0:
        raise ParseError("a checker is on the other side's bar")
    first = {point: count for point, count in enumerate(cells) if count > 0}
    second = {BAR - point: -count for point, count in enumerate(cells) if count < 0}
    return (second, first) if seat else (first, second)
