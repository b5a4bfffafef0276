"""Everything that a decision depends on."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Self

from nardy._board.position import Position
from nardy._core import checked_dice
from nardy._notation import gnubg_id, xgid
from nardy._notation.id_fields import IdFields
from nardy._notation.ids import read_id
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError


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
        """Read an XGID, a GNU ID, an OGID, a FIBS line, or other text that `Position.parse` reads.

        A bare position gets no dice and the stakes of a new money game.
        """
        return cls._from_id(text) or cls(Position.parse(text))

    @classmethod
    def _from_id(cls, text: str) -> Self | None:
        return read_id(text, cls._of_id)

    @classmethod
    def _of_id(cls, fields: IdFields) -> Self:
        position = Position._of_id(fields)
        return cls(
            position, fields.dice, fields.stakes, doubled=fields.doubled, player=fields.player
        )

    @property
    def xgid(self) -> str:
        """The ID of eXtreme Gammon. Backgammon only."""
        return xgid.write(self._id_fields("an XGID"))

    @property
    def gnubg_id(self) -> str:
        """GNU Backgammon's position ID and match ID, joined by a colon. Backgammon only."""
        return gnubg_id.write(self.position.id, self._id_fields("a GNU ID"))

    def _id_fields(self, form: str) -> IdFields:
        position = self.position
        if not position.rules._facts.has_ids:
            game = position.rules._facts.title.replace(" ", "-")
            raise InvalidArgumentError(f"{form} cannot hold a {game} position")
        sides = position.mine, position.theirs
        return IdFields(sides, self.dice, self.stakes, self.doubled, self.player)
