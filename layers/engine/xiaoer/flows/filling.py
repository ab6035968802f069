"""Puts a customer's answers, early values and corrections into a task's slots."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from xiaoer.base.text import clip
from xiaoer.dialogue.plans import SetSlots
from xiaoer.dialogue.ports import Voice
from xiaoer.flows import choices, values
from xiaoer.flows.definitions import Confirm
from xiaoer.flows.questions import DONE, SKIP, note_taken, objection, skipped_value, token_for, words_about
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.language.consent import Matter
from xiaoer.language.normal import tokens
from xiaoer.language.utterance import utterance_of
from xiaoer.templating.templates import render_text
from xiaoer.templating.texts import strings_in

_OPENING_BYTES = 400
_POINTING = 9  # words or characters
_SPAN_KINDS = {"integer": "number", "decimal": "number", "phone": "digits"}


def value_of(run: Run, name: str, words: str) -> Any:
    """None if the words are no value for this slot."""
    slot, step, offered = run.program.slots[name], run.question_for(name), run.choices_for(name)
    if offered is None:
        is_an_address = values.read_as(name, slot).type == "address" and values.is_an_address(words)
        slot = values.read_as(name, slot) if is_an_address else slot
        return values.read(slot, words, run.locale, many=step.many, after=_earlier_date(run, name))
    typed = None if values.is_free_text(slot) else values.read(slot, words, run.locale, many=step.many)
    if slot.object and typed is not None:
        return typed
    if picks := picks_of(run, name, words):
        return picks if step.many else picks[0]
    if slot.object and values.is_free_text(slot) and len(words.split()) == 1:
        return values.read(slot, words, run.locale, many=step.many)  # the id of a card that was not on offer
    return typed if not offered or typed in [choice.value for choice in offered] else None


def picks_of(run: Run, name: str, words: str) -> list[Any]:
    """Words that answer the slot's own question may point more loosely than words that were about something else."""
    offered, many = run.choices_for(name) or [], run.question_for(name).many
    utterance = utterance_of(words, run.locale.today)
    picker = choices.picker(offered, current=run.task.values.get(name), ignoring=words_about(run, name))
    only_points = len(tokens(grammar.core(utterance.text))) <= _POINTING or grammar.finds("singles_out", utterance.text)
    answers_it = name in run.task.marks and (name == run.task.asking or only_points)
    places = picker.answer(utterance, utterance.clauses, many=many) if answers_it else []
    if not places and (name != run.task.asking or not many):
        places = picker.mentioned(utterance, utterance.clauses, many=many)
    return [offered[place].value for place in places] if many or len(places) == 1 else []


def matter_of(run: Run) -> Matter:
    """What the task's open confirmation asks."""
    task, step = run.task, run.step
    question = render_text(step.confirm, run.context.language, run.scope()) if isinstance(step, Confirm) else ""
    chosen = [name for name in task.marks if not run.program.slots[name].object]
    rivals = [
        each.label for name in chosen for each in run.choices_for(name) or () if each.value != task.slots.get(name)
    ]
    types = {values.read_as(name, run.program.slots[name]).type for name in run.program.collects}
    titles = [task.flow.replace("_", " "), *strings_in(run.program.flows[task.flow].title)]
    return Matter(question, titles, rivals, {_SPAN_KINDS.get(kind, kind) for kind in types})


def _earlier_date(run: Run, name: str) -> date | None:
    names = list(run.program.collects)
    for earlier in reversed(names[: names.index(name)]):
        if run.program.slots[earlier].type == "date" == run.program.slots[name].type:
            with suppress(ValueError):
                return date.fromisoformat(str(run.task.values.get(earlier)))
    return None


@dataclass(eq=False, repr=False)
class SlotFiller:
    voice: Voice

    def fill_early(self, run: Run, given: Mapping[str, str]) -> None:
        """Values that came with the request. One that makes no sense is simply asked for later."""
        for name in (name for name in run.program.collects if name in given):
            if (value := value_of(run, name, given[name])) is not None:
                run.task.early[name] = value

    def fill(self, run: Run, command: SetSlots) -> None:
        task, asked = run.task, run.task.asking
        changed: dict[str, Any] = {}
        for name in (name for name in run.program.collects if name in command.values):
            words = command.values[name]
            if name in command.replacing:
                words = words.join(str(task.values.get(name)).rsplit(command.replacing[name], 1))
            if (value := self._accept(run, name, words)) is not None and task.slots.get(name) != value:
                changed[name] = value
                if name not in task.slots:  # a later date counts from it
                    task.early[name] = value
        corrected = [name for name in task.marks if name in changed and name != asked]
        if corrected:
            run.go_back_to(corrected[0], undo=True)
        for name, value in changed.items():
            task.early.pop(name, None)
            (task.slots if name in task.marks else task.early)[name] = value
            if name != asked and not values.is_free_text(run.program.slots[name]):
                note_taken(run, name, value)
        if any(
            run.program.slots[name].object for name in changed
        ):  # "the kettle, in white" also answers a later question
            task.opening = clip(f"{'' if corrected else task.opening}\n{run.context.words}".strip(), _OPENING_BYTES)

    def reopen(self, run: Run, name: str) -> None:
        task, state = run.task, run.context.state
        run.go_back_to(name, undo=True)
        task.slots.pop(name, None)
        if run.program.slots[name].object:
            task.opening, state.focused_object = "", None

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
