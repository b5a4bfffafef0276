"""Files that are too large to hold: built up in scratch files, and read a piece at a time."""

import io
import json
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from nardy._support.errors import ParseError
from nardy._support.files import StrPath, blaming, decode_text, is_special, real_path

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


def text_lines(file: IO[bytes]) -> Iterator[str]:
    """The lines of a seekable file, without their ends, in any encoding that `read_text` knows."""
    file.seek(0)
    guess = json.detect_encoding(file.read(4))
    file.seek(0)
    wide = guess.startswith(("utf-16", "utf-32"))
    # Latin-1 keeps every byte, so that lines can be found before the code page is known.
    reader = io.TextIOWrapper(file, guess if wide else "latin-1", errors="replace")
    try:
        while text := reader.read(_CHUNK_BYTES):
            text += reader.readline(_LONGEST_LINE + 1)
            if len(text) - text.rfind("\n", 0, -1) > _LONGEST_LINE + 1:
                raise ParseError(f"a line is longer than {_LONGEST_LINE:,} characters")
            text = text.replace("\ufeff", "") if wide else decode_text(text.encode("latin-1"))
            yield from text.removesuffix("\n").split("\n")
    finally:
        if not file.closed:
            reader.detach()
