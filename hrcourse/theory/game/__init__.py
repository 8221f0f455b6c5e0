"""Two-player games given by tables of payoffs: `Game`, its algorithms and its file formats."""
