"""Damage that a reader of text or JSON is likely to mishandle, a word at a time."""

import re
from random import Random

_WORD = re.compile(rb'"[^"\n]*"|-?[0-9]+(?:\.[0-9]+)?|\w+|\[[^][]*\]|\{[^{}]*\}|.', re.DOTALL)
_AWKWARD = [
    *b"0 1 -1 2 6 7 15 16 25 26 99 100 255 32768 65536 999999999 1.5 1e999 NaN -Infinity".split(),
    *(b"%d" % n for n in (2**31, 2**32, 2**62, 2**63, 2**64, -(2**63), 10**400)),
    *rb'null true false "" "x" [] {} [[]] [0,0] [1,2,3] [null,1] {"":0} "\ud800" "\u0000"'.split(),
    *(text.encode() for text in "\0\n\r\t\x1b\x1c\x85\xb2\u0130\u017f\u0663\u2028\ufeff"),
    b"\xff",
    b"",
    b"9" * 5000,
    b"[" * 400 + b"]" * 400,
    b"[" * 2000 + b"]" * 2000,
]


def mutated(data: bytes, chance: Random) -> bytes:
    words = _WORD.findall(data) or [b""]
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(words))
        match chance.randrange(7):
            case 0:
                words[at] = chance.choice(words)
            case 1:
                words[at] += b"".join(words[at + 1 : at + 1 + chance.randrange(40)])
            case 2:
                words[at : at + chance.randrange(40)] = [b""]
            case 3:
                words[at] += chance.choice(_AWKWARD)
            case _:
                # Punctuation is mostly spared, so that the damage gets past the syntax.
                values = [i for i, word in enumerate(words) if word.strip(b' \n:,{}[]"')]
                words[chance.choice(values or [at])] = chance.choice(_AWKWARD)
    return b"".join(words)
