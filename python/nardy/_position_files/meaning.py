"""What a row's cells mean, together with the command's options."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any

from nardy._board.position import Position
from nardy._board.reading import Given, is_dice, parse_dice, read_position
from nardy._position_files.row import Row
from nardy._rules.rules import COLUMNS, Rules
from nardy._rules.stakes import Stakes, stakes_in
from nardy._support.columns import cell_text
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import CONTROL_CODES

_GAMES = {
    "long": r"long(?:[ _-]?(?:nard[yie]|backgammon))?|длинные(?: нарды)?",
    "backgammon": r"backgammon|bg|short(?:[ _-]?nard[yie])?|короткие(?: нарды)?",
}
_STAKES_FLAGS = {"crawford", "jacoby", "beavers"}
_STAKES_COLUMNS = {"cube", "owner", "match_length", "score", "cube_limit", *_STAKES_FLAGS}
_MOST_KNOWN_STAKES = 1000
_LONGEST_CELL = 110_000  # The engine refuses a position with so much around it.
_YES = ("1", "true", "yes", "y", "x")
_NO = ("0", "false", "no", "n", "none", "center", "centre", "centered", "middle", "money")


@dataclass(frozen=True, kw_only=True)
class Defaults:
    """What the command's options say of every row.

    Attributes:
        rules: The fields of Rules that are fixed.
        stakes: A row's stakes from those that it carries, as `stakes_options` change them.
        roll: That of the rows that have none.
    """

    rules: Mapping[str, Any] = field(default_factory=dict)
    stakes: Callable[[Stakes | None], Stakes | None] = field(default=lambda carried: carried)
    stakes_options: Mapping[str, Any] = field(default_factory=dict)
    roll: tuple[int, int] | None = None
    included: tuple[str, ...] = ()
    _known_stakes: dict[object, Stakes | None] = field(default_factory=dict)

    def read(self, row: Row, with_dice: bool) -> tuple[Given, str]:
        """The row's meaning, and its position as text that means the same without any option."""
        if row.problem is not None:
            raise ParseError(row.problem)
        cells = row.fields
        given, text = self._position(cells, with_dice)
        stakes = cells.get("stakes")
        if stakes is None and given.stakes is None and not _STAKES_COLUMNS.isdisjoint(cells):
            stakes = self._stakes_words(cells)
        # A table of decisions has the move that was played.
        is_played = row.cells.get("kind") == "play" and not row.cells.get("illegal")
        move = text_of(cells.get("include", row.cells.get("move") if is_played else None))
        return Given(
            given.position,
            (_dice(cells) or given.dice or self.roll) if with_dice else None,
            self._stakes_of(stakes, given.stakes),
            self.included + ((move,) if move else ()),
        ), text

    def _stakes_of(self, cell: object, carried: Stakes | None) -> Stakes | None:
        key = (repr(cell), carried)
        if key not in self._known_stakes:
            if len(self._known_stakes) == _MOST_KNOWN_STAKES:
                self._known_stakes.clear()
            self._known_stakes[key] = self.stakes(stakes_in(cell, otherwise=carried))
        return self._known_stakes[key]

    def _position(self, cells: Mapping[str, Any], with_dice: bool) -> tuple[Given, str]:
        rules = dict(self.rules)
        for name, value in _rules_in(str(cells["game"])).items() if "game" in cells else ():
            if rules.setdefault(name, value) != value:
                raise ParseError(f"its {name} is {value}, and the options say {rules[name]}")
        if (cell := cells.get("position")) is None:
            raise ParseError("the position is missing")
        if not isinstance(cell, str):
            if "game" not in rules:
                raise ParseError("an array does not say its game: give --game long or backgammon")
            if isinstance(cell, list) and len(cell) == 2 * COLUMNS:  # As Parquet keeps a tensor.
                cell = [cell[:COLUMNS], cell[COLUMNS:]]
            position = Position.from_array(cell, Rules(**rules))
            return Given(position), str(position)
        text = CONTROL_CODES.sub(" ", cell.strip()[:_LONGEST_CELL]).strip()
        if "match_id" in cells and ":" not in text:
            text += f":{text_of(cells['match_id'])}"
        given = read_position(text, rules)
        if given.stakes is not None:
            _refuse_more_than_an_id(text, with_dice)
        stands_alone = not rules or (given.stakes is not None and rules == {"game": "backgammon"})
        return given, text if stands_alone else str(given.position)

    def _stakes_words(self, cells: Mapping[str, Any]) -> str:
        """A column for each part of the stakes, as the words of a `stakes` cell."""
        names = cells.keys() & _STAKES_COLUMNS
        parts = {name: _plain(cells[name]).replace(" ", "") for name in sorted(names)}
        if parts.get("match_length") in _NO:
            parts.pop("score", None)  # Money play has none that counts.
        elif "score" in parts and (length := self.stakes_options.get("match_length")):
            parts.setdefault("match_length", str(length))
        return " ".join(
            name if name in _STAKES_FLAGS and value in _YES else f"{name}={value}"
            for name, value in parts.items()
            if value not in _NO
        )


@lru_cache(maxsize=64)
def _rules_in(cell: str) -> dict[str, Any]:
    """The fields of Rules that a cell such as "Long nardy" or "long block=home" fixes."""
    for game, spellings in _GAMES.items():
        if found := re.fullmatch(rf"(?:{spellings})((?: \S+=\S+)*)", _plain(cell)):
            try:
                rules = Position.parse(f"{game}{found[1]} start").rules
            except NardyError:
                break
            usual = asdict(Rules())
            return {k: v for k, v in asdict(rules).items() if k == "game" or v != usual[k]}
    raise ParseError(f"cannot read the game {cell[:40]!r}: write long or backgammon")


def _refuse_more_than_an_id(text: str, with_dice: bool) -> None:
    """Words around an ID are passed over, which must not cost a roll or another position."""
    words = re.findall(r"[^\s,;|]+", text)
    at = max(range(len(words)), key=lambda index: len(words[index]))
    has_roll = with_dice and any(map(is_dice, words[at + 1 : at + 2]))
    if has_roll or text.upper().count("XGID=") > 1:
        raise ParseError("an ID shares its cell with a roll or another ID: add a header")


def _dice(cells: Mapping[str, Any]) -> tuple[int, int] | None:
    cell = cells.get("dice", [cells[die] for die in ("die1", "die2") if die in cells])
    text = "-".join(map(_plain, cell)) if isinstance(cell, list) else _plain(cell).strip("()[]")
    return parse_dice(text) if text else None


def _plain(cell: object) -> str:
    """In lower case, and with 65 for the 65.0 or 6.5E+01 that a column of numbers is saved as."""
    text = " ".join(unicodedata.normalize("NFKC", str(cell)[:100]).casefold().split())
    is_float = re.fullmatch(r"\d+[.,]0+|\d(?:[.,]\d+)?e\+?0?\d", text)
    return f"{float(text.replace(',', '.')):g}" if is_float else text


def text_of(cell: object) -> str | None:
    return cell_text(cell.strip() if isinstance(cell, str) else cell) or None
