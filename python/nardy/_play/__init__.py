"""The engine as an opponent, with no input or output."""
