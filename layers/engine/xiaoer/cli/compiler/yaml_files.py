"""YAML read with its line numbers, and with JSON's idea of a scalar: yes, no, 007 and 12:30 stay as written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.cli.compiler.text_files import read_text, shown

Location = tuple[str | int, ...]
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,30})(\.[0-9]+)?")
_MAX_VALUES = 500_000  # aliases can make a small file endless


@dataclass
class YamlFile:
    name: str
    data: Any = None
    lines: dict[Location, int] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        file = cls(shown(path))
        try:
            root = yaml.compose(read_text(path), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
            file.data = file._value(root, ()) if root else None
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            problem = f"this is not YAML ({getattr(error, 'problem', None) or error})"
            mend = "Indent with spaces, and put quotes around a text that starts with {{ or holds ': '."
            raise Mistakes(Mistake(file.name, mark.line + 1 if mark else 0, problem, mend)) from None
        except RecursionError:
            raise Mistakes(Mistake(file.name, 0, "it is nested too deeply, or an alias holds itself")) from None
        return file

    def mistake(self, location: Sequence[str | int], problem: str, mend: str = "") -> Mistake:
        """At the line of the deepest part of the location that the file has."""
        known: Location = ()
        for part in location:
            if (*known, part) in self.lines:
                known = (*known, part)
        return Mistake(self.name, self.lines.get(known, 1), problem, mend)

    def _value(self, node: yaml.Node, location: Location) -> Any:
        self.lines.setdefault(location, node.start_mark.line + 1)
        if len(self.lines) > _MAX_VALUES:
            raise Mistakes(Mistake(self.name, 0, f"it holds over {_MAX_VALUES} values", "Split it."))
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, location)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(child, (*location, index)) for index, child in enumerate(node.value)]
        if getattr(node, "style", None):
            return node.value
        if number := _NUMBER.fullmatch(node.value):
            return Decimal(node.value) if number[1] else int(node.value)
        return _WORDS.get(node.value.lower(), node.value)

    def _mapping(self, node: yaml.MappingNode, location: Location) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key, child in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise Mistakes(Mistake(self.name, line, "YAML read {{ as a mapping", "Put quotes around the text."))
            if key.value in mapping:
                raise Mistakes(Mistake(self.name, line, f"`{key.value}` is here twice", "Keep one of them."))
            self.lines[(*location, key.value)] = line
            mapping[key.value] = self._value(child, (*location, key.value))
        merged = mapping.pop("<<") if isinstance(mapping.get("<<"), dict) else {}
        return {**merged, **mapping}


def yaml_in(folder: Path, stem: str) -> list[Path]:
    found = (path for path in folder.glob(f"{stem}.*") if not path.name.startswith("."))
    return sorted(path for path in found if path.suffix.lower() in (".yaml", ".yml"))
