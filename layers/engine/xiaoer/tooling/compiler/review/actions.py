import re
from collections.abc import Iterator

from xiaoer.actions.config import Action
from xiaoer.flows.definitions import Identify, RunAction
from xiaoer.templating.templates import names_in_template
from xiaoer.tooling.compiler.checks.flows import located_steps
from xiaoer.tooling.compiler.findings import Finding
from xiaoer.tooling.compiler.source import BotSource

_ORDER = re.compile(r"(?<![a-z])orders?(?![a-z])|Order|订单")


def warnings(source: BotSource) -> Iterator[Finding]:
    bot = source.definition
    steps = [step for name, flow in bot.flows.items() for _, _, step in located_steps((name,), flow)]
    calls = [step for step in steps if isinstance(step, RunAction | Identify)]
    for name, action in bot.config.actions.items():
        at = ("extensions.py",) if action.python else ("config", "actions", name)
        own_calls = [step for step in calls if step.action == name]
        if action.post is not None and "writes" not in action.model_fields_set:
            mend = "Say `writes: true` if it changes anything, so that it needs consent; else `writes: false`."
            yield Finding(at, f"`{name}` posts, but is taken to be a read", mend)
        if _looks_up_orders(name, action) and not _is_guarded(action, own_calls):
            problem = f"`{name}` looks up orders and has no `owner`, so one customer could read another's"
            public = "owner=None" if action.python else "owner: null"
            mend = f"Name the result's field that must equal customer.id. If anyone may, say `{public}`."
            yield Finding(at, problem, mend)


def notes(source: BotSource) -> Iterator[Finding]:
    config = source.definition.config
    unsaid = [action for action in config.actions.values() if "idempotent" not in action.model_fields_set]
    for name, backend in config.backends.items():
        if "idempotent" not in backend.model_fields_set and any(a.writes and a.backend == name for a in unsaid):
            problem = f"`{name}` writes, and is taken to honour Idempotency-Key. If it does not, a retry can pay twice"
            yield Finding(("config", "backends", name), problem, "Say `idempotent: true` or `idempotent: false`.")


def _looks_up_orders(name: str, action: Action) -> bool:
    about = [name, *((action.parameters or {}).get("properties", ()) if action.python else [action.route[1]])]
    return not action.writes and any(map(_ORDER.search, about))


def _is_guarded(action: Action, calls: list[RunAction | Identify]) -> bool:
    """By `owner`, or by the shop, if it is told who is asking."""
    if "owner" in action.model_fields_set:
        return True
    if not action.python and "customer" in names_in_template(action.route[1]):
        return True
    return bool(calls) and all(isinstance(step, Identify) or "customer.id" in str(step.arguments) for step in calls)
