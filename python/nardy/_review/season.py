"""A season's folder: a page and a NAME.review.json for each match, and an index.

The reviews are the truth. `.season` is only a catalogue of them, which spares a run from reading
any review that it does not change. It is mended from the reviews whenever it disagrees with them.
"""

import json
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from nardy import __version__
from nardy._review import page
from nardy._review.identity import Identity
from nardy._review.reading import read_kept_review
from nardy._review.report import Review, is_page_of
from nardy._review.season_index import Row, index_page, row_of
from nardy._support.errors import NardyError
from nardy._support.files import atomic_write, holds_data, json_text, printable
from nardy._support.lock import locked
from nardy._support.outputs import check_output

REVIEW_SUFFIX = ".review.json"

_INDEX = "index.html"
_INDEX_TITLE = re.compile(rb"<title>[0-9]+ reviews?</title>")
_CATALOGUE = ".season"
_CATALOGUE_FORM = f"nardy season 1, of release {__version__}"


@dataclass
class Kept:
    """A review in the folder."""

    name: str  # Of its files, without a suffix.
    identity: Identity
    options: dict[str, Any]  # The terms and rule options that its record was read with.
    stamp: list[int]  # When the review's file last changed, and its size.
    twins: list[str]  # The other reviews of the same match. Only the best of them counts.
    row: Row


class Season:
    """Use `open_season`.

    Attributes:
        damaged: What is wrong with each review that cannot be read, by its name.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.damaged: dict[str, str] = {}
        self._kept = self._read_catalogue()
        self._fresh: dict[str, Review] = {}
        stamps = {
            file.name.removesuffix(REVIEW_SUFFIX): _stamp(file)
            for file in os.scandir(folder)
            if file.name.endswith(REVIEW_SUFFIX) and file.is_file()
        }
        for name in self._kept.keys() - stamps.keys():
            self._forget(name)
        for name, stamp in sorted(stamps.items()):
            is_known = name in self._kept and self._kept[name].stamp == stamp
            if not is_known and (found := self._read(name)):
                self._enter(name, *found)

    def __contains__(self, name: str) -> bool:
        return name in self._kept

    def page(self, name: str) -> Path:
        return self.folder / f"{name}.html"

    def review(self, name: str) -> Review | None:
        """None if it is damaged."""
        found = (self._fresh[name],) if name in self._fresh else self._read(name)
        return found[0] if found else None

    def best_of(self, identity: Identity) -> Kept | None:
        """The review that counts for this match."""
        same = [kept for kept in self._kept.values() if kept.identity.is_same_match(identity)]
        return next(filter(self._counts, same), same[0] if same else None)

    def free_name(self, stem: str, identity: Identity) -> str:
        """One whose files hold nothing, or only an earlier page of this match."""
        taken = {name.casefold() for name in (*self._kept, *self.damaged, Path(_INDEX).stem)}
        return next(
            name
            for name in (f"{stem}{f'-{number}' * (number > 1)}" for number in count(1))
            if name.casefold() not in taken
            and (not holds_data(self.page(name)) or is_page_of(identity, None, self.page(name)))
        )

    def keep(self, name: str, review: Review, file: str, options: dict[str, Any]) -> None:
        """The page comes first, so that a run that is killed leaves no review without one."""
        atomic_write(self.page(name), review.to_html())
        data = {**review.to_dict(), "file": file, "options": options}
        atomic_write(self._file(name), json_text(data))
        self.damaged.pop(name, None)
        self._fresh[name] = review
        self._enter(name, review, file, options)

    def write_index(self) -> None:
        rows = {name: kept.row for name, kept in self._kept.items() if self._counts(kept)}
        index = self.folder / _INDEX
        if len(rows) > 1 or (rows and holds_data(index) and _is_index(index)):
            atomic_write(index, index_page(rows, lru_cache(maxsize=8)(self.review)))
        if self._kept:
            entries = [vars(k) | {"identity": k.identity.to_data()} for k in self._kept.values()]
            body = json.dumps(entries, separators=(",", ":")).encode()
            atomic_write(self.folder / _CATALOGUE, _catalogue_head(body) + b"\n" + body)

    def _file(self, name: str) -> Path:
        return self.folder / f"{name}{REVIEW_SUFFIX}"

    def _read(self, name: str) -> tuple[Review, str, dict[str, Any]] | None:
        try:
            return read_kept_review(self._file(name))
        except NardyError as error:
            self.damaged[name] = str(error)
        except OSError as error:
            self.damaged[name] = f"{error.filename}: {error.strerror}"
        return None

    def _read_catalogue(self) -> dict[str, Kept]:
        with suppress(OSError):
            head, _, body = (self.folder / _CATALOGUE).read_bytes().partition(b"\n")
            if head == _catalogue_head(body):
                return {
                    each["name"]: Kept(**each | {"identity": Identity.from_data(each["identity"])})
                    for each in json.loads(body)
                }
        return {}

    def _enter(self, name: str, review: Review, file: str, options: dict[str, Any]) -> None:
        self._forget(name)
        identity = Identity.of(review, f"{file} {name}")
        twins = [kept for kept in self._kept.values() if kept.identity.is_same_match(identity)]
        for twin in twins:
            twin.twins.append(name)
        row = row_of(review, file=printable(file), page=self.page(name).name, date=identity.date)
        stamp = _stamp(self._file(name))
        self._kept[name] = Kept(name, identity, options, stamp, [t.name for t in twins], row)

    def _forget(self, name: str) -> None:
        for twin in self._kept.pop(name).twins if name in self._kept else ():
            self._kept[twin].twins.remove(name)

    def _counts(self, kept: Kept) -> bool:
        """The better record counts, or else the later review."""
        return not any(
            twin.identity.is_better_than(kept.identity)
            or (
                not kept.identity.is_better_than(twin.identity)
                and (twin.stamp, twin.name) > (kept.stamp, kept.name)
            )
            for twin in map(self._kept.__getitem__, kept.twins)
        )


@contextmanager
def open_season(
    folder: Path, *, many: bool, force: bool, waiting: Callable[[], object]
) -> Iterator[Season]:
    """Holds the folder's lock, and writes the index at the end, even after Ctrl-C.

    `many` says that several matches are to come. `waiting` is called if another run has the lock.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / _INDEX, "season", waiting):
        season = Season(folder)
        check_output(folder / _INDEX, _is_index, force=force or not (many or season._kept))
        try:
            yield season
        finally:
            season.write_index()


def _is_index(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(2000)
    return page.MARK.encode() in head and _INDEX_TITLE.search(head) is not None


def _catalogue_head(body: bytes) -> bytes:
    return f"{_CATALOGUE_FORM}, checksum {zlib.crc32(body)}".encode()


def _stamp(file: os.DirEntry[str] | Path) -> list[int]:
    status = file.stat()
    return [status.st_mtime_ns, status.st_size]
