"""The files of a review of many matches: those that are read, and those that are written."""

import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path

from nardy._records import Match
from nardy._review import page
from nardy._review.reading import read_review
from nardy._review.report import Review
from nardy._review.reviewer import Reviewer
from nardy._review.season import Entry, index_page
from nardy._support.errors import InvalidArgumentError, NardyError
from nardy._support.files import atomic_write, check_writable, holds_data, real_path

INDEX = "index.html"

_RECORDS = (".mat", ".txt", ".gam", ".sgf", ".xg", ".bgf", ".json", ".gz")
_KEPT = ".review.json"
_TELLING_PLAYS = 12  # No two matches begin with so many of the same rolls and plays.


def expanded(arguments: Iterable[Path]) -> Iterator[Path]:
    """With the records in each folder, and the patterns that a shell has left as they were."""
    for argument in arguments:
        is_pattern = not os.path.lexists(argument)
        names = glob.glob(str(argument), recursive=True) if is_pattern else []  # noqa: PTH207
        for path in sorted(map(Path, names)) or [argument]:
            if not path.is_dir():
                yield path
            elif found := sorted(filter(_is_record, path.rglob("*"))) or sorted(
                path.rglob(f"*{_KEPT}")  # A season's own folder, whose pages are to be rebuilt.
            ):
                yield from found
            else:
                raise InvalidArgumentError(
                    f"{path} holds no file that ends in {', '.join(_RECORDS)}"
                )


def _is_record(path: Path) -> bool:
    name = path.name.lower()
    return (
        path.is_file() and name.endswith(_RECORDS) and not name.endswith(_KEPT) and name[0] != "."
    )


@dataclass(frozen=True)
class Pages:
    """Where `--html` goes: one page, or a folder with a page and a review's JSON for each match."""

    path: Path
    is_folder: bool
    taken: set[str]  # The names of this run's pages and matches, in lower case.
    kept: dict[str, Review]  # What the folder holds from earlier runs, by the name of its page.

    @classmethod
    def at(cls, target: str, files: Sequence[Path], *, many: bool) -> "Pages":
        """No page may replace another, or a match. All that can fail does so now."""
        html = Path(target)
        names_a_page = html.suffix.lower() in (".html", ".htm") and not html.is_dir()
        if holds_data(html) and (not names_a_page or real_path(html) in map(real_path, files)):
            raise InvalidArgumentError(
                f"--html would replace {html}: name a page, such as review.html"
            )
        if not (many or html.is_dir() or target.endswith(("/", os.sep))):
            check_writable(html)
            return cls(html, False, set(), {})
        if names_a_page:
            raise InvalidArgumentError("each match gets its own page, so --html must name a folder")
        html.mkdir(parents=True, exist_ok=True)
        check_writable(index := html / INDEX)
        kept = dict(_kept_in(html))
        is_foreign = holds_data(index) and page.MARK.encode() not in index.read_bytes()[:1000]
        if is_foreign and (many or kept):
            raise InvalidArgumentError(f"--html would replace {index}, which nardy did not write")
        return cls(html, True, {INDEX, *(file.name.casefold() for file in files)}, kept)

    def earlier_review(self, match: Match, reviewer: Reviewer) -> Review | None:
        """The one that is kept, if judging this match again would give nothing better."""
        head = reviewer.head(match)
        depth = head.pop("depth")
        for kept in self.kept.values():
            is_same = all(getattr(kept, name) == value for name, value in head.items())
            if is_same and kept.depth >= depth and _names(kept) == match.players:
                return replace(kept, tags=dict(match.tags))
        return None

    def page_for(self, file: Path, review: Review) -> Path:
        """The page that this match had before, or else one that no other match has."""
        if not self.is_folder:
            return self.path
        stem = file.name.removesuffix(_KEPT) if file.name.endswith(_KEPT) else file.stem
        numbered = (f"{stem}{f'-{n}' * (n > 1)}.html" for n in count(1))
        names = chain(
            (name for name, kept in self.kept.items() if _is_same_match(kept, review)),
            (name for name in numbered if not self._holds_another(name, review)),
        )
        name = next(name for name in names if name.casefold() not in self.taken)
        self.taken.add(name.casefold())
        return self.path / name

    def _holds_another(self, name: str, review: Review) -> bool:
        return any(
            kept_name.casefold() == name.casefold() and not _begins(kept, review)
            for kept_name, kept in self.kept.items()
        )

    def write(self, html: Path, review: Review) -> None:
        if self.is_folder and self.kept.get(html.name) != review:
            review.write(html.with_suffix(_KEPT))
        atomic_write(html, review.to_html())

    def write_index(self, entries: Sequence[Entry]) -> None:
        """Of these, and of the matches that the folder held before."""
        earlier = [
            Entry(name.removesuffix(".html") + _KEPT, review, name)
            for name, review in self.kept.items()
            if name.casefold() not in self.taken
        ]
        if self.is_folder and entries and len(entries) + len(earlier) > 1:
            atomic_write(self.path / INDEX, index_page([*earlier, *entries]))


def _kept_in(folder: Path) -> Iterator[tuple[str, Review]]:
    for path in sorted(folder.glob(f"*{_KEPT}")):
        with suppress(NardyError):
            yield path.name.removesuffix(_KEPT) + ".html", read_review(path)


def _names(review: Review) -> tuple[str, ...]:
    return tuple(player.name for player in review.players)


def _is_same_match(one: Review, other: Review) -> bool:
    return (
        bool(one.decisions) and one.fingerprint is not None and one.fingerprint == other.fingerprint
    )


def _begins(earlier: Review, later: Review) -> bool:
    """Whether `later` is of the same record, which may have grown or been corrected since."""
    start = _first_plays(earlier)
    return _names(earlier) == _names(later) and start == _first_plays(later)[: len(start)]


def _first_plays(review: Review) -> list[tuple[object, str]]:
    plays = ((each.dice, each.played.name) for each in review.decisions if each.kind == "play")
    return list(islice(plays, _TELLING_PLAYS))
