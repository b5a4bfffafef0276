"""One pass over a file: good rows go to the work and the output, and bad ones are named."""

import hashlib
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self

from nardy._board.reading import Given
from nardy._position_files.meaning import Defaults, text_of
from nardy._position_files.method import Method
from nardy._position_files.reading import Source, read_rows
from nardy._position_files.row import FIRST_RESULT_COLUMNS, LONGEST_LABEL, Row
from nardy._position_files.writing import Result, Writer, writer_for
from nardy._rollouts.run import job_identity
from nardy._rollouts.settings import Progress
from nardy._rules.stakes import stakes_text
from nardy._support.errors import NardyError, ParseError
from nardy._support.files import is_special
from nardy._support.lock import locked
from nardy._support.outputs import check_distinct, check_output

_STEPS_A_LINE = 1000
_MOST_COLUMNS_NAMED = 20
_MOST_BAD_FIRST_ROWS = 1000

Fields = Mapping[str, Any]


class Entry(NamedTuple):
    """A good row: its meaning, the first fields of its result, and what `prepare` made of it."""

    given: Given
    fields: Fields
    item: Any


def name_of(given: Given) -> str:
    """For a checkpoint: all in a row that decides its result."""
    return f"{given.position}; {stakes_text(given.stakes)}; {given.dice}; {given.included}"


class PositionFileJob:
    """The input and the output of a command. The input is a file, or the text of one position.

    Leaving the `with` block, in whatever way, saves the rows that have been written.
    """

    _writer: Writer

    def __init__(
        self,
        source: Path | str,
        output: Path | None,
        defaults: Defaults,
        *,
        checkpoint: Path | None,
        encoding: str | None,
        force: bool,
        as_json: bool,
        complain: Callable[[str], None],
        progress: Progress,
    ) -> None:
        self.input = source if isinstance(source, Path) else None
        self.defaults, self.bad_rows = defaults, 0
        self._output = None if str(output) == "-" else output
        check_distinct(
            {"--input": self.input, "--output": self._output, "--checkpoint": checkpoint}
        )
        self._only_row = Row(1, {"position": source, "dice": list(defaults.roll or ())})
        self._encoding, self._force = encoding, force
        self._complain, self._draw = complain, progress
        self._writer_type = writer_for(self._output, as_json)
        self._name = "standard input" if str(self.input) == "-" else str(self.input)
        self._good = self._held = 0
        self._ignored: set[str] = set()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        with self._cleanup:
            if kind is None:
                self._writer.save()
        if kind is None and self.bad_rows:
            self._complain(
                f"{self._name}: left out {self.bad_rows:,} of {self._good + self.bad_rows:,} rows"
            )

    def begin(self, method: Method, columns: Sequence[str]) -> None:
        """Before any work. Raises unless the output is new, or holds this job's own results."""
        self._with_dice, self._stamp = "dice" in columns, method.stamp
        columns = (*FIRST_RESULT_COLUMNS, *columns, "warning", "job")
        self._source = self._open()
        if self._output is not None:
            if not is_special(self._output):
                self._cleanup.enter_context(locked(self._output, "output"))
            check_output(
                self._output, lambda p: self._is_own(p, method, columns), force=self._force
            )
        self._writer = self._writer_type(self._output, columns, self._held, self._cleanup)

    def entries(self, prepare: Callable[[Given], object]) -> Iterator[Entry]:
        """`prepare` may refuse a row with a NardyError."""
        for row in self._source.rows:
            self._mention(row.ignored)
            place = f"{self._name}, {self._source.unit} {row.line}"
            try:
                given, fields = self._read(row, self.defaults)
                entry = Entry(given, fields, prepare(given))
            except NardyError as error:
                if self.input is None:
                    raise
                self.bad_rows += 1
                self._complain(f"{place}: {error}")
                if self.bad_rows == _MOST_BAD_FIRST_ROWS and not self._good:
                    raise ParseError(f"{self._name}: its first 1,000 rows are all bad") from None
                continue
            if len(text_of(row.fields.get("label")) or "") > LONGEST_LABEL:
                self._complain(f"{place}: the results keep 200,000 characters of the label")
            self._good += 1
            yield entry
        if not self._good:
            raise ParseError(f"{self._name}: it holds no position that can be used")

    def write(self, finished: Sequence[tuple[Entry, Fields]]) -> None:
        stamp = {"job": self._stamp}
        self._writer.write(
            [Result(e.given.position, {**e.fields, **f, **stamp}) for e, f in finished]
        )

    def report(self, lines: float) -> None:
        """So many lines of the input are done."""
        self._writer.save_if_due()
        self._draw(int(lines * _STEPS_A_LINE), self._source.length * _STEPS_A_LINE)

    def subject(self, task: str) -> dict[str, object]:
        """For a checkpoint of sums: that of one position, or of a file under an earlier release."""
        if self.input is None:
            given, _ = self.defaults.read(self._only_row, self._with_dice)
            return job_identity(task, given.position, given.stakes, given.dice)
        with self._path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        options = {"rules": self.defaults.rules, "stakes": self.defaults.stakes_options}
        return {"task": task, "input": digest, "dice": self.defaults.roll, **options}

    def _scratch(self) -> Path:
        return Path(self._cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))

    @cached_property
    def _path(self) -> Path:
        """The input is read more than once, so a pipe is copied first."""
        assert self.input is not None
        is_stdin = str(self.input) == "-"
        if not is_stdin and self.input.is_file():
            return self.input
        pipe = sys.stdin.buffer if is_stdin else self._cleanup.enter_context(self.input.open("rb"))
        with (copy := self._scratch() / f"input{self.input.suffix}").open("wb") as file:
            shutil.copyfileobj(pipe, file)
        return copy

    def _open(self) -> Source:
        if self.input is None:
            return Source("line", 1, iter([self._only_row]))
        knows_game = "game" in self.defaults.rules
        return read_rows(self._path, self._name, self._scratch, self._encoding, knows_game)

    def _read(self, row: Row, defaults: Defaults) -> tuple[Given, Fields]:
        given, text = defaults.read(row, self._with_dice)
        label = text_of(row.fields.get("label"))
        fields = {"line": row.line, "label": label and label[:LONGEST_LABEL], "position": text}
        return given, fields | {"stakes": stakes_text(given.stakes)}

    def _is_own(self, output: Path, method: Method, columns: Sequence[str]) -> bool:
        """Whether this job writes each of its rows again, and with no less effort."""

        def key(row: Row, defaults: Defaults) -> int:
            given, fields = self._read(row, defaults)
            label = (fields["label"] or "").replace("\r", "\n").strip()  # As CSV gives it back.
            return hash((given.position, given.dice, fields["stakes"], label))

        held: Counter[int] = Counter()
        ours, as_written = {*columns, "moves", "boards"}, Defaults()
        for row in read_rows(output, str(output), self._scratch).rows:
            if not (method.supersedes(row.cells.get("job")) and row.cells.keys() <= ours):
                return False
            held[key(row, as_written)] += 1
        self._held = held.total()
        for row in self._open().rows:
            with suppress(NardyError):
                held.pop(key(row, self.defaults), None)
        return self._held > 0 and not held

    def _mention(self, columns: Sequence[str]) -> None:
        new = [name for name in columns[:_MOST_COLUMNS_NAMED] if name not in self._ignored]
        if new and len(self._ignored) < _MOST_COLUMNS_NAMED:
            self._ignored.update(new)
            self._complain(f"{self._name}: ignoring {', '.join(repr(name[:40]) for name in new)}")
