"""What a drawing needs of a position."""

from typing import Protocol

from nardy._rules.rules import Rules


class Board(Protocol):
    """As `Position` gives them."""

    @property
    def rules(self) -> Rules: ...
    @property
    def mine(self) -> dict[int, int]: ...
    @property
    def theirs(self) -> dict[int, int]: ...
    @property
    def off(self) -> tuple[int, int]: ...
