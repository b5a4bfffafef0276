"""Writing the plainest form of a .mat file: one step for each die, and points as numbers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from nardy._match_files import snowie
from nardy._match_files.tags import column_name, notes, one_line, own_tags
from nardy._records.actions import Turn
from nardy._records.game import Game
from nardy._records.judging import steps_of

if TYPE_CHECKING:
    from nardy._records.match import Match

_COLUMN = 26


def match_text(match: Match) -> str:
    lines = []
    for name, value in {**notes(match.tags), **own_tags(match)}.items():
        label = " ".join(one_line(name, 60).replace('"', " ").replace("]", " ").split())
        # gnubg reads a tag that begins with "Game " as a note on dice, and may crash on it.
        lines.append(f'; [{label.replace("Game ", "Game_") or "Note"} "{one_line(value)}"]')
    lines += ["", f" {match.length} point match"]
    names = [column_name(name, seat) for seat, name in enumerate(match.players)]
    for number, game in zip(match.game_numbers, match.games, strict=True):
        left, right = (f"{name} : {score}" for name, score in zip(names, game.score, strict=True))
        lines += ["", f" Game {number}", f" {left:<{_COLUMN + 4}}  {right}", *_rows(game)]
        if game.winner is not None:
            result = f"Wins {game.points} point{'s' * (game.points > 1)}"
            if 0 < match.length <= game.score[game.winner] + game.points:
                result += " and the match"
            # gnubg scores a game twice unless the result of a drop fills the drop's row.
            row = lines.pop() if game.winner == 1 and lines[-1].endswith(")  Drops") else ""
            lines.append(row.ljust(6 + (_COLUMN + 2) * game.winner) + result)
    return "\n".join(lines) + "\n"


def _rows(game: Game) -> Iterator[str]:
    rows: list[list[str]] = []
    for player, text in _cells(game):
        if player == 0 or not rows or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][player] = text
    for number, (left, right) in enumerate(rows, start=1):
        yield f"{number:3}) {left:<{_COLUMN}}  {right}".rstrip()


def _cells(game: Game) -> Iterator[tuple[int, str]]:
    history, beavers = game.history, 0
    rolls = [index for index, action in enumerate(history) if isinstance(action, Turn)]
    last_roll = len(history) if game.dice else max(rolls, default=0)
    for index, action in enumerate(history):
        if isinstance(action, Turn):
            yield action.player, "{}{}: {}".format(*action.dice, _play(action))
        elif action.action in ("double", "beaver"):
            # After the word "Beavers" gnubg waits for a roll, even into the next game.
            named = action.action == "beaver" and index < last_roll
            beavers = beavers + 1 if named else 0
            word = "Doubles" if not named else "Beavers" if beavers % 2 else "Raccoons"
            yield action.player, f" {word} => {action.value}"
        elif action.action == "drop":
            yield action.player, " Drops"
        elif beavers % 2 == 0:
            yield action.player, " Takes"  # The next roll implies the take of a beaver.
    if game.dice is not None and game.player is not None:
        yield game.player, "{}{}: ???".format(*game.dice)


def _play(turn: Turn) -> str:
    if turn.after is None:
        return "???"  # No program could make the play, so a tag holds it.
    if turn.move is None and turn.position.rules._facts.hits:
        return snowie.illegal_play_text(turn)
    unmarked = set(turn.move.hits if turn.move else ())
    words = []
    for source, target in steps_of(turn):
        words.append(f"{source}/{target}{'*' * (target in unmarked)}")
        unmarked.discard(target)
    return " ".join(words) or ("Cannot Move" if turn.illegal else "")
