"""Reads a bot folder into a definition, or says everything that is wrong with it."""

import pkgutil
import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from xiaoer.actions.python import declared_action
from xiaoer.base.mistakes import Mistake, Mistakes, suggest
from xiaoer.bot.definition import BotConfig, BotDefinition
from xiaoer.bot.extensions import load_extensions
from xiaoer.chain.intents import Intent
from xiaoer.cli.compiler import checks
from xiaoer.cli.compiler.findings import Finding
from xiaoer.cli.compiler.text_files import shown
from xiaoer.cli.compiler.validation import validated
from xiaoer.cli.compiler.yaml_files import Location, YamlFile, yaml_in
from xiaoer.flows.definitions import Flow, Say
from xiaoer.flows.voice import SYSTEM_PREFIX

_NAME = re.compile(r"\w[\w.-]{0,59}")  # a button's payload holds it in 64 bytes


@cache
def built_in_system_flows() -> Mapping[str, Flow]:
    phrases = YamlFile.read(Path(__file__).with_name("system_flows.yaml")).data
    return {name: Flow(steps=[Say(say=text)]) for name, text in phrases.items()}


@dataclass
class BotSource:
    folder: Path
    definition: BotDefinition = field(init=False)
    extensions: Mapping[str, Any] = field(default_factory=dict)
    _files: dict[Location, YamlFile] = field(default_factory=dict)
    _mistakes: list[Mistake] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path) -> "BotSource":
        source = cls(folder.resolve())
        source._read()
        return source

    def place(self, finding: Finding) -> Mistake:
        for prefix, file in self._files.items():
            if finding.location[: len(prefix)] == prefix:
                return file.mistake(finding.location[len(prefix) :], finding.problem, finding.mend)
        return Mistake(shown(self.folder.joinpath(*map(str, finding.location))), 0, finding.problem, finding.mend)

    def _read(self) -> None:
        if not yaml_in(self.folder, "bot"):
            raise Mistakes(Mistake(shown(self.folder), 0, "there is no bot.yaml here", "Give a bot's folder."))
        with self._collecting():
            self.extensions = _extensions(self.folder)
        with self._collecting():
            config = self._config()
        flows, system_flows = self._flows()
        intents = self._intents()
        if not self._mistakes:
            self.definition = BotDefinition(config=config, flows=flows, intents=intents, system_flows=system_flows)
            for module in pkgutil.iter_modules(checks.__path__):
                self._mistakes += map(self.place, import_module(f"{checks.__name__}.{module.name}").findings(self))
        if self._mistakes:
            raise Mistakes(*self._mistakes)

    def _config(self) -> BotConfig:
        file = self._files["config",] = YamlFile.read(yaml_in(self.folder, "bot")[0])
        config = validated(BotConfig, file.data, file)
        in_python = {name: action for name, member in self.extensions.items() if (action := declared_action(member))}
        for name in in_python.keys() & config.actions.keys():
            raise Mistakes(file.mistake(("actions", name), f"`{name}` is in extensions.py too", "Keep one of them."))
        return config.model_copy(update={"actions": {**config.actions, **in_python}})

    def _flows(self) -> tuple[dict[str, Flow], dict[str, Flow]]:
        flows: dict[str, Flow] = {}
        system_flows = dict(built_in_system_flows())
        for path in yaml_in(self.folder / "flows", "*"):
            with self._collecting():
                file, name = YamlFile.read(path), path.stem.removeprefix(SYSTEM_PREFIX)
                is_system = name != path.stem
                if is_system and name not in system_flows:
                    raise Mistakes(file.mistake((), f"unknown system flow `{name}`", suggest(name, system_flows)))
                _check_name(file, (), name)
                self._files["system_flows" if is_system else "flows", name] = file
                (system_flows if is_system else flows)[name] = validated(Flow, file.data, file)
        return flows, system_flows

    def _intents(self) -> dict[str, Intent]:
        intents = {}
        for path in yaml_in(self.folder / "knowledge", "intents")[:1]:
            with self._collecting():
                file = self._files["intents",] = YamlFile.read(path)
                if not isinstance(file.data or {}, dict):
                    raise Mistakes(file.mistake((), "expected intents by name", "Start each with `its_name:`."))
                for name, entry in (file.data or {}).items():
                    with self._collecting():
                        _check_name(file, (name,), name)
                        intents[name] = validated(Intent, entry, file, (name,))
        return intents

    @contextmanager
    def _collecting(self) -> Iterator[None]:
        try:
            yield
        except Mistakes as found:
            self._mistakes += found.mistakes


def _check_name(file: YamlFile, location: Location, name: str) -> None:
    if not _NAME.fullmatch(name):
        raise Mistakes(file.mistake(location, f"`{name}` cannot be a name", "Use up to 60 letters, digits, _ . and -."))


def _extensions(folder: Path) -> Mapping[str, Any]:
    try:
        return load_extensions(folder, afresh=True)
    except Exception as error:
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(str(folder))
        ]
        file, line = (frames[-1].filename, frames[-1].lineno) if frames else (str(folder / "extensions.py"), 0)
        if isinstance(error, SyntaxError):
            file, line = error.filename or file, error.lineno
        problem = f"importing it raised {type(error).__name__}: {' '.join(str(error).split())}"
        raise Mistakes(Mistake(shown(Path(file)), line or 0, problem)) from None
