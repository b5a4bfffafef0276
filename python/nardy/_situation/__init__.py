"""A position with its dice and stakes, and the IDs in which players pass them round."""

from nardy._situation.situation import Situation

__all__ = ["Situation"]
