"""Builds a course's lessons as slides and as a static site, both of which work offline."""
