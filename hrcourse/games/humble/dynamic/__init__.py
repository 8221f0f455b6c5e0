"""Humble as a dynamic game, with its stopping rules. This package loads numpy."""
