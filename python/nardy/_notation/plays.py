"""Plays as text: `24/18 13/11`, `bar/22*`, `8/5(2)`, `6/off`."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from typing import NamedTuple

from nardy._rules.rules import BAR, OFF
from nardy._support.checks import instance
from nardy._support.errors import ParseError

NO_MOVE = "no move"

_LONGEST_TEXT = 1000
_NO_MOVE_SPELLINGS = {"", "-", NO_MOVE, "no play", "cannot move", "can't move", "pass"}
_NAMED_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_GAP = re.compile(r"[\s,;]*")
_POINT = r"(bar|off|b|o|[0-9]{1,2})(?![0-9a-z])"
_START = re.compile(_POINT)
_LANDING = re.compile(rf"\s*[-/\u2013\u2014]\s*{_POINT}(\**)")
_REPEAT = re.compile(r"\s*\(\s*([1-4])\s*\)(\**)")


class Hop(NamedTuple):
    """One checker's way between two written points, over one die or several."""

    source: int
    target: int
    marked: bool


def parse_hops(text: str) -> tuple[Hop, ...]:
    """The hops of a written play, in order and unjudged. Raises ParseError."""
    if len(instance("a play", text, str)) > _LONGEST_TEXT:
        raise ParseError(f"the play is longer than {_LONGEST_TEXT:,} characters")
    lowered = text.lower()
    if " ".join(lowered.lstrip("\ufeff").split()) in _NO_MOVE_SPELLINGS:
        return ()

    def fail(column: int, problem: str) -> ParseError:
        return ParseError(f"cannot read the play {text[:80]!r} at column {column + 1}: {problem}")

    def point(found: re.Match[str]) -> int:
        number = _NAMED_POINTS[found[1]] if found[1] in _NAMED_POINTS else int(found[1])
        if number > BAR:
            raise fail(found.start(1), f"there is no point {number}")
        return number

    hops: list[Hop] = []
    at = _skip_gap(lowered, int(lowered.startswith("\ufeff")))
    while at < len(lowered) or not hops:
        start = _START.match(lowered, at)
        if start is None:
            raise fail(at, "expected a step such as 24/18, bar/22, 6/off or 8/5(2)")
        source, at, route = point(start), start.end(), []
        while landing := _LANDING.match(lowered, at):
            route.append(Hop(source, point(landing), bool(landing[2])))
            source, at = route[-1].target, landing.end()
        if not route:
            raise fail(at, "expected / and the point where the checker lands")
        if repeat := _REPEAT.match(lowered, at):
            route[-1] = route[-1]._replace(marked=route[-1].marked or bool(repeat[2]))
            route, at = route * int(repeat[1]), repeat.end()
        hops += route
        at = _skip_gap(lowered, at)
    return tuple(hops)


def _skip_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def point_name(point: int) -> str:
    return "bar" if point == BAR else "off" if point == OFF else str(point)


def routes_of(steps: Iterable[tuple[int, int]]) -> list[tuple[int, ...]]:
    """The points that each moved checker visits, the rearmost checker first."""
    routes: list[tuple[int, ...]] = []
    for source, target in sorted(steps, reverse=True):
        arrived = next((route for route in routes if route[-1] == source), None)
        if arrived:
            routes.remove(arrived)
        routes.append((*(arrived or (source,)), target))
    return sorted(routes, key=lambda route: (route[0], route[-1]), reverse=True)


def format_play(steps: Iterable[tuple[int, int]], hits: Set[int] = frozenset()) -> str:
    """The standard spelling. A touch-down point is written only to show a hit."""
    routes = Counter(routes_of(steps))
    unshown = set(hits)
    on_the_way = unshown - {route[-1] for route in routes}
    words = []
    for route, times in routes.items():
        word = point_name(route[0])
        for point in route[1:]:
            if point == route[-1] or point in on_the_way & unshown:
                word += f"/{point_name(point)}{'*' * (point in unshown)}"
                unshown.discard(point)
        words.append(word if times == 1 else f"{word}({times})")
    return " ".join(words) or NO_MOVE
