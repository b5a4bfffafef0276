"""The layout of Jellyfish .mat files, in all the dialects that sites and programs write.

Column widths vary and tabs hide them, so rows are cut at the words that begin an action.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import cast

from nardy._match_files import limits
from nardy._match_files.tags import TAG, seated
from nardy._match_files.transcript import (
    LONGEST_LINE,
    Entry,
    GameTranscript,
    Kind,
    RecordError,
    Transcript,
)
from nardy._support.errors import ParseError

_MOST_LINES = 1_000_000
_MOST_HEAD_LINES = _MOST_ODDITIES = 20_000
_NAME_COLUMN = 32
_RIGHT_COLUMN = 10  # An action this far beyond the row's number cannot be the left player's.

_LENGTH = re.compile(
    r"(?i)\W*(?:([0-9]{1,9})[\s-]*(?:points?|pts?\.?)\s+match"
    r"|(?:money|unlimited) (?:session|match|game|play))(?:\s?\([^()]*\))?\W*"
)
_GAME = re.compile(r"(?i)game\s*#?([0-9]{1,9})\s*(?:\([^()]*\)\s*)?:?")
_HEADING = re.compile(r"(?im)^\W{0,20}(?:game ?#?[0-9]|[0-9]{1,9} ?points? match)")
_ONE_GAME = re.compile(r"(?m)^([ \t]{0,200}\S[^\n]{0,200})\n\s{0,200}1\)[ \t]+[1-6]{2}:")
_NAME_GAP = re.compile(r"\s{2,}|\t")
_ROW = re.compile(r"[0-9]+\) +[1-6][1-6]:")
_SCORE = re.compile(r":\s*([0-9]{1,9})(?=\s|$)")
_RATED_NAME = re.compile(r"(.*),\s?([0-9]{3,4}(?:\.[0-9]+)?)")
_SET_UP = re.compile(r"(?i);\s?set pos\s?=?\s?([^/]*).*")
_IDLE_DIE = re.compile(r"(?<!\S)0/0(?!\S)")  # One site's step for a die that is left over.
_STEP = r"(?:bar|1?[0-9]|2[0-5])/(?:off|1?[0-9]|2[0-5])(?![0-9/])"
_TURN = re.compile(rf"(?i)(?:[0-9]+[.)]\s*)?[1-6]-?[1-6]\s?:\s*{_STEP}")
_ENDS_MATCH = re.compile(r"(?i)(?:^|\b(?:and|the|wins) )match\b(?! [a-z])")
_HOLDS_PLAY = re.compile(rf"(?i)(?:^|[0-9]:)\s*{_STEP}|[0-9]\)\s*[0-9]{{2}}:")  # Not a date or URL.
_RULER = re.compile(r"[-=_*+|~`\s\x1a\0]*")
_TOKEN = re.compile(
    r"""(?ix)(?=\w)(?<![^\s)])(?![0-9]+/)(?:
        (?P<number>[0-9]{1,9}\))
      | (?P<roll>(?:[1-6]-?[1-6]|00)\s?:(?:\s{0,80}illegal\ (?:play|move)\s?\([^()]*\))?)
      | (?:(?P<double>(?:re)?doubles?)|(?P<beaver>beavers?|raccoons?|otters?)
          |(?P<take>takes?|accepts?)|(?P<drop>drops?|pass(?:es)?|rejects?)
          |(?P<wins>(?<!and\ )wins?)|(?P<loses>losses|loses|resign(?:s|ed)?|forfeits?))\b
    )"""
)
_CUBE_VALUE = re.compile(r"(?i)(?:=+>?|-+>|to)?\s*([0-9]{1,9})?\.?")
_RESULT = re.compile(r"([0-9]{1,9})?(?![0-9])[^/:]*")  # Any remark may follow, but no move.
_POINTS = re.compile(r"(?i)\b([0-9]{1,9}) ?(?:point|pt)")
_UNRECORDED = re.compile(r"(?i)\?+|illegal (?:play|move)")


def read_transcript(text: str) -> Transcript:
    """Cut the text of a .mat file into games and actions."""
    reader, lines = _Reader(), _lines(text)
    title_lines = _title_lines(lines)
    for number, line in enumerate(lines, start=1):
        line = line.rstrip().rstrip("\x1a\0")
        if line and not (number <= title_lines and _GAME.match(line.lstrip())):
            reader.read_line(f"line {number}", line)
    return reader.finish()


def _lines(text: str) -> list[str]:
    data = text.encode(errors="replace")
    limits.at_most(_MOST_LINES, "lines", data.count(b"\n"))
    items = limits.count_of(data, b":)") + limits.count_words(data)
    limits.at_most(limits.MOST_ITEMS, "rows, rolls and words", items)
    limits.at_most(limits.MOST_GAMES, "games", data.lower().count(b"game"))
    return text.split("\n")


def has_headings(text: str) -> bool:
    return _HEADING.search(text) is not None


def is_one_game(text: str) -> bool:
    return _names_line(text) is not None


def _names_line(text: str) -> int | None:
    """The number of the line above the first row, if it has two columns. A title has one."""
    if found := _ONE_GAME.search(text, 0, 10_000):
        names = found[1].strip()
        if (_NAME_GAP.search(names) or len(names) > _NAME_COLUMN) and not _TURN.match(names):
            return text.count("\n", 0, found.start()) + 1
    return None


def read_one_game(text: str) -> Transcript:
    """A .gam file: two names, and the rows of one game. It states no length, score or rule."""
    reader = _Reader()
    reader.length = 0
    first = _names_line(text)
    for number, line in enumerate(_lines(text), start=1):
        if reader.games and line.strip():
            reader.read_line(f"line {number}", line.rstrip())
        elif number == first:
            names = _NAME_GAP.split(line.strip())
            left, right = names if len(names) == 2 else (line[:_NAME_COLUMN], line[_NAME_COLUMN:])
            reader.players = left.strip(), right.strip()
            reader.games.append(GameTranscript(f"line {number}", 1, (0, 0)))
    return reader.finish()


def _title_lines(lines: list[str]) -> int:
    """How many lines stand above `7 point match`, if no game begins among them."""
    for count, line in enumerate(lines[:_MOST_HEAD_LINES]):
        if len(line) <= LONGEST_LINE:
            words = " ".join(line.split())
            if _ROW.match(words) or _TURN.match(words):
                break
            if _LENGTH.fullmatch(words):
                return count
    return 0


class _Reader:
    def __init__(self) -> None:
        self.length: int | None = None
        self.players: tuple[str, str] | None = None
        self.tags: dict[str, str] = {}
        self.games: list[GameTranscript] = []
        self.warnings: list[str] = []
        self.swapped = False  # This game has the first player in the right column.
        self.row_number = 0
        self.margin = 0  # Where the last row's number ended.
        self.left_field: int | None = None  # Where single tabs part the columns, the left one's.

    def read_line(self, place: str, line: str) -> None:
        bare = line.strip()
        limits.at_most(_MOST_ODDITIES, "faults and tags", len(self.warnings) + len(self.tags))
        if len(line) > LONGEST_LINE:
            if self.games and not bare.startswith(";"):
                raise RecordError(place, f"the line is longer than {LONGEST_LINE:,} characters")
        elif self.games and self.games[-1].score and _ROW.match(bare):
            self.read_row(place, line)  # Nearly every line, so it is tried first.
        elif self.games and self.games[-1].score is None and _is_score_line(bare):
            self.read_score(place, bare)
        elif tag := TAG.fullmatch(bare):
            self.tags.setdefault(tag[1].strip(), tag[2])
        elif board := _SET_UP.fullmatch(bare):
            if not self.games:
                raise RecordError(place, "a position is set up before the first game")
            self.games[-1].setups[len(self.games[-1].entries)] = place, board[1]
        elif header := _GAME.fullmatch(bare):
            self.check_last_game()
            self.games.append(GameTranscript(place, int(header[1])))
            self.row_number = 0
        elif bare.startswith((";", "#")) or _RULER.fullmatch(bare):
            pass
        elif length := _LENGTH.fullmatch(" ".join(bare.split())):
            self.read_length(place, int(length[1] or 0))
        elif self.games:
            self.check_last_game(place)
            self.read_row(place, line)
        elif _TURN.match(bare) or (self.length is not None and _ROW.match(bare)):
            raise RecordError(place, "these moves have no 'Game 1' line above them")

    def read_length(self, place: str, length: int) -> None:
        if self.games and length != self.length:
            raise RecordError(place, "another match begins here; a file can hold only one")
        self.length = length

    def read_score(self, place: str, line: str) -> None:
        *others, right = _SCORE.finditer(line)
        # A name may hold a colon, so the widest gap tells where the left column ends.
        left = max(others, key=lambda score: line[score.end() :][:2].isspace())
        names = [line[: left.start()].strip(), line[left.end() : right.start()].strip()]
        for seat, name in enumerate(names):
            if rated := _RATED_NAME.fullmatch(name):
                names[seat] = rated[1].strip()
                self.tags.setdefault(f"Player {seat + 1} Elo", rated[2])
        self.players = self.players or (names[0], names[1])
        known, named = ([name.casefold() for name in pair] for pair in (self.players, names))
        if not set(known) & set(named) and left[1] == right[1] == "0":
            raise RecordError(place, "other players begin here; a file can hold only one match")
        if not set(known) & set(named):
            self.warnings.append(f"{place}: both names have changed, and are read as before")
        self.swapped = named[0] != named[1] and named[::-1] == known
        score = (int(left[1]), int(right[1]))
        self.games[-1].score = score[::-1] if self.swapped else score

    def read_row(self, place: str, line: str) -> None:
        game = self.games[-1]
        actions = len(game.entries) + len(game.results)
        limits.at_most(limits.MOST_ACTIONS, "actions in a game", actions)
        tokens = list(_TOKEN.finditer(line))
        if not tokens or line[: tokens[0].start()].strip():
            if _HOLDS_PLAY.search(line):
                self.give_up(place, f"expected a numbered row of moves, found {_quote(line)}")
            elif not line.lower().endswith("the match"):
                self.warnings.append(f"{place}: skipped the text {_quote(line)}")
            return
        for numbered, cells in self.split_rows(place, line, tokens):
            if len(cells) > 2 and all(token["roll"] for token, _ in cells):
                self.give_up(place, "a row holds more than two rolls")
            first = cells[0][0]
            if game.results and first["roll"] and tokens[0]["number"] == "1)":
                raise RecordError(place, "a new game begins here without a line like 'Game 2'")
            if numbered and len(game.entries) == 1 and (first["roll"] or first["double"]):
                # A first row with one action is the right player's, however it is indented.
                game.entries[0] = game.entries[0]._replace(player=1 ^ self.swapped)
            if _both_act(cells):
                columns = [0, 1]
                parted = line.count("\t", first.start(), cells[1][0].start()) == 1
                self.left_field = line.count("\t", 0, first.start()) if parted else None
            elif self.is_indented(line, first):
                columns = [1]
            else:
                columns = [0, 1] if numbered or len(cells) > 1 else []
            for index, (token, rest) in enumerate(cells):
                player = columns[index] ^ self.swapped if index < len(columns) else None
                if token[0].startswith("00"):
                    if "/" in rest:
                        self.give_up(place, f"the play {_quote(rest)} has no roll")
                    continue  # The slot of a player who resigned instead of rolling.
                entry = _entry(place, token, rest, player)
                if entry.kind == "double" and _answers_a_double(entry, game.entries):
                    entry = entry._replace(kind="beaver")
                (game.results if entry.kind in ("wins", "loses") else game.entries).append(entry)

    def give_up(self, place: str, cause: str) -> None:
        """The game cannot be followed past this place, but its result and the match can."""
        self.games[-1].entries.append(Entry(place, "unreadable", None, play=cause))

    def is_indented(self, line: str, token: re.Match[str]) -> bool:
        before = line[: token.start()]
        if self.left_field is not None and before.endswith("\t"):
            return before.count("\t") > self.left_field
        before = before.expandtabs()
        return len(before) - max(self.margin, len(before.rstrip())) >= _RIGHT_COLUMN

    def split_rows(
        self, place: str, line: str, tokens: list[re.Match[str]]
    ) -> Iterator[tuple[bool, list[tuple[re.Match[str], str]]]]:
        """Each row on a line, and whether it has a number. One site begins rows in mid-line."""
        numbered, cells = False, []
        ends = [token.start() for token in tokens[1:]] + [len(line)]
        for token, end in zip(tokens, ends, strict=True):
            rest = line[token.end() : end].strip()
            if not token["number"]:
                cells.append((token, rest))
                continue
            if cells:
                yield numbered, cells
            if rest and not self.games[-1].entries and not _HOLDS_PLAY.search(rest):
                self.warnings.append(f"{place}: skipped the text {_quote(rest)}")
            elif rest:
                self.give_up(place, f"expected a roll such as '52:', found {_quote(rest)}")
            numbered, cells = True, []
            self.note_row_number(place, int(token["number"][:-1]))
            if token is tokens[0]:
                self.margin = len(line[: token.end()].expandtabs())
        if cells:
            yield numbered, cells

    def note_row_number(self, place: str, number: int) -> None:
        """Without a whole row the turns still alternate, so nothing else might show the loss."""
        if self.row_number and number > self.row_number + 1:
            self.warnings.append(f"{place}: row {number} follows row {self.row_number}")
        self.row_number = number

    def check_last_game(self, place: str | None = None) -> None:
        if self.games and (game := self.games[-1]).score is None:
            cause = f"game {game.number} needs a line like 'Ann : 0   Bob : 0' below its heading"
            raise RecordError(place or game.place, cause)

    def finish(self) -> Transcript:
        self.check_last_game()
        if self.length is None:
            if not self.games:
                raise ParseError("this is not a match: it has no line like '7 point match'")
            raise RecordError(self.games[0].place, "a line like '7 point match' must come first")
        if not self.games:
            self.warnings.append("the file holds no game")
        players, tags = seated(self.players, self.tags)
        return Transcript(
            self.length, players, tags, self.games, self.warnings, "Backgammon", is_mat=True
        )


def _is_score_line(line: str) -> bool:
    scores = list(_SCORE.finditer(line))
    return len(scores) >= 2 and scores[-1].end() == len(line)


def _both_act(cells: list[tuple[re.Match[str], str]]) -> bool:
    return sum(token.lastgroup not in ("wins", "loses") for token, _ in cells) > 1


def _answers_a_double(entry: Entry, before: list[Entry]) -> bool:
    last = before[-1] if before else None
    return last is not None and last.kind in ("double", "beaver") and last.player != entry.player


def _entry(place: str, token: re.Match[str], rest: str, player: int | None) -> Entry:
    kind = cast(Kind, token.lastgroup)
    if kind == "roll":
        roll, _, illegal = token[0].partition(":")
        play = (illegal + rest).strip()
        unrecorded = _UNRECORDED.fullmatch(play)
        if "0/0" in play:
            play = _IDLE_DIE.sub("", play).strip()
        return Entry(
            place, kind, player, (int(roll[0]), int(roll.strip()[-1])), None if unrecorded else play
        )
    result = kind in ("wins", "loses")
    words = " ".join(rest.split())
    found = (_RESULT if result else _CUBE_VALUE).fullmatch(words)
    if not found:
        return Entry(
            place, "unreadable", player, play=f"cannot understand {_quote(f'{token[0]} {rest}')}"
        )
    digits = found if found[1] else _POINTS.search(words)
    value = int(digits[1]) if digits else None
    # One site puts "Resigned" in the winner's column, and a line may have lost its indent.
    doubtful = token[0].lower() == "resigned" or (player is None and token.start() <= 1)
    ends_match = bool(_ENDS_MATCH.search(words))
    return Entry(place, kind, player, value=value, ends_match=ends_match, doubtful=doubtful)


def _quote(text: str) -> str:
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")
