import sys

import pytest
from hypothesis import settings

sys.modules.setdefault("rfc3987_syntax", None)  # as the command does, to start two seconds sooner
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Saved games and progress go to a fresh folder, never to the real one."""
    monkeypatch.setenv("HRCOURSE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
