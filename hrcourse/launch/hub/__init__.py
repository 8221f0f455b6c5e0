"""Runs a course on a JupyterHub: the hub's configuration, and what it starts for each student."""
