"""BGBlitz's matches: a line of JSON, then compressed Smile, which gammonview decodes."""

from collections.abc import Iterator
from typing import Any

from nardy._board.position import Position
from nardy._match_files.transcript import (
    Entry,
    GameTranscript,
    Transcript,
    on_or_off,
    through_library,
)
from nardy._notation.id_fields import sides_from_cells
from nardy._rules.rules import BACKGAMMON
from nardy._support.files import inflated

_SMILE = b":)\n"
_GREEN = -1  # Player 0. Red is 1.
_NONE = -1


def is_bgf(data: bytes) -> bool:
    line = data[:200].partition(b"\n")[0]
    return line.startswith(b"{") and b'"BGF"' in line


def read_transcript(data: bytes, limit: int) -> Transcript:
    with through_library("BGBlitz file"):
        from gvformat.bgf import decode_smile

        body = data.partition(b"\n")[2]
        match = decode_smile(body if body.startswith(_SMILE) else inflated(body, limit))
        tags = on_or_off(
            Crawford=match.get("useCrawford"),
            Jacoby=match.get("useJacoby"),
            Beaver=match.get("useBeaver"),
        )
        names = {"Event": "event", "Site": "site", "EventDate": "date"}
        tags |= {name: str(match[key]) for name, key in names.items() if match.get(key)}
        if match.get("useCube") is False:
            tags["CubeLimit"] = "1"
        games = match.get("games", [])
        if games and (points := games[0].get("initial", {}).get("points")):
            mine, theirs = sides_from_cells([0, *reversed(points[:24]), 0])
            if mine == theirs and sum(mine.values()) == BACKGAMMON.checkers:
                tags["Start"] = str(Position(mine, theirs, BACKGAMMON))
        told = [_game(number, game) for number, game in enumerate(games, start=1)]
        if told and told[-1].score:
            final = _number(match.get("finalGreen", 0)), _number(match.get("finalRed", 0))
            gains = [new - old for old, new in zip(told[-1].score, final, strict=True)]
            if min(gains) == 0 < max(gains):
                told[-1].results.append(
                    Entry(told[-1].place, "wins", gains.index(max(gains)), value=max(gains))
                )
        players = str(match.get("nameGreen", "Green")), str(match.get("nameRed", "Red"))
        return Transcript(_number(match.get("matchlen", 0)), players, tags, told)


def _number(value: Any) -> int:
    """Smile's integers have no bound, and a vast one cannot even be printed."""
    if abs(number := int(value)) >= 10**9:
        raise ValueError("a number is too large")
    return number


def _game(number: int, game: dict[str, Any]) -> GameTranscript:
    score = _number(game.get("scoreGreen", 0)), _number(game.get("scoreRed", 0))
    entries = list(_entries(f"game {number}", game.get("moves", [])))
    return GameTranscript(
        f"game {number}", number, score, entries, crawford=bool(game.get("isCrawford"))
    )


def _entries(game: str, records: list[dict[str, Any]]) -> Iterator[Entry]:
    numbered = enumerate(records, start=1)
    for number, record in numbered:
        place, seat = f"{game}, move {number}", int(record.get("player") != _GREEN)
        sources, targets = record.get("from", [_NONE]), record.get("to", [_NONE])
        cube = (record.get("equity") or {}).get("cubeDecision") or {}
        if record.get("dancingEquity") is not None and sources[0] != _NONE:
            # A lost turn keeps its dice where the first step would be.
            yield Entry(place, "roll", seat, (_number(sources[0]), _number(targets[0])), "")
        elif sources[0] != _NONE:
            steps = (
                f"{_number(a)}/{max(_number(b), 0)}"
                for a, b in zip(sources, targets, strict=True)
                if a != _NONE
            )
            yield Entry(
                place,
                "roll",
                seat,
                (_number(record["red"]), _number(record["green"])),
                " ".join(steps),
            )
        elif cube.get("hasDoubled"):
            yield Entry(place, "double", seat)
            yield Entry(place, "take" if cube.get("hasAccepted") else "drop", 1 - seat)
            next(numbered, None)  # The answer has a record of its own.
