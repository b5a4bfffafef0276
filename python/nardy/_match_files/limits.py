"""How much a match file may hold.

A small file can unpack to millions of things, so they are counted before any is built.
"""

import gzip
import io
import re
import string
import zlib

from nardy._support.errors import ParseError
from nardy._support.files import MAX_TEXT_BYTES, too_large

# nardy's JSON spells out every position, which makes it up to 25 times as large as a .mat file.
MAX_JSON_BYTES = 25 * MAX_TEXT_BYTES
MOST_GAMES = 50_000
MOST_ACTIONS = 20_000  # Of one game.
MOST_ITEMS = 1_500_000  # As many as nardy writes in a .mat file of the largest size.
GZIP = b"\x1f\x8b\x08"

_UNPACKED_JSON_BYTES = 50_000_000
_JSON_HEAD = re.compile(rb'"format"\s*:\s*"nardy-')
_HEAD_BYTES = 400
_LETTERS = bytes(b" a"[chr(code) in string.ascii_letters] for code in range(256))


def at_most(limit: int, things: str, count: int) -> None:
    if count > limit:
        raise ParseError(f"the file has more than {limit:,} {things}")


def count_of(data: bytes, marks: bytes) -> int:
    return sum(map(data.count, marks))


def count_words(data: bytes) -> int:
    return data.translate(_LETTERS).count(b" a")


def size_limit(head: bytes) -> int:
    """Of a file that begins like this."""
    return MAX_JSON_BYTES if _JSON_HEAD.search(head, 0, _HEAD_BYTES) else MAX_TEXT_BYTES


def unpacked(packed: bytes, limit: int) -> bytes:
    """All the members of a gzip file, or the first zlib stream, if no larger than a plain file."""
    try:
        if packed.startswith(GZIP):
            at_most(MOST_GAMES, "compressed parts", packed.count(GZIP))
            file = gzip.GzipFile(fileobj=io.BytesIO(packed))
            limit = min(limit, size_limit(file.peek(_HEAD_BYTES)), _UNPACKED_JSON_BYTES)
            data = file.read(limit + 1)
        else:
            stream = zlib.decompressobj()
            if len(data := stream.decompress(packed, limit + 1)) <= limit and not stream.eof:
                raise EOFError
    except EOFError:
        raise ParseError("the compressed data is cut short") from None
    except (zlib.error, gzip.BadGzipFile) as error:
        raise ParseError(f"the compressed data is damaged: {error}") from None
    if len(data) > limit:
        raise ParseError(f"{too_large(limit)} once unpacked")
    return data
