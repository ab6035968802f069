"""Reads a bot folder into a definition, or says everything that is wrong with it."""

import pkgutil
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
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
from xiaoer.flows.definitions import Flow, Say
from xiaoer.flows.voice import SYSTEM_PREFIX
from xiaoer.language.packs import LANGUAGES, folder_of
from xiaoer.tooling.compiler import checks
from xiaoer.tooling.compiler.findings import Finding
from xiaoer.tooling.compiler.replies import with_replies
from xiaoer.tooling.compiler.salvage import ANY_STEP, Salvage
from xiaoer.tooling.compiler.text_files import read_text, refusal, shown
from xiaoer.tooling.compiler.yaml_files import Location, YamlFile, yaml_in

Check = Callable[["BotSource"], Iterable[Finding]]
_NAME = re.compile(r"\w[\w.-]{0,59}")  # a button's payload holds it in 64 bytes


@cache
def built_in_system_flows() -> Mapping[str, Flow]:
    phrases: dict[str, dict[str, str]] = {}
    for language in LANGUAGES:
        for file in sorted(folder_of(language).glob("phrases/*.yaml")):
            for name, text in YamlFile.read(file).data.items():
                phrases.setdefault(name, {})[language] = text
    return {name: Flow(steps=[Say(say=texts)]) for name, texts in phrases.items()}


@dataclass
class BotSource:
    folder: Path
    definition: BotDefinition = field(init=False)
    extensions: Mapping[str, Any] = field(default_factory=dict)
    _files: dict[Location, YamlFile] = field(default_factory=dict)
    _salvage: Salvage = field(default_factory=Salvage)

    @classmethod
    def read(cls, folder: Path) -> "BotSource":
        source = cls.read_despite_mistakes(folder)
        if source.mistakes:
            raise Mistakes(*source.mistakes)
        return source

    @classmethod
    def read_despite_mistakes(cls, folder: Path) -> "BotSource":
        """If it has `mistakes`, its definition is only what could be read, and must not be run."""
        source = cls(folder.resolve())
        if not yaml_in(source.folder, "bot"):
            mend = "Give a bot's folder, or make one: xiaoer init."
            if yaml_in(inner := source.folder / "layers/bot", "bot"):
                mend = f"This project's bot is {shown(inner)}."
            raise refusal(source.folder, "there is no bot.yaml here", mend)
        source._read_extensions()
        config, (flows, system_flows), intents = source._config(), source._flows(), source._intents()
        source.definition = BotDefinition(config=config, flows=flows, intents=intents, system_flows=system_flows)
        for module in pkgutil.iter_modules(checks.__path__):
            source.mistakes.extend(source.run(import_module(f"{checks.__name__}.{module.name}").findings))
        return source

    @property
    def mistakes(self) -> list[Mistake]:
        return self._salvage.mistakes

    @property
    def doubts(self) -> list[Mistake]:
        return [doubt for file in self._files.values() for doubt in file.doubts]

    def run(self, check: Check) -> list[Mistake]:
        return [self.place(finding) for finding in check(self) if not self.explains(finding)]

    def explains(self, finding: Finding) -> bool:
        """Whether it may only follow from a mistake that is already known."""
        return self._salvage.explains(finding)

    def may_define(self, name: str) -> bool:
        """Whether the name is in a part that could not be read."""
        return name in self._salvage.unread_words

    def place(self, finding: Finding) -> Mistake:
        for prefix, file in self._files.items():
            if finding.location[: len(prefix)] == prefix:
                return file.mistake(finding.location[len(prefix) :], finding.problem, finding.mend)
        return Mistake(shown(self.folder.joinpath(*map(str, finding.location))), 0, finding.problem, finding.mend)

    def _config(self) -> BotConfig:
        least = {"name": "?"}
        file = self._open(("config",), *yaml_in(self.folder, "bot"))
        config = self._salvage.model(BotConfig, file.data, file, ("config",), 1, least) if file else BotConfig(name="?")
        in_python = {name: action for name, member in self.extensions.items() if (action := declared_action(member))}
        for name in in_python.keys() & config.actions.keys():
            self._note(("config", "actions", name), f"`{name}` is in extensions.py too", "Keep one of them.")
        try:
            config = with_replies(config, self.folder, self.extensions)
        except Mistakes as found:
            names = [path.name for path in self.folder.glob("templates/*")]
            self._give_up_on(("templates",), self.folder / "extensions.py", found.mistakes)
            self._salvage.give_up_on(("templates",), " ".join(names))
        return config.model_copy(update={"actions": {**config.actions, **in_python}})

    def _flows(self) -> tuple[dict[str, Flow], dict[str, Flow]]:
        flows: dict[str, Flow] = {}
        system_flows = dict(built_in_system_flows())
        paths = yaml_in(self.folder / "flows", "*")
        for stem in dict.fromkeys(path.stem for path in paths):
            name = stem.removeprefix(SYSTEM_PREFIX)
            at, home = (("flows", name), flows) if name == stem else (("system_flows", name), system_flows)
            file = self._open(at, *(path for path in paths if path.stem == stem))
            if file is None:
                continue
            flow = self._salvage.model(Flow, file.data, file, at, 2, {"steps": [ANY_STEP]})
            if home is system_flows and name not in system_flows:
                self._note(at, f"unknown system flow `{name}`", suggest(name, system_flows, "Rename the file."))
            elif self._is_a_name(at, name):
                home[name] = flow
        for path in yaml_in(self.folder / "flows", "*/**/*"):
            self.mistakes.append(Mistake(shown(path), 0, "flows are not read from folders", "Move it up into flows/."))
            self._salvage.give_up_on(("flows", path.stem), path.stem)
        return flows, system_flows

    def _intents(self) -> dict[str, Intent]:
        paths = yaml_in(self.folder / "knowledge", "intents")
        file = self._open(("intents",), *paths) if paths else None
        if file is None or file.data is None:
            return {}
        if not isinstance(file.data, dict):
            self._note(("intents",), "expected intents by name", "Start each with `its_name:`.")
            self._salvage.give_up_on(("intents",), str(file.data))
            return {}
        return {
            name: self._salvage.model(Intent, entry, file, ("intents", name), 1, {})
            for name, entry in file.data.items()
            if self._is_a_name(("intents", name), name)
        }

    def _open(self, at: Location, path: Path, *namesakes: Path) -> YamlFile | None:
        self.mistakes.extend(
            Mistake(shown(p), 0, f"there is a {path.name} too", "Keep one of them.") for p in namesakes
        )
        try:
            file = self._files[at] = YamlFile.read(path)
        except Mistakes as found:
            self._give_up_on(at, path, found.mistakes)
            return None
        self.mistakes.extend(file.mistakes)
        return file

    def _read_extensions(self) -> None:
        # Bytecode goes by the second and the size, so it would hide a quick edit from `xiaoer dev`.
        writes_none, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            self.extensions = load_extensions(self.folder, afresh=True)
        except (Exception, SystemExit) as error:
            self._give_up_on(("extensions.py",), self.folder / "extensions.py", [_import_mistake(self.folder, error)])
        finally:
            sys.dont_write_bytecode = writes_none

    def _give_up_on(self, at: Location, path: Path, mistakes: Iterable[Mistake]) -> None:
        self.mistakes.extend(mistakes)
        text = ""
        with suppress(Mistakes, OSError):
            text = read_text(path)
        self._salvage.give_up_on(at, f"{path.stem} {text}")

    def _is_a_name(self, at: Location, name: str) -> bool:
        if not _NAME.fullmatch(name):
            self._note(at, f"`{name}` cannot be a name", "Use up to 60 letters, digits, _ . and -.")
        return bool(_NAME.fullmatch(name))

    def _note(self, location: Location, problem: str, mend: str) -> None:
        self.mistakes.append(self.place(Finding(location, problem, mend)))


def _import_mistake(folder: Path, error: BaseException) -> Mistake:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(str(folder))]
    file, line = (frames[-1].filename, frames[-1].lineno) if frames else (str(folder / "extensions.py"), 0)
    if isinstance(error, SyntaxError):
        file, line = error.filename or file, error.lineno
    problem = f"importing it raised {type(error).__name__}: {' '.join(str(error).split())}"
    return Mistake(shown(Path(file)), line or 0, problem)
