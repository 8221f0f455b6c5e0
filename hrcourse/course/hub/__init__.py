"""What a JupyterHub runs for this course."""
