"""Pages on which to explore any payoff table."""
