"""Match files as sites, programs and people really write them."""

import random
import re

import pytest

import nardy
import needs
from nardy import LONG, Rules, read_match
from recorded import random_match, read, story

HEAD = " 5 point match\n\n Game 1\n Ann : 0                        Bob : 0\n"
OPENED = HEAD + "  1) 31: 8/5 6/5                 42: 8/4 6/4\n"
RIGHT = " " * 33


def respaced(spacer):
    return lambda text: re.sub(r"(?m)(?<=\S) {2,}|^ {20,}", spacer, text)


DIALECTS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "from a web page": lambda text: text.replace(" ", "\xa0").replace("\n", "\u200b\n").encode(),
    "fenced": lambda text: f"```\n{text}```\n".encode(),
    "curly quotes": lambda text: re.sub('"(.*)"', r"“\1”", text).encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "title": lambda text: "+------+\n| Club final: 2 games |\n+------+\n\n" + text,
    "a game in the title": lambda text: "Game 3\nof the final\n" + text,
    "a date in the title": lambda text: "Round 12: 5/6 May\n" + text,
    "remarks": lambda text: re.sub(r"(?m)(point match|^ Game 2)$", r"\1 (Crawford)", text),
    "blank lines": lambda text: text.replace("\n", "\n \n"),
    "indented": lambda text: re.sub(r"(?m)^", " " * 12, text),
    "tabs": respaced("\t"),
    "single spaces": respaced(" "),
    "wide": respaced(" " * 50),
    "no-break spaces": lambda text: re.sub(r"  ", "\xa0\xa0", text),
    "upper case": lambda text: re.sub(
        "Game|point|match|Wins|Doubles|Takes", lambda m: m[0].upper(), text
    ),
    "words": lambda text: re.sub(r"/0\b", "/Off", text.replace("25/", "BAR/")),
    "no hit marks": lambda text: text.replace("*", ""),
    "commas": lambda text: re.sub(r"(/\d+\*?) (?=\d+/)", r"\1, ", text),
    "low die first": lambda text: re.sub(r"(\d)(\d):", r"\2\1:", text),
    "singular verbs": lambda text: text.replace("Doubles", "Double").replace("Takes", "Take"),
    "long arrows": lambda text: text.replace("=>", "==>"),
    "idle die": lambda text: re.sub(r"(?m)/0$", "/0 0/0", text),
    "wins the match": lambda text: text.replace("and the match", "and wins the match"),
    "loser's column": lambda text: re.sub(r"(?m)^ {6}(?=Wins)", RIGHT, text),
}


@pytest.fixture(scope="module")
def match():
    return random_match(11, 7, players=("Ёжик в тумане", "Ян"))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_dialect_reads_as_the_clean_file(dialect, match, tmp_path):
    changed = DIALECTS[dialect](match.to_mat())
    assert changed != match.to_mat()
    again = read(tmp_path, changed)
    assert (story(again), again.warnings) == (story(match), ())


def renumbered(match, names):
    """The record without tags, each player's points renamed by its function in `names`."""
    lines = [f"{match.length} point match"]
    for number, game in enumerate(match.games, start=1):
        lines += [f"Game {number}", "Ann : {}  Bob : {}".format(*game.score)]
        cells = [""] * game.turns[0].player
        for action in game.history:
            if isinstance(action, nardy.Turn):
                name = names[action.player]
                steps = (f"{name(a)}/{name(b) if b else 'off'}" for a, b in action.move.steps)
                cells.append("{}{}: {}".format(*action.dice, " ".join(steps)))
            else:
                cells.append(action.action)
        lines += [f"{i // 2 + 1}) {'  '.join(cells[i : i + 2])}" for i in range(0, len(cells), 2)]
    return "\n".join(lines)


@pytest.mark.parametrize(
    "names",
    [
        (lambda p: p, lambda p: p),
        (lambda p: 25 - p, lambda p: 25 - p),
        (lambda p: p, lambda p: (p + 11) % 24 + 1),
        (lambda p: (36 - p) % 24 + 1, lambda p: 25 - p),
    ],
)
def test_long_nardy_is_known_by_its_plays_in_any_numbering(names, tmp_path):
    match = random_match(12, 3, rules=LONG)
    again = read(tmp_path, renumbered(match, names))
    assert [game.history for game in again.games] == [game.history for game in match.games]


def test_the_caller_may_name_the_rules(tmp_path):
    text = random_match(12, 1, rules=LONG).to_mat()
    assert read(tmp_path, text, rules=Rules(block="free")).rules == Rules(block="free")


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("  2)  Resigns\n", (1, 1)),
        ("      Wins 2 points (gammon, on time)\nAnn wins again!\n", (0, 2)),
        ("  2)  Losses 2 point   Wins 2 point\n", (1, 2)),
        (f"  2){RIGHT}Losses 5 point\n\n      Wins 5 point and the match\n", (0, 5)),
        ("  2) 65: ????    Wins 4016 point\n  3)\n", (1, 1)),
        ("  2) 65: 24/13    2)  Losses 2 point      Wins 2 point\n", (1, 2)),
        ("  2)  Doubles => 2   Drops\n" + RIGHT + "Wins 1 point\n", (0, 1)),
        ("      Wins 1 point\n Game 2\n Ann : 0   Bob : 2\n", (1, 2)),
        (" Game 2\n Bob : 1   Ann : 0\n", (1, 1)),
        ("      Wins 1 point\n Game 4\n Ann : 1   Bob : 2\n", (0, 1)),
        ("  2) 65:\n", (None, 0)),
        ("  2) 00: ????    Wins 2 points\n", (1, 2)),
        ("  2) 65: Illegal play    Wins 1 point\n", (1, 1)),
        ("  2)  Resigned Game\n      Wins 2 points\n", (0, 2)),
        ("  2)  Resigned Game   Wins 2 points\n", (1, 2)),
        ("  2)  Resigned\n", (1, 1)),
        ("      Wins a gammon (2 points)\n", (0, 2)),
        (" Game 2\n bob : 1   ANN : 0\n", (1, 1)),
        ("2)\t65: 24/13\t65: 24/13\n\tWins 1 point\n", (0, 1)),
        ("2)\t65: 24/13\t65: 24/13\n\t\tWins 1 point\n", (1, 1)),
        ("2) 65: 24/13\t65: 24/13\n\tWins 1 point\n", (1, 1)),
        ("      Wins 1 point\nSaved 12/25/2026 12:30 at https://example.org/m/1\n", (0, 1)),
    ],
)
def test_results(ending, result, tmp_path):
    game = read(tmp_path, OPENED + ending).games[0]
    assert (game.winner, game.points) == result


@pytest.mark.parametrize(
    ("ending", "warning"),
    [
        ("Wins 1 point\n", "its winner is a guess"),
        (" Game 2\n Ann (1504) : 1   Bob (1596) : 0\n", "both names have changed"),
        ("  3) 21: 13/10\n", "row 3 follows row 1"),
        ("  2)  Doubles => 2\n  3) 21: 13/10\n", "counts as taken"),
        ("      Wins 1 point\n Game 1\n Ann : 1   Bob : 0\n", "game 1 follows game 1"),
        ("      Wins 1 point\n Game 2\n Ann : 1   Bob : 1\n", "should be (1, 0)"),
    ],
)
def test_what_is_repaired_is_told(ending, warning, tmp_path):
    assert warning in "\n".join(read(tmp_path, OPENED + ending).warnings)


def test_a_remark_on_the_match_does_not_end_it(tmp_path):
    text = OPENED.replace("Bob : 0", "Bob : 4") + "      Wins 1 point, match continues\n"
    assert read(tmp_path, text).score == (1, 4)


def test_names(tmp_path):
    match = read(tmp_path, OPENED.replace("Ann", "").replace("Bob", "B: 2 b,1712"))
    assert (match.players, match.tags) == (("", "B: 2 b"), {"Player 2 Elo": "1712"})


def test_an_illegal_play_is_kept_and_flagged(tmp_path):
    match = read(tmp_path, OPENED + "  2) 65: 24/14    21: Cannot Move\n  3) 21: 14/11\n")
    illegal = [turn.illegal for turn in match.games[0].turns]
    assert illegal == [None, None, "wrong_distance", "dice_unused", None]
    assert match.warnings[0].startswith("line 6: 65: 24/14 is illegal")


def test_dailygammon_sets_up_nackgammon_by_a_mock_play(tmp_path):
    board = "0;-2;-2;0;0;0;4;0;3;0;0;0;-4;4;0;0;0;-3;0;-4;0;0;0;2;2;0"
    mock = f"12: Illegal play (5;0;1;0;0;Ann;Bob;0;0;0;1;0;{board};6;1;)"
    for rows, starter in ((f"1) {mock} 61: 13/6", 1), (f"1){RIGHT}{mock}\n2) 61: 13/6", 0)):
        match = read(tmp_path, HEAD + rows)
        assert (match.position.mine[23], match.warnings) == (2, ())
        assert [turn.player for turn in match.games[0].turns] == [starter]


def test_a_position_may_be_restated(tmp_path):
    restated = HEAD + "; Set Pos=-b----E-C---eE---c-e----B-/0\n" + OPENED.removeprefix(HEAD)
    assert story(read(tmp_path, restated)) == story(read(tmp_path, OPENED))


def test_a_money_session_may_be_called_an_unlimited_game(tmp_path):
    assert read(tmp_path, OPENED.replace("5 point match", "unlimited game")).length == 0


def test_a_side_that_is_shut_out_need_not_roll(tmp_path):
    start = '; [Start "backgammon 13 6:2 5:2 4:2 3:2 2:2 1:2 vs bar"]\n'
    match = read(tmp_path, start + HEAD + "  1) 21: 13/10   66:\n  2) 21: 10/7\n  3) 21: 7/4\n")
    assert [turn.player for turn in match.games[0].turns] == [0, 1, 0, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a match"),
        (OPENED.replace(" 5 point match", ""), "line 3: a line like '7 point match'"),
        (OPENED.replace(" Game 1\n", ""), "line 4: these moves have no 'Game 1'"),
        (OPENED.replace("Bob : 0", ""), "line 4: game 1 needs a line"),
        (HEAD + "  1) 65: 20/9\n", "line 5: 65: 20/9 cannot be played"),
        (OPENED + "      Wins 1 point\n Gaem 2\n  1) 21: 13/10\n", "line 8: a new game begins"),
        ("Game one\n31: 8/5 6/5\n" + OPENED, "line 2: these moves have no 'Game 1'"),
        (OPENED + " Game 2\n Cid : 0   Dan : 0\n", "line 7: other players"),
        (OPENED + "1" * 5000, "line 6: the line is longer"),
        (OPENED + "      Wins 5 points\n" + OPENED, "line 9: another match begins"),
    ],
)
def test_a_bad_file_names_itself_its_line_and_the_cause(text, cause, tmp_path):
    with pytest.raises(nardy.ParseError, match=rf"match\.mat: .*{cause}"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OPENED + "  2) 75: 24/12\n", "line 6: expected a roll"),
        (OPENED + "  2) 65: 24/x\n", "line 6: cannot read the play"),
        (OPENED + "      Wins 1 point\nx 21: 13/10\n", "line 7: expected a numbered row"),
        (OPENED + "  2) 00: 13/7 8/7\n", "line 6: the play '13/7 8/7' has no roll"),
        (OPENED + "  2)  Doubles  Drops\n  3) 21: 13/10\n", "line 7: game 1 is over"),
        (OPENED + "\x1b[2J" + "x" * 9, r"line 6: .*\\x1b"),
    ],
)
def test_a_bad_cell_is_named_and_the_next_game_is_read(text, cause, tmp_path):
    match = read(tmp_path, text + "\n Game 2\n Ann : 1   Bob : 0\n  1) 31: 8/5 6/5\n")
    assert re.search(cause, "\n".join(match.warnings))
    assert [len(game.turns) for game in match.games] == [2, 1]


@pytest.mark.parametrize("suffix", ["mat", "json"])
def test_a_mangled_file_is_refused_or_loses_no_game(suffix, tmp_path):
    path, chance, refused = tmp_path / f"mangled.{suffix}", random.Random(1), 0
    patches = ["", " ", "\n", "0", "7", "25", "-1", "9" * 30, ":", "/", ")", "(", "*", "?", "null"]
    patches += ["Takes", "Doubles", "Beavers", "Wins", "66:", "[]", "true", "\0", "\u0663", "off"]
    position = nardy.Position.parse("backgammon 24 13 8:2 vs 24 13 8:2")
    random_match(2, 3, position=position).write(path)
    words = re.findall(r"\w+|\s+|.", path.read_text())
    for _ in range(300):
        mangled = list(words)
        for _ in range(chance.randint(1, 3)):
            mangled[chance.randrange(len(words))] = chance.choice(patches)
        path.write_text(text := "".join(mangled), encoding="utf-8")
        try:
            match = read_match(path)
        except nardy.ParseError:
            refused += 1
        else:
            assert len(match.games) >= len(re.findall(r'(?m)^ Game \d+$|"turns"', text))
            assert len(read(tmp_path, match.to_mat()).games) == len(match.games)
    assert 30 < refused < 300


REAL_SCORES = {
    "galaxy_empty_name.txt": (1, 0),
    "galaxy_losses_left.txt": (0, 1),
    "galaxy_no_moves.txt": (3, 0),
    "galaxy_regular.txt": (3, 0),
    "galaxy_repeated_number.txt": (0, 3),
    "galaxy_resign_first_move.txt": (3, 0),
    "galaxy_take_then_resign.txt": (5, 0),
    "gnubg_7p.mat": (9, 2),
    "studio_cannot_move.txt": (0, 8),
    "studio_long.txt": (18, 1),
    "studio_wins_4016.txt": (0, 5),
    "xg_aachen.txt": (1, 7),
    "xg_numeric.mat": (7, 4),
    "xg_words.txt": (7, 4),
}


@pytest.mark.parametrize("name", REAL_SCORES)
def test_real_exports(name, tmp_path):
    match = read_match(needs.shared("matches", name))
    assert match.score == REAL_SCORES[name]
    assert not any(turn.illegal for game in match.games for turn in game.turns)
    assert story(read(tmp_path, match.to_mat())) == story(match)


def test_two_spellings_of_one_real_match_agree():
    words, numbers = (read_match(needs.shared("matches", name)) for name in list(REAL_SCORES)[-2:])
    assert [game.history for game in words.games] == [game.history for game in numbers.games]
