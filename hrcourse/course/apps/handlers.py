"""The pages of the app server."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from jupyter_server.base.handlers import JupyterHandler
from voila.tornado.handler import TornadoVoilaHandler

from hrcourse.course.apps.kernels import AppKernels


class App(NamedTuple):
    """A notebook in the apps folder, described by its own metadata."""

    order: int
    file: str
    title: str
    about: str
    action: str
    picture: str


def catalogue(folder: Path) -> list[App]:
    apps = []
    for path in folder.glob("*.ipynb"):
        metadata = json.loads(path.read_text(encoding="utf-8"))["metadata"]
        apps.append(App(file=path.name, title=metadata["title"], **metadata["hrcourse"]))
    return sorted(apps)


class Page(JupyterHandler):
    """A page that needs no kernel."""

    @property
    def kernels(self) -> AppKernels:
        return self.settings["kernel_manager"]

    def show(self, template: str, status: int = 200, **values: Any) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/html; charset=utf-8")
        page = self.settings["voila_jinja2_env"].get_template(template)
        self.finish(page.render(base_url=self.base_url, **values))


class FrontPage(Page):
    def get(self) -> None:
        self.show("front.html", apps=self.settings["apps"])


class Missing(Page):
    def get(self, *path: str) -> None:
        self.show(
            "message.html", 404, title="No such page", text="There is nothing at this address."
        )


class Pulse(Page):
    """Tells a page whether its kernel is still there, without counting as activity."""

    async def get(self, kernel_id: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish({"alive": await self.kernels.is_serving(kernel_id)})


class AppPage(Page, TornadoVoilaHandler):
    async def get(self, path: str) -> None:
        # Reading the token sets its cookie. Without that, a closing page's request to end its
        # kernel is refused.
        _ = self.xsrf_token
        html = self.get_generator(path=path)
        async with self.kernels.admission() as admitted:
            if not admitted:
                self.set_header("Retry-After", "15")
                self.show(
                    "message.html",
                    503,
                    title="All the tables are taken",
                    text="Sorry: as many people are playing as this computer can serve. This page "
                    "will try again by itself in a moment, and your saved games will be there.",
                    retry=15,
                )
                return
            self.write(await anext(html))  # by now the kernel has been started
        async for part in html:
            self.write(part)
            self.flush()
