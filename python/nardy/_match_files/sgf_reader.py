"""GNU Backgammon's own matches: a Smart Game Format tree for each game, which sgfmill parses.

White is player 0. The letters `a` to `x` are its points 1 to 24, `y` is the bar and `z` off.
"""

import re
from collections import Counter

from nardy._board.position import Position
from nardy._match_files import limits
from nardy._match_files.dates import respelled
from nardy._match_files.native import through_library
from nardy._match_files.transcript import (
    Entry,
    GameTranscript,
    Kind,
    RecordError,
    Sides,
    Transcript,
    on_or_off,
)
from nardy._rules.rules import BACKGAMMON, BAR, OFF
from nardy._support.errors import ParseError

_COLOURS = "WB"
_NOTES = {"EV": "Event", "RO": "Round", "PC": "Site", "DT": "EventDate"}
_VARIATIONS = {
    "Nackgammon": "NackGammon",
    **{f"Hypergammon{n}": f"HyperGammon ({n})" for n in (1, 2, 3)},
    "Hyper": "HyperGammon (3)",  # PlayStrategy's, in SU.
}

_START = re.compile(r"\s*\(\s*;\s*[A-Z]{1,2}\s*\[")
_START_BELOW_TEXT = re.compile(r"(?m)^\(;(?:[A-Z]{2}\[[^]]{0,200}\]){0,9}GM\[6\]")
_PLAY = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,4})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,9})")
_CUBE_ACTIONS: dict[str, Kind] = {"double": "double", "take": "take", "drop": "drop"}

_Node = dict[str, list[bytes]]


def claims(head: str) -> bool:
    return bool(_START.match(head) or _START_BELOW_TEXT.search(head))


def _point_of(letter: str, seat: int) -> int:
    number = ord(letter) - ord("a") + 1
    return OFF if letter == "z" else BAR - number if seat and letter != "y" else number


def read_transcript(text: str) -> Transcript:
    trees = _trees(text)
    root = trees[0][0]
    if _first(root, "GM") != "6":
        raise ParseError("this SGF file is of another game than backgammon")
    is_ours = _first(root, "AP").startswith("nardy")
    keys = {key for nodes in trees for node in nodes for key in node}
    if "AE" in keys and keys.isdisjoint(_COLOURS) and not is_ours:
        raise ParseError("this is a position, not a match: give its GNU ID to nardy analyse")
    rules = _first(root, "RU").split(":")
    tags = {name: _first(root, key) for key, name in _NOTES.items() if _first(root, key)}
    if "EventDate" in tags:
        tags["EventDate"] = respelled(tags["EventDate"], ".")
    # These two programs name every rule that holds, so their silence says something too.
    if "RU" in root or is_ours or _first(root, "AP").startswith("GNU"):
        tags |= on_or_off(Crawford="Crawford" in rules, Jacoby="Jacoby" in rules)
    if "NoCube" in rules:
        tags["CubeLimit"] = "1"
    named = (_VARIATIONS[word] for word in (*rules, _first(root, "SU")) if word in _VARIATIONS)
    tags["Variation"] = next(named, "")
    games = [_game(index, nodes) for index, nodes in enumerate(trees)]
    for game, nodes in zip(games, trees, strict=True):
        # nardy gives the cube of a game that is set up. Any other board is its match's.
        if is_ours and game.board and not any("CV" in node for node in nodes):
            tags["Start"] = str(Position(*game.board, BACKGAMMON))
    players = _first(root, "PW") or "White", _first(root, "PB") or "Black"
    return Transcript(_match_info(root).get("length", 0), players, tags, games)


def _trees(text: str) -> list[list[_Node]]:
    data = text.encode(errors="replace")
    limits.at_most(limits.MOST_ACTIONS, "empty nodes", data.count(b";") - data.count(b"["))
    limits.at_most(limits.MOST_ITEMS, "nodes and values", limits.count_of(data, b";[\\"))
    limits.at_most(limits.MOST_ITEMS, "words", limits.count_words(data))
    limits.at_most(limits.MOST_GAMES, "games", data.count(b"("))
    limits.at_most(
        limits.MOST_ACTIONS, "actions in a game", max(game.count(b";") for game in data.split(b"("))
    )
    with through_library("SGF file"):
        from sgfmill import sgf_grammar as grammar

        trees = grammar.parse_sgf_collection(data)
        return [list(grammar.main_sequence_iter(tree)) for tree in trees]


def _values(node: _Node, key: str) -> list[str]:
    from sgfmill.sgf_grammar import simpletext_value

    return [simpletext_value(value).decode() for value in node.get(key, ())]


def _first(node: _Node, key: str) -> str:
    return _values(node, key)[0] if key in node else ""


def _match_info(root: _Node) -> dict[str, int]:
    pairs = (re.fullmatch(r"(\w+):([0-9]{1,9})", value) for value in _values(root, "MI"))
    return {pair[1]: int(pair[2]) for pair in pairs if pair}


def _game(index: int, nodes: list[_Node]) -> GameTranscript:
    root, info = nodes[0], _match_info(nodes[0])
    number = info.get("game", index) + 1
    told = GameTranscript(f"game {number}", number, (info.get("ws", 0), info.get("bs", 0)))
    told.crawford = "CrawfordGame" in _first(root, "RU")
    on_roll, unplayed, board = 0, None, None
    for count, node in enumerate(nodes):
        place = f"{told.place}, node {count + 1}"
        on_roll = int(_first(node, "PL").upper() in ("B", "2")) if "PL" in node else on_roll
        if not told.entries:
            board = _board(node, place) if "AE" in node else board
            told.cube = _cube(_first(node, "CV"), place) if "CV" in node else told.cube
            told.owner = (
                {"w": 0, "b": 1}.get(_first(node, "CP").lower()) if "CP" in node else told.owner
            )
        elif "AE" in node and unplayed:  # The board after an illegal play.
            white, black = _board(node, place)
            after = (white, black) if unplayed.player else (black, white)
            told.entries.append(unplayed._replace(after=after))
            unplayed = None
        elif node.keys() & {"AE", "CV", "CP"}:
            told.entries.append(Entry.edit(place))
        if found := _PLAY.fullmatch(_first(node, "DI")):
            unplayed = Entry(place, "roll", on_roll, (int(found[1]), int(found[2])))
        for seat, colour in enumerate(_COLOURS):
            if text := _first(node, colour):  # PlayStrategy writes an empty turn for a pass.
                told.entries.append(_entry(place, seat, text, told.entries))
                unplayed = None
    told.entries += [unplayed] if unplayed else []
    if board:
        told.starter = None if told.entries else on_roll
        told.board = board[::-1] if told.first_seat else board
    if result := _RESULT.match(_first(root, "RE")):
        told.results.append(
            Entry(told.place, "wins", _COLOURS.index(result[1]), value=int(result[2]))
        )
    return told


def _board(node: _Node, place: str) -> Sides:
    """As white sees it."""
    white, black = _values(node, "AW"), _values(node, "AB")
    if not all(re.fullmatch("[a-y]", letter) for letter in white + black):
        raise RecordError(place, "a checker's place must be a letter from a to y")
    return Counter(_point_of(at, 0) for at in white), Counter(_point_of(at, 1) for at in black)


def _cube(text: str, place: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text):
        raise RecordError(place, f"the cube must be a number, not {text[:40]!r}")
    return int(text)


def _entry(place: str, seat: int, text: str, before: list[Entry]) -> Entry:
    if text == "double" and before and before[-1].kind in ("double", "beaver"):
        return Entry(place, "beaver", seat)
    if text in _CUBE_ACTIONS:
        return Entry(place, _CUBE_ACTIONS[text], seat)
    if not (found := _PLAY.fullmatch(text)):
        return Entry(place, "unreadable", seat, play=f"cannot understand {text[:40]!r}")
    points = [_point_of(letter, seat) for letter in found[3]]
    play = " ".join(f"{a}/{b}" for a, b in zip(points[::2], points[1::2], strict=True))
    return Entry(place, "roll", seat, (int(found[1]), int(found[2])), play)
