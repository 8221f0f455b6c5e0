"""What a JupyterHub starts for a student. Hubs' stored configurations name this module path."""
