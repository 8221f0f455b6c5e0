"""Imports point one way, as the contracts in pyproject.toml say, and form no cycle."""

import graphlib
from pathlib import Path

import grimp
from importlinter.cli import lint_imports


def test_the_layers_hold():
    contracts = Path(__file__).parents[1] / "pyproject.toml"
    assert lint_imports(config_filename=str(contracts), no_cache=True) == 0


def test_no_modules_import_each_other():
    graph = grimp.build_graph("hrcourse", exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    # This raises an error that names a cycle, if there is one.
    assert len([*graphlib.TopologicalSorter(imports).static_order()]) == len(imports)
