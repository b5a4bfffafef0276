"""`--input` and `--output`: a file of positions in, a file of results out, a block at a time."""
