import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.support.shop import ROOT


def plain(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            yield from (name.partition(".")[0] for name in names if name)


def test_every_library_that_the_package_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared, providers = set(map(plain, project["dependencies"])), packages_distributions()
    modules = {name for path in ROOT.glob("layers/engine/xiaoer/**/*.py") for name in imported_by(path)}
    libraries = modules - sys.stdlib_module_names - {"xiaoer"}
    assert {name for name in libraries if not declared & set(map(plain, providers.get(name, ())))} == set()
