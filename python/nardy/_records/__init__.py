"""Games and matches: playing them by the rules, and their files."""

from nardy._records.actions import CubeAction, Turn
from nardy._records.game import Game
from nardy._records.match import Match
from nardy._records.reading import read_match

__all__ = ["CubeAction", "Game", "Match", "Turn", "read_match"]
