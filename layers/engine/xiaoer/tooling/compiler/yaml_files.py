"""YAML read with its line numbers, and with JSON's idea of a scalar: yes, no, 007 and 12:30 stay as written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.tooling.compiler.text_files import read_text, refusal, shown

Location = tuple[str | int, ...]
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,30})(\.[0-9]+)?")
_OWN_TAG = re.compile(r"tag:yaml\.org,2002:\w+")
_NOT_A_COMMENT = re.compile(r" +#[\d{]")  # as in "Order #5"
_MAX_VALUES = 200_000  # aliases can make a small file endless
_MAX_DEPTH = 64  # libyaml's composer recurses in C, where running out of stack is a crash
_LOOK_ALIKE = re.compile(r"[ -]*(?:[\xa0\u3000]|[a-z_]+(?:：|:[\xa0\u3000]))")  # as pasted, or typed through an IME
_RETYPE_IT = ("this line has a full-width colon or space, or a no-break space", "Type ordinary ones.")
_QUOTE_IT = "Put quotes around the text."


@dataclass
class YamlFile:
    name: str
    data: Any = None
    lines: dict[Location, int] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)  # those that did not stop it from being read
    doubts: list[Mistake] = field(default_factory=list)  # what may be meant
    _rows: list[str] = field(default_factory=list, repr=False)

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        try:
            text = read_text(path).removeprefix("\ufeff")
        except OSError as error:
            raise refusal(path, f"this cannot be read ({error.strerror})") from None
        file = cls(shown(path), _rows=text.split("\n"))
        try:
            file._check_depth(text)
            root = yaml.compose(text, _LOADER)
        except yaml.YAMLError as error:
            raise Mistakes(file._not_yaml(error, text)) from None
        file.data = file._value(root, ()) if root else None
        return file

    def mistake(self, location: Sequence[str | int], problem: str, mend: str = "") -> Mistake:
        """At the line of the deepest part of the location that the file has."""
        known: Location = ()
        for part in location:
            if (*known, part) in self.lines:
                known = (*known, part)
        line = self.lines.get(known, 1)
        if _LOOK_ALIKE.match("".join(self._rows[line - 1 : line])):
            return Mistake(self.name, line, *_RETYPE_IT)
        return Mistake(self.name, line, problem, mend)

    def _check_depth(self, text: str) -> None:
        depth = 0
        for event in yaml.parse(text, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise self._too_deep(event.start_mark.line + 1 if event.start_mark else 1)

    def _too_deep(self, line: int) -> Mistakes:
        problem = f"this is nested over {_MAX_DEPTH} deep, or is an alias that holds itself"
        return Mistakes(Mistake(self.name, line, problem, "Flatten it."))

    def _not_yaml(self, error: yaml.YAMLError, text: str) -> Mistake:
        if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
            line = next((n for n, row in enumerate(self._rows, 1) if yaml.reader.Reader.NON_PRINTABLE.search(row)), 1)
            return Mistake(self.name, line, "this line holds a control character", "Delete it.")
        # A quote, bracket or key that is left open is noticed only lines later.
        left_open = error.context_mark if re.search("quoted|flow|simple key", error.context or "") else None
        line = min(left_open.line if left_open else error.problem_mark.line, text.rstrip().count("\n"))
        if odd := [n for n in range(max(line - 1, 0), line + 1) if _LOOK_ALIKE.match(self._rows[n])]:
            return Mistake(self.name, odd[0] + 1, *_RETYPE_IT)
        return Mistake(self.name, line + 1, f"this is not YAML ({error.problem})", _mend(self._rows[line], error))

    def _note(self, node: yaml.Node, problem: str, mend: str) -> None:
        self.mistakes.append(Mistake(self.name, node.start_mark.line + 1, problem, mend))

    def _value(self, node: yaml.Node, location: Location) -> Any:
        line = self.lines.setdefault(location, node.start_mark.line + 1)
        if len(location) > _MAX_DEPTH:
            raise self._too_deep(line)
        if len(self.lines) > _MAX_VALUES:
            raise Mistakes(Mistake(self.name, line, f"the file holds over {_MAX_VALUES} values", "Split it."))
        if not _OWN_TAG.fullmatch(node.tag):
            self._note(node, f"YAML read `{node.tag.replace('tag:yaml.org,2002:', '!!')}` as a tag", _QUOTE_IT)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, location)
        if isinstance(node, yaml.SequenceNode):
            self._doubt_commas(node)
            return [self._value(child, (*location, index)) for index, child in enumerate(node.value)]
        return node.value if getattr(node, "style", None) else self._plain(node)

    def _doubt_commas(self, node: yaml.SequenceNode) -> None:
        """An IME types ，and 、, which divide nothing."""
        only = node.value[0] if node.flow_style and len(node.value) == 1 else None
        if isinstance(only, yaml.ScalarNode) and not only.style and (comma := re.search("[，、]", only.value)):
            problem = f"this list has one entry, as `{comma[0]}` does not divide it"
            mend = "Type ordinary commas, or put quotes around the entry."
            self.doubts.append(Mistake(self.name, only.start_mark.line + 1, problem, mend))

    def _plain(self, node: yaml.Node) -> Any:
        end = node.end_mark
        if end.line < len(self._rows) and _NOT_A_COMMENT.match(self._rows[end.line], end.column):
            self._note(node, "YAML read # as the start of a comment, and dropped the rest", _QUOTE_IT)
        if (number := _NUMBER.fullmatch(node.value)) and not node.tag.endswith(":str"):
            return Decimal(node.value) if number[1] else int(node.value)
        return _WORDS.get(node.value.lower(), node.value)

    def _mapping(self, node: yaml.MappingNode, location: Location) -> Any:
        if not all(isinstance(key, yaml.ScalarNode) for key, _ in node.value):
            self._note(node, "YAML read {{ as a mapping", _QUOTE_IT)
            return "0"  # it passes for a text or a condition, so that the rest can be checked
        mapping: dict[str, Any] = {}
        for key, child in node.value:
            if key.value in mapping:
                self._note(key, f"`{key.value}` is here twice", "Keep one of them.")
                continue
            self.lines[(*location, key.value)] = key.start_mark.line + 1
            mapping[key.value] = self._value(child, (*location, key.value))
        merged = mapping.get("<<")
        parents = merged if isinstance(merged, list) else [merged]
        if all(isinstance(parent, dict) for parent in parents):
            del mapping["<<"]
            return {key: value for part in (*reversed(parents), mapping) for key, value in part.items()}
        return mapping


def _mend(row: str, error: yaml.MarkedYAMLError) -> str:
    if "\t" in row:
        return "Indent with spaces, not tabs."
    if "escape" in (error.problem or ""):
        return "Put a text that holds a backslash in single quotes."
    if "single document" in (error.context or ""):
        return "Take out this ---."
    return "Check its indent, brackets and quotes. A text that starts with {{ or holds ': ' needs quotes."


def yaml_in(folder: Path, stem: str) -> list[Path]:
    found = (path for path in folder.glob(f"{stem}.*") if not path.name.startswith("."))
    return sorted(path for path in found if path.suffix.lower() in (".yaml", ".yml"))
