import re
from collections.abc import Iterable, Iterator
from typing import Any

from xiaoer.bot.definition import BotDefinition
from xiaoer.flows import definitions as steps
from xiaoer.flows.program import blocks_in, flows_run_by, reachable
from xiaoer.flows.run import BUILT_IN_NAMES
from xiaoer.templating.templates import names_in_expression, names_in_template
from xiaoer.tooling.compiler.checks.actions import argument_findings
from xiaoer.tooling.compiler.findings import Finding, strings_at, unknown
from xiaoer.tooling.compiler.source import BotSource, built_in_system_flows
from xiaoer.tooling.compiler.yaml_files import Location

_EXPRESSIONS = (("if",), ("each",), ("validate", "if"), ("choices", "from"), ("approval", "if"), ("wait", "if"))
_BETWEEN_FLAGS = re.compile(r"\s*(?:\b(?:and|or|not)\b|[(){}])\s*")
_MENDS_FOR_TEXT = {
    "boolean": "Write true or false.",
    "integer": "Write a number, with no quotes or leading zeros.",
    "decimal": "Write a number, with no quotes or leading zeros.",
}


def findings(source: BotSource) -> Iterator[Finding]:
    bot = source.definition
    families = {name: flows_run_by(name, bot.flows) for name in bot.flows}
    for name, flow in bot.flows.items():
        callers = {root: family for root, family in families.items() if name in family}
        sharing = [other for family in callers.values() for other in family.values()]
        known = {*BUILT_IN_NAMES, *(found for other in sharing for found in names_set_by(other))}
        # A slot must be declared however the flow is reached: by the customer, or through any of its callers.
        declared = [_slots_of(family.values()) for root, family in callers.items() if bot.flows[root].can_be_asked_for]
        slots = set.intersection(*declared) if declared else _slots_of(sharing)
        for location, before, step in located_steps(("flows", name), flow):
            yield from _step_findings(bot, location, before, step, slots)
            for path, used in names_read_by(step):
                here = {*known, "event"} if path == ("wait", "if") else known
                yield from unknown((*location, *path), "name", used, here, "Collect, save or set it first.")
        for used in sorted(names_in_expression(flow.guard or "true")):
            yield from unknown(
                ("flows", name, "if"), "name", used, set(BUILT_IN_NAMES) if flow.can_be_asked_for else known
            )
        yield from _flow_findings(bot, name, flow)
    yield from _system_flow_findings(bot)


def _slots_of(flows: Iterable[steps.Flow]) -> set[str]:
    return {slot for flow in flows for slot in flow.slots}


def _system_flow_findings(bot: BotDefinition) -> Iterator[Finding]:
    built_in = built_in_system_flows()
    own = {name: flow for name, flow in bot.system_flows.items() if flow != built_in[name]}
    given = [used for flow in built_in.values() for _, used in names_read_by(flow.steps[0])] if own else []
    for name, flow in own.items():
        for location, _, step in located_steps(("system_flows", name), flow):
            if not isinstance(step, steps.Say | steps.If):
                yield Finding(location, "a system flow can only speak", "Use `say` and `if` steps.")
            for path, used in names_read_by(step):
                yield from unknown((*location, *path), "name", used, {*BUILT_IN_NAMES, *given})


def located_steps(at: Location, flow: steps.Flow) -> Iterator[tuple[Location, steps.Step | None, steps.Step]]:
    """Each step, with its place and the step before it in the same block."""
    for path, block in blocks_in(flow.steps):
        parts = [int(part) if part.isdecimal() else part for part in path.split(".")]
        for index, step in enumerate(block):
            yield (*at, *parts, index), block[index - 1] if index else None, step


def names_read_by(step: steps.Step) -> Iterator[tuple[Location, str]]:
    """Each name, with the keys that lead to it from the step."""
    for path, source, is_expression in sources_in(step):
        for name in sorted(names_in_expression(source) if is_expression else names_in_template(source)):
            yield path, name


def sources_in(step: steps.Step) -> Iterator[tuple[Location, str, bool]]:
    """Its templates and expressions, less those of choices, which see the keys of their entries as names too."""
    for path, source in strings_at(step.model_dump(exclude={"then", "otherwise", "do", "on_error"})):
        if path in _EXPRESSIONS or ("{" in source and path[0] != "choices"):
            yield path, source, path in _EXPRESSIONS


def names_set_by(flow: steps.Flow) -> Iterator[str]:
    yield from flow.slots
    for step in reachable(flow.steps, {}):
        match step:
            case steps.CallsShop():
                yield from filter(None, (step.save, "error" if step.on_error else None))
            case steps.Wait() if step.save:
                yield step.save
            case steps.Each():
                yield step.name
            case steps.Set():
                yield from step.set


def _flow_findings(bot: BotDefinition, name: str, flow: steps.Flow) -> Iterator[Finding]:
    if name in bot.intents:
        yield Finding(("intents", name), f"`{name}` is a flow too", "Rename one of them.")
    for shadowed in sorted(BUILT_IN_NAMES.intersection(names_set_by(flow))):
        yield Finding(("flows", name, "slots", shadowed), f"`{shadowed}` is a built-in name", "Choose another.")
    for location, _, step in located_steps(("flows", name), flow):
        slot = flow.slots.get(step.collect) if isinstance(step, steps.Collect) else None
        if isinstance(step, steps.Collect) and slot and slot.type == "choice" and not (slot.choices or step.choices):
            yield Finding(location, f"`{step.collect}` is a choice with nothing to choose from", "Add `choices`.")
        if isinstance(step, steps.Collect) and slot:
            yield from _default_findings((*location, "default"), slot, step.default)
    yield from _flag_findings(name, flow)


def _default_findings(at: Location, slot: steps.Slot, default: Any) -> Iterator[Finding]:
    """A default is used as written: the text `no` would count as true, and the text `007` as no number."""
    if isinstance(default, str) and "{" not in default and slot.type in _MENDS_FOR_TEXT:
        yield Finding(at, f"`{default}` is a text, and the slot's type is {slot.type}", _MENDS_FOR_TEXT[slot.type])


def _flag_findings(name: str, flow: steps.Flow) -> Iterator[Finding]:
    located = list(located_steps(("flows", name), flow))
    conditions = [step.condition for _, _, step in located if isinstance(step, steps.If)]
    tested = {part for condition in conditions for part in _BETWEEN_FLAGS.split(condition)}
    for location, _, step in located:
        for flag, value in step.set.items() if isinstance(step, steps.Set) else ():
            if flag in tested and isinstance(value, str) and value.lower() in ("no", "off"):
                problem = f"`{value}` is a text, so a condition takes `{flag}` as true"
                yield Finding((*location, "set", flag), problem, "Write false.")


def _step_findings(
    bot: BotDefinition, at: Location, before: steps.Step | None, step: steps.Step, slots: set[str]
) -> Iterator[Finding]:
    match step:
        case steps.Collect() | steps.AskAgain():
            for slot in [step.collect] if isinstance(step, steps.Collect) else step.slots:
                yield from unknown(at, "slot", slot, slots, "Declare it under `slots`.")
        case steps.CallFlow():
            yield from unknown(at, "flow", step.call, set(bot.flows))
        case steps.Say():
            cards = filter(None, (step.card, *step.cards))
            for button in (*step.buttons, *(button for card in cards for button in card.buttons)):
                if target := button.flow or button.intent:
                    known = {*(name for name, flow in bot.flows.items() if flow.can_be_asked_for), *bot.intents}
                    yield from unknown(
                        (*at, "buttons"), "flow or intent", target, known, "A flow needs examples or topics."
                    )
        case steps.RunAction() | steps.Identify():
            yield from _call_findings(bot, at, before, step)


def _call_findings(
    bot: BotDefinition, at: Location, before: steps.Step | None, step: steps.RunAction | steps.Identify
) -> Iterator[Finding]:
    action = bot.config.actions.get(step.action)
    if action is None:
        mend = "Declare it under `actions` in bot.yaml, or in extensions.py."
        yield from unknown(at, "action", step.action, set(bot.config.actions), mend)
        return
    yield from argument_findings(at, step.action, action, set(step.arguments))
    if isinstance(step, steps.RunAction) and step.approval and not action.writes:
        yield Finding((*at, "approval"), f"`{step.action}` only reads", "Put `approval` on a write.")
    if action.writes and isinstance(step, steps.Identify):
        yield Finding(at, f"`{step.action}` writes", "Identify with an action that only reads.")
    elif (
        action.writes
        and isinstance(step, steps.RunAction)
        and not (step.unconfirmed or isinstance(before, steps.Confirm))
    ):
        mend = "Put a `confirm` step directly before it, or say `unconfirmed: true`."
        yield Finding(at, f"`{step.action}` writes without the customer's consent", mend)
