import sys
import threading
from collections.abc import Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

from xiaoer.base.ids import digest

_importing = threading.Lock()


def load_extensions(folder: Path, *, afresh: bool = False) -> Mapping[str, Any]:
    """The public members of a folder's extensions.py. It reaches its neighbours by relative import."""
    if not (folder / "extensions.py").is_file():
        return {}
    package = f"xiaoer_bot_{digest(str(folder))}"
    with _importing:
        for loaded in [name for name in sys.modules if name.startswith(package)] if afresh else ():
            del sys.modules[loaded]
        if package not in sys.modules:
            spec = ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = [str(folder)]
            sys.modules[package] = module_from_spec(spec)
    members = vars(import_module(f"{package}.extensions"))
    return {name: member for name, member in members.items() if not name.startswith("_")}
