from collections.abc import Iterator
from typing import Any

from xiaoer.bot.definition import BotDefinition
from xiaoer.cli.compiler.checks.actions import argument_findings
from xiaoer.cli.compiler.findings import Finding, unknown
from xiaoer.cli.compiler.source import BotSource
from xiaoer.cli.compiler.yaml_files import Location
from xiaoer.flows import definitions as steps
from xiaoer.flows.program import blocks_in, flows_run_by, reachable
from xiaoer.flows.run import BUILT_IN_NAMES
from xiaoer.templating.templates import names_in_expression, names_in_template
from xiaoer.templating.texts import strings_in


def findings(source: BotSource) -> Iterator[Finding]:
    bot = source.definition
    families = [flows_run_by(name, bot.flows) for name in bot.flows]
    for name, flow in bot.flows.items():
        callers = [family for family in families if name in family]
        sharing = [other for family in callers for other in family.values()]
        known = {*BUILT_IN_NAMES, *(found for other in sharing for found in _names_set_by(other))}
        # A slot must be declared however the flow is reached: by the customer, or through any of its callers.
        roots = [family for family in callers if next(iter(family.values())).examples] or callers[:1]
        slots = set.intersection(*({slot for other in family.values() for slot in other.slots} for family in roots))
        slots = slots if flow.examples or len(callers) == 1 else {s for other in sharing for s in other.slots}
        for location, before, step in located_steps(("flows", name), flow):
            yield from _step_findings(bot, location, before, step, slots)
            for used in sorted(names_read_by(step)):
                yield from unknown(location, "name", used, known, "Collect, save or set it first.")
        yield from _flow_findings(bot, name, flow)
    for name, flow in bot.system_flows.items():
        for location, _, step in located_steps(("system_flows", name), flow):
            if not isinstance(step, steps.Say | steps.If):
                yield Finding(location, "a system flow can only speak", "Use `say` and `if` steps.")


def located_steps(at: Location, flow: steps.Flow) -> Iterator[tuple[Location, steps.Step | None, steps.Step]]:
    """Each step, with its place and the step before it in the same block."""
    for path, block in blocks_in(flow.steps):
        parts = [int(part) if part.isdecimal() else part for part in path.split(".")]
        for index, step in enumerate(block):
            yield (*at, *parts, index), block[index - 1] if index else None, step


def names_read_by(step: steps.Step) -> set[str]:
    expressions: list[str] = []
    templates: Any = None
    match step:
        case steps.If():
            expressions = [step.condition]
        case steps.Each():
            expressions = [step.each]
        case steps.Collect():
            expressions = [step.validation.condition] if step.validation else []
            expressions += [step.choices.source] if isinstance(step.choices, steps.ChoicesFrom) else []
            templates = [step.ask, step.default, step.validation and step.validation.otherwise]
        case steps.CallsShop() | steps.Reply():
            templates = step.arguments
        case steps.Say() | steps.Confirm() | steps.Set() | steps.Handoff():
            templates = step.model_dump()
    found = [*map(names_in_expression, expressions), *map(names_in_template, strings_in(templates))]
    return {name for names in found for name in names}


def _names_set_by(flow: steps.Flow) -> Iterator[str]:
    yield from flow.slots
    for step in reachable(flow.steps, {}):
        match step:
            case steps.CallsShop():
                yield from filter(None, (step.save, "error" if step.on_error else None))
            case steps.Each():
                yield step.name
            case steps.Set():
                yield from step.set


def _flow_findings(bot: BotDefinition, name: str, flow: steps.Flow) -> Iterator[Finding]:
    if name in bot.intents:
        yield Finding(("intents", name), f"`{name}` is a flow too", "Rename one of them.")
    for shadowed in sorted(BUILT_IN_NAMES.intersection(_names_set_by(flow))):
        yield Finding(("flows", name, "slots", shadowed), f"`{shadowed}` is a built-in name", "Choose another.")
    for used in sorted(names_in_expression(flow.guard) if flow.guard and flow.examples else ()):
        yield from unknown(("flows", name, "if"), "name", used, set(BUILT_IN_NAMES))
    for location, _, step in located_steps(("flows", name), flow):
        slot = flow.slots.get(step.collect) if isinstance(step, steps.Collect) else None
        if isinstance(step, steps.Collect) and slot and slot.type == "choice" and not (slot.choices or step.choices):
            yield Finding(location, f"`{step.collect}` is a choice with nothing to choose from", "Add `choices`.")


def _step_findings(
    bot: BotDefinition, at: Location, before: steps.Step | None, step: steps.Step, slots: set[str]
) -> Iterator[Finding]:
    match step:
        case steps.Collect() | steps.AskAgain():
            slot = step.collect if isinstance(step, steps.Collect) else step.ask_again
            yield from unknown(at, "slot", slot, slots, "Declare it under `slots`.")
        case steps.CallFlow():
            yield from unknown(at, "flow", step.call, set(bot.flows))
        case steps.Say():
            cards = filter(None, (step.card, *step.cards))
            for button in (*step.buttons, *(button for card in cards for button in card.buttons)):
                if target := button.flow or button.intent:
                    known = {*bot.examples, *bot.intents}
                    yield from unknown((*at, "buttons"), "flow or intent", target, known, "A flow needs examples.")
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
    if action.writes and isinstance(step, steps.Identify):
        yield Finding(at, f"`{step.action}` writes", "Identify with an action that only reads.")
    elif (
        action.writes
        and isinstance(step, steps.RunAction)
        and not (step.unconfirmed or isinstance(before, steps.Confirm))
    ):
        mend = "Put a `confirm` step directly before it, or say `unconfirmed: true`."
        yield Finding(at, f"`{step.action}` writes without the customer's consent", mend)
