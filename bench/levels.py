"""Each level's PR, as a review at depth 2 rates its games, and its lead over the level below.

python bench/levels.py
"""

import argparse

import nardy
from nardy import Player
from nardy._play.autoplay import play_match
from nardy._play.opponent import Opponent


def rating(level: int, rules: nardy.Rules, games: int) -> float:
    players = [Opponent(Player(level=level))] * 2
    match = play_match(nardy.Match(rules=rules, seed=1), players, games=games)
    decisions = [each for each in nardy.review(match, weights="large").decisions if each.counted]
    return 500 * sum(each.loss for each in decisions) / len(decisions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--reviewed", type=int, default=10, help="games of each level")
    parser.add_argument("--games", type=int, default=100, help="of each duel")
    options = parser.parse_args()
    for rules in nardy.LONG, nardy.BACKGAMMON:
        for level in range(1, 6):
            line = f"{rules!s:11} level {level}  PR {rating(level, rules, options.reviewed):5.1f}"
            if level > 1:
                duel = nardy.duel(
                    Player(level=level), Player(level=level - 1), rules, games=options.games
                )
                line += f"  leads by {duel.points:+.3f} ±{duel.interval[1] - duel.points:.3f}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
