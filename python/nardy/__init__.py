"""A fast, exact engine for long nardy and backgammon."""
