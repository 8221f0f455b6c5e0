"""Serves the apps from a standalone Voila server, closed down to what students need."""
