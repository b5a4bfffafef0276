"""How often nardy's cube action is the real gnubg's, both at 2 plies, on real matches.

    python bench/cube_agreement.py [FOLDER]

An action is the pair of whether to double and whether to take. The cost of one that differs is
the equity that both halves lose by gnubg's figures, and an exact tie counts as agreeing.
"""

import argparse
import re
import statistics
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import nardy

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests" / "support"))

from recorded import gnubg  # noqa: E402

CLOSE = 0.2
EQUITY = re.compile(r"(?im)^\d\. (no (?:re)?double|(?:re)?double, (?:take|pass))\s+([-+][0-9.]+)")


class Verdict(NamedTuple):
    no_double: float
    take: float
    drop: float

    @property
    def gain(self):
        """What doubling gains over holding the cube."""
        return min(self.take, self.drop) - self.no_double

    def cost(self, ours):
        doubling = -self.gain if ours.should_double else self.gain
        answering = self.take - self.drop if ours.should_take else self.drop - self.take
        return max(doubling, 0) + max(answering, 0)


def cube_positions(folder):
    """Each distinct position in which the side on roll had a live cube."""
    found = {}
    for path in sorted(path for path in folder.iterdir() if path.suffix in (".mat", ".txt")):
        for game in nardy.read_match(path).games:
            for action in game.history[1:]:
                if action.stakes._cube_is_live:
                    found[nardy.Situation(action.position, None, action.stakes)] = None
    return list(found)


def gnubg_verdicts(situations):
    script = ["set player 0 human", "set display off", "set output mwc off", "set output digits 4"]
    script.append("set evaluation cubedecision evaluation plies 2")
    for situation in situations:
        script += [f"set xgid {situation.xgid}", "hint"]
    with tempfile.TemporaryDirectory() as home:
        shown = gnubg(home, *script, timeout=3600)
    verdicts = []
    for block in shown.split("Cube analysis")[1:]:
        equities = {name[-4:]: float(value) for name, value in EQUITY.findall(block)}
        verdicts.append(Verdict(equities["uble"], equities["take"], equities["pass"]))
    return verdicts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT.parent / "shared" / "matches")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth position")
    arguments = parser.parse_args()

    situations = cube_positions(arguments.folder)[:: arguments.every]
    scored = [
        (verdict, verdict.cost(nardy.analyse_cube(each.position, each.stakes, depth=2)))
        for each, verdict in zip(situations, gnubg_verdicts(situations), strict=True)
    ]
    for label, costs in (
        ("all", [cost for _, cost in scored]),
        ("close or a double", [cost for verdict, cost in scored if verdict.gain > -CLOSE]),
    ):
        if costs:
            print(
                f"{label}: {len(costs)} positions, {costs.count(0) / len(costs):.1%} agree, "
                f"mean cost {statistics.fmean(costs):.4f}, largest {max(costs):.3f}"
            )


if __name__ == "__main__":
    main()
