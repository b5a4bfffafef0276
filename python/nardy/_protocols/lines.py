"""Cutting a client's bytes into lines, in bounded memory, and wording what is wrong with one."""

import re
from collections.abc import Callable, Iterator

from nardy._support.errors import NardyError, ParseError
from nardy._support.files import printable

MAX_LINE_BYTES = 65_536

_LINE_END = re.compile(rb"\n\0?")  # GNU Backgammon sends its string's NUL too.


def lines(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """Each line with its end, as soon as it is whole. `read(n)` gives nothing once input ends.

    An overlong line comes once, as soon as it is too long, and the rest of it is dropped.
    """
    held, dropping = bytearray(), False
    while chunk := read(MAX_LINE_BYTES):
        start = 0
        for end in _LINE_END.finditer(chunk):
            if not dropping:
                yield bytes(held + chunk[start : end.end()])
            held, dropping, start = bytearray(), False, end.end()
        if not dropping:
            held += chunk[start:]
        if len(held) > MAX_LINE_BYTES:
            yield bytes(held)
            held, dropping = bytearray(), True
    if held.strip(b"\0"):
        yield bytes(held)


def refuse_overlong(line: bytes) -> None:
    if len(line) > MAX_LINE_BYTES:
        raise ParseError(f"the line is longer than {MAX_LINE_BYTES:,} bytes")


def complaint(error: Exception) -> str:
    """The cause of an error, on one line. One that is not nardy's own is a fault of nardy's."""
    return printable(str(error) if isinstance(error, NardyError) else f"internal error: {error!r}")
