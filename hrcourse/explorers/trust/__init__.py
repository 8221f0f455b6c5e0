"""The page on risk dominance and evolution in a symmetric 2×2 game."""
