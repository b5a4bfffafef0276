"""How often a duel's sequential test accepts the wrong lead, in real duels of a known lead.

    python bench/sprt_errors.py

The true lead is one of the test's two, which is the worst case. The games are those of three
checkers between quick players, whose lead one long duel measures closely.
"""

import argparse
from statistics import mean

import nardy

RULES = nardy.Rules("backgammon", checkers=3)
PLAYERS = {"unlike": ("greedy", "random"), "alike": ("greedy:1", "greedy")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=500, help="of each test")
    parser.add_argument("--gap", type=float, default=0.05, help="between the two leads")
    parser.add_argument("--players", choices=PLAYERS, default="unlike")
    options = parser.parse_args()
    runs, gap = options.runs, options.gap

    def duel(**keywords) -> nardy.Duel:
        return nardy.duel(*PLAYERS[options.players], RULES, variance_reduction=False, **keywords)

    truth = duel(games=round(2000 / gap**2), seed=runs)
    lead = truth.points
    print(f"true lead {lead:+.4f} ±{truth.interval[1] - lead:.4f}")
    for leads, wrong in (((lead, lead + gap), "high"), ((lead - gap, lead), "low")):
        results = [duel(sprt=leads, seed=seed, threads=1) for seed in range(runs)]
        share = mean(result.accepted == wrong for result in results)
        error = 1.96 * (share * (1 - share) / runs) ** 0.5
        games = mean(result.games for result in results)
        print(f"wrongly {wrong}: {share:.1%} ±{error:.1%}, after {games:.0f} games on average")


if __name__ == "__main__":
    main()
