"""The `image` slot. It holds an attachment's id, which becomes a link only in a call to the shop."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from xiaoer.actions.calls import Call
from xiaoer.dialogue.messages import ATTACHMENT_ID
from xiaoer.flows.definitions import Collect
from xiaoer.flows.run import Run
from xiaoer.templating.texts import strings_in

Linker = Callable[[str, str], str]  # from a conversation's id and an attachment's


def is_wanted(run: Run) -> bool:
    return run.task.asking is not None and run.program.slots[run.task.asking].type == "image"


def has_one(run: Run) -> bool:
    return any(slot.type == "image" and run.task.slots.get(name) for name, slot in run.program.slots.items())


def offer(run: Run, step: Collect) -> None:
    """Gives an `image` question what the customer has sent, even before it was asked."""
    state, task, name = run.context.state, run.task, step.collect
    if run.program.slots[name].type == "image" and state.photos and name not in task.values:
        taken, state.photos = (state.photos, []) if step.many else (state.photos[0], [])
        (task.slots if name in task.marks else task.early)[name] = taken


def links_for(call: Call, link: Linker) -> dict[str, str]:
    named = (text for text in strings_in(call.arguments) if re.fullmatch(ATTACHMENT_ID, text))
    return {attachment_id: link(call.conversation_id, attachment_id) for attachment_id in named}


def with_links(call: Call, links: Mapping[str, str]) -> Call:
    def linked(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: linked(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return [linked(inner) for inner in value]
        return links.get(value, value) if isinstance(value, str) else value

    return call.model_copy(update={"arguments": linked(call.arguments)}) if links else call
