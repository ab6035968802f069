"""Keeps what can be read of a bot that has mistakes, so that one run finds the rest of them too."""

import re
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from xiaoer.base import exact_json
from xiaoer.base.mistakes import Mistake
from xiaoer.tooling.compiler.findings import Finding
from xiaoer.tooling.compiler.validation import Flaw, Model, examined
from xiaoer.tooling.compiler.yaml_files import Location, YamlFile

# In a broken step's place, it keeps the others' positions, and lets a write follow it without a false alarm.
ANY_STEP = {"confirm": ""}
_BLOCKS = ("steps", "then", "else", "do", "on_error")
_UNKNOWN = re.compile(r"unknown [^`]*`(.*)`")
_ROUNDS = 32


@dataclass
class Salvage:
    mistakes: list[Mistake] = field(default_factory=list)
    unread_words: set[str] = field(default_factory=set)
    _altered: set[Location] = field(default_factory=set)

    def model(
        self, model: type[Model], data: Any, file: YamlFile, at: Location, within: int, least: Mapping[str, Any]
    ) -> Model:
        """`at` is its place in the bot, of which the first `within` parts name the file. `least` is always valid."""
        data = {} if data is None else data
        result = examined(model, data)
        if isinstance(result, list):
            self.mistakes += [file.mistake((*at[within:], *flaw.path), flaw.problem, flaw.mend) for flaw in result]
            data = deepcopy(data)
        for _ in range(_ROUNDS):
            if not isinstance(result, list):
                return result
            if not isinstance(data, dict):
                break
            # Deepest and last first, so that no repair moves what another is about.
            for flaw in sorted(result, key=lambda flaw: [(isinstance(p, str), p) for p in flaw.path], reverse=True):
                self._repair(data, flaw, at)
            result = examined(model, data := {**least, **data})
        self.give_up_on(at, exact_json.dumps(data))
        return model.model_validate(least)

    def give_up_on(self, location: Location, text: str) -> None:
        self._altered.add(location)
        self.unread_words.update(re.findall(r"\w+", text), re.findall(r"\w[\w.-]*", text))

    def explains(self, finding: Finding) -> bool:
        """Whether it may only be the result of what was left out."""
        if unknown := _UNKNOWN.match(finding.problem):
            return unknown[1] in self.unread_words
        return any(finding.location[:depth] in self._altered for depth in range(len(finding.location) + 1))

    def _repair(self, data: Any, flaw: Flaw, at: Location) -> None:
        if not flaw.path:
            return
        *above, key = flaw.path
        for part in above:
            data = data[part]
        if (isinstance(data, dict) and key not in data) or (isinstance(data, list) and key not in range(len(data))):
            return
        if "does not parse" in flaw.problem and isinstance(data[key], str):
            data[key] = "0"
            return
        if isinstance(data, dict) and above:  # a lost key changes the meaning of its neighbours
            self._altered.add((*at, *above))
        if flaw.meant and flaw.meant not in data:
            data[flaw.meant] = data.pop(key)
            return
        self.give_up_on((*at, *flaw.path), exact_json.dumps([key, data[key]]))
        if isinstance(key, int) and above[-1] in _BLOCKS:
            data[key] = deepcopy(ANY_STEP)
        else:
            del data[key]
