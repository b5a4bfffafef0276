"""A row for each turn of a match, and for each decision of a review."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from nardy._analysis.rows import Rows
from nardy._board.position import Position
from nardy._records import Match
from nardy._review.decisions import Decision
from nardy._review.identity import date_in
from nardy._review.report import Review, job_of
from nardy._rules.stakes import Stakes
from nardy._support.columns import Columns, Kinds, to_list

_PLAYED: Kinds = {
    **{"match": int, "file": str, "event": str, "date": str, "game": int, "turn": int},
    **{"player": int, "name": str, "opponent": str, "kind": str, "position": str, "dice": str},
    **{"stakes": str, "move": str, "illegal": str, "phase": str, "result": int, "rules": str},
    **{"cube": int, "match_length": int, "my_score": int, "their_score": int},
}
_JUDGED: Kinds = {
    **{"best_move": str, "loss": float, "grade": str, "counted": bool, "weight": float},
    **{"luck": float, "equity": float, "win": float, "win_gammon": float, "lose_gammon": float},
    **{"uncertainty": float, "in_doubt": bool, "depth": int, "trials": int, "job": str},
}


class _Act(NamedTuple):
    """`position` and `stakes` are of the side on roll, which is not `player` in a take."""

    game: int
    turn: int
    player: int
    position: Position
    stakes: Stakes
    cells: dict[str, Any]
    is_on_roll: bool = True


def record_columns(record: Match | Review, number: int = 0, file: str | None = None) -> Columns:
    """`number` and `file` tell the record from the others in its table."""
    if isinstance(record, Review):
        acts, names = [*map(_decided, record.decisions)], [each.name for each in record.players]
    else:
        acts, names = [*_turns(record)], list(record.players)
    date = date_in(record.tags.get("EventDate", ""), file or "")
    about = {"match": number, "file": file, "event": record.tags.get("Event"), "date": date}
    about["job"] = job_of(record.depth, record.deep) if isinstance(record, Review) else None
    games = record.games
    for act in acts:
        game, sign = games[act.game], 1 if games[act.game].winner == act.player else -1
        result = None if game.winner is None else sign * game.points
        act.cells.update(
            about, name=names[act.player], opponent=names[1 - act.player], result=result
        )
    return _columns(acts, kinds_of(isinstance(record, Review)))


def decision_columns(decisions: Iterable[Decision]) -> Columns:
    """What only their review knows, such as the players' names, is empty."""
    return _columns([*map(_decided, decisions)], kinds_of(True))


def kinds_of(judged: bool) -> Kinds:
    features = Rows.of([], None).native.features()
    described = {name: bool if cells.dtype == bool else int for name, cells in features.items()}
    return {**_PLAYED, **(_JUDGED if judged else {}), **described}


def _turns(match: Match) -> Iterator[_Act]:
    for game, played in enumerate(match.games):
        for turn, each in enumerate(played.turns):
            cells = {
                "kind": "play",
                "dice": each.dice,
                "move": each.notation,
                "illegal": each.illegal,
            }
            yield _Act(game, turn, each.player, each.position, each.stakes, cells)


def _decided(each: Decision) -> _Act:
    played = each.played
    cells = {name: getattr(each if hasattr(each, name) else played, name, None) for name in _JUDGED}
    cells.update(kind=each.kind, dice=each.dice, illegal=each.illegal)
    cells.update(move=played.name, best_move=each.best.name)
    is_on_roll = each.player == each.on_roll
    return _Act(each.game, each.turn, each.player, each.position, each.stakes, cells, is_on_roll)


def _columns(acts: Sequence[_Act], kinds: Kinds) -> Columns:
    for act in acts:
        stakes, dice = act.stakes, act.cells["dice"]
        mine, theirs = stakes.score if act.is_on_roll else stakes.score[::-1]
        act.cells.update(game=act.game, turn=act.turn, player=act.player, cube=stakes.cube)
        act.cells.update(match_length=stakes.match_length, my_score=mine, their_score=theirs)
        act.cells["dice"] = dice and "{}{}".format(*dice)
    rows = Rows.of_positions([act.position for act in acts], [act.stakes for act in acts])
    phases = rows.phases(np.array([act.turn for act in acts], np.int64))
    found: Columns = {n: to_list(texts) for n, texts in (rows.texts() | {"phase": phases}).items()}
    found["rules"] = np.array([str(rules) for rules, _ in rows.terms])[rows.which].tolist()
    # The features are those of whoever decides.
    is_on_roll = np.array([act.is_on_roll for act in acts], bool)[:, None, None]
    seen = rows._replace(boards=np.where(is_on_roll, rows.boards, rows.boards[:, ::-1]))
    found |= seen.native.features()
    return {n: found[n] if n in found else [act.cells.get(n) for act in acts] for n in kinds}
