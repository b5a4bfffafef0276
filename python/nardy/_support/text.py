"""Bytes to text: UTF-8, unless a byte-order mark or the user names another encoding."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import IncrementalNewlineDecoder

from nardy._support.errors import InvalidArgumentError, ParseError


def checked_encoding(encoding: str | None) -> str:
    """The standard label of an encoding that is named as on the web or as in Python."""
    import webencodings

    label = "utf-8" if encoding is None else str(encoding)
    found = webencodings.lookup(label) if label.isascii() else None
    with suppress(LookupError, ValueError):
        found = found or webencodings.lookup(codecs.lookup(label).name.replace("16-", "16"))
    if found is None:
        raise InvalidArgumentError(
            f"encoding must be a name such as utf-8, cp1251 or cp1252, not {encoding!r:.40}"
        )
    return str(found.name)


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """The text, with every line end a \\n. Raises ParseError at the first line that is not text."""
    return "".join(filter(None, decode_chunks([data], encoding)))


def decode_chunks(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """`decode_text` for a file that is read a piece at a time."""
    import webencodings

    label, line = checked_encoding(encoding), 1
    line_ends = IncrementalNewlineDecoder(None, translate=True)
    try:
        for chunk in webencodings.iter_decode(chunks, label, errors="strict")[0]:
            # Files that were joined have a mark in the middle, and old ones padding at the end.
            text = line_ends.decode(chunk.replace("\ufeff", ""))
            if (zero := text.rstrip("\0\n").find("\0")) >= 0:
                raise _not_text(line + text.count("\n", 0, zero), label)
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        raise _not_text(line + line_ends.decode(before, True).count("\n"), label) from None
    yield line_ends.decode("", True)


def _not_text(line: int, label: str) -> ParseError:
    return ParseError(
        f"line {line}: this is not {label.upper()} text; name its encoding with --encoding "
        "(encoding= in Python), such as cp1251 for Russian or cp1252 for Western European",
        code="not_text",
        line=line,
    )
