"""Everything that a decision depends on."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Self

from nardy import _core
from nardy._board.position import Position
from nardy._rules.stakes import Stakes
from nardy._support.checks import instance, integer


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
            object.__setattr__(self, "dice", _core.checked_dice(self.dice))
        instance("position", self.position, Position)
        instance("stakes", self.stakes, Stakes)
        instance("doubled", self.doubled, bool)
        object.__setattr__(self, "player", integer("player", self.player, 0, 1))
        self._native()

    def _native(self) -> _core.Situation:
        position, stakes = self.position._native, self.stakes._native
        return _core.Situation(position, self.dice, stakes, self.doubled, self.player)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read an XGID, a GNU ID, an OGID, a FIBS line, or other text that `Position.parse` reads.

        A bare position gets no dice and the stakes of a new money game.
        """
        return cls._from_id(text) or cls(Position.parse(text))

    @classmethod
    def _from_id(cls, text: str) -> Self | None:
        if (found := _core.find_id(text)) is None:
            return None
        position, dice, stakes, doubled, player = found
        return cls(Position._of(position), dice, Stakes._of(stakes), doubled=doubled, player=player)

    @property
    def xgid(self) -> str:
        """The ID of eXtreme Gammon. Backgammon only."""
        return self._native().xgid()

    @property
    def gnubg_id(self) -> str:
        """GNU Backgammon's position ID and match ID, joined by a colon. Backgammon only."""
        return self._native().gnubg_id()
