"""The `collect` step: takes a value that the task already holds, or asks for one."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from xiaoer.base.ids import digest
from xiaoer.dialogue import payloads
from xiaoer.dialogue.context import Taken
from xiaoer.dialogue.messages import BotMessage, Button, Card, ObjectRef
from xiaoer.dialogue.ports import Voice
from xiaoer.flows import choices, values
from xiaoer.flows.choices import Choice
from xiaoer.flows.definitions import ChoicesFrom, Collect
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.language.normal import normal
from xiaoer.language.translations import in_language
from xiaoer.language.utterance import utterance_of
from xiaoer.templating.templates import TemplateFault, evaluate, render_text, render_value
from xiaoer.templating.texts import strings_in

SKIP, DONE = "skip", "done"
_MAX_CARDS = 10


def token_for(run: Run, name: str, meaning: Any) -> str:
    """Names a button by its task and meaning, so that one from an earlier question cannot answer a later one."""
    return digest([run.task.id, name, meaning], 10)


def skipped_value(run: Run, step: Collect) -> Any:
    return [] if step.many and step.default is None else render_value(step.default, run.scope())


def objection(run: Run, step: Collect, value: Any) -> str | None:
    """What `validate` says against a value."""
    scope = {**run.scope(), step.collect: value}
    if step.validation is None or evaluate(step.validation.condition, scope):
        return None
    return render_text(step.validation.otherwise, run.context.language, scope)


def words_about(run: Run, name: str) -> str:
    """Words that tell none of a slot's choices from another, as "hotel" does not in "book a hotel"."""
    titles = strings_in(run.program.flows[run.task.flow].title)
    return " ".join([*titles, *values.titles_of(name, run.program.slots[name])])


def note_taken(run: Run, name: str, value: Any) -> None:
    """For a value that was not simply the answer to its question, so that the customer can see it."""
    slot = run.program.slots[name]
    labels = [choice.label for choice in run.choices_for(name) or () if choice.value == value]
    if labels or not isinstance(value, dict | list | bool):
        title = in_language(slot.title or name.replace("_", " "), run.context.language)
        run.context.taken.append(
            Taken(title, labels[0] if labels else str(value), values.is_free_text(slot) and not labels)
        )


def _named_in_opening(run: Run, step: Collect, offered: list[Choice]) -> list[Any]:
    """An order that the flow would not offer is still found, so that the flow can say why not."""
    slot, opening = run.program.slots[step.collect], utterance_of(run.task.opening, run.locale.today)
    focus = run.context.state.latest(slot.object)

    def among(some: list[Choice]) -> list[Any]:
        picker = choices.picker(some, current=focus and focus.id, ignoring=words_about(run, step.collect))
        places = picker.mentioned(opening, opening.clauses, many=step.many, is_opening=bool(slot.object))
        return [some[place].value for place in places]

    if (named := among(offered)) or not (slot.object and opening.clauses and isinstance(step.choices, ChoicesFrom)):
        return named
    with suppress(TemplateFault):  # a label may hold only for what the filter lets through
        return among(choices.offered(step, slot, run.scope(), run.context.language, unfiltered=True) or [])
    return []


def _may_be_meant(run: Run, focus: ObjectRef, offered: list[Choice] | None) -> bool:
    """The order that was last tracked is not the one to refund if the flow would not offer it, unless "it" says so."""
    is_offered = not offered or any(str(choice.value) == focus.id for choice in offered)
    opening = normal(run.task.opening)
    return is_offered or focus.id.lower() in opening or not opening or bool(grammar.finds("pronoun", opening))


@dataclass(eq=False, repr=False)
class Questions:
    voice: Voice

    def collect(self, run: Run, step: Collect) -> bool:
        task, name = run.task, step.collect
        slot = run.program.slots[name]
        offered = choices.offered(step, slot, run.scope(), run.context.language)
        # The first question for a slot stays its place, so that a correction runs again all that has used it.
        asked_before = name in task.locked or (name in task.marks and task.marks[name].stack != task.stack)
        if not asked_before and name not in task.marks:
            run.mark(name)
            self._fill_without_asking(run, step, offered)
        if name in task.slots and self._holds(run, step, None if slot.object else offered):
            if slot.object and isinstance(task.slots[name], str | int):
                run.context.state.focused_object = ObjectRef(type=slot.object, id=str(task.slots[name])[:128])
            task.asking, task.picked = None, []
            run.advance()
            return True
        if asked_before:
            return self._return_to_first_question(run, name)
        task.slots.pop(name, None)
        if step.ask is None or (offered == [] and not slot.object):
            return self._go_without(run, step)
        task.asking = name
        self._ask(run, step, offered or [])
        return False

    def _return_to_first_question(self, run: Run, name: str) -> bool:
        if name in run.task.locked:
            self.voice.say(run.context, "too_late")
            run.finish()
        else:
            run.go_back_to(name, undo=True)
            run.task.slots.pop(name, None)
        return True

    def _fill_without_asking(self, run: Run, step: Collect, offered: list[Choice] | None) -> None:
        name, slot = step.collect, run.program.slots[step.collect]
        if name in run.task.early:
            run.task.slots[name] = run.task.early.pop(name)
            if values.is_free_text(slot) and offered is None:
                note_taken(run, name, run.task.slots[name])
        if name in run.task.slots:
            return
        named = _named_in_opening(run, step, offered or []) if offered is not None and run.frame.round is None else []
        value = (named or None) if step.many else named[0] if len(named) == 1 else None
        focus = run.context.state.latest(slot.object)
        if focus and not named and _may_be_meant(run, focus, offered):
            value = values.read(slot, focus.id, run.locale, many=step.many)
        elif value is not None and not step.many:
            note_taken(run, name, value)
        if value is None and step.default is not None and not step.optional:
            value = render_value(step.default, run.scope())
        if value is not None:
            run.task.slots[step.collect] = value

    def _holds(self, run: Run, step: Collect, offered: list[Choice] | None) -> bool:
        value = run.task.slots[step.collect]
        if (step.optional or step.default is not None) and value == skipped_value(run, step):
            return True
        picks = value if step.many and isinstance(value, list) else [value]
        if offered is not None and not all(pick in [choice.value for choice in offered] for pick in picks):
            return False
        reason = objection(run, step, value)
        if reason is not None:
            run.context.say(reason)
            run.context.turn.missed = True
        return reason is None

    def _go_without(self, run: Run, step: Collect) -> bool:
        if step.optional or step.default is not None:
            run.task.slots[step.collect] = skipped_value(run, step)
            run.advance()
        else:
            self.voice.say(run.context, "nothing_to_choose")
            run.finish()
        return True

    def _ask(self, run: Run, step: Collect, offered: list[Choice]) -> None:
        context, name = run.context, step.collect
        slot = run.program.slots[name]
        as_cards = bool(slot.object) and not step.many
        left = [] if as_cards else [choice for choice in offered if choice.value not in run.task.picked]
        buttons = [Button(title=c.label, payload=payloads.choose(token_for(run, name, [c.value]))) for c in left]
        extras: list[tuple[str, Any]] = (
            [("yes", [True]), ("no", [False])] if slot.type == "boolean" and not left else []
        )
        if run.task.picked or step.optional:
            extras.append((DONE, DONE) if run.task.picked else (SKIP, SKIP))
        buttons += [self.voice.button(context, label, payloads.choose(token_for(run, name, m))) for label, m in extras]
        if run.task.picked:
            self.voice.say(context, "pick_more", buttons)
        else:
            context.say(render_text(step.ask or "", context.language, run.scope()), buttons)
        for choice in offered[:_MAX_CARDS] if as_cards else ():
            target = ObjectRef(type=str(slot.object), id=str(choice.value))
            card = Card(title=choice.label, content=choice.content, image=choice.image or None, object=target)
            context.turn.messages.append(BotMessage(card=card))
