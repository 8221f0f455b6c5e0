"""The apps: a standalone Voila server, closed down to what students need."""
