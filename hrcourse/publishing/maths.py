"""Turns TeX into MathML, which a browser draws by itself, and supplies a font for it."""

import base64
import html
import re
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

FORMULA = r"\$\$(?P<display>[^$]+)\$\$|\$(?P<inline>[^\s$](?:[^$\n]*[^\s$])?)\$(?!\d)"
CLOSING = (")", "]", "}", "|", "!")
SMALL_GREEK = re.compile("[α-ωϑϕϵ]")


def of_match(found: re.Match[str]) -> str:
    """For a match of FORMULA."""
    return mathml(found["display"] or found["inline"], display=bool(found["display"]))


def mathml(tex: str, display: bool = False) -> str:
    """TeX that cannot be read is shown as it was typed, as it is in a notebook."""
    try:
        math = convert_to_element(tex, display="block" if display else "inline")
    except Exception:  # the library's errors have no common class
        return f'<code class="unread">{html.escape(tex)}</code>'
    for node in math.iter():
        node.text = html.unescape(node.text or "")
    for parent in math.iter():
        for before, node in zip([None, *parent], parent, strict=False):
            node.attrib |= _spacing_and_shape(node, before)
    math.set("alttext", " ".join(tex.split()))
    return tostring(math, encoding="unicode")


def _spacing_and_shape(node: Element, before: Element | None) -> dict[str, str]:
    """What TeX does unasked, and a browser must be told."""
    text = node.text or ""
    follows_operator = before is not None and before.tag == "mo" and before.text not in CLOSING
    if node.tag == "mo" and (text in ("/", "|") or (text in ("−", "+") and follows_operator)):
        return {"lspace": "0", "rspace": "0"}
    if node.tag == "mi" and SMALL_GREEK.fullmatch(text):
        # The font has no italic Greek, so the browser slants the upright letter.
        return {"mathvariant": "normal", "class": "slanted"}
    if node.tag == "mi" and text in ("log", "ln", "exp"):
        return {"class": "function"}
    return {"class": "unread"} if node.tag == "mi" and text.startswith("\\") else {}


@cache
def font_face() -> str:
    """Brackets stretch only in a font made for mathematics, and many devices have none."""
    import matplotlib

    font = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSerif.ttf")
    if not font.is_file():  # some Linux distributions move it to the system's fonts
        return ""
    source = f"data:font/ttf;base64,{base64.b64encode(font.read_bytes()).decode()}"
    return f'@font-face {{ font-family: "Course maths"; src: url({source}); }}\n'
