"""A site's log of one game, with a line for each roll and each step: `#2 белые: 24 -> 18`."""

import re

from nardy._match_files.scoresheet import BLACK, OFF, WHITE, plain, transcript_of
from nardy._match_files.transcript import Entry, GameTranscript, Transcript

_LINE = re.compile(rf"(?im)^[^\S\n]*(?:#?[0-9]+[.)]?[^\S\n]+)?(?:({WHITE})|{BLACK})[^\S\n]?:(.*)")
_ROLL = re.compile(r"(?i)\s*(?:бросок|rolls?)\s+([1-6]) ?[-:] ?([1-6])\b")
_STEP = re.compile(rf"(?i)\s*([0-9]{{1,2}})\s*[-/]\s*(?:([0-9]{{1,2}})\b|{OFF})")
_NO_MOVE = re.compile(r"(?i)пропус|нет\b.*ход|no move|cannot move|pass")


def claims(head: str) -> bool:
    return any(_ROLL.match(found[2]) for found in _LINE.finditer(head))


def read_transcript(text: str) -> Transcript:
    """White is player 0."""
    game, head, warnings = GameTranscript("line 1", 1, (0, 0)), [], []
    entries = game.entries
    for number, line in enumerate(plain(text).split("\n"), start=1):
        place, found = f"line {number}", _LINE.match(line)
        seat, event = (int(not found[1]), found[2]) if found else (None, "")
        if roll := _ROLL.match(event):
            entries.append(Entry(place, "roll", seat, (int(roll[1]), int(roll[2])), ""))
        elif step := _STEP.match(event):
            if entries and entries[-1].player == seat:
                play = f"{entries[-1].play} {step[1]}/{step[2] or 'off'}"
                entries[-1] = entries[-1]._replace(play=play.lstrip())
            else:
                entries.append(Entry(place, "unreadable", None, play="this step has no roll"))
        elif not entries:
            head.append(line)
        elif any(map(str.isalnum, line)) and not _NO_MOVE.search(event):
            warnings.append(f"{place}: skipped the text {line.strip()[:40]!r}")
    return transcript_of(game, head, warnings)
