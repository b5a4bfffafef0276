"""Finding and reading the files of `nardy review`, past those that fail. Each match comes once."""

import glob
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from nardy._cli.matches import with_warnings
from nardy._cli.output import complain
from nardy._core import Identity
from nardy._match_files.reading import read_under
from nardy._match_files.terms import Terms
from nardy._records import Match
from nardy._review.reading import holds_reviews, read_reviews
from nardy._review.report import Review
from nardy._review.season import REVIEW_SUFFIX, Season
from nardy._rules.rules import Rules
from nardy._support.errors import CheckpointError, InvalidArgumentError, NardyError, ParseError

_RECORDS = (".mat", ".txt", ".gam", ".sgf", ".xg", ".bgf", ".ogxm", ".json", ".gz")
_TERMS = ("cube", "jacoby", "length", "opening")
_RULES = tuple(field.name for field in fields(Rules))


def expanded(arguments: Iterable[Path]) -> Iterator[Path]:
    """With the records in each folder, and the patterns that a shell has left as they were."""
    for argument in arguments:
        is_pattern = not os.path.lexists(argument)
        names = glob.glob(str(argument), recursive=True) if is_pattern else []  # noqa: PTH207
        for path in sorted(map(Path, names)) or [argument]:
            if not path.is_dir():
                yield path
            elif found := sorted(filter(_is_record, path.rglob("*"))) or sorted(
                path.rglob(f"*{REVIEW_SUFFIX}")  # A season's folder, whose pages are to be rebuilt.
            ):
                yield from found
            else:
                raise InvalidArgumentError(
                    f"{path} holds no file that ends in {', '.join(_RECORDS)}"
                )


def _is_record(path: Path) -> bool:
    name = path.name.lower()
    is_named_so = name.endswith(_RECORDS) and not name.endswith(REVIEW_SUFFIX) and name[0] != "."
    return is_named_so and path.is_file()


@dataclass(frozen=True)
class Source:
    """A match to judge, or one of the reviews in a file."""

    file: Path
    record: Match | Review
    identity: Identity
    options: dict[str, Any] | None = None  # The terms and rule options that a match was read with.

    def is_better_than(self, other: "Source") -> bool:
        """Where the records cannot tell which has the typo, the later file is the mended one."""
        lead = self.identity.lead_over(other.identity)
        if lead or self.identity.has_same_plays(other.identity):
            return lead > 0
        return self.file.stat().st_mtime_ns > other.file.stat().st_mtime_ns


@dataclass
class Inputs:
    rules: Mapping[str, Any]
    terms: Terms
    names_a_judge: bool
    failed: bool = False

    def read(self, files: Iterable[Path], season: Season | None) -> list[Source]:
        """The best record of each match."""
        chosen: list[Source] = []
        for file in files:
            with self.past_errors(file):
                for new in (
                    self._reviews(file) if holds_reviews(file) else [self._match(file, season)]
                ):
                    chosen = _with(new, chosen)
        return chosen

    @contextmanager
    def past_errors(self, file: Path) -> Iterator[None]:
        try:
            yield
        except (BrokenPipeError, CheckpointError):
            raise
        except OSError as error:
            complain(f"{error.filename or file}: {error.strerror}")
            self.failed = True
        except NardyError as error:
            complain(str(error) if isinstance(error, ParseError) else f"{file}: {error}")
            self.failed = True

    @property
    def _options(self) -> dict[str, Any]:
        terms = {name: getattr(self.terms, name) for name in _TERMS}
        return {name: value for name, value in terms.items() if value is not None} | {**self.rules}

    def _reviews(self, file: Path) -> list[Source]:
        if self._options or self.names_a_judge:
            complain(
                f"{file}: a review keeps its terms, depth and weights; "
                "to change them, give the match"
            )
        return [Source(file, r, Identity(r._native, file.name)) for r in read_reviews(file)]

    def _match(self, file: Path, season: Season | None) -> Source:
        """A match that the season knows keeps the options that this run does not name."""
        options = self._options
        match = read_under(file, self.rules, self.terms)
        identity = Identity(match._native, file.name)
        kept = season.catalogue.best_of(identity) if season else None
        if kept and (merged := kept.options_with(options)) != options:
            options = merged
            rules, terms = ({k: options[k] for k in ks if k in options} for ks in (_RULES, _TERMS))
            match = read_under(file, rules, replace(self.terms, **terms))
            identity = Identity(match._native, file.name)
        return Source(file, with_warnings(file, match), identity, options)


def _with(new: Source, chosen: list[Source]) -> list[Source]:
    rivals = [each for each in chosen if each.identity.is_same_match(new.identity)]
    if better := next((each for each in rivals if not new.is_better_than(each)), None):
        complain(f"{new.file}: the same match as {better.file}, so it counts once")
        return chosen
    for rival in rivals:
        complain(f"{rival.file}: the same match as {new.file}, so it counts once")
    return [each for each in chosen if not any(each is rival for rival in rivals)] + [new]
