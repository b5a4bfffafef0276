"""What is played, and for what: the games, their options and the stakes."""
