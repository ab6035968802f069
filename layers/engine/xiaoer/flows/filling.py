"""Puts a customer's answers, early values and corrections into a task's slots."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from xiaoer.dialogue.plans import SetSlots
from xiaoer.dialogue.ports import Voice
from xiaoer.flows import choices, values
from xiaoer.flows.questions import DONE, SKIP, objection, skipped_value, token_for
from xiaoer.flows.run import Run


def value_of(run: Run, name: str, words: str) -> Any:
    """None if the words are no value for this slot."""
    slot, step, offered = run.program.slots[name], run.question_for(name), run.choices_for(name)
    if offered is None:
        return values.read(slot, words, run.locale, many=step.many)
    typed = None if values.is_free_text(slot) else values.read(slot, words, run.locale, many=step.many)
    if slot.object and typed is not None:
        return typed
    picks = [choice.value for choice in choices.chosen(words, offered, many=step.many)]
    if picks:
        return picks if step.many else picks[0]
    if slot.object and values.is_free_text(slot) and len(words.split()) == 1:
        return values.read(slot, words, run.locale, many=step.many)  # the id of a card that was not on offer
    return typed if not offered or typed in [choice.value for choice in offered] else None


@dataclass(eq=False, repr=False)
class SlotFiller:
    voice: Voice

    def fill_early(self, run: Run, given: Mapping[str, str]) -> None:
        """Values that came with the request. One that makes no sense is simply asked for later."""
        for name, words in given.items():
            if (value := value_of(run, name, words)) is not None:
                run.task.early[name] = value

    def reopen(self, run: Run, name: str) -> None:
        if name in run.task.marks:
            run.go_back_to(name, undo=True)
            run.task.slots.pop(name, None)

    def fill(self, run: Run, command: SetSlots) -> None:
        task, given = run.task, command.values
        accepted = {name: self._accept(run, name, words) for name, words in given.items()}
        changed = {name: v for name, v in accepted.items() if v is not None and task.slots.get(name) != v}
        corrected = [name for name in task.marks if name in changed and name != task.asking]
        if corrected:
            run.go_back_to(corrected[0], undo=True)
        for name, value in changed.items():
            (task.slots if name in task.marks else task.early)[name] = value

    def press(self, run: Run, token: str) -> bool:
        """False if the button belongs to another question."""
        task, name = run.task, run.task.asking
        if name is None:
            return False
        step = run.question_for(name)
        offered = [choice.value for choice in run.choices_for(name) or []]
        possible = offered or ([True, False] if run.program.slots[name].type == "boolean" else [])
        pressed = [value for value in possible if token_for(run, name, [value]) == token][:1]
        if pressed and step.many:
            task.picked = [value for value in offered if value in task.picked or value in pressed]
            if len(task.picked) == len(offered):
                task.slots[name], task.picked = task.picked, []
        elif pressed:
            task.slots[name] = pressed[0]
        elif task.picked and token == token_for(run, name, DONE):
            task.slots[name], task.picked = task.picked, []
        elif step.optional and token == token_for(run, name, SKIP):
            task.slots[name] = skipped_value(run, step)
        else:
            return False
        return True

    def _accept(self, run: Run, name: str, words: str) -> Any:
        """Says what is wrong with a bad value, and leaves the good one in place."""
        context, task = run.context, run.task
        value = value_of(run, name, words)
        if value is None:
            self.voice.say(context, "invalid_value", type=run.program.slots[name].type)
        elif name in task.locked:
            self.voice.say(context, "too_late")
        elif name in task.slots and name not in task.marks:  # the flow set it, so it is not the customer's to change
            self.voice.say(context, "invalid_value", type=None)
        elif name in task.marks and (reason := objection(run, run.question_for(name), value)) is not None:
            context.say(reason)
        elif name == task.asking and task.picked:
            return [*task.picked, *(pick for pick in value if pick not in task.picked)]
        else:
            return value
        context.turn.missed = True
        return None
