import re
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from xiaoer.base.config import Config, Duration, Name
from xiaoer.base.formats import Since
from xiaoer.templating.texts import Expression, Template, Templated

_METHODS = ("get", "post", "put", "patch", "delete", "graphql")
READINGS = ("unknown", "not_tried", "ok", "result")  # of a 2xx answer. An action's own replaces its backend's


class OAuth(Config):
    """A token that expires, got by the client-credentials grant."""

    url: str
    client_id: str
    client_secret: str
    scope: str = ""
    header: str = "Authorization"  # this one gets "Bearer <token>", and any other the token alone


class Backend(Config):
    url: str
    headers: dict[str, str] = {}
    oauth: Annotated[OAuth | None, Since(2)] = None
    timeout: Annotated[Duration, Field(le=20)] = 5
    ok: Expression | None = None
    result: Expression | None = None
    not_tried: Annotated[Expression | None, Since(2)] = None
    unknown: Annotated[Expression | None, Since(2)] = None
    idempotent: bool = True


class SettlingRead(Config):
    """A read that can prove that a write went through. Its keys see the write's arguments and `idempotency_key`."""

    action: Name
    arguments: dict[str, Templated] = Field({}, alias="with")
    condition: Expression = Field(alias="if")  # this and `result` also see the read's result, as `found`
    result: Expression | None = None  # stands in for the write's own result


class Action(Config):
    """An HTTP action of bot.yaml. The compiler adds the Python ones of extensions.py, with `python: true`."""

    description: str = ""
    backend: Name | None = None
    get: Template | None = None
    post: Template | None = None
    put: Template | None = None
    patch: Template | None = None
    delete: Template | None = None
    graphql: Annotated[str | None, Since(2)] = None  # a document, whose variables are the arguments
    body: Annotated[dict[str, Templated] | None, Since(2)] = None  # sees the arguments, and is sent in their place
    owner: str | None = None
    writes: bool = False
    idempotent: bool = True
    python: bool = False
    parameters: dict[str, Any] | None = None  # a JSON Schema of the arguments, for agents
    ok: Annotated[Expression | None, Since(2)] = None
    result: Annotated[Expression | None, Since(2)] = None
    not_tried: Annotated[Expression | None, Since(2)] = None
    unknown: Annotated[Expression | None, Since(2)] = None
    recheck: Annotated[bool, Since(2)] = True  # false for a read that must not be made again before a write
    key_as: Annotated[Name | None, Since(2)] = None  # an argument that carries the idempotency key
    settle: Annotated[SettlingRead | None, Since(2)] = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.python and (not self.backend or sum(getattr(self, name) is not None for name in _METHODS) != 1):
            raise ValueError(f"an action needs a `backend` and exactly one of {', '.join(_METHODS)}")
        if self.owner and self.writes:
            raise ValueError("`owner` checks a result, which is too late for a write; put it on the lookup before")
        if not self.writes and (self.put or self.patch or self.delete):
            raise ValueError("put, patch and delete change something; add `writes: true`")
        if not self.writes and re.search(r"(?:^|})\s*mutation\b", re.sub(r"#.*", "", self.graphql or "")):
            raise ValueError("a mutation changes something; add `writes: true`")
        if self.body is not None and self.get is not None:
            raise ValueError("a `get` has no body")
        if not self.writes and (self.key_as or self.settle):
            raise ValueError("`key_as` and `settle` are for a write; add `writes: true`")
        return self

    @property
    def route(self) -> tuple[str, str]:
        if self.graphql is not None:
            return "POST", ""
        return next((name.upper(), path) for name in _METHODS if (path := getattr(self, name)) is not None)


class ActionSet(Config):
    actions: dict[Name, Action] = {}
    backends: dict[Name, Backend] = {}

    def only(self, names: set[str]) -> "ActionSet":
        settling = {read.action for name in names if (read := self.actions[name].settle)}
        actions = {name: self.actions[name] for name in sorted(names | settling)}
        used = sorted({action.backend for action in actions.values() if action.backend})
        return ActionSet(actions=actions, backends={name: self.backends[name] for name in used})
