"""The review of a whole match."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from operator import call
from pathlib import Path
from typing import Any

from nardy._networks.network import Weights, network_for
from nardy._networks.player import MAX_DEPTH
from nardy._records import Match
from nardy._review import json_form, judge, summary
from nardy._review.decisions import Decision, GameReview, PlayerReview
from nardy._rules.rules import Rules
from nardy._support.checks import instance, integer
from nardy._support.files import StrPath, atomic_write, json_text
from nardy._support.threads import thread_count


@dataclass(frozen=True, kw_only=True)
class Review:
    """Every decision of a match, judged. `str()` gives the summary for a terminal.

    Attributes:
        players: The totals of players 0 and 1.
        games: The games, each with its decisions.
        depth: The depth of the search.
        length: As `Match` gives it, like `rules`, `score`, `winner`, `tags` and `warnings`.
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

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """The decisions of all games, in order."""
        return tuple(decision for game in self.games for decision in game.decisions)

    def summary(self, *, mistakes: int = 5) -> str:
        """Each player's totals and worst `mistakes`, as plain text."""
        return summary.text(self, integer("mistakes", mistakes, 0, 10**6))

    def to_dict(self) -> dict[str, Any]:
        """The review as plain data, in the versioned form of its JSON file."""
        return json_form.review_data(self)

    def to_html(self) -> str:
        """One page that needs no other file and no network."""
        from nardy._review import page

        return page.render(self)

    def write(self, path: StrPath) -> None:
        """Save the review, whole or not at all: as JSON if the name ends in .json, else HTML."""
        as_json = Path(path).suffix.lower() == ".json"
        atomic_write(path, json_text(self.to_dict()) if as_json else self.to_html())

    def __str__(self) -> str:
        return self.summary()


def review(
    match: Match,
    *,
    depth: int = 2,
    weights: Weights | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge every play and cube decision of a match, and measure the luck of every roll.

    Args:
        match: A match that was played or read.
        depth: How far to search, as for `analyse`.
        weights: A Network or its file, instead of the shipped one.
        threads: None is every core. The result does not depend on it.
        progress: Called with the pieces of work that are done, and their total.
    """
    games = instance("match", match, Match).games
    depth = integer("depth", depth, 0, MAX_DEPTH)
    tasks = list(judge.tasks(match, depth, network_for(match.rules.game, weights)))
    by_game: list[list[Decision]] = [[] for _ in games]
    with closing(_results(tasks, thread_count(threads))) as results:
        for done, decisions in enumerate(results, start=1):
            for decision in decisions:
                by_game[decision.game].append(decision)
            if progress is not None:
                progress(done, len(tasks))

    return Review(
        players=_totals(match, [decision for decisions in by_game for decision in decisions]),
        games=tuple(
            GameReview(
                score=game.score,
                crawford=game.crawford,
                winner=game.winner,
                points=game.points,
                ending=game.ending,
                players=_totals(match, decisions),
                decisions=tuple(decisions),
            )
            for game, decisions in zip(games, by_game, strict=True)
        ),
        depth=depth,
        length=match.length,
        rules=match.rules,
        score=match.score,
        winner=match.winner,
        tags=dict(match.tags),
        warnings=match.warnings,
    )


def _results(tasks: Iterable[judge.Task], threads: int) -> Generator[list[Decision], None, None]:
    """In order. Closing the generator, as Ctrl-C does, drops the tasks that have not begun."""
    if threads == 1:
        yield from map(call, tasks)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(call, tasks)


def _totals(match: Match, decisions: Sequence[Decision]) -> tuple[PlayerReview, PlayerReview]:
    first, second = (
        PlayerReview._of(name, (each for each in decisions if each.player == seat))
        for seat, name in enumerate(match.players)
    )
    return first, second
