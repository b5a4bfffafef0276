"""Evaluations, rankings of moves, cube decisions, rollouts and duels."""
