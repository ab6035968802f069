"""
Joins the widget's modules and styles into one script, as every file that a browser fetches is a billed request.

It knows the forms that these modules use: `import { a, b } from "./x.js";`, and `export` before a declaration.
"""

import json
import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(r'^import (\{\s*\w+(?:,\s*\w+)*,?\s*\}) from "(.+?)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*|\bimport\.meta.*", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'@import "(.+?)";')


def modules(files: Mapping[str, str], entry: str) -> str:
    """Statements that fill `modules[path]` with each module's exports. They need `modules`, and `STATIC`, a URL."""
    joined: dict[str, str] = {}

    def add(path: str) -> str:
        if path not in joined:
            code = _IMPORT.sub(lambda it: f'const {it[1]} = modules["{add(_beside(path, it[2]))}"];\n', files[path])
            exports = ", ".join(_EXPORT.findall(code))
            code = _EXPORT.sub("", code).replace("import.meta.url", f'new URL("{path}", STATIC)')
            if other := _OTHER_FORM.search(code):
                raise ValueError(f"{path}: the widget cannot bundle `{other[0]}`")
            joined[path] = f'modules["{path}"] = (() => {{\n{code}return {{ {exports} }};\n}})();'
        return path

    add(entry)
    return "\n".join(joined.values())


def styles(files: Mapping[str, str], *paths: str) -> str:
    """As a JavaScript string."""

    def whole(path: str) -> str:
        return _STYLE_IMPORT.sub(lambda it: whole(_beside(path, it[1])), files[path])

    return json.dumps("".join(map(whole, paths)))


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
