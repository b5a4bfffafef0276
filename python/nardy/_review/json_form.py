"""A review's values to and from its JSON. The core checks it, and works out totals and grades."""

from __future__ import annotations

from dataclasses import fields
from typing import TYPE_CHECKING, Any

from nardy._board.position import Position
from nardy._review.decisions import Choice, Decision, GameReview, PlayerReview
from nardy._rules.stakes import Stakes

if TYPE_CHECKING:
    from nardy._review.report import Review

_Data = dict[str, Any]


def stored_data(review: Review) -> _Data:
    """The fields that the core reads. Old pickles lack some, which their classes supply."""

    def data(value: Any, **replaced: object) -> _Data:
        return {field.name: getattr(value, field.name) for field in fields(value)} | replaced

    def decision(each: Decision) -> _Data:
        played, *choices = (data(choice, move=None) for choice in (each.played, *each.choices))
        position, stakes = str(each.position), each.stakes._data()
        return data(each, position=position, stakes=stakes, played=played, choices=choices)

    return data(
        review,
        format="nardy-review",
        version=1,
        rules=str(review.rules),
        tags=dict(review.tags),
        players=[{"name": player.name} for player in review.players],
        games=[
            data(g, players=None, decisions=list(map(decision, g.decisions))) for g in review.games
        ],
    )


def review_fields(kind: type[Review], data: _Data) -> _Data:
    decisions = [tuple(map(_decision, game["decisions"])) for game in data["games"]]
    by_place = {(d.player, d.game, d.turn, d.kind, d.loss): d for game in decisions for d in game}
    mistakes = [
        [by_place[seat, m["game"], m["turn"], m["kind"], m["loss"]] for m in player["mistakes"]]
        for seat, player in enumerate(data["players"])
    ]

    def players(holder: _Data, game: int | None = None) -> tuple[PlayerReview, ...]:
        own = (tuple(each for each in worst if game in (None, each.game)) for worst in mistakes)
        return tuple(
            PlayerReview(**_fields(PlayerReview, player, mistakes=worst))
            for player, worst in zip(holder["players"], own, strict=True)
        )

    games = tuple(
        GameReview(**_fields(GameReview, game, players=players(game, i), decisions=decisions[i]))
        for i, game in enumerate(data["games"])
    )
    rules = Position.parse(f"{data['rules']} start").rules
    return _fields(kind, data, rules=rules, players=players(data), games=games)


def _fields(kind: type, data: _Data, **replaced: object) -> _Data:
    found = {field.name: data.get(field.name) for field in fields(kind)}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in found.items()} | replaced


def _decision(data: _Data) -> Decision:
    position, dice = Position.parse(data["position"]), data["dice"]

    def choice(each: _Data, *, legal: bool = True) -> Choice:
        move = position.parse_move(each["name"], dice) if dice and legal else None
        return Choice(**each, move=move)

    return Decision(
        **_fields(
            Decision,
            data,
            position=position,
            stakes=Stakes(**data["stakes"]),
            played=choice(data["played"], legal=data["illegal"] is None),
            choices=tuple(map(choice, data["choices"])),
            in_doubt=data.get("in_doubt", False),
        )
    )
