"""Files that are too large to hold: built up in scratch files, and read a piece at a time."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from nardy._support.errors import ParseError
from nardy._support.files import StrPath, blaming, is_special, real_path
from nardy._support.text import decode_chunks

_CHUNK_BYTES = 1 << 16
_LONGEST_LINE = 10_000_000  # nardy's own analysis of one roll can fill a million.


def scratch_beside(path: StrPath) -> IO[bytes]:
    """A nameless file on the disk that is to hold `path`, since /tmp may well be memory."""
    target = Path(path)
    with blaming(path):
        if target.is_dir():
            target.open("rb")  # Raises the system's own error.
        return tempfile.TemporaryFile(dir=None if is_special(target) else real_path(target).parent)


def discard(scratch: IO[bytes]) -> None:
    with suppress(OSError):  # A full disk fails the last flush, which no one needs.
        scratch.close()


def chunks(file: IO[bytes], size: int) -> Iterator[bytes]:
    """The next `size` bytes, or as many as there are."""
    while size > 0 and (chunk := file.read(min(size, _CHUNK_BYTES))):
        size -= len(chunk)
        yield chunk


def text_lines(file: IO[bytes], encoding: str | None = None) -> Iterator[str]:
    """The lines of a seekable file, without their ends."""
    file.seek(0)
    unfinished = ""
    for text in decode_chunks(iter(lambda: file.read(_CHUNK_BYTES), b""), encoding):
        lines = text.split("\n")
        lines[0] = unfinished + lines[0]
        if len(lines[0]) > _LONGEST_LINE:
            raise ParseError(f"a line is longer than {_LONGEST_LINE:,} characters")
        unfinished = lines.pop()
        yield from lines
    if unfinished:
        yield unfinished
