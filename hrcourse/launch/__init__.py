"""Sets a course up and starts it: JupyterLab, the apps, a hub, and the doctor."""
