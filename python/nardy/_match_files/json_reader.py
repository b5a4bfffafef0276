"""Reading the JSON form of a match. Positions are not trusted: the plays are made again."""

import json
from collections import defaultdict
from typing import Annotated, Any

from pydantic import Field

from nardy._match_files.json_writer import FORMAT, VERSION
from nardy._match_files.transcript import (
    LONGEST_LINE,
    Entry,
    GameTranscript,
    RecordError,
    Transcript,
    on_or_off,
)
from nardy._records.actions import CubeWord
from nardy._support.errors import ParseError
from nardy._support.json_input import load_json
from nardy._support.schema import Pair, Place, Seat, Stored, checked


class StoredTurn(Stored):
    player: Seat
    dice: Pair[int]
    move: Annotated[str, Field(max_length=LONGEST_LINE)]


class StoredCubeAction(Stored):
    turn: int
    player: Seat
    action: CubeWord


class StoredSetUp(Stored):
    position: str
    cube: int = 1
    owner: Seat | None = None


class StoredGame(Stored):
    set_up: StoredSetUp | None = None
    number: Annotated[int, Field(ge=0, le=10**9 - 1)] | None = None
    score: Pair[int]
    crawford: bool
    turns: list[StoredTurn]
    cube_actions: list[StoredCubeAction]
    player: Seat | None = None
    dice: Pair[int] | None = None
    winner: Seat | None = None
    points: int = 0
    ending: str | None = None


class StoredMatch(Stored):
    format: str
    version: int
    players: Pair[str]
    length: int
    position: str
    opening: str
    crawford: bool
    jacoby: bool
    beavers: bool
    cube_known: bool = True
    tags: dict[str, str] = Field(default_factory=dict)
    games: list[StoredGame]


def read_transcript(text: str) -> Transcript:
    return transcript_of(parsed(text))


def parsed(text: str) -> Any:
    try:
        return load_json(text)
    except json.JSONDecodeError as error:
        raise RecordError(f"line {error.lineno}", f"broken JSON: {error.msg}") from None


def check_format(data: object, name: str, newest: int) -> None:
    """Before any other field, since another format or a later version may have others."""
    head = data if isinstance(data, dict) else {}
    if isinstance(form := head.get("format"), str) and form != name:
        raise ParseError(f"this JSON is {form[:40]!r}, not {name!r}")
    if isinstance(version := head.get("version"), int) and version > newest:
        raise ParseError(f"format version {version!r:.20} needs a newer release of nardy")


def transcript_of(data: object) -> Transcript:
    check_format(data, FORMAT, VERSION)
    match = checked(StoredMatch, data, "the match", stored_error)
    tags = match.tags | {"Start": match.position, "Opening": match.opening}
    tags |= on_or_off(Crawford=match.crawford, Jacoby=match.jacoby, Beaver=match.beavers)
    games: list[GameTranscript] = []
    for game in match.games:
        following = games[-1].number + 1 if games else 1
        games.append(_game(game, following if game.number is None else game.number))
    players = match.players[0], match.players[1]
    return Transcript(match.length, players, tags, games, cube_known=match.cube_known)


def stored_error(place: Place, cause: str) -> RecordError:
    """("games", 0, "turns", 3) is "game 1, turn 4"."""
    words = [
        f" {key + 1}" if isinstance(key, int) else f", {key.removesuffix('s')}" for key in place
    ]
    return RecordError("".join(words).removeprefix(", ").replace("_", " ") or "the file", cause)


def _game(game: StoredGame, number: int) -> GameTranscript:
    told = GameTranscript(f"game {number}", number, (game.score[0], game.score[1]))
    told.crawford, told.broken_off = game.crawford, game.ending == "broken_off"
    if set_up := game.set_up:
        told.board, told.cube, told.owner = set_up.position, set_up.cube, set_up.owner
    cube_actions: dict[int, list[Entry]] = defaultdict(list)
    for index, action in enumerate(game.cube_actions, start=1):
        place = f"{told.place}, cube action {index}"
        if not 0 <= action.turn <= len(game.turns):
            raise RecordError(place, f"'turn' must be from 0 to {len(game.turns)}")
        cube_actions[action.turn].append(Entry(place, action.action, action.player))
    for index, turn in enumerate(game.turns):
        place, dice = f"{told.place}, turn {index + 1}", (turn.dice[0], turn.dice[1])
        told.entries += [*cube_actions[index], Entry(place, "roll", turn.player, dice, turn.move)]
    told.entries += cube_actions[len(game.turns)]
    if game.dice is not None:
        told.entries.append(Entry(told.place, "roll", game.player, (game.dice[0], game.dice[1])))
    if not told.entries:
        told.starter = game.player
    if game.winner is not None:
        if game.points < 1:
            raise RecordError(told.place, "a game that is won is worth at least one point")
        told.results.append(Entry(told.place, "wins", game.winner, value=game.points))
    return told
