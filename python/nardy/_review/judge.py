"""Asking the engine about one turn, or about one exchange of the cube."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from nardy._analysis.cube import CubeAnalysis, analyse_cube
from nardy._analysis.evaluation import evaluate
from nardy._analysis.moves import RankedMove, analyse
from nardy._analysis.rolls import roll_table
from nardy._board.position import Position
from nardy._networks.network import Network
from nardy._records import CubeAction, Match, Turn
from nardy._review.decisions import Choice, Decision
from nardy._rules.stakes import Stakes

Task = Callable[[], list[Decision]]

_CHOICES_KEPT = 5
_NO_DIFFERENCE = 0.001  # A play is no decision if every move is worth this nearly the same.
_OBVIOUS = 0.2  # Nor is holding the cube, if doubling would cost this much,
_HOPELESS = -0.9  # or if the game is as good as lost.


def tasks(match: Match, depth: int, network: Network) -> Iterator[Task]:
    """Independent pieces of work that give the match's decisions, in order."""
    both_dice, has_cube = match.opening == "both_dice", match._has_cube
    for index, game in enumerate(match.games):
        judge = _Judge(index, 0, depth, network)
        exchange: list[CubeAction] = []
        for action in game.history:
            if isinstance(action, CubeAction):
                exchange.append(action)
                continue
            if exchange:
                yield partial(judge.exchange, exchange)
            elif has_cube and judge.turn and action.stakes._cube_is_live:
                yield partial(judge.cube_held, action)
            yield partial(judge.play, action, opening_throw=both_dice and not judge.turn)
            judge, exchange = replace(judge, turn=judge.turn + 1), []
        if exchange:
            yield partial(judge.exchange, exchange)


@dataclass(frozen=True)
class _Judge:
    game: int
    turn: int
    depth: int
    network: Network

    def play(self, turn: Turn, opening_throw: bool) -> list[Decision]:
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
        choices = [_move_choice(each) for each in ranked[:_CHOICES_KEPT]]
        if turn.move is None:
            played = self.illegal_choice(turn, choices[0])
        else:
            played = _move_choice(next(each for each in ranked if each.move == turn.move))
            if played not in choices:
                choices.append(played)
        matters = max(each.loss for each in ranked) > _NO_DIFFERENCE
        decision = Decision(
            game=self.game,
            turn=self.turn,
            player=turn.player,
            kind="play",
            on_roll=turn.player,
            position=turn.position,
            stakes=turn.stakes,
            dice=turn.dice,
            played=played,
            choices=tuple(choices),
            counted=matters and turn.move is not None,
            luck=_luck(turn, opening_throw, self.network),
            illegal=turn.illegal,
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
        equities = _doubling_equities(cube)
        decision = self.cube_decision(turn, turn.player, "no double", equities, cube)
        close = cube.no_double - equities["double"] < _OBVIOUS and cube.no_double > _HOPELESS
        return [replace(decision, counted=close or decision.loss > _NO_DIFFERENCE)]

    def exchange(self, actions: Sequence[CubeAction]) -> list[Decision]:
        double, *answers = actions
        cube = self.cube(double)
        equities = _doubling_equities(cube)
        decisions = [self.cube_decision(double, double.player, "double", equities, cube)]
        for beavers, answer in enumerate(answers):
            equities = answer_equities(cube, double.stakes, beavers)
            decisions.append(
                self.cube_decision(answer, double.player, answer.action, equities, cube)
            )
        return decisions

    def cube_decision(
        self,
        action: CubeAction | Turn,
        on_roll: int,
        played: str,
        equities: dict[str, float],
        cube: CubeAnalysis,
    ) -> Decision:
        chances, best = cube.evaluation, max(equities.values())
        win, gammons = chances.win, (chances.win_gammon, chances.lose_gammon)
        if action.player != on_roll:
            win, gammons = 1 - win, gammons[::-1]
        choices = {
            name: Choice(
                name=name,
                equity=equity,
                loss=best - equity,
                depth=self.depth,
                win=win,
                win_gammon=gammons[0],
                lose_gammon=gammons[1],
            )
            for name, equity in equities.items()
        }
        return Decision(
            game=self.game,
            turn=self.turn,
            player=action.player,
            kind="double" if "double" in equities else "take",
            on_roll=on_roll,
            position=action.position,
            stakes=action.stakes,
            played=choices[played],
            choices=tuple(sorted(choices.values(), key=lambda choice: choice.loss)),
            counted=True,
        )


def _doubling_equities(cube: CubeAnalysis) -> dict[str, float]:
    return {"no double": cube.no_double, "double": min(cube.double_take, cube.double_pass)}


def answer_equities(cube: CubeAnalysis, stakes: Stakes, beavers: int) -> dict[str, float]:
    """What each answer to a double, or to the last of its `beavers`, is worth to its maker."""
    plain_take = cube.double_take / 2 if cube.should_beaver else cube.double_take
    take = 2**beavers * (plain_take if beavers % 2 else -plain_take)
    equities = {"take": take, "drop": -(2**beavers) * cube.double_pass}
    return equities | {"beaver": 2 * take} if stakes.beavers else equities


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
    )


def _luck(turn: Turn, opening_throw: bool, network: Network) -> float:
    equities = _roll_equities(turn.position, turn.stakes, network)
    if not opening_throw:
        return equities[turn.dice] - _mean(equities, doubles=True)
    # No double is possible, and half of the throws would have let the opponent start.
    theirs = _roll_equities(turn.position, turn.stakes.swapped(), network)
    return equities[turn.dice] - (_mean(equities, doubles=False) - _mean(theirs, doubles=False)) / 2


def _roll_equities(
    position: Position, stakes: Stakes, network: Network
) -> dict[tuple[int, int], float]:
    rows = roll_table(position, stakes=stakes, weights=network, threads=1)
    return {row.dice: row.equity for row in rows}


def _mean(equities: dict[tuple[int, int], float], *, doubles: bool) -> float:
    weights = {roll: int(doubles) if roll[0] == roll[1] else 2 for roll in equities}
    return sum(weights[roll] * equities[roll] for roll in equities) / sum(weights.values())
