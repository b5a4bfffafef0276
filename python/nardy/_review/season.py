"""A season's folder: a page and a NAME.review.json for each match, and an index.

The reviews are the truth. `.season` is only a catalogue of them, which spares a run from reading
any review that it does not change. It is mended from the reviews whenever it disagrees with them.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from nardy import _core
from nardy._review.page import is_index, is_page_of, page, review_page
from nardy._review.reading import read_only_review
from nardy._review.report import Review
from nardy._support.errors import NardyError
from nardy._support.files import atomic_write, holds_data, json_text
from nardy._support.lock import locked
from nardy._support.outputs import check_output

REVIEW_SUFFIX = ".review.json"

_INDEX = "index.html"
_CATALOGUE = ".season"


class Season:
    """Use `open_season`.

    Attributes:
        damaged: What is wrong with each review that cannot be read, by its name. A name is that
            of a review's files, without a suffix.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.damaged: dict[str, str] = {}
        self.catalogue = _core.Catalogue(b"")
        with suppress(OSError):
            self.catalogue = _core.Catalogue((folder / _CATALOGUE).read_bytes())
        stamps = {
            file.name.removesuffix(REVIEW_SUFFIX): _stamp(file)
            for file in os.scandir(folder)
            if file.name.endswith(REVIEW_SUFFIX) and file.is_file()
        }
        self._enter_from_files(self.catalogue.outdated(stamps))

    def page(self, name: str) -> Path:
        return self.folder / f"{name}.html"

    def review(self, name: str) -> Review | None:
        """None if it is damaged."""
        found = self._read(name)
        return Review._of(found[0].to_json()) if found else None

    def free_name(self, stem: str, identity: _core.Identity) -> str:
        """One whose files hold nothing, or only an earlier page of this match."""
        names = (*self.catalogue.names(), *self.damaged, Path(_INDEX).stem)
        taken = {name.casefold() for name in names}
        return next(
            name
            for name in (f"{stem}{f'-{number}' * (number > 1)}" for number in count(1))
            if name.casefold() not in taken
            and (not holds_data(self.page(name)) or is_page_of(identity, None, self.page(name)))
        )

    def keep(self, name: str, review: Review, file: str, options: dict[str, Any] | None) -> None:
        """The page comes first, so that a run that is killed leaves no review without one."""
        native = review._native
        atomic_write(self.page(name), review_page(native, review.depth, review.deep))
        data = {**native.to_json(), "file": file, "options": options}
        atomic_write(self._file(name), json_text(data))
        self.damaged.pop(name, None)
        self._enter(name, native, data)

    def write_index(self) -> None:
        self._enter_from_files(self.catalogue.lacking_cards())
        index = self.folder / _INDEX
        if parts := self.catalogue.index(1 if holds_data(index) and is_index(index) else 2):
            atomic_write(index, page(*parts))
        if self.catalogue.names():
            atomic_write(self.folder / _CATALOGUE, self.catalogue.text())

    def _file(self, name: str) -> Path:
        return self.folder / f"{name}{REVIEW_SUFFIX}"

    def _read(self, name: str) -> tuple[_core.Review, dict[str, Any]] | None:
        try:
            return read_only_review(self._file(name))
        except NardyError as error:
            self.damaged[name] = str(error)
        except OSError as error:
            self.damaged[name] = f"{error.filename}: {error.strerror}"
        return None

    def _enter_from_files(self, names: list[str]) -> None:
        for name in names:
            if found := self._read(name):
                self._enter(name, *found)

    def _enter(self, name: str, review: _core.Review, data: dict[str, Any]) -> None:
        path = self._file(name)
        file = data["file"] if isinstance(data.get("file"), str) else path.name
        identity = _core.Identity(review, f"{file} {name}")
        self.catalogue.enter(name, review, identity, file, data.get("options"), _stamp(path))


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
        will_index = many or season.catalogue.names()
        check_output(folder / _INDEX, is_index, force=force or not will_index)
        try:
            yield season
        finally:
            season.write_index()


def _stamp(file: os.DirEntry[str] | Path) -> list[int]:
    status = file.stat()
    return [status.st_mtime_ns, status.st_size]
