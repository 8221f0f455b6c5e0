"""Military Chess."""
