"""Who won a recorded game, and how much. Result lines are often wrong, so evidence is weighed."""

from __future__ import annotations

from typing import NamedTuple

from nardy._match_files.transcript import GameTranscript
from nardy._records.game import Game
from nardy._rules.stakes import MAX_CUBE


class Result(NamedTuple):
    """What a file says of a game's end. `certain` if the next game's score bears it out."""

    winner: int | None = None
    points: int | None = None
    certain: bool = False
    guessed: bool = False  # Nothing in the file shows who won.


def stated_result(told: GameTranscript, following: GameTranscript | None, length: int) -> Result:
    """The next score line is believed first, then the column of a result line."""
    if following and following.number <= told.number + 1 and told.score and following.score:
        gains = [new - old for old, new in zip(told.score, following.score, strict=True)]
        if min(gains) == 0 < max(gains):
            return Result(gains.index(max(gains)), max(gains), certain=True)
    if not told.results:
        return Result()

    # A line with no column to go by counts least, and a line of the loser's counts most.
    line = min(
        told.results, key=lambda each: (each.doubtful, each.player is None, each.kind == "wins")
    )
    winner = (line.player or 0) ^ (line.kind == "loses")
    by_points = sorted(told.results, key=lambda each: each.kind != "wins")
    points = next((each.value for each in by_points if each.value), None)
    if points and told.score and any(each.ends_match for each in told.results):
        reaches = [score + points >= length for score in told.score]
        if reaches.count(True) == 1:
            return Result(reaches.index(True), points)
    return Result(winner, points, guessed=line.doubtful and line.player is None)


def settle(game: Game, told: GameTranscript, result: Result, length: int) -> str | None:
    """Give the game its result. Returns a remark if the file and the board disagree."""
    if game.winner is not None:
        return _check(game, result, length)
    if result.winner is None:
        return None
    if game.ending == "broken_off":
        return _settle_broken(game, told, result, length)
    if game.offer is not None and game.offer.action == "beaver":
        game.take()
    cube = game.stakes.cube
    if result.certain or (result.points or 0) <= max(3 * cube, length):
        game.resign(1 - result.winner, points=result.points)
        return (
            "has a result in neither column, so its winner is a guess" if result.guessed else None
        )
    game.resign(1 - result.winner)
    return _incredible(game, result)


def _settle_broken(game: Game, told: GameTranscript, result: Result, length: int) -> str | None:
    """The cube may have been turned in the part that could not be followed."""
    turns = sum(entry.kind in ("double", "beaver") for entry in told.entries)
    dropped = any(entry.kind == "drop" for entry in told.entries)
    cube = min(told.cube << max(turns - dropped, 0), MAX_CUBE)
    credible = result.certain or told.broken_off or (result.points or 0) <= max(3 * cube, length)
    game._native.score_as(result.winner or 0, (credible and result.points) or cube)
    return None if credible else _incredible(game, result)


def _incredible(game: Game, result: Result) -> str:
    return f"cannot be worth {result.points} points, and is counted as {game.points}"


def _check(game: Game, result: Result, length: int) -> str | None:
    winner, points = game.winner or 0, game.points
    if result.certain and result.winner != winner:
        return "is won on the board by the other player than the next score shows"
    if result.points in (None, points):
        return None
    if length and game.score[winner] + min(points, result.points or 0) >= length:
        return None  # Some programs count only the points that the match needs.
    if not result.certain:
        return f"is worth {points} on the board, not {result.points}"
    game._native.score_as(winner, result.points or 0)
    return f"is worth {points} on the board, but was scored as {result.points}"


def overruled(game: Game, told: GameTranscript, length: int) -> str | None:
    """A remark if the game has been given another result than its result line says."""
    if game.winner is None and told.vague_result:
        return f"has no winner: the result on {told.vague_result} must be like 'White wins'"
    if game.winner is not None and any(
        each.named and each.player != game.winner for each in told.results
    ):
        return "is won on the board by the other player than its result says"
    said = [each.value for each in told.results if each.value]
    if game.winner is None or not said or game.points in said:
        return None
    if length and game.score[game.winner] + min(game.points, *said) >= length:
        return None
    return f"is counted as {game.points} by the next score, and its result line says {said[0]}"
