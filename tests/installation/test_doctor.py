"""The doctor, in environments that are really broken."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from hrcourse.course import COURSE
from hrcourse.launch.doctor import jupyter, machine


def findings(done):
    """Each finding that is not fine, with its remedy, on one line."""
    assert done.stderr == ""
    entries = re.split(r"\n(?! )", done.stdout)
    return [" ".join(entry.split()) for entry in entries if entry.startswith(("FAULT", "note"))]


def assert_says(said, *patterns):
    assert [p for p in patterns if not any(re.search(p, line) for line in said)] == [], said


def remove(installed, package):
    for link in installed.packages.iterdir():
        if link.name.lower().partition("-")[0] == package:
            link.unlink()


def put_in_place_of(installed, package, version, code=""):
    remove(installed, package)
    (installed.packages / f"{package}.py").write_text(code)
    (facts := installed.packages / f"{package}-{version}.dist-info").mkdir()
    (facts / "METADATA").write_text(f"Name: {package}\nVersion: {version}\n")


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


def test_a_sound_installation_has_no_fault(installed):
    done = installed.run("doctor")
    assert done.returncode == 0 and "python3 starts, and runs this Python" in done.stdout
    assert done.stdout.endswith("No faults found.\n")
    assert not (Path.home() / "hrcourse-work").exists()


def test_it_names_each_of_many_faults_with_its_remedy(installed, tmp_path, monkeypatch):
    installed.succeed("init", "work")
    remove(installed, "numpy")
    put_in_place_of(installed, "sympy", "1.9")
    put_in_place_of(installed, "segno", "1.6.1", "import os; os.kill(os.getpid(), 9)")
    put_in_place_of(installed, "openpyxl", "3.1.5", "import a_lost_dependency")
    (installed.root / "share/jupyter/labextensions/anywidget").unlink()
    (installed.root / "share/jupyter/kernels/python3").unlink()
    stray = tmp_path / "jupyter"
    monkeypatch.setenv("JUPYTER_PATH", str(stray))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(stray))
    other = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    write(stray / "kernels/python3/kernel.json", {"argv": other, "display_name": "Old"})
    manager = "@jupyter-widgets/jupyterlab-manager"
    write(stray / "labextensions" / manager / "package.json", {"version": "3.0.0"})
    write(stray / "labconfig/page_config.json", {"disabledExtensions": {manager: True}})
    originals = installed.packages / "hrcourse_material"
    (originals / "exercises/03-zero-sum.ipynb").unlink()
    (originals / "notebooks/01-humble.ipynb").write_text("{")
    Path("work/exercises/02-best-responses.ipynb").write_text("")
    Path("work/notebooks/random.py").touch()
    Path("a file").touch()  # not even root can make a folder inside it
    monkeypatch.setenv("HRCOURSE_HOME", "a file/home")

    def few_files():
        import resource

        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    done = installed.run("doctor", "work", preexec_fn=few_files)
    assert done.returncode == 1
    assert_says(
        findings(done),
        r'numpy is missing Run: .*environment/bin/python .*"numpy>=',
        r"sympy 1.9 is too old; the course needs >=1.13 Run:",
        r"segno does not load: it crashes Python.*--force-reinstall",
        r"openpyxl does not load: .*a_lost_dependency",
        rf"python3 runs another Python.*delete {re.escape(str(stray))}/kernels/python3",
        r'anywidget is missing, so no game.*--force-reinstall "anywidget',
        rf"a stray {manager} 3.0.0 hides",
        rf"{manager} is switched off.*page_config.json",
        r"exercises/03-\*.ipynb is missing, notebooks/01-humble.ipynb is damaged Install",
        r"02-best-responses.ipynb is damaged",
        r"random.py can hide the real random",
        r"work is behind the course.*--update",
        r"cannot write to a file/home.*HRCOURSE_HOME",
        r"allows 256 open files, enough for 7",
    )


def test_it_runs_with_no_other_package_and_no_lessons(installed):
    for link in filter(Path.is_symlink, list(installed.packages.iterdir())):
        link.unlink()
    shutil.rmtree(installed.packages / "hrcourse_material")
    done = installed.run("doctor")
    assert done.returncode == 1
    assert_says(findings(done), "voila is missing", "Kernel: not checked", "they are all missing")
    assert installed.run("apps").stderr.endswith("run: hrcourse doctor\n")


def test_it_runs_from_a_clone_that_was_never_installed(tmp_path):
    done = subprocess.run(
        [sys.executable, "-S", "-E", "-m", "hrcourse", "doctor"],
        cwd=COURSE.material,
        env=os.environ | {"HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert_says(findings(done), "not installed in this Python .* python start.py")


def test_a_kernel_whose_python_is_gone(tmp_path, monkeypatch):
    write(tmp_path / "kernels/python3/kernel.json", {"argv": [str(tmp_path / "old/python")]})
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    (found,) = jupyter.kernel()
    assert "does not start" in found.text and "old" in found.text
    assert f"delete {tmp_path / 'kernels/python3'}" in found.remedy


def test_an_address_that_no_network_gave_is_not_one_to_share(monkeypatch):
    monkeypatch.setattr("hrcourse.common.network.local_addresses", lambda: ["169.254.7.7"])
    (found,) = machine.network()
    assert found.level == "note" and "hotspot" in found.remedy
