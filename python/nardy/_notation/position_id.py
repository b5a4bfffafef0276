"""GNU Backgammon's Position ID: each count in unary, 80 bits in all, as 14 Base64 characters."""

import binascii
import re

from nardy._rules.rules import COLUMNS
from nardy._support.errors import ParseError

POSITION_ID = re.compile(r"[A-Za-z0-9+/]{14}")

_ID_BYTES = 10
_PLACES = COLUMNS - 1


def encode_id(board: bytes) -> str:
    bits = "".join("1" * count + "0" for count in board[COLUMNS + 1 :] + board[1:COLUMNS])
    packed = int(bits[::-1], 2).to_bytes(_ID_BYTES, "little")
    return binascii.b2a_base64(packed).decode().rstrip("=\n")


def decode_id(text: str) -> tuple[dict[int, int], dict[int, int]]:
    """The checkers of the side on roll and of its opponent. `text` must match POSITION_ID."""
    packed = int.from_bytes(binascii.a2b_base64(text + "AA"), "little")
    counts = [len(run) for run in f"{packed:096b}"[::-1].split("0")]
    if packed >> (8 * _ID_BYTES) or any(counts[2 * _PLACES :]):
        raise ParseError(f"{text!r} is not a Position ID: it has checkers beyond the last point")
    return dict(enumerate(counts[_PLACES : 2 * _PLACES], 1)), dict(enumerate(counts[:_PLACES], 1))
