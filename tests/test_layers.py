"""Imports point one way."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "hrcourse"
FORBIDDEN = {
    "isolation": ["theory", "play", "games", "course", "classroom", "cli"],
    "theory": ["play", "games", "course", "classroom", "cli"],
    "play": ["theory", "games", "course", "classroom", "cli"],
    "games": ["course", "classroom", "cli"],
    "classroom": ["course", "cli", "games.humble", "games.matrix"],
    "course": ["cli"],
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_no_layer_imports_one_above_it(layer):
    above = tuple(f"hrcourse.{name}" for name in FORBIDDEN[layer])
    used = {name for path in (PACKAGE / layer).rglob("*.py") for name in imports(path)}
    assert used and not [name for name in used if name.startswith(above)]


@pytest.mark.parametrize("layer", ["theory", "play", "classroom"])
def test_the_shared_layers_name_no_game(layer):
    files = [p for p in (PACKAGE / layer).rglob("*") if p.suffix in (".py", ".js", ".css")]
    assert files and not [p for p in files if "humble" in p.read_text(encoding="utf-8").lower()]
