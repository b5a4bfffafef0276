"""Boards that were kept from earlier games, with the chances that a search or a rollout gave."""

from pathlib import Path
from zipfile import BadZipFile, is_zipfile

import numpy as np

from nardy import _core
from nardy._analysis.evaluation import CHANCES
from nardy._rules.rules import Rules
from nardy._support.errors import ParseError
from nardy._train.replay import Columns
from nardy.batch import outcomes


def read_labels(path: Path, rules: Rules) -> Columns:
    """From an .npz with `boards`, and `chances` or an array for each chance."""
    with path.open("rb") as file:
        if not is_zipfile(file):  # NumPy would take it for a pickle, and advise loading it as one.
            raise ParseError(f"{path}: expected an .npz of boards and their chances")
    try:
        with np.load(path, allow_pickle=False) as arrays:
            if "rank" in arrays:  # Its chances are of each move, and its boards from before them.
                raise ValueError("this is an analysis of moves; use evaluate or rollout")
            boards = arrays["boards"]
            parts = (
                [arrays["chances"]] if "chances" in arrays else [arrays[name] for name in CHANCES]
            )
            chances = np.column_stack(parts).astype(np.float32)
        running = outcomes(boards, rules) == 0
    except (KeyError, ValueError, TypeError, EOFError, BadZipFile) as error:
        raise ParseError(f"{path}: expected an .npz of boards and their chances: {error}") from None
    if chances.shape != (len(boards), len(CHANCES)) or not np.all(abs(chances - 0.5) <= 0.5):
        raise ParseError(f"{path}: each board needs {len(CHANCES)} chances from 0 to 1")
    if not running.any():
        raise ParseError(f"{path}: it holds no board of a running game")
    codes = np.full(running.sum(), _core.rules_code(rules._native), np.uint16)
    return {"boards": boards[running].astype(np.uint8), "chances": chances[running], "rules": codes}
