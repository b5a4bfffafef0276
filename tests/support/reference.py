"""The rules again, as plainly as they can be written, to hold the engine to.

A side is a tuple of 26 counts: 0 is borne off and 25 is the bar. Nothing here is shared with the
engine; `rules` is read only for its fields.
"""

from functools import cache

OFF, HEAD, BAR = 0, 24, 25


def facing(rules, point):
    if rules.game == "backgammon":
        return 25 - point
    return point + 12 if point <= 12 else point - 12


def moved(side, source, target):
    side = list(side)
    side[source] -= 1
    side[target] += 1
    return tuple(side)


def blocks(rules, mine):
    """The lowest point, on the opponent's track, of each six in a row that I hold."""
    held = {facing(rules, point) for point in range(1, 25) if mine[point]}
    return {low for low in held if all(low + step in held for step in range(6))}


class Turn:
    def __init__(self, rules, mine, theirs, dice):
        self.rules, self.mine, self.theirs, self.dice = rules, tuple(mine), tuple(theirs), dice
        self.old_blocks = blocks(rules, mine)
        self.breaks_block_rule = cache(self.breaks_block_rule)
        self.head_limit = cache(self.head_limit)

    def head_limit(self):
        die = self.dice[0]
        if self.rules.game == "backgammon":
            return 4
        if die == self.dice[1] and self.rules.second_from_head == "any_double":
            return 2
        if die != self.dice[1] or self.mine[HEAD] != self.rules.checkers:
            return 1
        path = [HEAD - die * steps for steps in (1, 2, 3, 4)]
        stopped = any(self.theirs[facing(self.rules, point)] for point in path if point > 0)
        return (
            2 if die in (3, 4, 6) or (self.rules.second_from_head == "blocked" and stopped) else 1
        )

    def breaks_block_rule(self, mine):
        if self.rules.game == "backgammon" or self.rules.block == "free":
            return False
        made = blocks(self.rules, mine) - self.old_blocks
        if self.rules.block == "ahead":
            return any(not any(self.theirs[:low]) for low in made)
        if self.rules.block == "home":
            return bool(made) and not any(self.theirs[:7])
        return bool(made)

    def step(self, mine, theirs, source, die):
        """Both sides after one step, or None if the step is not legal by itself."""
        if mine[BAR] and source != BAR:
            return None
        target = source - die
        if target <= 0:
            if any(mine[7:]) or (target < 0 and any(mine[source + 1 :])):
                return None
            target = OFF
        elif guards := theirs[facing(self.rules, target)]:
            if self.rules.game == "long" or guards > 1:
                return None
            theirs = moved(theirs, facing(self.rules, target), BAR)
        mine = moved(mine, source, target)
        if self.mine[HEAD] - mine[HEAD] > self.head_limit():
            return None
        if not self.rules.block_in_passing and self.breaks_block_rule(mine):
            return None
        return mine, theirs

    def orders(self):
        first, second = self.dice
        return [(first,) * 4] if first == second else [(first, second), (second, first)]

    def beginnings(self):
        """Every run of legal steps, as {((source, die), ...): (mine, theirs)}."""
        found = {}

        def extend(steps, sides, dice):
            found[steps] = sides
            for source in range(1, 26) if dice else ():
                if sides[0][source] and (after := self.step(*sides, source, dice[0])):
                    extend((*steps, (source, dice[0])), after, dice[1:])

        for dice in self.orders():
            extend((), (self.mine, self.theirs), dice)
        return {run: sides for run, sides in found.items() if not self.breaks_block_rule(sides[0])}

    def results(self):
        """The ends of plays(), found sooner by forgetting the order of the steps."""
        if not any(self.mine[1:]) or not any(self.theirs[1:]):
            return set()
        by_fullness = {(0, 0): {(self.mine, self.theirs)}}
        for dice in self.orders():
            reached = by_fullness[0, 0]
            for count, die in enumerate(dice, 1):
                reached = {
                    after
                    for mine, theirs in reached
                    for source in range(1, 26)
                    if mine[source] and (after := self.step(mine, theirs, source, die))
                }
                if lawful := {sides for sides in reached if not self.breaks_block_rule(sides[0])}:
                    by_fullness.setdefault((count, sum(dice[:count])), set()).update(lawful)
        return by_fullness[max(by_fullness)]

    def plays(self):
        """The beginnings that play as much of the roll as can be, the larger die if only one."""
        if not any(self.mine[1:]) or not any(self.theirs[1:]):
            return {}
        found = self.beginnings()

        def fullness(run):
            return len(run), sum(die for _, die in run)

        fullest = max(map(fullness, found))
        return {run: sides for run, sides in found.items() if fullness(run) == fullest}


def as_steps(run):
    return tuple((source, max(source - die, OFF)) for source, die in run)


def outcome(rules, mine, theirs):
    if any(theirs[1:]):
        return None
    if mine[OFF]:
        return -1
    return -3 if rules.game == "backgammon" and any(mine[19:]) else -2
