"""GNU Backgammon's own matches: a Smart Game Format tree for each game, which sgfmill parses.

White is player 0. The letters `a` to `x` are its points 1 to 24, `y` is the bar and `z` off.
"""

import re
from collections import Counter
from collections.abc import Iterable

from nardy._board.position import Position
from nardy._match_files.transcript import (
    Entry,
    GameTranscript,
    Kind,
    RecordError,
    Transcript,
    on_or_off,
    through_library,
)
from nardy._rules.rules import BACKGAMMON, BAR, OFF
from nardy._support.errors import ParseError

COLOURS = "WB"
NOTES = {"EV": "Event", "RO": "Round", "PC": "Site", "DT": "EventDate"}
VARIATIONS = {
    "Nackgammon": "NackGammon",
    **{f"Hypergammon{n}": f"HyperGammon ({n})" for n in (1, 2, 3)},
}

_START = re.compile(r"\s*\(\s*;\s*[A-Z]{1,2}\s*\[")
_START_BELOW_TEXT = re.compile(r"(?m)^\(;(?:[A-Z]{2}\[[^]]{0,200}\]){0,9}GM\[6\]")
_PLAY = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,4})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,9})")
_CUBE_ACTIONS: dict[str, Kind] = {"double": "double", "take": "take", "drop": "drop"}

_Node = dict[str, list[str]]


def is_sgf(text: str) -> bool:
    return bool(_START.match(text) or _START_BELOW_TEXT.search(text[:10_000]))


def point_of(letter: str, seat: int) -> int:
    number = ord(letter) - ord("a") + 1
    return OFF if letter == "z" else BAR - number if seat and letter != "y" else number


def read_transcript(text: str) -> Transcript:
    trees = _trees(text)
    root = trees[0][0]
    if root.get("GM") != ["6"]:
        raise ParseError("this SGF file is of another game than backgammon")
    rules = _first(root, "RU").split(":")
    tags = {name: _first(root, key) for key, name in NOTES.items() if _first(root, key)}
    tags["Variation"] = next(
        (VARIATIONS[word] for word in rules if word in VARIATIONS), "Backgammon"
    )
    tags |= on_or_off(Crawford="Crawford" in rules, Jacoby="Jacoby" in rules)
    if "NoCube" in rules:
        tags["CubeLimit"] = "1"
    keys = {key for nodes in trees for node in nodes for key in node}
    if "AE" in keys and keys.isdisjoint(COLOURS):
        raise ParseError("this is a position, not a match: give its GNU ID to nardy analyse")
    games = [_game(index, nodes, tags) for index, nodes in enumerate(trees)]
    players = _first(root, "PW") or "White", _first(root, "PB") or "Black"
    return Transcript(_match_info(root).get("length", 0), players, tags, games)


def _trees(text: str) -> list[list[_Node]]:
    with through_library("SGF file"):
        from sgfmill import sgf_grammar as grammar

        return [
            [
                {
                    key: [grammar.simpletext_value(v).decode() for v in values]
                    for key, values in node.items()
                }
                for node in grammar.main_sequence_iter(tree)
            ]
            for tree in grammar.parse_sgf_collection(text.encode(errors="replace"))
        ]


def _first(node: _Node, key: str) -> str:
    return node.get(key, [""])[0]


def _match_info(root: _Node) -> dict[str, int]:
    pairs = (re.fullmatch(r"(\w+):([0-9]{1,9})", value) for value in root.get("MI", ()))
    return {pair[1]: int(pair[2]) for pair in pairs if pair}


def _game(index: int, nodes: list[_Node], tags: dict[str, str]) -> GameTranscript:
    root, info = nodes[0], _match_info(nodes[0])
    number = info.get("game", index) + 1
    told = GameTranscript(f"game {number}", number, (info.get("ws", 0), info.get("bs", 0)))
    told.crawford = "CrawfordGame" in _first(root, "RU")
    on_roll, unplayed, board = 0, None, None
    for count, node in enumerate(nodes):
        place = f"{told.place}, node {count + 1}"
        on_roll = int(_first(node, "PL").upper() in ("B", "2")) if "PL" in node else on_roll
        if "AE" in node:
            board = [
                _checkers(node.get(f"A{c}", ()), seat, place) for seat, c in enumerate(COLOURS)
            ]
        if told.entries and node.keys() & {"AE", "CV", "CP"}:
            told.entries.append(
                Entry(place, "unreadable", None, play="the board or the cube is set by hand")
            )
        if found := _PLAY.fullmatch(_first(node, "DI")):
            unplayed = Entry(place, "roll", on_roll, (int(found[1]), int(found[2])))
        for seat in (seat for seat, colour in enumerate(COLOURS) if colour in node):
            if board and not told.entries and index == 0:
                tags["Start"] = str(Position(board[seat], board[1 - seat], BACKGAMMON))
            told.entries.append(_entry(place, seat, _first(node, COLOURS[seat]), told.entries))
            unplayed = None
    told.entries += [unplayed] if unplayed else []
    if result := _RESULT.match(_first(root, "RE")):
        told.results.append(
            Entry(told.place, "wins", COLOURS.index(result[1]), value=int(result[2]))
        )
    return told


def _checkers(letters: Iterable[str], seat: int, place: str) -> dict[int, int]:
    if not all(re.fullmatch("[a-y]", letter) for letter in letters):
        raise RecordError(place, "a checker's place must be a letter from a to y")
    return Counter(point_of(letter, seat) for letter in letters)


def _entry(place: str, seat: int, text: str, before: list[Entry]) -> Entry:
    if text == "double" and before and before[-1].kind in ("double", "beaver"):
        return Entry(place, "beaver", seat)
    if text in _CUBE_ACTIONS:
        return Entry(place, _CUBE_ACTIONS[text], seat)
    if not (found := _PLAY.fullmatch(text)):
        return Entry(place, "unreadable", seat, play=f"cannot understand {text[:40]!r}")
    points = [point_of(letter, seat) for letter in found[3]]
    play = " ".join(f"{a}/{b}" for a, b in zip(points[::2], points[1::2], strict=True))
    return Entry(place, "roll", seat, (int(found[1]), int(found[2])), play)
