"""Seeded dice. A throw depends on the seed and its place alone, so undoing a turn repeats it."""

from __future__ import annotations

import hashlib
import itertools
import secrets

from nardy._support.checks import integer

_SEEDS = 2**64


def checked_seed(seed: int | None) -> int:
    """The seed, or a fresh one for None."""
    return secrets.randbelow(_SEEDS) if seed is None else integer("seed", seed, 0, _SEEDS - 1)


def derive(seed: int, *place: object) -> int:
    """A 64-bit number that is the same in every release and on every machine."""
    label = "/".join(map(str, (seed, *place)))
    return int.from_bytes(hashlib.blake2b(label.encode(), digest_size=8).digest(), "little")


def throw(seed: int, place: object, *, doubles: bool = True) -> tuple[int, int]:
    """Two dice in the order thrown. Without `doubles`, a tie is thrown again."""
    throws = (divmod(derive(seed, place, attempt) % 36, 6) for attempt in itertools.count())
    return next((a + 1, b + 1) for a, b in throws if doubles or a != b)
