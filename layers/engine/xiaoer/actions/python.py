"""Actions written as functions in a bot's extensions.py."""

import inspect
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from types import EllipsisType
from typing import Any, Protocol, TypeVar

from xiaoer.actions.calls import Call, Caller, Outcome
from xiaoer.actions.config import Action, ActionSet, SettlingRead
from xiaoer.actions.inner_calls import InnerCalls, Unanswered
from xiaoer.base import exact_json
from xiaoer.base.logs import log_failure
from xiaoer.base.secrets import Secrets
from xiaoer.dialogue.context import TurnContext

Function = TypeVar("Function", bound=Callable[..., Any])
_JSON_TYPES = {int: "integer", float: "number", Decimal: "number", bool: "boolean", list: "array", dict: "object"}


class Store(Protocol):
    """A few named values in the stack's table, for one customer. They are erased with the conversation."""

    def get(self, name: str) -> Any: ...

    def update(self, name: str, change: Callable[[Any], Any]) -> Any:
        """Stores `change(current value or None)` atomically, and returns it. `change` may run more than once."""


@dataclass(frozen=True)
class ActionContext:
    """
    The first argument of every action: who is asking, how long it may take, and a store for that customer.

    Example:
        @action()
        def get_points(context: ActionContext) -> dict:
            return {"points": context.store.get("points") or 0}
    """

    conversation_id: str
    customer_id: str | None
    language: str
    idempotency_key: str | None  # for a write: the same on every try of one consent
    seconds_left: float
    store: Store
    secret: Secrets
    reply: Any = None  # the reply tools, as methods: `reply.send_card(title=…)`. They send once the turn commits
    call: Any = None  # `call("name", **arguments)` runs an HTTP action of bot.yaml, and gives its result
    product: Any = None  # `product(id)` gives the catalogue's name, about, price, stock and variants, or None


class ActionError(Exception):
    """
    Raise it to refuse: the flow's `on_error` runs, and sees `error.code` and `error.message`.
    Any other exception from a write means "it may have worked".

    Example:
        @action(owner=None)
        def get_price(context: ActionContext, product_id: str) -> dict:
            if product_id != "P1":
                raise ActionError("not_found", "We do not sell that.")
            return {"price": 20}
    """

    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(code)
        self.code = code
        self.message = message


def action(
    *,
    writes: bool = False,
    owner: str | EllipsisType | None = ...,
    idempotent: bool = True,
    recheck: bool = True,
    settle: Mapping[str, Any] | None = None,
) -> Callable[[Function], Function]:
    """
    Makes `function(context, **arguments)` an action, under its own name.

    `writes` says that it changes something, so a flow must `confirm` it first. `owner` names the field of the result
    that must be the customer's id; `owner=None` says that the result is public. With `idempotent=False`, a write whose
    outcome is unknown goes to staff and is not run again.

    Example:
        @action(writes=True)
        def subscribe(context: ActionContext, topic: str) -> dict:
            context.store.update("topics", lambda topics: sorted({*(topics or []), topic}))
            return {"topic": topic}
    """
    said: dict[str, Any] = {} if owner is ... else {"owner": owner}

    def declare(function: Function) -> Function:
        function.__dict__["xiaoer_action"] = Action(
            python=True,
            writes=writes,
            idempotent=idempotent,
            recheck=recheck,
            settle=SettlingRead.model_validate(settle) if settle else None,
            description=inspect.getdoc(function) or "",
            parameters=_schema(function),
            **said,
        )
        return function

    return declare


def declared_action(member: object) -> Action | None:
    declared = getattr(member, "xiaoer_action", None)
    return declared if isinstance(declared, Action) else None


def _schema(function: Callable[..., Any]) -> dict[str, Any]:
    everything = list(inspect.signature(function).parameters.values())[1:]
    named = [parameter for parameter in everything if parameter.kind is not parameter.VAR_KEYWORD]
    return {
        "type": "object",
        "properties": {
            parameter.name: {"type": _JSON_TYPES.get(parameter.annotation, "string")} for parameter in named
        },
        "required": [parameter.name for parameter in named if parameter.default is parameter.empty],
        "additionalProperties": len(named) < len(everything),
    }


@contextmanager
def _sending_nothing_if_it_breaks(context: TurnContext | None) -> Iterator[None]:
    """A write that breaks is run again, and would send its replies twice."""
    before = [(added, len(added)) for added in (context.turn.messages, context.turn.sends)] if context else []
    try:
        yield
    except ActionError:
        raise
    except Exception:
        for added, length in before:
            del added[length:]
        raise


@dataclass(eq=False, repr=False)
class PythonCaller:
    members: Callable[[], Mapping[str, Any]]  # of extensions.py, which is imported on first use
    store_of: Callable[[str, bool], Store]  # given its owner, and whether that is a guest
    secrets: Secrets
    replier: Callable[[TurnContext], Any] | None = None
    shop: Callable[[], ActionSet] = ActionSet
    http: Caller | None = None
    product: Callable[..., Any] = lambda product_id, language: None

    def __call__(self, call: Call, *, key: str | None, seconds_left: float) -> Outcome:
        function: Any = self.members().get(call.name)
        declared = declared_action(function)
        if declared is None or declared.writes != call.action.writes:
            return Outcome("missing")
        store = self.store_of(call.customer_id or call.conversation_id, call.customer_id is None)
        reply = self.replier(call.turn) if self.replier and call.turn else None
        inner = self.http and InnerCalls(self.shop, self.http, call, key, time.monotonic() + seconds_left, ActionError)
        product = partial(self.product, language=call.language)
        asker = call.conversation_id, call.customer_id, call.language
        context = ActionContext(*asker, key, seconds_left, store, self.secrets, reply, inner, product)
        try:
            with _sending_nothing_if_it_breaks(call.turn):
                return Outcome("done", exact_json.loads(exact_json.dumps(function(context, **call.arguments))))
        except Unanswered as unanswered:
            return unanswered.outcome
        except ActionError as refusal:
            return Outcome("refused", code=refusal.code, message=refusal.message)
        except Exception as error:
            log_failure("action raised", error, action=call.name)
            return Outcome("unknown")
