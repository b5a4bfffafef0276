"""Playing a transcript through the rules, which gives the match or finds where it breaks."""

from __future__ import annotations

from itertools import combinations_with_replacement

from nardy._errors import NardyError, ParseError
from nardy._position import Position
from nardy._records import snowie, tags
from nardy._records.game import Game, Opening, checked_opening
from nardy._records.match import Match
from nardy._records.numbering import Numbering, detect_numbering
from nardy._records.results import settle, stated_result
from nardy._records.transcript import Entry, GameTranscript, RecordError, Transcript

_ROLLS = tuple(combinations_with_replacement(range(1, 7), 2))


def replay(transcript: Transcript, start: Position) -> Match:
    """The match that the transcript tells of, if its games begin at `start`."""
    jacoby = tags.switch(transcript.tags, "jacoby")
    replayed = _Replay(transcript, start, bool(jacoby))
    if jacoby is None and replayed.shows_jacoby_rule:
        replayed = _Replay(transcript, start, True)
    return replayed.match


class _Replay:
    def __init__(self, transcript: Transcript, start: Position, jacoby: bool) -> None:
        money = transcript.length == 0
        beavered = any(e.kind == "beaver" for game in transcript.games for e in game.entries)
        self.match = Match(
            transcript.length,
            players=transcript.players,
            position=start,
            opening=_opening(transcript, start),
            crawford=tags.switch(transcript.tags, "crawford") is not False,
            jacoby=money and jacoby,
            beavers=money and (beavered or bool(tags.switch(transcript.tags, "beaver"))),
            tags=tags.notes(transcript.tags),
        )
        self.warnings = list(transcript.warnings)
        self.shows_jacoby_rule = False
        self.actions_read = 0
        games = transcript.games
        for index, told in enumerate(games):
            following = games[index + 1] if index + 1 < len(games) else None
            self.play_game(told, games[index - 1] if index else None, following)
        self.match.warnings = tuple(self.warnings)

    def play_game(
        self,
        told: GameTranscript,
        previous: GameTranscript | None,
        following: GameTranscript | None,
    ) -> None:
        place = told.place
        try:
            game = self.begin(told, previous)
            numberings: dict[int, Numbering] = {}
            for entry in told.entries:
                place = entry.place
                self.act(game, entry, numberings, last=entry is told.entries[-1])
                self.actions_read += 1
        except NardyError as error:
            raise RecordError(place, error, self.actions_read) from None
        result = stated_result(told, following, self.match.length)
        undoubled_gammon = game.over and game.points > game.stakes.cube == 1
        if undoubled_gammon and result.points == 1 and not self.match.length:
            self.shows_jacoby_rule = True
        if warning := settle(game, result, self.match.length):
            self.warnings.append(f"{told.place}: game {told.number} {warning}")

    def begin(self, told: GameTranscript, previous: GameTranscript | None) -> Game:
        match, score = self.match, told.score or (0, 0)
        if previous and previous.score and match.length:
            if match.over and max(score) < max(match.score) and told.number <= previous.number:
                raise ParseError("another match begins here; a file can hold only one")
            if score[0] < previous.score[0] or score[1] < previous.score[1]:
                raise ParseError(f"the score falls from {previous.score} to {score}")
        if previous and told.number > previous.number + 1:
            self.warnings.append(f"{told.place}: game {told.number} follows game {previous.number}")
        crawford = told.crawford
        if crawford is None and any(entry.kind == "double" for entry in told.entries):
            crawford = False
            if match._is_crawford_game(score) and previous and told.number == previous.number + 1:
                self.warnings.append(f"{told.place}: the cube is turned in the Crawford game")
        return match.new_game(score=score, crawford=crawford)

    def act(self, game: Game, entry: Entry, numberings: dict[int, Numbering], last: bool) -> None:
        if game.over:
            if entry.kind == "roll" and not entry.play:
                return  # Some sites roll once more for the loser.
            raise ParseError("the game is over, but its record goes on")
        if entry.kind in ("take", "drop", "beaver"):
            {"take": game.take, "drop": game.drop, "beaver": game.beaver}[entry.kind]()
            return
        if game.offer is not None and entry.kind == "roll":
            game.take()  # Files leave out the take of a beaver.
        self.give_turn(game, entry.player)
        if entry.kind == "roll":
            game.roll(entry.dice)
            self.play(game, entry, numberings, last)
            return
        game.double()
        if entry.value not in (None, offered := 2 * game.stakes.cube):
            self.warnings.append(f"{entry.place}: the cube goes to {offered}, not {entry.value}")

    def give_turn(self, game: Game, player: int | None) -> None:
        if game.player is None:
            game.start(player=player or 0)
        elif player not in (None, game.player):
            # Some programs do not roll for a side that no roll would move.
            if any(game.position.legal_moves(dice)[0].steps for dice in _ROLLS):
                name = self.match.players[game.player]
                raise ParseError(f"a turn of {name[:40]!r} is missing before this one")
            game._advance(position=game.position.swapped(), player=player)

    def play(self, game: Game, entry: Entry, numberings: dict[int, Numbering], last: bool) -> None:
        position, dice, player, play = game.position, game.dice, game.player, entry.play
        assert dice is not None
        assert player is not None
        if not play:
            moves = position.legal_moves(dice)
            if last and (play is None or moves[0].steps):
                return  # The game was given up, or the record ends, with the dice on the table.
            if play is None and len(moves) > 1:
                raise ParseError("the play is not recorded, so the game cannot be followed")
            play = str(moves[0]) if play is None else play
        elif found := snowie.ILLEGAL_PLAY.fullmatch(play):
            play = snowie.play_that_gives(found[1], position)
        elif any(map(str.isdigit, play)):
            if player not in numberings:
                numberings[player] = detect_numbering(play, position, dice)
            play = numberings[player].to_own(play, position)
        turn = game.play(play, accept_illegal=True)
        if turn.illegal:
            self.warnings.append(
                f"{entry.place}: {dice[0]}{dice[1]}: {turn.notation} is illegal ({turn.illegal}) "
                "and stands as played"
            )


def _opening(transcript: Transcript, start: Position) -> Opening:
    firsts = (game.entries[0].dice for game in transcript.games if game.entries)
    if any(dice and dice[0] == dice[1] for dice in firsts):
        return "reroll"
    named: dict[str | None, Opening] = {"reroll": "reroll", "both_dice": "both_dice"}
    stated = (tags.tag(transcript.tags, "opening") or "").lower()
    return checked_opening(named.get(stated), start.rules)
