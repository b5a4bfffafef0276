"""Everything that a decision depends on."""

import re
from dataclasses import KW_ONLY, dataclass, field
from typing import Self

from nardy._board.position import Position
from nardy._core import checked_dice
from nardy._notation import fibs, gnubg_id, xgid
from nardy._notation.position_text import tidy
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError, ParseError


@dataclass(frozen=True)
class Situation:
    """A position with its dice, cube and score, all seen by the side on roll.

    Attributes:
        position: The board.
        dice: The roll, larger die first, or None before it is thrown.
        stakes: The cube and the score.
        doubled: The side on roll has doubled and waits for the answer. `stakes` still holds the
            cube as it was.
        player: The seat of the side on roll, which only the IDs record: 1 for the bottom of the
            diagram, 0 for the top.
    """

    __module__ = "nardy"

    position: Position
    dice: tuple[int, int] | None = None
    stakes: Stakes = field(default_factory=Stakes)
    _: KW_ONLY
    doubled: bool = False
    player: int = 1

    def __post_init__(self) -> None:
        if self.dice is not None:
            object.__setattr__(self, "dice", checked_dice(self.dice))
        instance("position", self.position, Position)
        instance("stakes", self.stakes, Stakes)
        instance("doubled", self.doubled, bool)
        object.__setattr__(self, "player", integer("player", self.player, 0, 1))
        if self.doubled and self.dice is not None:
            raise InvalidArgumentError("a double comes before the roll, so there are no dice yet")
        if self.doubled and not self.stakes.may_double:
            raise InvalidArgumentError("the side on roll has doubled, but may not turn this cube")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read an XGID, a GNU ID, a FIBS board line, or any other text that `Position.parse` reads.

        A bare position gets no dice and the stakes of a new money game.
        """
        return cls._from_id(text) or cls(Position.parse(text))

    @classmethod
    def _from_id(cls, text: str) -> Self | None:
        if len(instance("an ID", text, str)) > _LONGEST_TEXT:
            raise ParseError(f"the text is longer than {_LONGEST_TEXT:,} characters")
        text = tidy(text).strip("\"'`\0").strip()
        for name, pattern, read in _FORMS:
            if found := pattern.search(text):
                try:
                    return cls(**read(found))
                except (InvalidArgumentError, ParseError) as error:
                    raise ParseError(f"cannot read this as {name}: {error}") from None
        return None

    @property
    def xgid(self) -> str:
        """The ID of eXtreme Gammon. Backgammon only."""
        self._require_backgammon("an XGID")
        return xgid.write(self)

    @property
    def gnubg_id(self) -> str:
        """GNU Backgammon's position ID and match ID, joined by a colon. Backgammon only."""
        self._require_backgammon("a GNU ID")
        return gnubg_id.write(self)

    def _require_backgammon(self, form: str) -> None:
        if self.position.rules.game != "backgammon":
            raise InvalidArgumentError(f"{form} cannot hold a long-nardy position")


_LONGEST_TEXT = 100_000  # An ID may be pasted with the post that it came in.
_FORMS = (
    ("a FIBS board line", re.compile(fibs.PATTERN), fibs.read),
    ("an XGID", re.compile(xgid.PATTERN), xgid.read),
    ("a GNU ID", re.compile(gnubg_id.PATTERN), gnubg_id.read),
)
