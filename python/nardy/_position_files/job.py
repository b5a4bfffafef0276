"""One pass over a file: good rows go to the work and the output, and bad ones are named."""

import hashlib
import json
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np

from nardy import _core
from nardy._analysis.rows import Rows
from nardy._board.reading import Given
from nardy._position_files.carried import Carried, cells_of, comparable
from nardy._position_files.meaning import Defaults, text_of
from nardy._position_files.reading import Source, read_rows, scratch_folder
from nardy._position_files.results import result_kinds
from nardy._position_files.row import LONGEST_LABEL, MOST_BAD_FIRST_ROWS, Row
from nardy._position_files.writing import Block, Writer, writer_for
from nardy._rollouts import many
from nardy._rollouts.checkpoint_file import holds_sums
from nardy._rollouts.run import Run, job_identity
from nardy._rollouts.settings import Progress, Settings
from nardy._rules.stakes import stakes_text
from nardy._support.columns import Arrays, Columns, Indexed, Kinds, groups_and_places, to_list
from nardy._support.errors import InvalidArgumentError, NardyError, ParseError
from nardy._support.files import is_special
from nardy._support.lock import locked
from nardy._support.outputs import check_distinct, check_output

_STEPS_A_LINE = 1000
_MOST_COLUMNS_NAMED = 20
_ROWS_COMPARED_AT_ONCE = 1024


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
        self._mentioned: set[str] = set()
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

    def judge(self, run: Run) -> None:
        self._run, self._task = run, run.settings.method["task"]
        self._with_dice, self._stamp = self._task == "analyse", _stamp(run.settings)
        self._begin()
        with run:
            # Earlier releases kept a file's rollouts in the checkpoint of a single job.
            if run.rolls_out and run.path and (not self.input or holds_sums(run.path)):
                run.keep_sums(self._subject())
            else:
                run.keep_rows()
            work = many.roll_out if run.rolls_out else many.search
            work(run, self._entries(), self._write, self._report)

    def _begin(self) -> None:
        """Before any work. Raises unless the output is new, or holds this job's own results."""
        self._source = self._open()
        self._carried = Carried(self._source.rows(), self._source.kinds)
        kinds = result_kinds(self._task, self._carried.kinds)
        if self._output is not None:
            if not is_special(self._output):
                self._cleanup.enter_context(locked(self._output, "output"))
            check_output(self._output, lambda p: self._is_own(p, kinds), force=self._force)
        self._writer = self._writer_type(self._output, kinds, self._held, self._cleanup)

    def _entries(self) -> Iterator[many.Entry]:
        for row in self._source.rows():
            if row.unread:
                self._mention(row.unread)
            if self._with_dice and row.cells.get("kind") in ("double", "take"):
                continue  # In a table of decisions, these have no roll.
            try:
                given, text = self.defaults.read(row, self._with_dice)
                entry = many.Entry(row.line, self._request(given), (row, text, given))
            except NardyError as error:
                if self.input is None:
                    raise
                self.bad_rows += 1
                self._complain(f"{self._place(row)}: {error}")
                if self.bad_rows == MOST_BAD_FIRST_ROWS and not self._good:
                    raise ParseError(f"{self._name}: its first 1,000 rows are all bad") from None
                continue
            if "label" in row.fields and len(text_of(row.fields["label"]) or "") > LONGEST_LABEL:
                self._complain(
                    f"{self._place(row)}: the results keep 200,000 characters of the label"
                )
            self._good += 1
            yield entry
        if not self._good:
            raise ParseError(f"{self._name}: it holds no position that can be used")

    def _request(self, given: Given) -> _core.Request:
        if self._with_dice and given.dice is None:
            raise InvalidArgumentError("the dice are missing: add a dice column, or give DICE")
        if self._task in ("analyse", "cube") and given.position.outcome is not None:
            raise InvalidArgumentError("the game is over, so there is nothing to decide")
        return self._run.request(given.position, given.stakes, given.dice, given.included)

    def _write(self, entries: Sequence[many.Entry], found: Arrays) -> None:
        origins, texts, asked = zip(*(entry.origin for entry in entries), strict=True)
        rows = Rows.of_positions([g.position for g in asked], [g.stakes for g in asked])
        offsets = found.pop("offsets")
        owners, places = groups_and_places(offsets)
        given: Columns = {
            "line": np.array([entry.line for entry in entries]),
            "label": [*map(_label, origins)],
            "position": [*texts],
            "stakes": Indexed([stakes_text(each) for _, each in rows.terms], rows.which),
        }
        warnings = [self._run.seat(rules).warning for rules, _ in rows.terms]
        results: Columns = found | {"warning": Indexed(warnings, rows.which[owners])}
        if self._with_dice:
            given["dice"] = ["{}{}".format(*each.dice or ()) for each in asked]
            moves = rows.moves(offsets, found["steps"].astype(np.uint8))
            results |= {"rank": places + 1, "move": moves}
        given |= self._carried.columns(origins)
        given["job"] = Indexed([self._stamp], np.zeros_like(rows.which))
        self._writer.write(Block(given, results, offsets, rows.boards))

    def _report(self, lines: float) -> None:
        """So many lines of the input are done."""
        self._writer.save_if_due()
        self._draw(int(lines * _STEPS_A_LINE), self._source.length * _STEPS_A_LINE)

    def _subject(self) -> dict[str, object]:
        """For a checkpoint of sums: that of one position, or of a file under an earlier release."""
        if self.input is None:
            given, _ = self.defaults.read(self._only_row, self._with_dice)
            return job_identity(given.position, given.stakes, given.dice)
        with self._path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        options = {"rules": self.defaults.rules, "stakes": self.defaults.stakes_options}
        return {"input": digest, "dice": self.defaults.roll, **options}

    def _place(self, row: Row) -> str:
        return f"{self._name}, {self._source.unit} {row.line}"

    @cached_property
    def _path(self) -> Path:
        """The input is read more than once, so a pipe is copied first."""
        assert self.input is not None
        is_stdin = str(self.input) == "-"
        if not is_stdin and self.input.is_file():
            return self.input
        pipe = sys.stdin.buffer if is_stdin else self._cleanup.enter_context(self.input.open("rb"))
        with (copy := scratch_folder(self._cleanup) / f"input{self.input.suffix}").open(
            "wb"
        ) as file:
            shutil.copyfileobj(pipe, file)
        return copy

    def _open(self) -> Source:
        if self.input is None:
            return Source("line", 1, lambda: iter([self._only_row]))
        knows_game = "game" in self.defaults.rules
        return read_rows(self._path, self._name, self._cleanup, self._encoding, knows_game)

    def _is_own(self, output: Path, kinds: Kinds) -> bool:
        """Whether this job writes each of its rows again, and with no less effort."""
        earlier, ours = read_rows(output, str(output), self._cleanup), {*kinds, "moves", "boards"}
        first = next(earlier.rows(), Row(0))
        carried = {n: h for n, h in self._carried.headings.items() if n in first.cells}
        held: Counter[int] = Counter()
        for row, key in self._keys(earlier, Defaults(), dict(zip(carried, carried, strict=True))):
            if not (self._supersedes(row.cells.get("job")) and row.cells.keys() <= ours):
                return False
            held[key] += 1
        self._held = held.total()
        for _, key in self._keys(self._source, self.defaults, carried):
            held.pop(key, None)
        return self._held > 0 and not held

    def _supersedes(self, stamp: object) -> bool:
        """Whether results with this stamp are this job's, or an earlier stage of them."""
        with suppress(ValueError):
            *method, trials, target = str(stamp).split("/")
            is_same = method == self._stamp.split("/")[:2]
            return is_same and self._run.settings.extends(int(trials), float(target))
        return False

    def _keys(
        self, source: Source, defaults: Defaults, carried: dict[str, str]
    ) -> Iterator[tuple[Row, int]]:
        """Each row, and a hash of all that its results repeat of it. A bad row's is its own."""
        rows = source.rows()
        while block := list(islice(rows, _ROWS_COMPARED_AT_ONCE)):
            others = (cells_of(block, h, self._carried.kinds[n]) for n, h in carried.items())
            for row, *cells in zip(block, *map(to_list, others), strict=True):
                key: object = (id(source), row.line)
                with suppress(NardyError):
                    given, _ = defaults.read(row, self._with_dice)
                    key = (given.position, given.dice, stakes_text(given.stakes))
                yield row, hash((key, *map(comparable, (_label(row), *cells))))

    def _mention(self, columns: Sequence[str]) -> None:
        new = [name for name in columns[:_MOST_COLUMNS_NAMED] if name not in self._mentioned]
        if new and len(self._mentioned) < _MOST_COLUMNS_NAMED:
            self._mentioned.update(new)
            carried = self._carried.headings.values()
            for verb, is_carried in (("copying, but not reading,", True), ("ignoring", False)):
                if names := [repr(name[:40]) for name in new if (name in carried) == is_carried]:
                    self._complain(f"{self._name}: {verb} {', '.join(names)}")


def _stamp(settings: Settings) -> str:
    """The `job` column: the task, a digest of the options, the most trials and the target."""
    weights = settings.players["player"].weights
    options = json.dumps([settings.method, settings.usual, getattr(weights, "digest", weights)])
    digest = hashlib.sha256(options.encode()).hexdigest()[:8]
    return f"{settings.method['task']}/{digest}/{settings.trials}/{settings.target_stderr}"


def _label(row: Row) -> str | None:
    return (label := text_of(row.fields.get("label"))) and label[:LONGEST_LABEL]
