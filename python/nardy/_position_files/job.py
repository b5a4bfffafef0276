"""One pass over a file: good rows go to the work in blocks, and bad ones to standard error."""

import hashlib
import json
import re
import shutil
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple, Self, TypeVar, get_args

from nardy._board.position import Position
from nardy._board.reading import Given, is_dice, parse_dice, read_position
from nardy._position_files.reading import Source, read_rows
from nardy._position_files.row import FIRST_RESULT_COLUMNS, LONGEST_LABEL, Row
from nardy._position_files.writing import Result, writer_for
from nardy._rollouts.run import RunOptions, job_identity
from nardy._rollouts.settings import Progress, Settings
from nardy._rules.rules import GameName, Rules
from nardy._rules.stakes import Stakes, stakes_in, stakes_text
from nardy._support.errors import (
    IllegalMoveError,
    InvalidArgumentError,
    NardyError,
    NardyWarning,
    ParseError,
    WeightsError,
)
from nardy._support.files import printable
from nardy._support.journal import Journal, journal
from nardy._support.outputs import check_distinct

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_KNOWN_COLUMNS = "position, dice, label, stakes and include"
_STEPS_A_LINE = 1000
_MOST_COLUMNS_NAMED = 20

Item = TypeVar("Item")
Fields = Mapping[str, Any]


class _Entry(NamedTuple):
    position: Position
    fields: Fields
    item: Any


@dataclass(frozen=True, kw_only=True)
class Defaults:
    """What the command's options say of every row.

    Attributes:
        rules: The fields of Rules that are fixed.
        stakes: A row's stakes from those that it carries, as `stakes_options` change them.
        roll: That of the rows that have none.
    """

    rules: Mapping[str, Any]
    stakes: Callable[[Stakes | None], Stakes | None]
    stakes_options: Mapping[str, Any]
    roll: tuple[int, int] | None = None
    included: tuple[str, ...] = ()


class PositionFileJob:
    """The input and the output of a command. The input is a file, or the text of one position."""

    def __init__(
        self,
        source: Path | str,
        output: Path | None,
        defaults: Defaults,
        *,
        checkpoint: Path | None,
        as_json: bool,
        complain: Callable[[str], None],
        progress: Progress,
    ) -> None:
        self._input = source if isinstance(source, Path) else None
        self._output = None if str(output) == "-" else output
        check_distinct(
            {"--input": self._input, "--output": self._output, "--checkpoint": checkpoint}
        )
        self._only_row = Row(1, source, defaults.roll and list(defaults.roll))
        self._defaults, self._rules = defaults, Rules(**defaults.rules)
        self._complain, self._draw = complain, progress
        self._writer_type = writer_for(self._output, as_json)
        self._name = "standard input" if str(self._input) == "-" else str(self._input)
        self._good = self.bad_rows = 0
        self._ignored: set[str] = set()

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            if self._input is None:
                self._source = Source("line", 1, iter([self._only_row]))
            else:
                file = _open(self._input, opened)
                self._digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
                with self._naming_the_file():
                    self._source = read_rows(file, self._input.suffix.lower())
            self._cleanup = opened.pop_all()
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self._cleanup.close()
        if kind is None and self.bad_rows:
            self._complain(
                f"{self._name}: left out {self.bad_rows:,} of {self._good + self.bad_rows:,} rows"
            )

    def subject(self, task: str) -> dict[str, object]:
        """For a checkpoint: all that decides which positions the file gives."""
        if self._input is None:
            given, _ = self._read(self._only_row, with_dice=True)
            return job_identity(
                task, given.position, given.stakes, given.dice if task == "analyse" else None
            )
        options = {"rules": self._defaults.rules, "stakes": self._defaults.stakes_options}
        return {"task": task, "input": self._digest, "dice": self._defaults.roll, **options}

    def work(
        self,
        prepare: Callable[[Given], Item],
        finish: Callable[[Sequence[Item], Progress], Sequence[Fields]],
        columns: Sequence[str],
        at_once: int,
    ) -> None:
        """`prepare` takes a row, and may refuse it. `finish` gives `columns` for a block."""
        writer = self._writer_type(self._output, (*FIRST_RESULT_COLUMNS, *columns), self._cleanup)
        entries = self._entries(prepare, with_dice="dice" in columns)
        before = 0
        while block := list(islice(entries, at_once)):
            last = block[-1].fields["line"]
            progress = partial(self._report, before, last)
            found = zip(block, finish([each.item for each in block], progress), strict=True)
            writer.write([Result(e.position, {**e.fields, **fields}) for e, fields in found])
            progress(1, 1)
            before = last
        if not self._good:
            raise ParseError(f"{self._name}: it holds no position that can be used")
        writer.finish()

    def search(
        self,
        task: str,
        judge: Callable[[Given], Fields],
        columns: Sequence[str],
        settings: Settings,
        run_options: RunOptions,
    ) -> None:
        """As `work`, where each row is judged alone. A checkpoint keeps the rows that are done."""
        replace(run_options, checkpoint=None).refuse_unless_rolled_out(settings)
        kept: Journal | None = None
        if run_options.checkpoint is not None:
            job = {**self.subject(task), **_search_identity(settings)}
            job["include"] = self._defaults.included
            kept = self._cleanup.enter_context(journal(run_options.checkpoint, job))

        def outcome(given: Given) -> Fields | str:
            try:
                return judge(given)
            except (InvalidArgumentError, IllegalMoveError, ParseError, WeightsError) as error:
                return str(error)

        def prepare(given: Given) -> Fields:
            name = f"{given.position}; {given.dice}; {stakes_text(given.stakes)}; {given.included}"
            found: Fields | str = (
                kept.named(name, partial(outcome, given)) if kept else judge(given)
            )
            if isinstance(found, str):
                raise InvalidArgumentError(found)
            return found

        self.work(prepare, lambda done, _: done, columns, 1)

    def _report(self, first: int, last: int, done: int, total: int) -> None:
        lines = first + (last - first) * done / total
        self._draw(int(lines * _STEPS_A_LINE), self._source.length * _STEPS_A_LINE)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except ParseError as error:
            if self._input is None:
                raise
            raise ParseError(printable(f"{self._name}: {error}")) from None

    def _entries(self, prepare: Callable[[Given], object], with_dice: bool) -> Iterator[_Entry]:
        with self._naming_the_file():
            for row in self._source.rows:
                self._mention(row.ignored)
                try:
                    given, text = self._read(row, with_dice)
                    fields = {"line": row.line, "label": self._label(row), "position": text}
                    fields["stakes"] = stakes_text(given.stakes)
                    entry = _Entry(given.position, fields, prepare(given))
                except NardyError as error:
                    if self._input is None:
                        raise
                    self.bad_rows += 1
                    self._complain(f"{self._name}, {self._source.unit} {row.line}: {error}")
                else:
                    self._good += 1
                    yield entry

    def _label(self, row: Row) -> str | None:
        label = _text(row.label)
        if label and len(label) > LONGEST_LABEL:
            place = f"{self._name}, {self._source.unit} {row.line}"
            self._complain(f"{place}: the results keep {LONGEST_LABEL:,} characters of the label")
        return label and label[:LONGEST_LABEL]

    def _mention(self, columns: Sequence[str]) -> None:
        """A column such as `roll` or `game` may have been meant to count."""
        new = [name for name in columns if name not in self._ignored]
        if new and len(self._ignored) < _MOST_COLUMNS_NAMED:
            self._ignored.update(new)
            names = ", ".join(repr(name[:40]) for name in new[:_MOST_COLUMNS_NAMED])
            self._complain(f"{self._name}: ignoring {names}; only {_KNOWN_COLUMNS} count")

    def _read(self, row: Row, with_dice: bool) -> tuple[Given, str]:
        """The row's meaning, and its position as text that means the same without any option."""
        if row.problem is not None:
            raise ParseError(row.problem)
        if row.position is None:
            raise ParseError("the position is missing")
        if isinstance(row.position, str):
            given = read_position(row.position, self._defaults.rules)
            if given.warning:
                warnings.warn(given.warning, NardyWarning, stacklevel=1)
            if given.stakes is not None and self._input is not None:
                _refuse_more_than_an_id(row.position, with_dice)
            stands_alone = given.stakes is not None or not self._defaults.rules
            written = _CONTROL_CODES.sub(" ", row.position).strip()
            text = written if stands_alone else str(given.position)
        else:
            given = Given(Position.from_array(row.position, self._rules))
            text = str(given.position)
        dice = _dice(row.dice) if with_dice else None
        stakes = self._defaults.stakes(stakes_in(row.stakes, otherwise=given.stakes))
        included = self._defaults.included + ((cell,) if (cell := _text(row.include)) else ())
        return Given(
            given.position, dice or given.dice or self._defaults.roll, stakes, included
        ), text


def _search_identity(settings: Settings) -> dict[str, object]:
    weights = {}
    for game in get_args(GameName):
        with suppress(WeightsError):
            weights[game] = settings.digests(game)
    player = settings.player
    return {
        "behaviour": settings.behaviour,
        "policy": player.policy,
        "depth": player.depth,
        "filter": settings.filter,
        "weights": weights,
    }


def _open(path: Path, opened: ExitStack) -> IO[bytes]:
    """The input is read more than once, so a pipe is copied first."""
    file = sys.stdin.buffer if str(path) == "-" else opened.enter_context(path.open("rb"))
    if str(path) != "-" and path.is_file():
        return file
    copy = opened.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(file, copy)
    copy.seek(0)
    return copy


def _refuse_more_than_an_id(text: str, with_dice: bool) -> None:
    """Words around an ID are passed over, which must not cost a roll or another position."""
    words = re.findall(r"[^\s,;|]+", text)
    at = max(range(len(words)), key=lambda index: len(words[index]))
    has_roll = with_dice and any(map(is_dice, words[at + 1 : at + 2]))
    if has_roll or text.upper().count("XGID=") > 1:
        raise ParseError("an ID shares its cell with a roll or another ID: add a header")


def _dice(cell: object) -> tuple[int, int] | None:
    text = "-".join(map(str, cell)) if isinstance(cell, list) else "" if cell is None else str(cell)
    # A column of numbers with a gap in it is often saved as 65.0.
    return parse_dice(re.sub(r"(?<=\d\d)[.,]0+\s*$", "", text)) if text.strip() else None


def _text(cell: object) -> str | None:
    if isinstance(cell, str):
        # A NUL would make the output unreadable, and an escape code would reach the terminal.
        return _CONTROL_CODES.sub(lambda code: printable(code[0]), cell.strip()) or None
    return None if cell is None else json.dumps(cell, default=str)
