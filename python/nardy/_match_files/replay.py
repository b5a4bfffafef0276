"""Playing a transcript through the rules, which gives the match or finds where it breaks."""

from __future__ import annotations

import re
from typing import NamedTuple

from nardy import _core
from nardy._board.position import Position
from nardy._board.situation import Situation
from nardy._match_files import snowie, tags
from nardy._match_files.limits import MOST_ACTIONS, MOST_GAMES, at_most
from nardy._match_files.numbering import Numbering, detect_numbering
from nardy._match_files.results import overruled, settle, stated_result
from nardy._match_files.transcript import (
    EDITED,
    Entry,
    GameTranscript,
    RecordError,
    Sides,
    Transcript,
)
from nardy._records.game import Game, Opening, checked_opening
from nardy._records.match import Match
from nardy._rules.stakes import stakes_from_flags
from nardy._support.errors import IllegalMoveError, InvalidArgumentError, NardyError, ParseError

_HOPELESS = 1000  # So many more faults than legal plays end the reading.


class Replayed(NamedTuple):
    """A match, and how well the record fitted the game that it was read as."""

    match: Match
    legal: int  # Plays.
    faults: int  # Illegal plays, and games that break off.
    first_break: RecordError | None


class _LostError(Exception):
    """The board is no longer known. `play` is the one that left none, if one did."""

    def __init__(self, cause: object, play: str | None = None) -> None:
        super().__init__(cause)
        self.play = play


def replay(transcript: Transcript, start: Position) -> Replayed:
    """The match that the transcript tells of, if its games begin at `start`."""
    at_most(MOST_GAMES, "games", len(transcript.games))
    for told in transcript.games:
        at_most(MOST_ACTIONS, "actions in a game", len(told.entries))
    jacoby = tags.switch(transcript.tags, "jacoby")
    replayed = _Replay(transcript, start, bool(jacoby))
    if jacoby is None and replayed.shows_jacoby_rule and replayed.match.cube_limit != 1:
        replayed = _Replay(transcript, start, True)
    return Replayed(replayed.match, replayed.legal, replayed.faults, replayed.first_break)


class _Replay:
    def __init__(self, transcript: Transcript, start: Position, jacoby: bool) -> None:
        money = transcript.length == 0
        beavered = any(e.kind == "beaver" for game in transcript.games for e in game.entries)
        self.warnings = list(transcript.warnings)
        notes, limit = tags.notes(transcript.tags), self.cube_limit(transcript)
        if limit is None and tags.tag(notes, "cubelimit") == "1":
            notes = {name: text for name, text in notes.items() if name.lower() != "cubelimit"}
        money = money and limit != 1
        self.match = Match(
            transcript.length,
            players=transcript.players,
            position=start,
            opening=_opening(transcript, start, self.warnings),
            crawford=tags.switch(transcript.tags, "crawford") is not False,
            jacoby=money and jacoby,
            beavers=money and (beavered or bool(tags.switch(transcript.tags, "beaver"))),
            cube_limit=limit,
            cube_known=transcript.cube_known is not False,
            tags=notes,
        )
        self.shows_jacoby_rule = False
        self.actions_read = self.legal = self.faults = 0
        self.first_break: RecordError | None = None
        self.last_winner: int | None = None
        games = transcript.games
        for index, told in enumerate(games):
            following = games[index + 1] if index + 1 < len(games) else None
            self.play_game(told, games[index - 1] if index else None, following)
        self.match.warnings = tuple(self.warnings)

    def cube_limit(self, transcript: Transcript) -> int | None:
        """The one that is stated, unless the games go beyond it."""
        text = tags.tag(transcript.tags, "cubelimit") or ""
        stated = int(text) if re.fullmatch("[0-9]{1,4}", text) else 0
        limit = stakes_from_flags(cube_limit=stated).cube_limit
        for game in transcript.games if limit else ():
            turns = sum(entry.kind in ("double", "beaver") for entry in game.entries)
            if game.cube << turns > (limit or 0):
                said = "there is no cube" if limit == 1 else f"the cube stops at {limit}"
                self.warnings.append(
                    f"{game.place}: game {game.number} disproves that {said}, so that is ignored"
                )
                return None
        return limit

    def play_game(
        self,
        told: GameTranscript,
        previous: GameTranscript | None,
        following: GameTranscript | None,
    ) -> None:
        place, done = told.place, 0
        try:
            game = self.begin(told, previous)
            numberings: dict[int, Numbering] = {}
            for done, entry in enumerate(told.entries):
                if done in told.setups:
                    place, board = told.setups[done]
                    _check_setup(game, board)
                place = entry.place
                if game.over:
                    self.note_surplus(told, told.entries[done:])
                    break
                self.act(game, entry, numberings, last=entry is told.entries[-1])
                self.actions_read += 1
                if self.faults > self.legal + _HOPELESS:
                    raise ParseError(
                        "most plays up to here are illegal, so it must be another game"
                    )
            if told.broken_off and not game.over:
                game._native.break_off(None)
                self.warnings.append(f"{told.place}: the record of game {told.number} breaks off")
        except _LostError as lost:
            game._native.break_off(lost.play)
            self.note_break(place, lost, told, done + (lost.play is not None))
        except NardyError as error:
            raise RecordError(place, error, self.actions_read) from None
        result = stated_result(told, following, self.match.length)
        undoubled_gammon = game.over and game.points > game.stakes.cube == 1
        as_by_jacoby = undoubled_gammon and result.points == 1
        self.shows_jacoby_rule |= as_by_jacoby and not self.match.length
        if warning := settle(game, told, result, self.match.length):
            hint = "; for money play with the Jacoby rule, give --money --jacoby" * as_by_jacoby
            self.warnings.append(f"{told.place}: game {told.number} {warning}{hint}")
        elif warning := overruled(game, told, self.match.length):
            self.warnings.append(f"{told.place}: game {told.number} {warning}")
        self.last_winner = game.winner

    def note_surplus(self, told: GameTranscript, entries: list[Entry]) -> None:
        # Some sites roll once more for the loser.
        if surplus := [entry for entry in entries if entry.kind != "roll" or entry.play]:
            self.faults += 1
            self.warnings.append(
                f"{surplus[0].place}: game {told.number} is over, but its record goes on; "
                f"{len(surplus)} of its actions are left out"
            )

    def note_break(self, place: str, lost: _LostError, told: GameTranscript, kept: int) -> None:
        self.faults += 1
        self.first_break = self.first_break or RecordError(place, lost, self.actions_read)
        left_out = len(told.entries) - kept
        rest = f", and {left_out} more of its actions cannot be followed" * (left_out > 0)
        self.warnings.append(f"{place}: {lost}; game {told.number} breaks off here{rest}")

    def begin(self, told: GameTranscript, previous: GameTranscript | None) -> Game:
        match, score = self.match, told.score or (0, 0)
        if previous and previous.score and match.length:
            if match.over and max(score) < max(match.score) and told.number <= previous.number:
                raise ParseError("another match begins here; a file can hold only one")
            if score[0] < previous.score[0] or score[1] < previous.score[1]:
                raise ParseError(f"the score falls from {previous.score} to {score}")
        if previous and told.number != previous.number + 1:
            self.warnings.append(f"{told.place}: game {told.number} follows game {previous.number}")
        elif previous and match.length and self.last_winner is not None and score != match.score:
            self.warnings.append(f"{told.place}: the score is {score}, and should be {match.score}")
        crawford = told.crawford
        if crawford is None and any(entry.kind == "double" for entry in told.entries):
            crawford = False
            if (
                match._match.is_crawford_game(score)
                and previous
                and told.number == previous.number + 1
            ):
                self.warnings.append(f"{told.place}: the cube is turned in the Crawford game")
        game = match.new_game(
            score=score,
            crawford=crawford if match.length and told.cube == 1 else False,
            position=_first_board(told, match.position),
            cube=told.cube,
            owner=told.owner,
        )
        if told.number != (previous.number if previous else 0) + 1:
            game._native.number = told.number
        if told.starter is not None:
            game.start(player=told.starter)
        return game

    def act(self, game: Game, entry: Entry, numberings: dict[int, Numbering], last: bool) -> None:
        if entry.kind == "unreadable":
            raise _LostError(entry.play)
        if entry.kind in ("take", "drop", "beaver"):
            if game.offer is None:
                raise _LostError(f"there is no double to {entry.kind}")
            {"take": game.take, "drop": game.drop, "beaver": game.beaver}[entry.kind]()
            return
        if game.offer is not None and entry.kind == "roll":
            if game.offer.action == "double":  # Files do leave out the take of a beaver.
                self.warnings.append(f"{entry.place}: an unanswered double counts as taken")
            game.take()
        self.give_turn(game, entry.player)
        if entry.kind == "roll":
            edited = entry.before and entry.before != (game.position.mine, game.position.theirs)
            if edited or entry.value not in (None, game.stakes.cube):
                raise _LostError(EDITED)
            try:
                game.roll(entry.dice)
            except InvalidArgumentError as error:
                raise _LostError(error) from None
            self.play(game, entry, numberings, last)
            return
        if cause := game._native.why_no_double():
            raise _LostError(cause)
        game.double()
        if entry.value not in (None, offered := 2 * game.stakes.cube):
            self.warnings.append(f"{entry.place}: the cube goes to {offered}, not {entry.value}")

    def give_turn(self, game: Game, player: int | None) -> None:
        if game.player is None:
            game.start(player=player or 0)
        # Some programs do not roll for a side that no roll would move.
        elif player not in (None, game.player) and not game._native.skip_turn():
            name = self.match.players[game.player]
            raise _LostError(f"a turn of {name[:40]!r} is missing before this one")

    def play(self, game: Game, entry: Entry, numberings: dict[int, Numbering], last: bool) -> None:
        position, dice, player, play = game.position, game.dice, game.player, entry.play
        assert dice is not None
        assert player is not None
        if entry.after:
            play = _play_to(entry.after, position, dice)
        elif not play:
            moves = position.legal_moves(dice)
            if last and (play is None or moves[0].steps):
                return  # The game was given up, or the record ends, with the dice on the table.
            if play is None and len(moves) > 1:
                raise _LostError("the play is not recorded")
            play = str(moves[0]) if play is None else play
        elif found := snowie.ILLEGAL_PLAY.fullmatch(play):
            if (play := snowie.play_that_gives(found[1], position)) is None:
                raise _LostError("no play gives the position of this illegal play")
        elif player in numberings or any(map(str.isdigit, play)):
            if player not in numberings:
                numberings[player] = detect_numbering(play, position, dice)
            play = numberings[player].to_own(play, position)
        try:
            turn = game.play(play, accept_illegal=True)
        except IllegalMoveError as error:
            cause = f"{dice[0]}{dice[1]}: {_core.plain_play(play)} cannot be played ({error})"
            raise _LostError(cause, play) from None
        except ParseError as error:
            raise _LostError(error) from None
        if turn.illegal is None:
            self.legal += 1
        else:
            self.faults += 1
            self.warnings.append(
                f"{entry.place}: {dice[0]}{dice[1]}: {turn.notation} is illegal ({turn.illegal}) "
                "and stands as played"
            )


def _first_board(told: GameTranscript, start: Position) -> Position | None:
    """None unless the game is set up. nardy's own files give text, and only for such a game."""
    if isinstance(told.board, str):
        position = Position.parse(told.board)
        return Position(position.mine, position.theirs, start.rules)
    if told.board is None or told.board == (start.mine, start.theirs):
        return None
    return Position(*told.board, start.rules)


def _play_to(after: Sides, position: Position, dice: tuple[int, int]) -> str:
    """A legal play that gives this board, or else any steps that do."""
    if (steps := snowie.play_between(position, after)) is None:
        raise _LostError("no play gives the board that follows")
    result = Position(*after, position.rules)
    legal = (str(move) for move in position.legal_moves(dice) if position.play(move) == result)
    return next(legal, steps)


def _check_setup(game: Game, board: str) -> None:
    """eXtreme Gammon may restate the position that the plays have reached, from either side."""
    seen = (Situation(game.position, player=seat) for seat in (0, 1))
    is_reached = (each.xgid.startswith(f"XGID={board.strip()}:") for each in seen)
    if not game.over and not (game.rules._facts.has_ids and any(is_reached)):
        raise _LostError("another position is set up")


def _opening(transcript: Transcript, start: Position, warnings: list[str]) -> Opening:
    usual = (game for game in transcript.games if game.board in (None, (start.mine, start.theirs)))
    firsts = (game.entries[0].dice for game in usual if game.entries)
    named: dict[str | None, Opening] = {"reroll": "reroll", "both_dice": "both_dice"}
    stated = (tags.tag(transcript.tags, "opening") or "").lower()
    if any(dice and dice[0] == dice[1] for dice in firsts):
        if stated == "both_dice":
            warnings.append(
                "a game opens with a double, so the opening rule is reroll, not both_dice"
            )
        return "reroll"
    return checked_opening(named.get(stated), start.rules)
