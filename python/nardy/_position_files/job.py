"""One pass over a file: good rows go to the work in blocks, and bad ones to standard error."""

import hashlib
import json
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import combinations, islice
from pathlib import Path
from typing import IO, Any, NamedTuple, Self, TypeVar

import typer

from nardy._board.position import Position
from nardy._board.reading import Given, is_dice, parse_dice, read_position
from nardy._cli.options.common import RuleOptions
from nardy._cli.options.files import FileOptions, required
from nardy._cli.options.groups import given_options
from nardy._cli.options.jobs import JobOptions
from nardy._cli.options.stakes import StakesOptions
from nardy._cli.output import complain, progress_bar
from nardy._position_files.reading import Source, read_rows
from nardy._position_files.row import Row
from nardy._position_files.stakes_text import stakes_in, stakes_text
from nardy._position_files.writing import Result, writer_for
from nardy._rollouts import job_identity
from nardy._rollouts.settings import Progress
from nardy._support.errors import InvalidArgumentError, NardyError, ParseError
from nardy._support.files import printable, real_path

_SOME_BAD_ROWS = 1
_STEPS_A_LINE = 1000
_MOST_COLUMNS_NAMED = 20

Item = TypeVar("Item")
Fields = Mapping[str, Any]


class _Entry(NamedTuple):
    position: Position
    fields: Fields
    item: Any


class PositionFileJob:
    """The input and the output of a command. After bad rows, leaving the block exits with 1."""

    def __init__(
        self,
        files: FileOptions,
        position: str | None,
        rules: RuleOptions,
        stakes: StakesOptions,
        job: JobOptions,
        as_json: bool,
        roll: tuple[int, int] | None = None,
    ) -> None:
        """`roll` is that of `position`, or of the rows that have none."""
        if files.input is not None and position is not None:
            raise InvalidArgumentError("give a position or --input, not both")
        self._input, self._output = files.input, None if str(files.output) == "-" else files.output
        _refuse_overlap(input=self._input, output=self._output, checkpoint=job.checkpoint)
        rules.resolve()
        self._position, self._rules, self._stakes = position, rules, stakes
        self._writer_type = writer_for(self._output, as_json)
        self._name = "standard input" if str(self._input) == "-" else str(self._input)
        self._roll = roll
        self._good = self._bad = 0
        self._ignored: set[str] = set()

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            if self._input is None:
                self._only_row = Row(1, required(self._position), self._roll and list(self._roll))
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
        if kind is None and self._bad:
            complain(f"{self._name}: left out {self._bad:,} of {self._good + self._bad:,} rows")
            raise typer.Exit(_SOME_BAD_ROWS)

    def subject(self, task: str) -> dict[str, object]:
        """For a checkpoint: all that decides which positions the file gives."""
        if self._input is None:
            given, _ = self._read(self._only_row, with_dice=True)
            return job_identity(
                task, given.position, given.stakes, given.dice if task == "analyse" else None
            )
        options = {"rules": self._rules.given, "stakes": given_options(self._stakes)}
        return {"task": task, "input": self._digest, "dice": self._roll, **options}

    def work(
        self,
        prepare: Callable[[Given], Item],
        finish: Callable[[Sequence[Item], Progress], Sequence[Fields]],
        columns: Sequence[str],
        at_once: int,
    ) -> None:
        """`prepare` takes a row, and may refuse it. `finish` gives `columns` for a block."""
        writer = self._writer_type(
            self._output, ("line", "label", "position", "stakes", *columns), self._cleanup
        )
        entries = self._entries(prepare, with_dice="dice" in columns)
        before = 0
        with progress_bar("working") as draw:
            while block := list(islice(entries, at_once)):
                last = block[-1].fields["line"]
                progress = partial(self._report, draw, before, last)
                found = zip(block, finish([each.item for each in block], progress), strict=True)
                writer.write([Result(e.position, {**e.fields, **fields}) for e, fields in found])
                progress(1, 1)
                before = last
        if not self._good:
            raise ParseError(f"{self._name}: it holds no position that can be used")
        writer.finish()

    def _report(self, draw: Progress, first: int, last: int, done: int, total: int) -> None:
        lines = first + (last - first) * done / total
        draw(int(lines * _STEPS_A_LINE), self._source.length * _STEPS_A_LINE)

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
                    fields = {"line": row.line, "label": _label(row.label), "position": text}
                    fields["stakes"] = stakes_text(given.stakes)
                    entry = _Entry(given.position, fields, prepare(given))
                except NardyError as error:
                    if self._input is None:
                        raise
                    self._bad += 1
                    complain(f"{self._name}, {self._source.unit} {row.line}: {error}")
                else:
                    self._good += 1
                    yield entry

    def _mention(self, columns: Sequence[str]) -> None:
        """A column such as `roll` or `game` may have been meant to count."""
        new = [name for name in columns if name not in self._ignored]
        if new and len(self._ignored) < _MOST_COLUMNS_NAMED:
            self._ignored.update(new)
            names = ", ".join(repr(name[:40]) for name in new[:_MOST_COLUMNS_NAMED])
            complain(f"{self._name}: ignoring {names}; only position, dice, label and stakes count")

    def _read(self, row: Row, with_dice: bool) -> tuple[Given, str]:
        """The row's meaning, and its position as text that means the same without any option."""
        if row.problem is not None:
            raise ParseError(row.problem)
        if row.position is None:
            raise ParseError("the position is missing")
        if isinstance(row.position, str):
            given = read_position(row.position, self._rules.given)
            if given.stakes is not None and self._input is not None:
                _refuse_more_than_an_id(row.position, with_dice)
            stands_alone = given.stakes is not None or not self._rules.given
            text = row.position.strip() if stands_alone else str(given.position)
        else:
            given = Given(Position.from_array(row.position, self._rules.resolve()))
            text = str(given.position)
        dice = _dice(row.dice) if with_dice else None
        stakes = self._stakes.resolve(stakes_in(row.stakes, otherwise=given.stakes))
        return Given(given.position, dice or given.dice or self._roll, stakes), text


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


def _label(cell: object) -> str | None:
    if isinstance(cell, str):
        return cell.strip() or None
    return None if cell is None else json.dumps(cell, default=str)


def _refuse_overlap(**paths: Path | None) -> None:
    given = [(name, real_path(path)) for name, path in paths.items() if path is not None]
    for (first, one), (second, other) in combinations(given, 2):
        if one == other:
            raise InvalidArgumentError(f"--{first} and --{second} must be different files")
