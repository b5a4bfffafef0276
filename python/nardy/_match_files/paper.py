"""One game as it is written on paper, in English or Russian: `1. 6-1 24-18 18-17`.

A row holds one turn, or one of each player. Rolls and steps look alike, so a pair of small numbers
is a step while the dice that are left could make it, and the next roll after that.
"""

import re
from dataclasses import dataclass, field
from itertools import combinations, takewhile

from nardy._match_files.scoresheet import BLACK, OFF, WHITE, head_of, plain, transcript_of
from nardy._match_files.transcript import (
    LONGEST_LINE,
    Entry,
    GameTranscript,
    Kind,
    RecordError,
    Transcript,
)

_ROW = re.compile(r"\s*([0-9]{1,4})\s*[.)]?\s+(?=\S)|\s*([0-9]{1,4})[.)]")
_FIRST_ROW = re.compile(
    r"(?m)^[ \t]*1[ \t]*[.)]?[ \t]*\(?[1-6][ ]?[-:/x\u0445\xd7]?[ ]?[1-6]\)?"
    r"(?:[:,]\s*|\s+)\(?[0-9]{1,2} ?[-/]"
)
_OF_A_MAT_FILE = re.compile(
    r"(?im)points? match|:[ \t]*[0-9]{1,9}[ \t].{0,200}:[ \t]*[0-9]{1,9}[ \t]*$"
)
_TOKEN = re.compile(
    rf"""(?ix)(?P<gap>\t|\ {{3,}}|[|;])
      | (?:выбр\w*|выки\w*|снят\w*|off)\ (?:с\ )?(?P<borne>[1-6])\b(?!\ ?[-/:])
      | (?P<steps>(?:bar|бар|[0-9]{{1,2}})
        (?:\*?(?:\ ?[-/]\ ?(?:[0-9]{{1,2}}|{OFF})
              |\ {OFF}(?!\ [1-6]\b(?![-/:]|\ {OFF}))))+\*?)
        (?:\ ?\((?P<times>[2-4])\))?(?P<colon>:)?
      | (?P<roll>[1-6]\ ?[:x\u0445\xd7]\ ?[1-6]|[1-6]{{2}})\b:?
      | (?P<word>[^\W\d_]+)
      | (?P<other>[^\s,.:()!?-]+)"""
)
_PAIR = re.compile(r"([1-6]) ?- ?([1-6])")
_SECOND_GAME = "another game begins here; a file can hold only one game on paper"
_SLASHED_ROLL = re.compile(r"([1-6])/([1-6])")
_WORDS: dict[Kind, re.Pattern[str]] = {
    "double": re.compile(r"(?i)(?:re)?doubles?|удв\w*|дабл|даве"),
    "take": re.compile(r"(?i)takes?|accepts?|прин\w*|взял\w*|тейк"),
    "drop": re.compile(r"(?i)drops?|pass(?:es)?|пас|отказ\w*"),
}
_NO_MOVE = re.compile(r"(?i)cannot|can|t|no|move|pass(?:es)?|нет|хода?|ходов|пропуск|пас")
_MARS = re.compile(r"(?i)\b(?:(no|not|without|без|не|нет)\W+(?:a\W+)?)?(?:mars|gammon|марс\w*)\b")
_WINS = r"wins?|won|winner|выигр\w*|побед\w*"
_LOSES = r"loses?|lost|resign(?:s|ed)?|проигр\w*|пораж\w*|сдал\w*|сда[её]тся|сдаются"
_VERB = re.compile(rf"(?i)\b(?:{_WINS}|({_LOSES}))\b")
_RESULT = re.compile(rf"{_MARS.pattern}|\b(?:{_WINS}|{_LOSES}|ойн)\b")
_CLAUSE = re.compile(r"[^\n,;.]+")


def is_paper(text: str) -> bool:
    return _FIRST_ROW.search(plain(text)) is not None


def is_paper_under_title(text: str) -> bool:
    """`Game 3` above the rows does not make a .mat file, which has a length and score lines."""
    return is_paper(text) and not _OF_A_MAT_FILE.search(text)


@dataclass
class _Turn:
    place: str
    dice: tuple[int, int]
    left: list[int]
    steps: list[str] = field(default_factory=list)

    def use(self, pips: int, *, bears_off: bool = False) -> bool:
        """Spends the dice that move a checker this far, if there are such."""
        sets = (each for n in range(1, len(self.left) + 1) for each in combinations(self.left, n))
        fitting = [each for each in sets if sum(each) == pips or (bears_off and sum(each) > pips)]
        for die in min(fitting, key=sum, default=()):
            self.left.remove(die)
        return bool(fitting)


def read_transcript(text: str) -> Transcript:
    """White, who moves first, is player 0."""
    game = GameTranscript("line 1", 1, (0, 0))
    reader, warnings = _Reader(game), []
    endings: dict[str, str] = {}
    lines = plain(text).split("\n")
    head = list(takewhile(lambda line: not (_ROW.match(line) and is_paper(line)), lines))
    white, black = map(re.escape, head_of(head)[0])
    sides = re.compile(rf"(?i)(?<!\w)(?:({WHITE}|{white})|{BLACK}|{black})(?!\w)")
    for number, line in enumerate(lines[len(head) :], start=len(head) + 1):
        place, row = f"line {number}", _ROW.match(line)
        if len(line) > LONGEST_LINE:
            reader.give_up(place, f"the line is longer than {LONGEST_LINE:,} characters")
        else:
            if row and endings and int(row[1] or row[2]) == 1:
                raise RecordError(place, _SECOND_GAME)
            said = _RESULT.search(line)
            if said:
                begins = min(said.start(), (sides.search(line) or said).start())
                line, endings[place] = line[:begins], line[begins:]
            if row:
                reader.read_row(place, int(row[1] or row[2]), line[row.end() :])
            elif any(map(str.isalnum, line)) and not said:
                warnings.append(f"{place}: skipped the text {line.strip()[:40]!r}")
    if endings:
        _note_result(game, next(iter(endings)), "\n".join(endings.values()), sides)
    return transcript_of(game, head, warnings)


def _note_result(game: GameTranscript, place: str, text: str, sides: re.Pattern[str]) -> None:
    """A colour or a name counts only beside a verb: `марс белым` may mean either side."""
    takes = sum(entry.kind == "take" for entry in game.entries)
    is_mars = any(not found[1] for found in _MARS.finditer(text))
    points = 2 ** min(takes, 15) * (2 if is_mars else 1)
    for clause in _CLAUSE.findall(text):
        if (colour := sides.search(clause)) and (verb := _VERB.search(clause)):
            winner = int(not colour[1]) ^ bool(verb[1])
            game.results.append(Entry(place, "wins", winner, value=points, named=True))
            return
    game.vague_result = place


class _Reader:
    def __init__(self, game: GameTranscript) -> None:
        self.entries = game.entries
        self.turn: _Turn | None = None
        self.row = 0
        self.slashed_rolls = False  # The first roll shows it, as `6/1`.
        self.restart: str | None = None  # A row 1 after later rows, which may be a mere slip.
        self.gaps_follow_rolls = False  # Or else a gap after a roll means that it had no play.

    def give_up(self, place: str, cause: str) -> None:
        self.end_turn()
        self.entries.append(Entry(place, "unreadable", None, play=cause))

    def end_turn(self) -> None:
        if turn := self.turn:
            self.entries.append(Entry(turn.place, "roll", None, turn.dice, " ".join(turn.steps)))
        self.turn = None

    def begin_turn(self, place: str, first: int, second: int) -> None:
        self.end_turn()
        self.turn = _Turn(place, (first, second), [first, second] * (2 if first == second else 1))

    def read_row(self, place: str, number: int, row: str) -> None:
        if self.restart and number == 2:
            raise RecordError(self.restart, _SECOND_GAME)
        if number != 1 or self.row != 1:
            self.restart = place if number == 1 and self.row else None
        if number not in (self.row, self.row + 1):
            self.give_up(place, f"row {number} follows row {self.row}")
        self.row, after_gap = number, False
        for token in _TOKEN.finditer(row):
            if token["roll"]:
                self.begin_turn(place, int(token["roll"][0]), int(token["roll"][-1]))
            elif token["steps"] or token["borne"]:
                self.read_steps(place, token, after_gap)
            elif token["word"]:
                self.read_word(place, token[0])
            elif token["other"]:
                self.give_up(place, f"cannot understand {token[0][:40]!r}")
            after_gap = bool(token["gap"])
        self.end_turn()

    def read_word(self, place: str, word: str) -> None:
        kind = next((kind for kind, words in _WORDS.items() if words.fullmatch(word)), None)
        answers = self.turn is None and self.entries and self.entries[-1].kind == "double"
        if kind == "double" or (kind and answers):
            self.end_turn()
            self.entries.append(Entry(place, kind, None))
        elif self.turn and _NO_MOVE.fullmatch(word):
            self.turn.left.clear()
        else:
            self.give_up(place, f"cannot understand {word[:40]!r}")

    def read_steps(self, place: str, token: re.Match[str], after_gap: bool) -> None:
        text, turn = token["steps"] or f"{token['borne']}-off", self.turn
        self.slashed_rolls |= not self.entries and not turn and "/" in text
        words = re.findall(r"[0-9]+|[^\W\d]+", text.lower())
        points = [int(w) if w.isdigit() else 25 if w in ("bar", "бар") else 0 for w in words]
        pair = None if token["times"] else _PAIR.fullmatch(text)
        if not token["times"] and self.slashed_rolls and "/" in text:
            pair = _SLASHED_ROLL.fullmatch(text)
        pips, times = abs(points[0] - points[-1]), int(token["times"] or 1)
        if pair:
            is_parted = token["colon"] or (
                after_gap and turn and (turn.steps or not self.gaps_follow_rolls)
            )
            if not turn or is_parted or points[0] <= points[1] or not turn.use(pips):
                self.begin_turn(place, *points)
                return
        elif turn is None:
            self.give_up(place, f"the play {text!r} has no roll")
            return
        else:
            self.gaps_follow_rolls |= after_gap and not turn.steps
            for _ in range(times):
                turn.use(pips, bears_off=points[-1] == 0)
        named = zip(points, words, strict=True)  # Where points count from 0, that is not off.
        turn.steps += ["/".join(str(n) if n or w.isdigit() else "off" for n, w in named)] * times
