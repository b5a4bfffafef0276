"""The text of a drawing. Stored pickles look for its class here."""


class Svg(str):
    """SVG text that shows itself in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)
