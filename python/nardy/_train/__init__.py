"""Training by self-play. It needs PyTorch, and knows no rule of either game."""
