"""`--input` and `--output`: a file of positions in, a file of results out, a block at a time."""

from nardy._position_files.job import Sheet
from nardy._position_files.tasks import analyse_rows, roll_out_rows

__all__ = ["Sheet", "analyse_rows", "roll_out_rows"]
