"""The course installed from its wheel, in a fresh environment that cannot see the checkout.

The environment borrows every other package from the running one, through links. So it costs no
download, and a test can break it without harming the real one.
"""

import os
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

import pytest

from hrcourse.course import COURSE

CHECKOUT = COURSE.material

# Runs in every process of the environment, kernels included.
BLINDFOLD = """
import sys

def refuse(event, arguments):
    if event in ("open", "os.listdir", "os.scandir"):
        path = str(arguments[0])
        if path.startswith({checkout!r}) and not path.startswith({borrowed!r}):
            raise RuntimeError(f"looked into the checkout, at {{path}}")

sys.addaudithook(refuse)
"""


@dataclass
class Installation:
    root: Path
    packages: Path

    @property
    def python(self):
        return self.root / "bin/python"

    def run(self, *arguments, program="hrcourse", **options):
        command = [self.root / "bin" / program, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    def succeed(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    (built,) = folder.glob("*.whl")
    return built


def borrow(lender, borrower):
    borrower.mkdir(parents=True, exist_ok=True)
    for entry in lender.iterdir():
        if "hrcourse" not in entry.name and entry.suffix != ".pth" and entry.name != "__pycache__":
            (borrower / entry.name).symlink_to(entry)


@pytest.fixture
def installed(wheel, tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("borrowing packages needs symbolic links")
    root = tmp_path / "environment"
    venv.create(root, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(root)}))
    borrow(Path(sysconfig.get_path("purelib")), packages)
    for shared in Path(sys.prefix, "share/jupyter").iterdir():
        borrow(shared, root / "share/jupyter" / shared.name)
    borrow(Path(sys.prefix, "etc/jupyter"), root / "etc/jupyter")
    blindfold = BLINDFOLD.format(checkout=f"{CHECKOUT}{os.sep}", borrowed=sys.prefix)
    (packages / "blindfold.py").write_text(blindfold)
    (packages / "blindfold.pth").write_text("import blindfold\n")

    for name in [name for name in os.environ if name.startswith(("PYTHON", "JUPYTER", "XDG"))]:
        monkeypatch.delenv(name)
    (tmp_path / "student").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "student"))
    monkeypatch.chdir(tmp_path / "student")
    installation = Installation(root, packages)
    installation.succeed("-m", "installer", "--no-compile-bytecode", wheel, program="python")
    return installation
