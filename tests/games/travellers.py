"""The game in docs/how-to/add-a-game.md, built and installed as a package of its own."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/how-to/add-a-game.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


def python(*arguments, **options):
    return subprocess.check_output([sys.executable, *arguments], text=True, **options)


def write(folder):
    for name, code in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(code, encoding="utf-8")


def install(tmp_path, monkeypatch, editable=False):
    """For processes started from here on. An editable package stays in its project's folder."""
    project, site = tmp_path / "project", tmp_path / "site"
    write(project)
    python("-m", "hatchling", "build", "-t", "wheel", cwd=project)
    with zipfile.ZipFile(*project.glob("dist/*.whl")) as wheel:
        wheel.extractall(site)
    shutil.rmtree(site / "travellers" if editable else project)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [site, project])))
    monkeypatch.chdir(tmp_path)
    return site
