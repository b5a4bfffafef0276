"""`--input` and `--output`: a file of positions in, a file of results out, a block at a time."""

from nardy._cli._rows.sheet import Sheet
from nardy._cli._rows.tasks import analyse_rows, roll_out_rows

__all__ = ["Sheet", "analyse_rows", "roll_out_rows"]
