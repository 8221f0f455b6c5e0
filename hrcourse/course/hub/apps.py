"""One student's apps, behind their JupyterLab. Its arguments are a socket file and a URL prefix."""

import sys

from hrcourse.course.apps import server

MOST_PAGES, IDLE_MINUTES = 4, 30


def main(socket_file: str, prefix: str) -> None:
    apps = server.configure(None, False, MOST_PAGES, IDLE_MINUTES, False)
    apps.socket_file, apps.base_url = socket_file, prefix
    apps.start()


if __name__ == "__main__":
    main(*sys.argv[1:])
