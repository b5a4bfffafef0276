"""Games and matches, played by the rules."""

from nardy._records.actions import CubeAction, Turn
from nardy._records.game import Game
from nardy._records.match import Match

__all__ = ["CubeAction", "Game", "Match", "Turn"]
