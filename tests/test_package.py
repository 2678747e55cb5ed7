"""The shape of the package: which way imports run, and what it declares."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parent.parent
LAYERS = {"languages": -1, "numerics": 0, "tables": 1, "editions": 1, "classroom": 3, "course": 4}
TEXTBOOK = 2


def imports():
    for file in (ROOT / "bayesnb").rglob("*.py"):
        parts = file.relative_to(ROOT).parts
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((parts, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                name = "." * node.level + (node.module or "")
                yield parts, resolve_name(name, ".".join(parts[:-1]))


def test_imports_run_one_way():
    def layer(parts):
        return LAYERS.get([*parts, ""][1], TEXTBOOK)

    ours = [(parts, name) for parts, name in imports() if name.startswith("bayesnb")]
    assert len(ours) > 50
    assert [(parts, name) for parts, name in ours if layer(name.split(".")) > layer(parts)] == []


def test_every_imported_package_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    imported = {name.split(".")[0] for _, name in imports()} - sys.stdlib_module_names
    providers = packages_distributions()
    needed = {providers[name][0].lower().replace("_", "-") for name in imported - {"bayesnb"}}
    assert needed - declared == set()


def test_the_architecture_page_names_every_folder():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    folders = {file.parent.name for file in (ROOT / "bayesnb").rglob("__init__.py")}
    assert [folder for folder in folders if f"{folder}/" not in page] == []
