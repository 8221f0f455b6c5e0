"""Setting the course up and starting it: JupyterLab, the apps, a hub, and the doctor."""
