"""What staff read about a request. It is gathered once, and worded in the language of whoever reads it."""

import re
from dataclasses import dataclass, replace

from xiaoer.base.text import clip
from xiaoer.dialogue.abilities import Abilities
from xiaoer.dialogue.cases import Brief, Matter, Request
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.handoff import REASONS
from xiaoer.dialogue.messages import ATTACHMENT_ID
from xiaoer.dialogue.ports import Transcript, Voice
from xiaoer.dialogue.turns import Turn

_TURNS_READ = 12
_MATTERS = 3
_DETAIL_BYTES = 300
_REASON_BYTES = 1500


def phrase(voice: Voice, context: TurnContext, language: str, name: str, /, **values: object) -> str:
    """One of the bot's phrases, for somewhere other than the chat."""
    aside = replace(context, language=language, turn=Turn(message_id=context.turn.message_id, at=context.now))
    voice.say(aside, name, **values)
    return "\n".join(message.text for message in aside.turn.messages)


@dataclass(eq=False, repr=False)
class Summaries:
    abilities: Abilities
    voice: Voice
    transcript: Transcript

    def gather(self, context: TurnContext, reason: str) -> Brief:
        state = context.state
        tasks = [*filter(None, [state.active_task]), *reversed(state.paused_tasks)]
        turns = self.transcript.latest(state.sender_id, _TURNS_READ) if state.session else []
        turns = [turn for turn in turns if state.session and turn.session_id == state.session.id]
        answered = {turn.intent: turn.messages[0].text for turn in turns if turn.intent and turn.messages}
        unfinished = {task.flow for task in tasks}
        done = [Matter(name=name, detail=_line(said)) for name, said in answered.items() if name not in unfinished]
        said = [*(exchange.user for exchange in state.recent), context.words]
        return Brief(
            reason=clip(reason, _REASON_BYTES),
            wants=[Matter(name=task.flow, detail=_line(_listed(list(task.values.values())))) for task in tasks],
            done=done[-_MATTERS:],
            objects=[*filter(None, [state.focused_object])],
            words=[_line(words) for words in said if words],
        )

    def in_words(self, context: TurnContext, request: Request, language: str) -> str:
        """A line for each thing. The first says who it is, and those that quote the customer begin with `> `."""

        def line(name: str, /, **values: object) -> str:
            return phrase(self.voice, context, language, f"summary_{name}", **values)

        brief = request.brief
        reason = line(REASONS[brief.reason]) if brief.reason in REASONS else brief.reason
        lines = [line("who", conversation=context.state.sender_id, who=request.customer_id or "", reason=reason)]
        if doubt := context.state.write_in_doubt:
            lines.append(line("check", action=doubt.action, detail=_line(_listed(doubt.arguments)), key=doubt.key))
        lines += [line("wants", task=self._title(each, language), detail=each.detail) for each in brief.wants]
        lines += [line("done", task=self._title(each, language), detail=each.detail) for each in brief.done]
        lines += [line("object", type=each.type, id=each.id) for each in brief.objects]
        if contacts := [*filter(None, (request.email or request.customer_email, request.phone))]:
            lines.append(line("contact", contact=", ".join(contacts)))
        return "\n".join([*lines, *(f"> {words}" for words in brief.words)])

    def _title(self, matter: Matter, language: str) -> str:
        return self.abilities.title(matter.name, language)


def _listed(value: object) -> str:
    """Without the names of slots and fields, which mean nothing to staff."""
    if isinstance(value, dict | list):
        return ", ".join(filter(None, map(_listed, value.values() if isinstance(value, dict) else value)))
    is_photo = re.fullmatch(ATTACHMENT_ID, str(value))  # the transcript shows it
    return "" if value is None or isinstance(value, bool) or is_photo else str(value)


def _line(text: str) -> str:
    return clip(" ".join(text.split()), _DETAIL_BYTES)
