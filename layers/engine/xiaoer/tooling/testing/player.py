"""Plays one test, turn by turn, until a turn goes otherwise than expected."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from datetime import time as time_of_day
from itertools import dropwhile
from typing import Any
from zoneinfo import ZoneInfo

from xiaoer.actions.calls import Call
from xiaoer.aws.outbox import Outbox, Reply
from xiaoer.aws.table import conversation_key
from xiaoer.base import clock, exact_json
from xiaoer.base.ids import new_id
from xiaoer.base.refusals import (
    Refusal,
)
from xiaoer.base.text import fold
from xiaoer.dialogue.messages import BotMessage, MessageInput, UserMessage
from xiaoer.dialogue.seen import DOUBLE_TAP_SECONDS
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn
from xiaoer.flows.definitions import RunAction
from xiaoer.flows.program import reachable
from xiaoer.replies.arguments import as_given
from xiaoer.tooling.local.offline.bot import OfflineBot, set_clock
from xiaoer.tooling.terminal.transcripts import buttons_of, calls_of, lines_of, words_of
from xiaoer.tooling.testing.cases import TestTurn
from xiaoer.tooling.testing.expectations import Seen, Use, differences
from xiaoer.tooling.testing.files import PlacedTest
from xiaoer.tooling.testing.stubs import StubbedShop

_TYPING_SECONDS = DOUBLE_TAP_SECONDS + 0.1
_SWEEP_SECONDS = 60
_EVERYTHING = 2**31


@dataclass
class Result:
    placed: PlacedTest
    transcript: list[str] = field(default_factory=list)
    steps: set[str] = field(default_factory=set)
    differences: list[str] = field(default_factory=list)
    turn: int = 0  # the last that was played
    seconds: float = 0


class _CannotPlay(Exception):
    pass


class Player:
    def __init__(self, bot: OfflineBot, placed: PlacedTest) -> None:
        self._bot, self._test, self._sender = bot, placed.test, placed.test.sender
        self._shop = StubbedShop(bot.python, dict(placed.test.stubs), self._is_read_after_a_write)
        self._result = Result(placed)
        self._on_screen: list[BotMessage] = []
        self._cursor = 0

    def play(self) -> Result:
        result, started = self._result, time.perf_counter()
        self._bot.start_afresh(self._shop)
        clock.reset()
        if self._test.today or self._test.time:
            zone = ZoneInfo(self._bot.definition.config.timezone)
            day, time_then = self._test.today or datetime.now(zone).date(), self._test.time or "12:00"
            set_clock(datetime.combine(day, time_of_day.fromisoformat(time_then.zfill(5)), zone).timestamp())
        for index, turn in enumerate(self._test.turns):
            result.turn, result.differences = index, self._play_turn(turn)
            if result.differences:
                break
        result.seconds = time.perf_counter() - started
        return result

    def _play_turn(self, turn: TestTurn) -> list[str]:
        shop = self._shop
        shop.change(turn)
        if not turn.has_event:  # its stubs and faults are for the next
            return []
        try:
            turns = [*self._before_message(turn), *self._message(turn)]
        except (_CannotPlay, Refusal) as refusal:
            return [str(refusal)]
        state = self._bot.conversations.state(self._sender) or DialogueState(sender_id=self._sender)
        seen = Seen(turns, state, [(call.name, call.arguments) for call in shop.calls], self._empty_outbox(turns))
        shop.end_turn()
        unstubbed = [f"`{name}` was called, and has no stub. Add it to `stubs`." for name in shop.unstubbed]
        return list(dict.fromkeys([*unstubbed, *self._bot.faults, *differences(turn, seen)]))

    def _is_read_after_a_write(self, call: Call) -> bool:
        definition = self._bot.definition
        flow = definition.flows.get(call.turn.turn.intent)
        names = [
            step.action
            for step in reachable(flow.steps if flow else [], definition.flows)
            if isinstance(step, RunAction)
        ]
        return call.name in dropwhile(lambda name: not definition.config.actions[name].writes, names)

    def _before_message(self, turn: TestTurn) -> list[Turn]:
        note, operators = self._result.transcript.append, self._bot.staff_desk
        turns = []
        if turn.wait:
            note(f"({timedelta(seconds=turn.wait)} passes)")
            self._wait(until=clock.now() + turn.wait)
            turns += self._read_transcript()
        if turn.takeover is not None:
            note("(staff take over)" if turn.takeover else "(staff hand back)")
            operators.change(self._sender, "human" if turn.takeover else "bot", {})
        if turn.staff:
            operators.reply(self._sender, turn.staff, None)
        if turn.approve is not None:
            note("(a supervisor approves)" if turn.approve else "(a supervisor declines)")
            self._bot.approve(self._sender, turn.approve)
        if turn.event:
            note(f"(the shop sends {turn.event.name})")
            self._bot.wakes.tell(self._sender, turn.event.name, turn.event.data, None)
        return [*turns, *self._read_transcript()]

    def _wait(self, until: float) -> None:
        """The sweep comes whenever something is due, as its schedule would bring it."""
        while clock.now() < until:
            due_at = (self._bot.table.get(conversation_key(self._sender)) or {}).get("due_at", until)
            set_clock(min(until, max(due_at, clock.now() + _SWEEP_SECONDS)) + 0.001)
            self._bot.sweep.run(_SWEEP_SECONDS)

    def _message(self, turn: TestTurn) -> list[Turn]:
        if not turn.has_message:
            return []
        content = self._pressed(turn.press) if turn.press else MessageInput(text=turn.user, object=turn.card)
        content.attachments = [f"{new_id()}.jpg"] if turn.photo else None
        words = f"[{turn.press}]" if turn.press else words_of(content)
        self._result.transcript.append(f"user:  {words}{' (twice)' if turn.twice else ''}")
        customer_id, message_id = None if self._test.guest else self._sender, new_id()
        latest = self._bot.conversations.latest(self._sender, 1)
        unprompted = next((each.message_id for each in latest if each.input is None), None)  # and they have read it
        answers = []
        for _ in range(1 + turn.twice):
            clock.advance(_TYPING_SECONDS)
            envelope: dict[str, Any] = {"message_id": message_id, "received_at": clock.now(), **dict(content)}
            envelope |= {"language": self._test.language, "agent": turn.agent, "in_reply_to": unprompted}
            message = UserMessage(sender_id=self._sender, customer_id=customer_id, **envelope)
            answers.append(self._bot.turns.run(message).turn.messages)
        turns = self._read_transcript()
        if answers[0] != answers[-1]:
            raise _CannotPlay("twice: the second delivery got another answer")
        return turns

    def _pressed(self, title: str) -> MessageInput:
        """The newest of that title, though it may be from an earlier turn. A card also goes by its object's id."""
        options = [option for message in reversed(self._on_screen) for option in _options_in(message)]
        for names, content in options:
            if fold(title) in map(fold, names):
                return content
        if title.startswith("/"):
            return MessageInput(payload=title)
        titles = ", ".join(dict.fromkeys(f"[{names[0]}]" for names, _ in options)) or "none"
        raise _CannotPlay(f"press: no button or card is titled [{title}]. The bot has shown: {titles}")

    def _read_transcript(self) -> list[Turn]:
        """The turns since it was last read."""
        stored = self._bot.conversations.turns(self._sender, self._cursor, _EVERYTHING, _EVERYTHING)
        for entry in stored:
            self._cursor, turn = entry.sequence, entry.turn
            self._on_screen += turn.messages
            self._result.steps.update(turn.trace.get("steps", ()))
            self._result.transcript += [f"call:  {call}" for call in calls_of(turn)]
            self._result.transcript += [f"{turn.author + ':':7}{line}" for line in lines_of(turn.messages)]
        return [entry.turn for entry in stored]

    def _empty_outbox(self, turns: list[Turn]) -> list[Use]:
        items = self._bot.table.items
        waiting = [items.pop(key) for key in list(items) if Outbox.channel_of(key[1])]
        replies = [Reply.model_validate(exact_json.loads(item["data"])) for item in waiting]
        tools = self._bot.definition.config.all_tools
        # The variables of a tool's template are not among the channel's parameters.
        given = {each.get("id"): each.get("arguments", {}) for turn in turns for each in turn.trace.get("sends", ())}
        return [
            (reply.send.tool, {**given.get(reply.id, {}), **as_given(tools[reply.send.tool], reply.send.parameters)})
            for reply in replies
            if reply.send.tool
        ]


def _options_in(message: BotMessage) -> Iterator[tuple[list[str], MessageInput]]:
    for button in buttons_of(message):
        yield [button.title, button.payload], MessageInput(payload=button.payload)
    if message.card and message.card.object:
        yield [message.card.title, message.card.object.id], MessageInput(object=message.card.object)
