"""The page that reads a game, solves it and lets it be played."""
