"""Plays a recorded conversation to a changed bot, and compares each turn with what was recorded."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from xiaoer.base import clock
from xiaoer.base.refusals import (
    Refusal,
)
from xiaoer.dialogue import payloads
from xiaoer.dialogue.messages import MessageInput, UserMessage
from xiaoer.dialogue.turns import Turn
from xiaoer.tooling.local.offline.bot import OfflineBot, set_clock
from xiaoer.tooling.terminal.transcripts import buttons_of, calls_of, lines_of, printable, words_of
from xiaoer.tooling.testing.traffic.recorded_shop import RecordedShop
from xiaoer.tooling.testing.traffic.recordings import Recording

Verdict = Literal["same", "reworded", "changed", "unknown"]


@dataclass(frozen=True)
class Comparison:
    conversation_id: str
    before: Turn
    after: Turn
    verdict: Verdict
    follows_a_change: bool

    def lines(self) -> Iterator[str]:
        when = f"{datetime.fromtimestamp(self.before.at, UTC):%Y-%m-%d %H:%M:%S} UTC"
        remark = ", after an earlier change" if self.follows_a_change else ""
        yield f"{printable(self.conversation_id)} at {when}: {self.verdict}{remark}"
        yield f"  user: {words_of(self.before.input) if self.before.input else '(no message)'}"
        for sign, turn in (("-", self.before), ("+", self.after)):
            course = [" ".join(filter(None, [f"{turn.track or 'nothing'}:", turn.intent])).rstrip(":"), *calls_of(turn)]
            shown = [*(course if self.verdict == "changed" else ()), *lines_of(turn.messages)]
            yield from (f"  {sign} {line}" for line in shown)


class Replay:
    def __init__(self, bot: OfflineBot, recording: Recording) -> None:
        self._bot, self._id = bot, recording.conversation_id
        self._last_state, self._turns = recording.read()
        self._shop = RecordedShop.of(self._turns)
        self._payloads: dict[str, str] = {}  # of each recorded button, the one that now stands in its place

    def since(self, start: float) -> Iterator[Comparison]:
        """Earlier turns are played too, as later ones depend on them."""
        if not self._turns or self._turns[-1].at < start:
            return
        self._bot.start_afresh(self._shop)
        set_clock(self._turns[0].at)
        session, seen = None, set[Verdict]()
        for before in self._turns:
            if before.session_id not in (None, session):
                session, seen = before.session_id, set()
            after = self._play(before)
            self._match_buttons(before, after)
            verdict = self._verdict(before, after, is_lost="unknown" in seen)
            if before.at >= start and before.author == "bot":
                yield Comparison(self._id, before, after, verdict, "changed" in seen)
            seen.add(verdict)

    def _play(self, before: Turn) -> Turn:
        set_clock(max(before.at, clock.now()))
        self._shop.begin(before)
        nothing = Turn(message_id=before.message_id, at=before.at)
        if before.author == "staff":
            self._bot.staff_desk.change(self._id, "human", {})
            return self._bot.staff_desk.reply(self._id, before.messages[0].text if before.messages else "", None)
        if before.input is None:
            earlier = self._bot.conversations.latest(self._id, 1)
            self._wake_as_then(before)
            self._bot.sweep.run(60)
            latest = self._bot.conversations.latest(self._id, 1)
            return latest[0] if latest != earlier else nothing
        self._follow_staff(before)
        try:
            return self._bot.turns.run(self._message(before, before.input)).turn
        except Refusal:  # a lower rate limit, or an id that was used again after it had been forgotten
            return nothing

    def _wake_as_then(self, before: Turn) -> None:
        for cause in before.trace.get("woken", ()):
            with suppress(Refusal):  # the changed bot is not waiting for it
                if "approve" in cause:
                    self._bot.approve(self._id, cause["approve"])
                else:
                    self._bot.wakes.tell(self._id, cause["event"]["name"], cause["event"]["data"], None)

    def _message(self, before: Turn, content: MessageInput) -> UserMessage:
        return UserMessage(
            **{**dict(content), "payload": self._payloads.get(content.payload or "", content.payload)},
            sender_id=self._id,
            message_id=before.message_id,
            received_at=clock.now(),
            customer_id=self._last_state.authenticated_id,
            origin=self._last_state.origin,
        )

    def _follow_staff(self, before: Turn) -> None:
        """A takeover or a hand-back leaves no turn, but shows in whether the next message was planned."""
        state = self._bot.conversations.state(self._id)
        was_with_staff = before.track == "human" and "plan" not in before.trace and not before.messages
        is_with_staff = bool(state and state.handled_by == "human")
        returns_by_itself = state and state.handoff and state.handoff.until and state.handoff.until <= clock.now()
        if was_with_staff:
            self._bot.staff_desk.change(self._id, "human", {})
        elif is_with_staff and "plan" in before.trace and not returns_by_itself:
            self._bot.staff_desk.change(self._id, "bot", {})

    def _match_buttons(self, before: Turn, after: Turn) -> None:
        """Payloads hold random ids. A button goes by its title, or by its place if it was only renamed."""
        old, new = ([button for message in turn.messages for button in buttons_of(message)] for turn in (before, after))
        by_title = {button.title: button.payload for button in new}
        for place, button in enumerate(old):
            verb = payloads.parse(button.payload)[0]
            if verb in ("/yes", "/no", "/choose", payloads.WITHDRAW):
                payload = by_title.get(button.title) or (new[place].payload if len(old) == len(new) else "")
                self._payloads[button.payload] = payload if payload.startswith(verb) else button.payload

    def _verdict(self, before: Turn, after: Turn, *, is_lost: bool) -> Verdict:
        used_a_model = "usage" in before.trace
        if used_a_model and before.track != "task":  # what a model said and called cannot be compared
            is_on_course = (before.track, before.intent) == (after.track, after.intent)
        else:
            is_on_course = _course(before) == _course(after)
        if is_on_course and (used_a_model or list(lines_of(before.messages)) == list(lines_of(after.messages))):
            return "same"
        if is_lost or self._shop.lacks_a_result or before.trace.get("plan", {}).get("planner") == "llm":
            return "unknown"
        return "reworded" if is_on_course else "changed"


def _course(turn: Turn) -> tuple[Any, ...]:
    """What the turn did, whatever its words."""
    calls = [(record["action"], record["arguments"]) for record in turn.trace.get("actions", ())]
    asks_consent = any(payloads.is_consent(button.payload) for message in turn.messages for button in message.buttons)
    return turn.track, turn.intent, turn.missed, asks_consent, calls
