"""What the readers of other programs' own formats have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from nardy._board.position import Position
from nardy._match_files.cells import sides_from_cells
from nardy._match_files.tags import VARIATIONS
from nardy._match_files.transcript import GameTranscript, Sides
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
    first, second = sides_from_cells(cells)
    return (second, first) if seat else (first, second)


def start_of(games: Sequence[GameTranscript], usual: Position | None = None) -> str:
    """The match's own board: the first variation that a game begins from. Others are set up."""
    shown = (b for game in games for b in VARIATIONS.values() if game.board == (b.mine, b.theirs))
    backgammon = (board for board in shown if board.rules.game == "backgammon")
    return str(usual or next(backgammon, VARIATIONS["Backgammon"]))
