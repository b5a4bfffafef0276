"""The review of a whole match."""

import base64
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from nardy import _core
from nardy._review import json_form, page
from nardy._review.decisions import Decision, GameReview, PlayerReview
from nardy._review.identity import Identity
from nardy._rules.rules import Rules
from nardy._support.checks import integer
from nardy._support.files import StrPath, atomic_write, json_text

_IDENTITY = re.compile(rb"<!-- nardy match ([\w+/=]+) ?(review\S*)? -->\s*$")
_LONGEST_IDENTITY = 1 << 22


@dataclass(frozen=True, kw_only=True)
class Review:
    """Every decision of a match, judged. `str()` gives the summary for a terminal.

    Attributes:
        players: The totals of players 0 and 1.
        games: The games, each with its decisions.
        depth: The depth of the search.
        length: As `Match` gives it, like `rules`, `score`, `winner`, `tags` and `warnings`, and
            the terms that it was judged under: `cube_limit`, `jacoby`, `beavers` and `opening`.
        deep: Whether the decisions that the search found fault with were then rolled out.
        network: The digest of the network that searched.
        fingerprint: The same for two records of one match, whoever wrote them.
    """

    __module__ = "nardy"

    players: tuple[PlayerReview, PlayerReview]
    games: tuple[GameReview, ...] = field(repr=False)
    depth: int
    length: int
    rules: Rules
    score: tuple[int, int]
    winner: int | None
    tags: Mapping[str, str] = field(repr=False, hash=False)
    warnings: tuple[str, ...] = field(repr=False)
    cube_limit: int | None = None
    jacoby: bool = False
    beavers: bool = False
    opening: str | None = None
    deep: bool = False
    network: str | None = field(default=None, repr=False)
    fingerprint: str | None = field(default=None, repr=False)

    @classmethod
    def _of(cls, data: dict[str, Any]) -> Self:
        """From JSON that the core wrote or has checked."""
        return cls(**json_form.review_fields(cls, data))

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """The decisions of all games, in order."""
        return tuple(decision for game in self.games for decision in game.decisions)

    def summary(self, *, mistakes: int = 5) -> str:
        """Each player's totals and worst `mistakes`, as plain text."""
        return _core.review_summary(
            json_form.stored_data(self), integer("mistakes", mistakes, 0, 10**6)
        )

    def to_dict(self) -> dict[str, Any]:
        """The review as plain data, in the versioned form of its JSON file."""
        return _core.checked_review(json_form.stored_data(self))

    def to_html(self) -> str:
        """One page that needs no other file and no network."""
        identity = base64.b64encode(json.dumps(Identity.of(self).to_data()).encode()).decode()
        mark = f"<!-- nardy match {identity} {job_of(self.depth, self.deep)} -->"
        return f"{page.review_page(self)}{mark}\n"

    def write(self, path: StrPath) -> None:
        """Save the review, whole or not at all: as JSON if the name ends in .json, else HTML."""
        as_json = Path(path).suffix.lower() == ".json"
        atomic_write(path, json_text(self.to_dict()) if as_json else self.to_html())

    def __str__(self) -> str:
        return self.summary()


def job_of(depth: int, deep: bool) -> str:
    """How a review was made, as its files say it. One that took more effort sorts later."""
    return f"review/{depth}" + "/deep" * deep


def is_page_of(identity: Identity, job: str | None, path: Path) -> bool:
    """Whether nardy wrote it for the match or a part of it, with no more effort than `job`."""
    with path.open("rb") as file:
        file.seek(max(os.fstat(file.fileno()).st_size - _LONGEST_IDENTITY, 0))
        found = _IDENTITY.search(file.read())
    with suppress(ValueError, TypeError):
        if found and (job is None or (found[2] or b"").decode() <= job):
            return identity.covers(Identity.from_data(json.loads(base64.b64decode(found[1]))))
    return False
