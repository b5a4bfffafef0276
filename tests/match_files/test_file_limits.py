"""Small files that would unpack to millions of things are refused by their count."""

import gzip
import struct
import tracemalloc
import zlib
from functools import partial

import pytest

import needs
from nardy import ParseError, read_match, read_review

needs.module("gvformat")
needs.module("sgfmill")

JSON = b'{"format": "nardy-match", "version": 1, "games": ['
MAT = b" 0 point match\n"
GAME = b" Game 1\n A : 0    B : 0\n"
SGF = b"(;FF[4]GM[6]"
BGF = b'{"format":"BGF"}\n'
SMILE = b":)\n\x01\xf8"

packed = partial(gzip.compress, compresslevel=1)


def ogxm(*sections):
    body = b"".join(struct.pack("<4sIx", name, len(data)) + data for name, data in sections)
    return b"OGXM\2\0\0\0\2\0\0\0" + struct.pack("<I", len(body) + 20) + body + b"END!"


# What each file holds, and the limit that it meets.
FILES = {
    "json of 150 MB": (lambda: packed(JSON + b"{}," * 10**6) * 50, "50 MB once unpacked"),
    "json lists": (lambda: packed(JSON + b"[]," * 6_000_000), "1,000,000 lists and objects"),
    "json values": (lambda: JSON + b"0," * 9_000_000, "4,000,000 values"),
    "large json": (lambda: JSON + b"{}," * 9_000_000, "lists and objects"),
    "json games": (lambda: JSON + b'{"turns": []},' * 300_000, "50,000 games"),
    "sgf nodes": (lambda: packed(SGF + b";" * 6_600_000 + b")"), "empty nodes"),
    "sgf values": (lambda: SGF + b"C" + b"[]" * 9_000_000, "nodes and values"),
    "sgf escapes": (lambda: SGF + b"C[" + b"\\]" * 9_000_000, "nodes and values"),
    "sgf words": (lambda: SGF + b"C " * 9_000_000, "words"),
    "sgf games": (lambda: SGF + b")" + b"(;C[])" * 300_000, "50,000 games"),
    "sgf game": (lambda: SGF + b";W[]" * 300_000 + b")", "actions in a game"),
    "mat lines": (lambda: MAT + b"\n" * 19_000_000, "1,000,000 lines"),
    "mat rolls": (lambda: MAT + GAME + (b"11: " * 200 + b"\n") * 24_000, "rolls and words"),
    "mat game": (lambda: MAT + GAME + (b"take " * 190 + b"\n") * 7000, "actions in a game"),
    "mat games": (lambda: MAT + GAME * 200_000, "50,000 games"),
    "mat junk": (lambda: MAT + GAME + b"?\n" * 900_000, "faults and tags"),
    "gam": (lambda: b" A     B\n" + b" 1) 11: 11:\n" * 900_000, "rolls and words"),
    "paper": (lambda: b"1. 6-1 24-17\n" + b"1-1 " * 4_000_000, "characters for its one game"),
    "log": (lambda: b"White: roll 6:5\n" * 10**6, "characters for its one game"),
    "gzip members": (lambda: packed(b"") * 900_000, "compressed parts"),
    "xg": (lambda: b"RGMH".ljust(8232, b"\0") + zlib.compress(bytes(21_000_000), 1), "20 MB"),
    "bgf lists": (lambda: BGF + packed(SMILE + b"\xf8\xf9" * 9_000_000), "lists and objects"),
    "bgf values": (lambda: BGF + packed(SMILE + b"\xc0" * 19_000_000), "4,000,000 values"),
    "bgf number": (lambda: BGF + packed(SMILE + b"\x24" + b"\1" * 19_000_000), "20,000 bytes"),
    "bgf json": (lambda: BGF + packed(b'{"games":[' + b"{}," * 6_000_000), "lists and objects"),
    "ogxm game": (lambda: ogxm((b"GAME", b"\x15" * 19_000_000)), "actions in a game"),
    "ogxm games": (lambda: ogxm(*[(b"GAME", b"\x15" * 19_000)] * 1000), "bytes of games"),
    "ogxm sections": (lambda: ogxm(*[(b"ANAL", b"")] * 60_000), "sections"),
}


@pytest.mark.parametrize(("content", "limit"), FILES.values(), ids=list(FILES))
def test_a_match_past_a_limit_is_refused(tmp_path, content, limit):
    (path := tmp_path / "a").write_bytes(content())
    with pytest.raises(ParseError, match=limit):
        read_match(path)
    path.unlink()


@pytest.mark.parametrize(("form", "read"), [(b"match", read_match), (b"review", read_review)])
def test_many_faults_cost_no_more_than_one(tmp_path, form, read):
    (path := tmp_path / "a").write_bytes(
        b"%s%s{}]}" % (JSON.replace(b"match", form), b"{}," * 10**5)
    )
    tracemalloc.start()
    with pytest.raises(ParseError):
        read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000_000


@pytest.mark.parametrize("count", [2_000_000, 9_000_000])
def test_a_review_past_a_limit_is_refused(tmp_path, count):
    (path := tmp_path / "a").write_bytes(JSON.replace(b"match", b"review") + b"[]," * count)
    with pytest.raises(ParseError, match="1,000,000 lists and objects"):
        read_review(path)
    path.unlink()
