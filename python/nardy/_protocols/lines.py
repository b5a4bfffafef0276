"""Cutting a client's bytes into lines, in bounded memory."""

import re
from collections.abc import Callable, Iterator

MAX_LINE_BYTES = 65_536

_LINE_END = re.compile(rb"\n\0?")  # GNU Backgammon sends its string's NUL too.


def batches_of_lines(read: Callable[[int], bytes]) -> Iterator[list[bytes]]:
    """The lines that each `read(n)` completes, with their ends. It gives nothing once input ends.

    An overlong line comes once, as soon as it is too long, and the rest of it is dropped.
    """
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
