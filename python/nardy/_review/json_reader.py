"""Reading a review back from its JSON. Totals and grades are worked out again."""

import json
import re
from typing import Annotated, Any

from pydantic import Field

from nardy._board.position import Position
from nardy._core import checked_dice
from nardy._match_files.transcript import RecordError
from nardy._records.game import Ending, Opening
from nardy._review.decisions import Choice, Decision, GameReview, Kind, totals
from nardy._review.json_form import FORMAT, VERSION
from nardy._review.report import Review
from nardy._rules.schemas import StakesFields
from nardy._rules.stakes import Stakes
from nardy._support.errors import ParseError
from nardy._support.json_input import load_json
from nardy._support.schema import Pair, Place, Seat, Stored, checked

_Count = Annotated[int, Field(ge=0, le=10**9)]
_Number = Annotated[float, Field(ge=-1e9, le=1e9)]
_WRITTEN_PLAY = re.compile(r"[0-9a-z/*() ]*")
_CUBE_CHOICES = {"double": ("no double", "double"), "take": ("take", "drop", "beaver")}


class StoredChoice(Stored):
    name: str
    equity: _Number
    loss: _Number
    depth: _Count
    win: _Number
    win_gammon: _Number
    lose_gammon: _Number
    trials: _Count = 0


class StoredDecision(Stored):
    game: _Count
    turn: _Count
    player: Seat
    kind: Kind
    on_roll: Seat
    position: str
    stakes: StakesFields
    dice: Pair[int] | None
    played: StoredChoice
    choices: Annotated[list[StoredChoice], Field(min_length=1)]
    counted: bool
    luck: _Number | None
    illegal: str | None
    weight: _Number = 1.0


class StoredDecisions(Stored):
    decisions: list[StoredDecision]


class StoredGame(StoredDecisions):
    score: Pair[int]
    crawford: bool
    winner: Seat | None
    points: int
    ending: Ending | None
    number: int | None = None


class StoredPlayer(Stored):
    name: str


class StoredReview(Stored):
    format: str
    version: int
    depth: _Count
    length: _Count
    rules: str
    score: Pair[int]
    winner: Seat | None
    tags: dict[str, str]
    warnings: list[str]
    players: Pair[StoredPlayer]
    games: list[StoredGame]
    cube_limit: int | None = None
    jacoby: bool = False
    beavers: bool = False
    opening: Opening | None = None
    deep: bool = False
    network: str | None = None
    fingerprint: str | None = None


def review_of(data: object) -> Review:
    check_format(data, FORMAT, VERSION)
    stored = checked(StoredReview, data, "the review", stored_error)
    names = [player.name for player in stored.players]
    games = []
    for index, game in enumerate(stored.games):
        decisions = tuple(map(_decision, game.decisions))
        if any(each.game != index for each in decisions):
            raise ParseError(f"game {index + 1} holds a decision of another game")
        games.append(
            GameReview(**_fields(game, players=totals(names, decisions), decisions=decisions))
        )
    fields = _fields(
        stored,
        rules=Position.parse(f"{stored.rules} start").rules,
        players=totals(names, [decision for game in games for decision in game.decisions]),
        games=tuple(games),
    )
    del fields["format"], fields["version"]
    return Review(**fields)


def decisions_of(data: object) -> tuple[Decision, ...]:
    stored = checked(StoredDecisions, {"decisions": data}, "the game", stored_error)
    return tuple(map(_decision, stored.decisions))


def _fields(stored: Stored, **replaced: object) -> dict[str, Any]:
    return {name: tuple(v) if isinstance(v, list) else v for name, v in stored} | replaced


def _decision(stored: StoredDecision) -> Decision:
    position = Position.parse(stored.position)
    dice = None if stored.dice is None else checked_dice(stored.dice)
    if (dice is None) == (stored.kind == "play"):
        raise ParseError("a play must have dice, and a cube decision none")

    def choice(each: StoredChoice, *, legal: bool = True) -> Choice:
        """Its name is spelled afresh, so that it holds nothing but a play or a cube action."""
        if dice and legal:
            move = position.parse_move(each.name, dice)
            return Choice(**_fields(each, move=move, name=str(move)))
        if dice and not _WRITTEN_PLAY.fullmatch(each.name):
            raise ParseError(f"{each.name!r:.40} is not a play")
        if not dice and each.name not in _CUBE_CHOICES[stored.kind]:
            raise ParseError(f"{each.name!r:.40} is not a cube action")
        return Choice(**dict(each))

    return Decision(
        **_fields(
            stored,
            position=position,
            dice=dice,
            stakes=Stakes(**stored.stakes.given()),
            played=choice(stored.played, legal=stored.illegal is None),
            choices=tuple(map(choice, stored.choices)),
        )
    )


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


def stored_error(place: Place, cause: str) -> RecordError:
    """("games", 0, "turns", 3) is "game 1, turn 4"."""
    words = [
        f" {key + 1}" if isinstance(key, int) else f", {key.removesuffix('s')}" for key in place
    ]
    return RecordError("".join(words).removeprefix(", ").replace("_", " ") or "the file", cause)
