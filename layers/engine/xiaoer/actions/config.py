from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from xiaoer.base.config import Config, Duration, Name
from xiaoer.templating.texts import Expression, Template

_METHODS = ("get", "post", "put", "patch", "delete")


class Backend(Config):
    url: str
    headers: dict[str, str] = {}
    timeout: Annotated[Duration, Field(le=20)] = 5
    ok: Expression | None = None
    result: Expression | None = None
    idempotent: bool = True


class Action(Config):
    """An HTTP action of bot.yaml. The compiler adds the Python ones of extensions.py, with `python: true`."""

    description: str = ""
    backend: Name | None = None
    get: Template | None = None
    post: Template | None = None
    put: Template | None = None
    patch: Template | None = None
    delete: Template | None = None
    owner: str | None = None
    writes: bool = False
    idempotent: bool = True
    python: bool = False
    parameters: dict[str, Any] | None = None  # a JSON Schema of the arguments, for agents

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.python and (not self.backend or sum(getattr(self, name) is not None for name in _METHODS) != 1):
            raise ValueError(f"an action needs a `backend` and exactly one of {', '.join(_METHODS)}")
        if self.owner and self.writes:
            raise ValueError("`owner` checks a result, which is too late for a write; put it on the lookup before")
        if not self.writes and (self.put or self.patch or self.delete):
            raise ValueError("put, patch and delete change something; add `writes: true`")
        return self

    @property
    def route(self) -> tuple[str, str]:
        return next((name.upper(), path) for name in _METHODS if (path := getattr(self, name)) is not None)


class ActionSet(Config):
    actions: dict[Name, Action] = {}
    backends: dict[Name, Backend] = {}

    def only(self, names: set[str]) -> "ActionSet":
        actions = {name: self.actions[name] for name in sorted(names)}
        used = sorted({action.backend for action in actions.values() if action.backend})
        return ActionSet(actions=actions, backends={name: self.backends[name] for name in used})
