"""Reading the text files that users bring, and writing files whole or not at all."""

import json
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from nardy._core import printable as printable
from nardy._support.errors import ParseError
from nardy._support.json_input import check_json_size

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 20_000_000

_CHUNK_BYTES = 1 << 20
CONTROL_CODES = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def read_bytes(path: StrPath, limit: int) -> bytes:
    """Raises ParseError if the file is too large, and OSError as usual."""
    with Path(path).open("rb") as file:
        # A pipe or a device states no size, so the read is bounded too.
        data = bytearray()
        fits = os.fstat(file.fileno()).st_size <= limit
        while fits and (chunk := file.read(_CHUNK_BYTES)):
            data += chunk
            fits = len(data) <= limit
    if not fits:
        raise ParseError(f"{printable(str(path))}: {too_large(limit)}")
    return bytes(data)


def read_large_json(path: StrPath, limit: int) -> bytes:
    """`read_bytes`, after a first pass that holds nothing and may refuse the file."""
    if Path(path).is_file() and MAX_TEXT_BYTES < Path(path).stat().st_size <= limit:
        with Path(path).open("rb") as file:
            try:
                check_json_size(iter(lambda: file.read(_CHUNK_BYTES), b""))
            except ParseError as error:
                raise ParseError(f"{printable(str(path))}: {error}") from None
    return read_bytes(path, limit)


def too_large(limit: int) -> str:
    return f"the file is larger than {limit / 1e6:g} MB"


def spelled_out(text: str) -> str:
    """`printable` for a cell of a table, which may hold tabs and line ends."""
    return CONTROL_CODES.sub(lambda code: printable(code[0]), text)


def json_text(data: object) -> str:
    """The text of a JSON file. It is ASCII, so it is as safe on a terminal as on disk."""
    return json.dumps(data, indent=2) + "\n"


@contextmanager
def blaming(path: StrPath) -> Iterator[None]:
    """Makes an OSError name the user's file instead of a temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def is_special(path: Path) -> bool:
    """A pipe, a device or a folder, none of which may be replaced."""
    return path.exists() and not path.is_file()


def holds_data(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def real_path(path: StrPath) -> Path:
    """Where symbolic links lead. For a loop, Path.resolve would raise a RuntimeError."""
    try:
        return Path(os.path.realpath(path, strict=True))
    except FileNotFoundError:
        return Path(os.path.realpath(path))


@contextmanager
def replacing(path: StrPath) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` if the block ends well, and vanishes if not."""
    if is_special(Path(path)):
        with Path(path).open("wb") as device:
            yield device
        return
    final = real_path(path)
    draft = final.with_name(f".{final.name[:40]}.{secrets.token_hex(4)}.tmp")
    with blaming(path):
        try:
            with draft.open("xb") as stream:
                if final.exists():
                    shutil.copymode(final, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)


def check_writable(path: StrPath) -> None:
    """Raises the error that `replacing` would, so that long work can ask before it begins."""
    target = Path(path)
    with blaming(path):
        if target.is_dir():
            target.open("rb")  # Raises the system's own error.
        if not is_special(target):
            tempfile.TemporaryFile(dir=real_path(target).parent).close()


def atomic_write(path: StrPath, content: str | bytes) -> None:
    """Write a file (text as UTF-8) so that a failure or an interrupt leaves what was there."""
    with replacing(path) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)
