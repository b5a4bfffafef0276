"""Builds a labelled set of positions and a three-ply opening book of long nardy.

python examples/opening_book.py --games 200 --folder book

The set is for `nardy train --labels`, or for a network of your own. The book has the best play of
each roll for the first three turns, on the lines that best play leads to.
"""

import argparse
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

import nardy
from nardy import LONG, Position

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])


def labelled_set(games: int, trials: int, path: Path) -> int:
    """Each row has dice of its own, so that the labels' errors average out."""
    boards = nardy.batch.self_play(LONG, games=games, seed=1).boards[::10]
    rolled = nardy.batch.rollout(boards, LONG, trials=trials, shared_dice=False)
    np.savez_compressed(path, boards=boards, chances=rolled.chances, stderr=rolled.stderr)
    return len(boards)


def opening_book(plies: int, depth: int) -> pa.Table:
    """Give `batch.analyse` trials as well, and the book is rolled out."""
    boards, pages = Position.start(LONG).to_array()[None], []
    for ply in range(1, plies + 1):
        before, dice = boards.repeat(len(ROLLS), axis=0), np.tile(ROLLS, (len(boards), 1))
        ranked = nardy.batch.analyse(before, dice, LONG, depth=depth)
        best = ranked.offsets[:-1]
        page = nardy.table(ranked).take(best).select(["position", "dice", "move", "equity"])
        pages.append(page.add_column(0, "ply", pa.repeat(ply, len(page))))
        boards = np.unique(ranked.boards[best], axis=0)
    return pa.concat_tables(pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--trials", type=int, default=36)
    parser.add_argument("--depth", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=Path("book"))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    count = labelled_set(options.games, options.trials, options.folder / "labels.npz")
    book = opening_book(3, options.depth)
    pyarrow.csv.write_csv(book, options.folder / "book.csv")
    print(f"{count:,} labelled positions and {len(book):,} book plays are in {options.folder}")


if __name__ == "__main__":
    main()
