"""Cutting a client's bytes into lines, in bounded memory, and wording what is wrong with one."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from nardy._support.errors import NardyError, ParseError
from nardy._support.files import printable

MAX_LINE_BYTES = 65_536

_LINE_END = re.compile(rb"\n\0?")  # GNU Backgammon sends its string's NUL too.


def lines(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """Each line with its end, as soon as it is whole. `read(n)` gives nothing once input ends.

    An overlong line comes once, as soon as it is too long, and the rest of it is dropped.
    """
    return chain.from_iterable(batches_of_lines(read))


def batches_of_lines(read: Callable[[int], bytes]) -> Iterator[list[bytes]]:
    """As `lines`, with those of one read together."""
    held, dropping = bytearray(), False
    while chunk := read(MAX_LINE_BYTES):
        start, batch = 0, []
        for end in _LINE_END.finditer(chunk):
            if not dropping:
                batch.append(bytes(held + chunk[start : end.end()]))
            held, dropping, start = bytearray(), False, end.end()
        if not dropping:
            held += chunk[start:]
        if len(held) > MAX_LINE_BYTES:
            batch.append(bytes(held))
            held, dropping = bytearray(), True
        yield batch
    if held.strip(b"\0"):
        yield [bytes(held)]


def refuse_overlong(line: bytes) -> None:
    if len(line) > MAX_LINE_BYTES:
        raise ParseError(
            f"the line is longer than {MAX_LINE_BYTES:,} bytes",
            code="line_too_long",
            most=MAX_LINE_BYTES,
        )


def complaint(error: Exception) -> str:
    """The cause of an error, on one line. One that is not nardy's own is a fault of nardy's."""
    return printable(str(error) if isinstance(error, NardyError) else f"internal error: {error!r}")
