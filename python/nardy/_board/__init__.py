"""Positions, moves and situations."""
