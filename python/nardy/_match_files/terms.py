"""What a match was played for, where its file does not say so, or says it wrongly."""

from dataclasses import dataclass

from nardy._records.game import Opening, checked_opening
from nardy._rules.rules import LONG
from nardy._rules.stakes import MAX_POINTS
from nardy._support.checks import instance, integer
from nardy._support.errors import InvalidArgumentError
from nardy._support.text import checked_encoding


@dataclass(frozen=True, kw_only=True)
class Terms:
    """As `read_match` takes them. None leaves it to the file."""

    cube: bool | None = None
    jacoby: bool | None = None
    length: int | None = None
    opening: Opening | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name in ("cube", "jacoby"):
            if getattr(self, name) is not None:
                instance(name, getattr(self, name), bool)
        if self.length is not None:
            integer("length", self.length, 0, MAX_POINTS)
        checked_opening(self.opening, LONG)
        checked_encoding(self.encoding)
        if self.jacoby and self.length:
            raise InvalidArgumentError("the Jacoby rule belongs to money play")
