"""Seeded sources of rules and positions that reach the rare rules. Random play seldom does."""

from dataclasses import replace

import reference
from nardy import InvalidPositionError, Position, Rules

LONG_RULES = [
    Rules("long", block=block, block_in_passing=in_passing, second_from_head=second)
    for block in ("ahead", "home", "never", "free")
    for in_passing in (False, True)
    for second in ("doubles", "blocked", "any_double")
]
EVERY_RULES = [*LONG_RULES, Rules("backgammon")]


def roll(random):
    """A double one time in three, since doubles have the most ways to go wrong."""
    first = random.randint(1, 6)
    return first, first if random.random() < 0.2 else random.randint(1, 6)


def with_checkers(rules, checkers):
    return Rules(**{**rules.__getstate__(), "checkers": checkers})


def under(position, **options):
    """The same checkers, with some options of the rules replaced."""
    return Position.from_array(position.to_array(), replace(position.rules, **options))


def _spread(random, points, checkers):
    """One checker on each point, and the rest on top of them or borne off."""
    points = points[:checkers]
    stacks = dict.fromkeys(points, 1)
    spare = checkers - len(points)
    for _ in range(spare if random.random() < 0.7 else random.randint(0, spare)):
        stacks[random.choice(points)] += 1
    return stacks


def _my_points(random, rules):
    shape = random.choice(("wall", "wall", "home", "straggler", "head", "anywhere"))
    anywhere = random.sample(range(1, 25), random.randint(1, 9))
    home = random.sample(range(1, 7), random.randint(1, 6))
    if shape == "wall":
        low = random.randint(1, 24)
        wall = [(low + step) % 24 + 1 for step in range(9) if random.random() < 0.75]
        return [*wall, *anywhere[:3]]
    return {
        "home": home,
        "straggler": [random.randint(7, 12), *home],
        "head": [24],
        "anywhere": anywhere,
    }[shape]


def set_up(random, rules):
    """A position made by placing checkers, which play might never reach."""
    while True:
        rules = with_checkers(rules, random.choice((15, 15, 15, random.randint(1, 15))))
        mine = list(dict.fromkeys(_my_points(random, rules)))
        lowest = random.choice((1, 1, 7, 13, 19))
        free = [at for at in range(lowest, 25) if reference.facing(rules, at) not in mine]
        if not free:
            continue
        theirs = random.sample(free, random.randint(1, min(len(free), 12)))
        for side in (mine, theirs):
            if rules.game == "backgammon" and random.random() < 0.2:
                side.insert(0, reference.BAR)
        try:
            return Position(
                _spread(random, mine, rules.checkers),
                _spread(random, theirs, rules.checkers),
                rules,
            )
        except InvalidPositionError:  # Neither side can move.
            continue


def _wall_strength(position):
    held = position.theirs
    return sum(point % 24 + 1 in held for point in held)


def game(random, rules, builds_walls=False):
    """Every turn of one game as (position, dice), and then its end."""
    position = Position.start(rules)
    while position.outcome is None:
        dice = roll(random)
        yield position, dice
        moves = position.legal_moves(dice)
        tried = random.sample(moves, min(len(moves), 12 if builds_walls else 1))
        position = max(map(position.play, tried), key=_wall_strength)
    yield position, roll(random)


def cells_of(position):
    """A backgammon board as other programs hold it: 26 counts, positive for the side on roll."""
    return [position.mine.get(at, 0) - position.theirs.get(25 - at, 0) for at in range(26)]
