"""Matches, reviews and batches as tables."""
