"""The dialogue of `nardy play`. The user is player 0 and the engine player 1."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nardy import _core
from nardy._analysis.cube import analyse_cube
from nardy._analysis.moves import analyse
from nardy._board.move import Move
from nardy._board.reading import parse_dice
from nardy._board.view import seen_name
from nardy._cli.output import print_table
from nardy._play.opponent import Opponent
from nardy._records import Game, Match
from nardy._support.errors import InvalidArgumentError, NardyError
from nardy._support.files import is_special, printable
from nardy._support.lock import locked

USER, ENGINE = 0, 1

_HINTS = 5
_TRACKS = " O's home           <--------- X's head\n{}\n O's head --------->           X's home"
_LEVELS = {"": 1, "gammon": 2, "mars": 2, "backgammon": 3}
_HELP = """\
24/18 13/11   play a move; also bar/22, 6/off, 8/5(2)
roll          roll the dice (or just Enter)
double, take, drop, beaver
hint          the engine's opinion
auto          do what the engine would
moves, board  list the legal moves, draw the board
undo          take back your last decision
resign        also: resign gammon, resign mars, resign backgammon
save FILE     keep the record there from now on
quit"""


@dataclass
class TerminalGame:
    """Plays a match to its end, or one more game of a money session."""

    match: Match
    opponent: Opponent
    adviser: Opponent  # Gives the hints.
    own_dice: bool
    path: Path | None
    # The length of the history and the dice at each decision of the user's, for undo.
    marks: list[tuple[int, tuple[int, int] | None]] = field(default_factory=list)
    _locks: ExitStack = field(default_factory=ExitStack)

    @property
    def game(self) -> Game:
        return self.match.games[-1]

    def run(self) -> None:
        with self._locks:
            self.lock(self.path)
            self.play_match()

    def lock(self, path: Path | None) -> None:
        """Two games that kept one record would overwrite each other's plays."""
        if path is not None and not is_special(path):
            self._locks.enter_context(locked(path, "record"))

    def play_match(self) -> None:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (line editing for input())
        if not self.match.games:
            self.match.new_game()  # Not every form of record can be empty.
        self.save()
        print("You are X, and move from 24 down to 1. Type 'help' for the commands.")
        try:
            with suppress(EOFError):
                self.play_game()
                while self.match.length and not self.match.over:
                    self.play_game()
        finally:
            self.save()
            if self.path is not None:
                print(f"The record is in {self.path}. To review it: nardy review {self.path}")

    def play_game(self) -> None:
        if self.game.ending:
            self.match.new_game()
        game, self.marks = self.game, []
        print(f"\nGame {len(self.match.games)}{', the Crawford game' * game.crawford}.")
        while not game.over:
            self.advance(game)
            self.save()
        winner, (mine, theirs) = ("You win", "nardy wins")[game.winner or 0], self.match.score
        print(f"\n{winner} {game.points} point{'s' * (game.points > 1)}. Score: {mine}-{theirs}.")
        if self.match.over:
            print(f"{winner} the match.")

    def advance(self, game: Game) -> None:
        if game.player is None:
            self.throw("Opening throw, your die and then nardy's", game.start)
            print(("You start.", "nardy starts.")[game.player or 0])
        elif (game.player if game.offer is None else 1 - game.offer.player) == ENGINE:
            print(f"nardy {self.act_as(self.opponent)}.")
        elif game.offer is None and game.dice is None and not self.may_double():
            self.throw("Your roll", game.roll)
        elif game.dice is not None and not game.position.legal_moves(game.dice)[0].steps:
            print("You roll {}{} and cannot move.".format(*game.dice))
            game.play("")
        else:
            self.show_board()
            self.ask()

    def may_double(self) -> bool:
        return self.game.may_double and self.game.stakes._cube_is_live

    def throw(self, prompt: str, use: Callable[[tuple[int, int] | None], object]) -> None:
        while True:
            text = input(f"{prompt}: ") if self.own_dice else None
            if text is not None and text.strip().lower() in ("quit", "q", "exit"):
                raise EOFError
            try:
                use(None if text is None else parse_dice(text))
            except NardyError as error:
                print(printable(str(error)))
            else:
                return

    def act_as(self, engine: Opponent) -> str:
        """Make the decision of whoever must decide, and say what it was."""
        game = self.game
        decision = engine.decide(game)
        if decision == "roll":
            self.throw(("Your roll", "nardy's roll")[game.player or 0], game.roll)
            decision = engine.decide(game)
        if isinstance(decision, Move):
            turn = game.play(decision)
            return "plays {}{}: {}".format(
                *turn.dice, seen_name(turn.notation, game.view, turn.player)
            )
        getattr(game, decision)()
        return f"doubles to {2 * game.stakes.cube}" if decision == "double" else f"{decision}s"

    def show_board(self) -> None:
        game, stakes = self.game, self.game.stakes
        position, last = game.position, game.last_steps
        if game.player == ENGINE:
            position, stakes, last = position.swapped(), stakes.swapped(), ()
        drawn = _core.diagram(position._native, last)
        drawn = drawn.replace(", on roll", "") if game.player == ENGINE else drawn
        drawn = _TRACKS.format(drawn) if game.rules._facts.has_head_rule else drawn
        owner = {"mine": ", yours", "theirs": ", nardy's", None: ""}[stakes.owner]
        facts = [f"Cube {stakes.cube}{owner}."] if stakes.has_cube else []
        if stakes.match_length:
            facts.append("Score {}-{}, match to {}.".format(*stakes.score, stakes.match_length))
        print(f"\n{drawn}\n{' '.join(facts)}".rstrip())

    def ask(self) -> None:
        """Read commands until one changes the game."""
        game = self.game
        mark = (len(game.history), game.dice)
        if game.offer is not None:
            prompt = f"The cube is offered at {game.offer.value}. Take or drop"
        else:
            prompt = "Play {}{}".format(*game.dice) if game.dice else "Roll or double"
        while (len(game.history), game.dice) == mark and not game.over:
            try:
                self.obey(line := input(f"{prompt}> ").strip())
            except (NardyError, OSError, ValueError) as error:
                print(printable(str(error)))
        if line.lower() not in ("undo", "u"):
            self.marks.append(mark)

    def obey(self, line: str) -> None:
        game = self.game
        word, _, rest = line.partition(" ")
        match word.lower():
            case "help" | "?":
                print(_HELP)
            case "quit" | "q" | "exit":
                raise EOFError
            case "" if game.dice is not None or game.offer is not None:
                print("Type 'hint' for advice, or 'help' for the commands.")
            case "roll" | "r" | "":
                if game.dice is not None or game.offer is not None:
                    game.roll()  # Raises, and says why not.
                self.throw("Your roll", game.roll)
            case "double" | "d":
                game.double()
            case "take" | "t":
                game.take()
            case "drop" | "pass":
                game.drop()
            case "beaver":
                game.beaver()
            case "hint" | "h":
                self.hint()
            case "auto" | "a":
                print(f"For you, nardy {self.act_as(self.adviser)}.")
            case "moves" | "m":
                moves = game.position.legal_moves(game.dice) if game.dice else ["Roll first."]
                print(*moves, sep="\n")
            case "board":
                self.show_board()
            case "undo" | "u":
                self.undo()
            case "resign":
                self.resign(rest.strip().lower())
            case "save":
                self.save_as(rest.strip())
            case _ if any(map(str.isdigit, line)):
                game.play(line)
            case _:
                print(f"There is no command {word[:20]!r}. Type 'help' for the list.")

    def hint(self) -> None:
        game, player = self.game, self.adviser.player
        how: dict[str, Any] = {"depth": player.depth, "weights": player.weights}
        if game.dice is not None:
            ranked = analyse(game.position, game.dice, stakes=game.stakes, **how)
            rows = [
                (each.move, f"{each.equity:+z.3f}", f"{each.loss:.3f}", f"{each.win:.1%}")
                for each in ranked[:_HINTS]
            ]
            print_table(("move", "equity", "loss", "win"), rows)
            return
        seen = game.offer or game
        verdict, advice = analyse_cube(seen.position, seen.stakes, **how), self.adviser.decide(game)
        print(
            f"Best: {advice}. For the doubler: no double {verdict.no_double:+z.3f}, "
            f"take {verdict.double_take:+z.3f}, drop {verdict.double_pass:+z.3f}."
        )

    def undo(self) -> None:
        if not self.marks:
            raise InvalidArgumentError("there is nothing to undo")
        game, mark = self.game, self.marks.pop()
        while (len(game.history), game.dice) != mark:
            game.undo()

    def resign(self, word: str) -> None:
        if word not in _LEVELS:
            raise InvalidArgumentError("resign, resign gammon, resign mars or resign backgammon")
        game = self.game
        game.offer_resignation(USER, level=_LEVELS[word])
        if game.resignation:
            getattr(game, str(self.adviser.decide(game)))()
        if not game.over:
            print("nardy expects to win more than that, and plays on.")

    def save_as(self, name: str) -> None:
        if not name and self.path is None:
            raise InvalidArgumentError("name a file, as in: save game.mat")
        path = Path(name) if name or self.path is None else self.path
        if path != self.path and path.exists():
            raise InvalidArgumentError(f"{path} exists: choose a new name")
        self.match.write(path)
        if path != self.path:
            self.lock(path)
        self.path = path
        print(f"Saved in {path}.")

    def save(self) -> None:
        if self.path is not None:
            self.match.write(self.path)
