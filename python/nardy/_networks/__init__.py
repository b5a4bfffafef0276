"""Weights, and the players that use them."""
