"""Asking the engine about one turn, or about one exchange of the cube."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from nardy._analysis.cube import CubeAnalysis, analyse_cube, answer_equities
from nardy._analysis.evaluation import evaluate
from nardy._analysis.moves import RankedMove, analyse
from nardy._board.move import Move
from nardy._board.position import Position
from nardy._networks.network import Network
from nardy._records import CubeAction, Game, Match, Turn
from nardy._review.decisions import Choice, Decision
from nardy._review.luck import luck_of

Task = Callable[[], list[Decision]]

NO_CUBE: dict[str, Any] = {"cube_limit": 1, "jacoby": False, "beavers": False}

_CHOICES_KEPT = 5
_NO_DIFFERENCE = 0.001  # It is no decision if every choice is worth this nearly the same.
_OBVIOUS = 0.2  # Nor is holding the cube, if doubling would cost this much,
_HOPELESS = -0.9  # or if the game is as good as lost.
_DOUBTFUL = 0.005  # A search that finds this much fault with a choice gets a second opinion.
_ONE_POINT_WEIGHT = 1.5
_NACKGAMMON_WEIGHT = 0.952


def tasks(match: Match, index: int, depth: int, network: Network) -> Iterator[Task]:
    """Independent pieces of work that give the decisions of one game, in order."""
    weight = _ONE_POINT_WEIGHT if match.length == 1 else 1.0
    weight *= _NACKGAMMON_WEIGHT if match.position == Position.parse("nackgammon") else 1.0
    judge = _Judge(index, 0, depth, network, weight)
    exchange: list[CubeAction] = []
    game = match.games[index]
    for action in history(match, game):
        opens = judge.turn == 0 and game.set_up is None
        if isinstance(action, CubeAction):
            exchange.append(action)
            continue
        if exchange:
            yield partial(judge.exchange, exchange)
        elif not opens and action.stakes._cube_is_live:
            yield partial(judge.cube_held, action)
        yield partial(judge.play, action, match.opening if opens else None)
        judge, exchange = replace(judge, turn=judge.turn + 1), []
    if exchange:
        yield partial(judge.exchange, exchange)


def history(match: Match, game: Game) -> Sequence[Turn | CubeAction]:
    """Without the cube if the record shows none. Pickles of the first release need that too."""
    has_cube = match.cube_known and match.cube_limit != 1
    if has_cube or not game.stakes.has_cube or game.stakes.cube > 1:
        return game.history
    return [replace(turn, stakes=replace(turn.stakes, **NO_CUBE)) for turn in game.turns]


def second_opinions(decisions: Sequence[Decision], weights: Network | None) -> Iterator[Task]:
    """The same decisions, with those that a search found fault with judged at the deep effort."""
    beavers = 0
    for before, decision in zip((None, *decisions), decisions, strict=False):
        beavers = beavers + 1 if before and before.kind == decision.kind == "take" else 0
        yield partial(_second_opinion, decision, beavers, weights)


def _second_opinion(decision: Decision, beavers: int, weights: Network | None) -> list[Decision]:
    if not decision.counted or decision.loss < _DOUBTFUL or decision.played.trials:
        return [decision]
    position, stakes, played = decision.position, decision.stakes, decision.played
    options: dict[str, Any] = {"effort": "deep", "weights": weights, "threads": 1}
    if decision.dice and played.move:
        ranked = analyse(position, decision.dice, stakes=stakes, include=[played.move], **options)
        return [replace(decision, **_move_choices(ranked, played.move))]
    cube = analyse_cube(position, stakes, **options)
    equities = (
        _doubling_equities(cube)
        if decision.kind == "double"
        else answer_equities(cube, stakes, beavers)
    )
    is_on_roll = decision.player == decision.on_roll
    return [
        replace(decision, **_cube_choices(cube, equities, played.name, played.depth, is_on_roll))
    ]


@dataclass(frozen=True)
class _Judge:
    game: int
    turn: int
    depth: int
    network: Network
    weight: float

    def decision(self, action: CubeAction | Turn, **fields: Any) -> Decision:
        return Decision(
            game=self.game,
            turn=self.turn,
            player=action.player,
            position=action.position,
            stakes=action.stakes,
            weight=self.weight,
            **fields,
        )

    def play(self, turn: Turn, opening: str | None) -> list[Decision]:
        forced = len(turn.position.legal_moves(turn.dice)) == 1
        ranked = analyse(
            turn.position,
            turn.dice,
            depth=0 if forced else self.depth,
            stakes=turn.stakes,
            weights=self.network,
            threads=1,
            include=[] if turn.move is None else [turn.move],
        )
        verdict = _move_choices(ranked, turn.move or ranked[0].move)
        if turn.move is None:
            verdict["played"] = self.illegal_choice(turn, verdict["played"])
        matters = max(each.loss for each in ranked) > _NO_DIFFERENCE
        decision = self.decision(
            turn,
            kind="play",
            on_roll=turn.player,
            dice=turn.dice,
            counted=matters and turn.move is not None,
            luck=luck_of(turn, opening, self.network),
            illegal=turn.illegal,
            **verdict,
        )
        return [decision]

    def illegal_choice(self, turn: Turn, best: Choice) -> Choice:
        if turn.after is None:  # There is no board to value.
            return replace(best, name=turn.notation, move=None)
        theirs = evaluate(
            turn.after, depth=self.depth, stakes=turn.stakes.swapped(), weights=self.network
        )
        return Choice(
            name=turn.notation,
            equity=-theirs.equity,
            loss=max(best.equity + theirs.equity, 0.0),
            depth=self.depth,
            win=1 - theirs.win,
            win_gammon=theirs.lose_gammon,
            lose_gammon=theirs.win_gammon,
        )

    def cube(self, at: CubeAction | Turn) -> CubeAnalysis:
        return analyse_cube(
            at.position, at.stakes, depth=self.depth, weights=self.network, threads=1
        )

    def cube_held(self, turn: Turn) -> list[Decision]:
        cube = self.cube(turn)
        decision = self.doubling(turn, "no double", cube)
        margin = cube.no_double - _doubling_equities(cube)["double"]
        obvious = decision.loss <= _NO_DIFFERENCE and (
            margin >= _OBVIOUS or cube.no_double <= _HOPELESS
        )
        return [replace(decision, counted=decision.counted and not obvious)]

    def doubling(self, action: CubeAction | Turn, played: str, cube: CubeAnalysis) -> Decision:
        equities = _doubling_equities(cube)
        optional = abs(equities["double"] - cube.no_double) <= _NO_DIFFERENCE
        verdict = _cube_choices(cube, equities, played, self.depth, True)
        counted = played == "double" or not optional
        return self.decision(
            action, kind="double", on_roll=action.player, counted=counted, **verdict
        )

    def exchange(self, actions: Sequence[CubeAction]) -> list[Decision]:
        double, *answers = actions
        cube = self.cube(double)
        decisions = [self.doubling(double, "double", cube)]
        for beavers, answer in enumerate(answers):
            equities = answer_equities(cube, double.stakes, beavers)
            verdict = _cube_choices(
                cube, equities, answer.action, self.depth, answer.player == double.player
            )
            decisions.append(
                self.decision(answer, kind="take", on_roll=double.player, counted=True, **verdict)
            )
        return decisions


def _doubling_equities(cube: CubeAnalysis) -> dict[str, float]:
    return {"no double": cube.no_double, "double": min(cube.double_take, cube.double_pass)}


def _cube_choices(
    cube: CubeAnalysis, equities: dict[str, float], played: str, depth: int, is_on_roll: bool
) -> dict[str, Any]:
    """The fields `played` and `choices` of a Decision."""
    chances, best = cube.evaluation, max(equities.values())
    win, gammons = chances.win, (chances.win_gammon, chances.lose_gammon)
    if not is_on_roll:
        win, gammons = 1 - win, gammons[::-1]
    choices = {
        name: Choice(
            name=name,
            equity=equity,
            loss=best - equity,
            depth=depth,
            win=win,
            win_gammon=gammons[0],
            lose_gammon=gammons[1],
            trials=cube.trials,
        )
        for name, equity in equities.items()
    }
    ranked = tuple(sorted(choices.values(), key=lambda choice: choice.loss))
    return {"played": choices[played], "choices": ranked}


def _move_choices(ranked: Sequence[RankedMove], move: Move) -> dict[str, Any]:
    """The fields `played` and `choices` of a Decision."""
    choices = [_move_choice(each) for each in ranked[:_CHOICES_KEPT]]
    played = _move_choice(next(each for each in ranked if each.move == move))
    return {"played": played, "choices": (*choices, *[played] * (played not in choices))}


def _move_choice(ranked: RankedMove) -> Choice:
    return Choice(
        name=str(ranked.move),
        move=ranked.move,
        equity=ranked.equity,
        loss=max(ranked.loss, 0.0),  # One that was filtered out early may look better than it is.
        depth=ranked.depth,
        win=ranked.win,
        win_gammon=ranked.win_gammon,
        lose_gammon=ranked.lose_gammon,
        trials=ranked.trials,
    )
