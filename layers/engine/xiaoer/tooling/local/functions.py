"""The template's functions, loaded by path and called as Lambda calls them."""

import asyncio
import threading
import time
import uuid
from dataclasses import dataclass, field
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType
from typing import Any

from xiaoer.base.mistakes import Mistake, Mistakes, suggest
from xiaoer.tooling.local.template import FUNCTION, Template


@dataclass(frozen=True)
class LambdaContext:
    function_name: str
    invoked_function_arn: str
    memory_limit_in_mb: int
    deadline: float
    aws_request_id: str = field(default_factory=lambda: str(uuid.uuid4()))

    def get_remaining_time_in_millis(self) -> int:
        return int((self.deadline - time.monotonic()) * 1000)


class Functions:
    def __init__(self, template: Template) -> None:
        self._template = template
        self._declared = template.resources(FUNCTION)
        self._modules: dict[str, ModuleType] = {}
        self._loading = threading.Lock()
        self._thread = threading.local()

    def named(self, name: str) -> str:
        """By its id in the template, or by its folder."""
        folders = {entry["CodeUri"].split("/")[-1]: known for known, entry in reversed(self._declared.items())}
        if name not in self._declared and name.lower() not in folders:
            raise Mistakes(Mistake("template.yaml", 0, f"unknown function `{name}`", suggest(name, folders)))
        return name if name in self._declared else folders[name.lower()]

    def module(self, name: str) -> ModuleType:
        folder = self._declared[name]["CodeUri"]
        with self._loading:
            if folder not in self._modules:
                spec = spec_from_file_location(folder.replace("/", "_"), self._template.project / folder / "app.py")
                assert spec is not None
                assert spec.loader is not None
                spec.loader.exec_module(module := module_from_spec(spec))
                self._modules[folder] = module
        return self._modules[folder]

    def invoke(self, name: str, event: Any) -> Any:
        declared = self._declared[name]
        if not hasattr(self._thread, "loop"):  # Mangum expects one, as on Lambda's main thread
            self._thread.loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self._thread.loop)
        arn = self._template.names[f"{name}.Arn"]
        context = LambdaContext(name, arn, declared["MemorySize"], time.monotonic() + declared["Timeout"])
        return self._handler(name)(event, context)

    def _handler(self, name: str) -> Any:
        module, handler = self.module(name), self._declared[name]["Handler"]
        if handler.endswith(".sh"):  # a web server under the Web Adapter; invoked directly, its answer is buffered
            from mangum import Mangum

            return Mangum(module.app, lifespan="off")
        return getattr(module, handler.rpartition(".")[2])
