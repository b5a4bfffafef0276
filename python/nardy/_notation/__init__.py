"""Text to plain data and back: plays, positions and IDs."""
