"""Where stored pickles look for the class of a drawing."""

from nardy._drawing.svg import Svg

__all__ = ["Svg"]
