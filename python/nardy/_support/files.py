"""Reading the text files that users bring, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import json
import os
import re
import secrets
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from nardy._support.errors import ParseError

StrPath = str | os.PathLike[str]

MAX_TEXT_BYTES = 20_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORD = re.compile(rb"[A-Za-z\xa8\xb2\xb3\xb8\xc0-\xff]{2,}")
_CYRILLIC = re.compile(rb"^[^A-Za-z]+$|[^A-Za-z]{3}")
_SAMPLE_BYTES = 65536
_CHUNK_BYTES = 1 << 20
# What no language writes: a lost character, a capital after a small letter, a run of accents, or
# a sign within a word.
_NONSENSE = re.compile(
    "\ufffd|[\u0430-\u044f][\u0401\u0410-\u042f]|[\xc0-\xff]{4}|\\w[\x80-\x9f\xa1-\xb3\xb5-\xbf\u0402-\u0403\u0408-\u040f\u0452-\u0453\u0458-\u045f\u0192\u201a\u2020\u2021\u2030]\\w"
)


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


def read_text(path: StrPath, *, limit: int = MAX_TEXT_BYTES) -> str:
    return decode_text(read_bytes(path, limit))


def too_large(limit: int) -> str:
    return f"the file is larger than {limit / 1e6:g} MB"


def inflated(packed: bytes, limit: int) -> bytes:
    """The first zlib or gzip stream, which may be no larger than a plain file."""
    stream = zlib.decompressobj(zlib.MAX_WBITS + 32)
    try:
        data = stream.decompress(packed, limit + 1)
    except zlib.error as error:
        raise ParseError(f"the compressed data is damaged: {error}") from None
    if len(data) > limit:
        raise ParseError(f"{too_large(limit)} once unpacked")
    if not stream.eof:
        raise ParseError("the compressed data is cut short")
    return data


def decode_text(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32, Windows-1251 or Windows-1252, with every line end a \\n."""
    text = _decode(data)
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def doubt_about_encoding(data: bytes, text: str) -> str | None:
    """A warning if `decode_text` had to guess, and what it made of the data is nonsense."""
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return None
    if found := _NONSENSE.search(text):
        sample = text[max(found.start() - 8, 0) : found.end() + 8].strip()
        return f"the file's encoding is a guess, which gives {sample!r}: save it as UTF-8"
    return None


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # In UTF-16 every ASCII character has a zero byte, always on the same side.
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        data = data.removeprefix(codecs.BOM_UTF8)
        return data.decode("cp1251" if _looks_cyrillic(data) else "cp1252", errors="replace")


def _looks_cyrillic(data: bytes) -> bool:
    """Western words have an accent here and there; Cyrillic ones at most a stray Latin letter."""
    words = [word for word in _WORD.findall(data) if not word.isascii()]
    mixed = sum(1 for word in words if not _CYRILLIC.search(word))
    return len(words) - mixed >= max(mixed, 1)


def printable(text: str) -> str:
    """Text from a file with its control codes spelled out, so that a terminal only shows them."""
    return "".join(c if is_plain(c) else c.encode("unicode_escape").decode() for c in text)


def is_plain(character: str) -> bool:
    """Whether a character only shows. Wide spaces and the joiners of emoji and Persian do."""
    return character.isprintable() or character in "\xa0\u200c\u200d\u202f\u3000"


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
