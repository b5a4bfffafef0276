import csv
import itertools
import pickle

import pytest
from hypothesis import given, settings, strategies as st

import needs
import positions
import reference
from compare_with_reference import sides
from nardy import BACKGAMMON, LONG, IllegalMoveError, ParseError, Position

with (needs.CASES / "illegal.tsv").open() as file:
    ILLEGAL = list(csv.DictReader(file, delimiter="\t"))

randoms = st.randoms(use_true_random=True)
any_rules = st.just(BACKGAMMON) | st.sampled_from(positions.LONG_RULES)
OPENING = "backgammon start"


def written(steps):
    return " ".join(f"{source}/{target}" for source, target in steps)


def spellings(move, random):
    text = str(move)
    yield text
    yield text.upper()
    yield text.replace("*", "")
    if move.steps:
        yield text.replace("/", "-").replace(" ", ", ")
        yield text.replace("bar", "25").replace("off", "0").replace(" ", "\t")
        yield written(random.sample(move.steps, len(move.steps)))


@settings(max_examples=400)
@given(any_rules, randoms)
def test_every_legal_play_is_read_back_in_every_spelling(rules, random):
    position, dice = positions.set_up(random, rules), positions.roll(random)
    moves = position.legal_moves(dice)
    assert len(set(map(str, moves))) == len(moves)
    for move in random.sample(moves, min(len(moves), 20)):
        for text in spellings(move, random):
            assert position.parse_move(text, dice) == move, (position, dice, text)


def step_lists(random, position, dice):
    """Steps of the right lengths, mostly from points that hold a checker by then."""
    for _ in range(20):
        faces = [dice[0]] * 4 if dice[0] == dice[1] else random.sample(dice, 2)
        sources, steps = [*position.mine, random.randint(1, 25)], []
        for die in faces[: random.choice((0, 1, 2, 3, 4, 4, 4, 4))]:
            source = random.choice(sources)
            steps.append((source, max(source - die, 0)))
            sources += [source - die] * (source > die)
        yield random.sample(steps, len(steps))


def covers(hops, steps):
    """Whether the steps are the hops, with any of the hops taken apart."""
    if not hops or not steps:
        return not hops and not steps
    (source, target), *rest = hops
    return any(
        covers(rest if to == target else [(to, target), *rest], steps[:at] + steps[at + 1 :])
        for at, (start, to) in enumerate(steps)
        if start == source and to >= target
    )


@settings(max_examples=400)
@given(any_rules, randoms)
def test_the_check_agrees_with_the_reference_on_any_steps(rules, random):
    position, dice = positions.set_up(random, rules), positions.roll(random)
    turn = reference.Turn(position.rules, *sides(position), dice)
    plays = turn.plays()
    wins = {run: after for run, after in turn.beginnings().items() if not any(after[0][1:])}
    complete = {tuple(sorted(reference.as_steps(run))): to for run, to in (plays | wins).items()}
    for hops in step_lists(random, position, dice):
        movers = {after[0] for steps, after in complete.items() if covers(hops, steps)}
        try:
            after = position.play(position.parse_move(written(hops), dice))
        except IllegalMoveError:
            assert not movers, (position, dice, hops)
        except ParseError:  # Both routes of one checker hit.
            assert movers, (position, dice, hops)
        else:
            assert movers == {sides(after)[1]}, (position, dice, hops)
            assert sides(after)[::-1] in plays.values()


@pytest.mark.parametrize("case", ILLEGAL, ids=lambda case: case["reason"])
def test_an_illegal_play_names_its_rule_in_any_order(case):
    position = Position.parse(f"{case['rules']} {case['position']}")
    for hops in itertools.permutations(case["play"].split()):
        with pytest.raises(IllegalMoveError) as caught:
            position.parse_move(" ".join(hops), [int(die) for die in case["dice"]])
        copy = pickle.loads(pickle.dumps(caught.value))
        assert (copy.reason, str(copy)) == (case["reason"], str(caught.value))


@pytest.mark.parametrize(
    ("position", "dice", "text", "reason", "message"),
    [
        ("start", (6, 5), "18/24", "wrong_distance", "does not go forward"),
        ("start", (6, 5), "24/23 23/22 22/21", "wrong_distance", "has 2 steps, not 3"),
        ("start", (6, 5), "", "dice_unused", "2 of its steps, not 0"),
        ("start", (6, 5), "bar/19", "no_checker", "no checker on the bar"),
        ("start", (6, 6), "24/18(3)", "head", "only two checkers"),
        ("24 vs 6 24:14", (6, 5), "24/18 18/13", "closed_point", "holds point 18"),
        ("24:10 23 22 21 20 10 vs 24:15", (5, 1), "24/19 10/9", "six_block", "from 24 to 19"),
    ],
)
def test_the_message_names_the_cause(position, dice, text, reason, message):
    with pytest.raises(IllegalMoveError, match=message) as caught:
        Position.parse(position).parse_move(text, dice)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    ("position", "dice", "text", "standard"),
    [
        ("start", (6, 5), "24/19 19/13", "24/13"),
        ("start", (6, 6), "24-18, 24-18", "24/18(2)"),
        (OPENING, (3, 3), "6/3 8/5(2) 6/3", "8/5(2) 6/3(2)"),
        (OPENING, (6, 1), "\ufeff8 / 7;\u00a013\u20137\r\n", "13/7 8/7"),
        ("backgammon bar 6 vs 3 6:2", (3, 1), "25/22 6/5", "bar/22* 6/5"),
        ("backgammon 24 vs 7", (6, 5), "24/13", "24/13"),
        ("backgammon 24 vs 7", (6, 5), "24/18/13", "24/18*/13"),
        ("backgammon 24 vs 7", (6, 5), "24/13*", "24/18*/13"),
        ("backgammon 24 vs 7 12", (6, 5), "24/13*", "24/13*"),
        ("backgammon 24 vs 7 6:2", (6, 5), "24/13", "24/18*/13"),
        ("backgammon 13:2 vs 16", (4, 4), "13/5(2)", "13/9*/5(2)"),
        ("backgammon 13:4 vs 16", (4, 4), "13/9(4)*", "13/9*(4)"),
        ("6 5 vs 24:15", (6, 5), "6/0 5/OFF", "6/off 5/off"),
        ("6 vs 24:15", (6, 1), "6/off", "6/off"),
        ("backgammon 6 vs 20", (6, 1), "6/off", "6/5*/off"),
        ("backgammon bar vs 6:2 5:2", (6, 5), "Cannot Move", "no move"),
    ],
)
def test_plays_are_printed_the_standard_way(position, dice, text, standard):
    assert str(Position.parse(position).parse_move(text, dice)) == standard


def test_the_larger_die_goes_first_where_it_can():
    assert Position.start(LONG).parse_move("24/19/13", (5, 6)).steps == ((24, 18), (18, 13))


def test_a_hop_that_could_hit_either_of_two_blots_is_refused():
    with pytest.raises(ParseError, match=r"write 24/18\*/13 or 24/19\*/13"):
        Position.parse("backgammon 24 vs 7 6").parse_move("24/13", (6, 5))


@pytest.mark.parametrize(
    "text",
    ["24", "24/", "/18", "26/20", "24/18 x", "24/18(0)", "24/18(5)", "241/8", "24/1813/8", ","],
)
def test_unreadable_plays_say_where(text):
    with pytest.raises(ParseError, match="at column"):
        Position.start().parse_move(text, (6, 5))


@settings(max_examples=300)
@given(st.text("0123456789/-*(), barof", max_size=16))
def test_any_text_gives_a_move_or_a_clear_error(text):
    position = Position.start(BACKGAMMON)
    try:
        move = position.parse_move(text, (2, 1))
    except (IllegalMoveError, ParseError):
        return
    assert move in position.legal_moves((2, 1))
