"""Prints the Markdown table of long nardy's opening rolls, from their analysis:

nardy analyse --input bench/openings.csv --target-stderr 0.003 --output openings.jsonl
python tools/opening_table.py openings.jsonl
"""

import json
import sys
from pathlib import Path


def table_row(analysis):
    best, *others = analysis["moves"]
    rolled = [move for move in others if move["trials"]]
    cells = [
        "{}-{}".format(*analysis["dice"]),
        best["move"],
        f"{best['equity']:+.3f} ± {best['stderr']:.3f}",
        *(f"{best[chance]:.1%}" for chance in ("win", "win_gammon", "lose_gammon")),
        f"{best['trials']:,}",
        "; ".join(f"{m['move']} ({m['loss']:.3f} ± {m['loss_stderr']:.3f})" for m in rolled),
    ]
    return f"| {' | '.join(cells)} |"


def main(path):
    print("| roll | best play | equity | win | mars | lose mars | trials | other plays (loss) |")
    print("|---|---|--:|--:|--:|--:|--:|---|")
    for line in Path(path).read_text().splitlines():
        print(table_row(json.loads(line)))


if __name__ == "__main__":
    main(*sys.argv[1:])
