"""The widget that passes messages between Python and an ES module, in JupyterLab or Voila.

A browser can read and overwrite any synced trait, so there are none here. The page sends a
message, and is sent the answer. It numbers its messages, and repeats one until it is answered,
since a reconnection can lose either.
"""

import base64
import hashlib
import json
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import anywidget

from hrcourse.play.protocol import Json

STATIC = Path(__file__).parent / "static"
MAX_VIEWS = 20  # whose last answer is remembered
RELATIVE_IMPORT = re.compile(r'(?<=from ")\.{1,2}/[^"]+(?=")')
# anywidget drops a module that takes two seconds to load, as on a busy laptop a game's can.
# So it gets one with no imports, which loads the real one in its own time.
LOADER = """
const loading = import(URL.createObjectURL(new Blob([SOURCE], { type: "text/javascript" })));
export default { render: async (context) => (await loading).default.render(context) };
"""


@cache
def address(module: Path) -> str:
    """A module as a data URL. A widget has no server from which to fetch its relative imports."""

    def resolved(found: re.Match[str]) -> str:
        # A game in another package names the shared modules as if it were in hrcourse/games.
        _, is_shared, name = found[0].partition("../play/static/")
        return address(STATIC / name if is_shared else (module.parent / found[0]).resolve())

    source = RELATIVE_IMPORT.sub(resolved, module.read_text(encoding="utf-8"))
    return f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"


class Panel(anywidget.AnyWidget):
    """Shows `mount(root, send)` from a module, whose `draw` receives each answer."""

    def __init__(
        self,
        mount: str,
        stylesheets: Sequence[Path],
        answer: Callable[[Json], Json],
        title: str,
    ) -> None:
        """`mount` is JavaScript that defines the function, usually by importing it."""
        module = (
            f'import {{ widget }} from "{address(STATIC / "widget.js")}";\n{mount}\n'
            "export default widget(mount);"
        )
        self._esm = LOADER.replace("SOURCE", json.dumps(module))
        self._css = "\n".join(
            sheet.read_text(encoding="utf-8") for sheet in [STATIC / "theme.css", *stylesheets]
        )
        self._answer, self._title = answer, title
        self._replies: dict[str, Json] = {}  # the last one to each view
        # anywidget keeps one stylesheet for each id, and by default all panels would share it.
        # A page reads the id only once, so it must be in the first message.
        look = hashlib.sha256(self._css.encode()).hexdigest()[:16]
        super().__init__(_anywidget_id=f"hrcourse.{look}")
        self.on_msg(self._receive)

    def _receive(self, widget: object, envelope: Any, buffers: object) -> None:
        if not isinstance(envelope, dict) or type(number := envelope.get("number")) is not int:
            return
        view = str(envelope.get("from"))
        reply = self._replies.pop(view, None)
        if reply is None or reply["number"] < number:
            reply = {"to": view, "number": number, **self._outcome(envelope.get("message"))}
        self._replies[view] = reply
        if len(self._replies) > MAX_VIEWS:
            del self._replies[next(iter(self._replies))]
        self.send(reply)

    def _outcome(self, message: Json) -> Json:
        try:
            return {"answer": self._answer(message)}
        except Exception as error:  # ipywidgets would swallow it, and the page would wait for ever
            return {"failure": str(error)}

    def __repr__(self) -> str:
        return f"<{self._title}: run this cell in JupyterLab to use it>"


def imported(module: Path, name: str = "mount") -> str:
    """JavaScript that imports a module's `mount` under a name."""
    return f'import {{ mount as {name} }} from "{address(module)}";\n'
