"""The files of a review of many matches: those that are read, and those that are written."""

import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from nardy._records import Match
from nardy._review import page
from nardy._review.reading import read_review
from nardy._review.report import Review
from nardy._review.reviewer import Reviewer
from nardy._support.errors import InvalidArgumentError, NardyError
from nardy._support.files import check_writable, holds_data, real_path

INDEX = "index.html"

_RECORDS = (".mat", ".txt", ".gam", ".sgf", ".xg", ".bgf", ".json", ".gz")
_KEPT = ".review.json"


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
    taken: set[str]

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
            return cls(html, False, set())
        if names_a_page:
            raise InvalidArgumentError("each match gets its own page, so --html must name a folder")
        html.mkdir(parents=True, exist_ok=True)
        check_writable(index := html / INDEX)
        if many and holds_data(index) and page.MARK.encode() not in index.read_bytes()[:1000]:
            raise InvalidArgumentError(f"--html would replace {index}, which nardy did not write")
        return cls(html, True, {INDEX, *(file.name.casefold() for file in files)})

    def page_for(self, file: Path) -> Path:
        if not self.is_folder:
            return self.path
        stem = file.name.removesuffix(_KEPT) if file.name.endswith(_KEPT) else file.stem
        names = (f"{stem}{f'-{n}' * (n > 1)}.html" for n in count(1))
        name = next(name for name in names if name.casefold() not in self.taken)
        self.taken.add(name.casefold())
        return self.path / name

    def json_for(self, html: Path) -> Path | None:
        return html.with_suffix(_KEPT) if self.is_folder else None


def earlier_review(path: Path | None, match: Match, reviewer: Reviewer) -> Review | None:
    """The one that is kept there, if judging this match again would only give the same."""
    if path is None or not path.exists():
        return None
    with suppress(NardyError):
        kept = read_review(path)
        is_same = all(getattr(kept, name) == value for name, value in reviewer.head(match).items())
        if is_same and tuple(player.name for player in kept.players) == match.players:
            return replace(kept, tags=dict(match.tags))
    return None
