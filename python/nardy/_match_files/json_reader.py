"""Reading the JSON form of a match. Positions are not trusted: the plays are made again."""

from __future__ import annotations

import json
from collections import defaultdict
from typing import Any, TypeVar

from nardy._match_files.json_writer import FORMAT, VERSION
from nardy._match_files.transcript import (
    LONGEST_LINE,
    Entry,
    GameTranscript,
    RecordError,
    Transcript,
)
from nardy._support.errors import ParseError
from nardy._support.json_input import load_json

T = TypeVar("T")

_JSON_TYPES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


def read_transcript(text: str) -> Transcript:
    try:
        data = load_json(text)
    except json.JSONDecodeError as error:
        raise RecordError(f"line {error.lineno}", f"broken JSON: {error.msg}") from None
    head = _Object(data, "the match")
    if (form := head.get("format", str)) != FORMAT:
        raise ParseError(f"this JSON is {form[:40]!r}, not {FORMAT!r}")
    if (version := head.get("version", int)) > VERSION:
        raise ParseError(f"format version {version!r:.20} needs a newer release of nardy")

    notes = _Object(data.get("tags", {}), "the tags")
    tags = {name: notes.get(name, str) for name in notes.data}
    tags |= {"Start": head.get("position", str), "Opening": head.get("opening", str)}
    for name, key in (("Crawford", "crawford"), ("Jacoby", "jacoby"), ("Beaver", "beavers")):
        tags[name] = "On" if head.get(key, bool) else "Off"
    games = [_game(game, number) for number, game in enumerate(head.get("games", list), start=1)]
    return Transcript(head.get("length", int), head.pair("players", str), tags, games)


class _Object:
    """A JSON object whose fields are checked as they are read."""

    def __init__(self, data: object, place: str) -> None:
        if not isinstance(data, dict):
            raise RecordError(place, "expected a JSON object")
        self.data: dict[str, Any] = data
        self.place = place

    def get(self, name: str, kind: type[T]) -> T:
        value = self.data.get(name)
        if type(value) is not kind:
            raise RecordError(self.place, f"{name[:40]!r} must be {_JSON_TYPES[kind]}")
        return value

    def pair(self, name: str, kind: type[T]) -> tuple[T, T]:
        values = self.get(name, list)
        if list(map(type, values)) != [kind, kind]:
            raise RecordError(self.place, f"{name!r} must be two items, each {_JSON_TYPES[kind]}")
        return values[0], values[1]

    def player(self, name: str = "player") -> int:
        if (seat := self.get(name, int)) not in (0, 1):
            raise RecordError(self.place, f"{name!r} must be 0 or 1")
        return seat


def _game(data: object, number: int) -> GameTranscript:
    game = _Object(data, f"game {number}")
    told = GameTranscript(game.place, number, game.pair("score", int))
    told.crawford = game.get("crawford", bool)
    told.broken_off = game.data.get("ending") == "broken_off"
    turns = game.get("turns", list)
    cube_actions: dict[int, list[Entry]] = defaultdict(list)
    for index, each in enumerate(game.get("cube_actions", list), start=1):
        action = _Object(each, f"{game.place}, cube action {index}")
        kind, before = action.data.get("action"), action.get("turn", int)
        if kind not in ("double", "take", "drop", "beaver"):
            cause = f"'action' must be double, take, drop or beaver, not {kind!r:.40}"
            raise RecordError(action.place, cause)
        if not 0 <= before <= len(turns):
            raise RecordError(action.place, f"'turn' must be from 0 to {len(turns)}")
        cube_actions[before].append(Entry(action.place, kind, action.player()))
    for index, each in enumerate(turns):
        turn = _Object(each, f"{game.place}, turn {index + 1}")
        dice, play = turn.pair("dice", int), turn.get("move", str)
        if len(play) > LONGEST_LINE:
            raise RecordError(turn.place, f"the move is longer than {LONGEST_LINE:,} characters")
        told.entries += [*cube_actions[index], Entry(turn.place, "roll", turn.player(), dice, play)]
    told.entries += cube_actions[len(turns)]
    if game.data.get("dice") is not None:
        told.entries.append(Entry(game.place, "roll", game.player(), game.pair("dice", int)))
    if game.data.get("winner") is not None:
        if (points := game.get("points", int)) < 1:
            raise RecordError(game.place, "a game that is won is worth at least one point")
        told.results.append(Entry(game.place, "wins", game.player("winner"), value=points))
    return told
