"""`--input` and `--output`: a file of positions in, a file of results out, a block at a time."""

from nardy._position_files.job import PositionFileJob
from nardy._position_files.tasks import analyse_rows, roll_out_rows

__all__ = ["PositionFileJob", "analyse_rows", "roll_out_rows"]
