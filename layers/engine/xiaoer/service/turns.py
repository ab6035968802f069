"""One turn, exactly once: lease, duplicate check, engine, commit."""

import math
from contextlib import suppress
from dataclasses import dataclass

from xiaoer.aws.clients import is_passing
from xiaoer.aws.conversations import StoredTurn
from xiaoer.aws.leases import LeaseLost
from xiaoer.base import clock
from xiaoer.base.correlation import correlated
from xiaoer.base.ids import digest
from xiaoer.base.logs import BotFault, count, log_failure, logger
from xiaoer.base.refusals import (
    Conflict,
    TooFast,
)
from xiaoer.dialogue.context import Progress
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn
from xiaoer.service.committer import Committer, Held
from xiaoer.service.progress import AT_ONCE, LeaseProgress, Listener, Pace

_RATE_WINDOW = 60
_MOST_RUNS = 8


class UsedMessageId(Conflict):
    def __init__(self) -> None:
        super().__init__("message_id: this id was already used for a different message.")


@dataclass(frozen=True)
class Answer:
    turn: Turn
    state: DialogueState


@dataclass(eq=False, repr=False)
class TurnRunner:
    committer: Committer
    rate_limit: int

    def run(self, message: UserMessage, pace: Pace = AT_ONCE, listener: Listener | None = None) -> Answer:
        deadline = clock.wall() + pace.total
        with correlated(message.sender_id, message.message_id):
            answer = self._run_until_committed(message, pace, deadline, listener)
            turn = answer.turn
            logger.info("answered", extra={"message_id": turn.message_id, "track": turn.track, "intent": turn.intent})
            return answer

    def _run_until_committed(
        self, message: UserMessage, pace: Pace, deadline: float, listener: Listener | None
    ) -> Answer:
        """After a takeover, or another conversation's write, what was not committed is void and the turn runs again."""
        for _ in range(_MOST_RUNS - 1):
            with suppress(LeaseLost):
                return self._run(message, min(pace.wait, deadline - clock.wall()), deadline, listener)
            listener = None
            if clock.wall() >= deadline:
                break
        return self._run(message, min(pace.wait, deadline - clock.wall()), deadline, None)

    def _run(self, message: UserMessage, wait: float, deadline: float, listener: Listener | None) -> Answer:
        lease = self.committer.leases.acquire(message.sender_id, wait=wait, create=True)
        progress = LeaseProgress(lease, deadline, listener)
        fingerprint = digest(message.as_input().model_dump(exclude_none=True), 12)
        with self.committer.holding(lease) as held:
            stored = self.committer.conversations.answered(message.sender_id, message.message_id)
            is_new = stored is None
            if stored is None:
                stored = self._take_turn(held, message, fingerprint, progress)
            elif stored.fingerprint != fingerprint or not stored.turn.is_open_to(message.customer_id):
                raise UsedMessageId
            turn = self._finish(held, stored, progress, first_try=is_new)
            return Answer(turn, held.state)

    def _take_turn(self, held: Held, message: UserMessage, fingerprint: str, progress: Progress) -> StoredTurn:
        engine = self.committer.engine
        if not self._admit(held, message):
            return self._commit(held, engine.decline(held.state, message, "too_fast").turn, fingerprint)
        try:
            turn = engine.process_message(held.state, message, progress).turn
        except Exception as error:
            if isinstance(error, LeaseLost) or is_passing(error):  # the message is not at fault, and will come again
                raise
            return self._apologise(held, message, fingerprint, error)
        try:
            return self._commit(held, turn, fingerprint)
        except (BotFault, TypeError, ValueError) as error:  # too large, or not plain data: nothing was written
            return self._apologise(held, message, fingerprint, error)

    def _apologise(self, held: Held, message: UserMessage, fingerprint: str, error: Exception) -> StoredTurn:
        log_failure("turn failed", error, message_id=message.message_id)
        count("turn.failed")
        held.roll_back()
        turn = self.committer.engine.decline(held.state, message, "apology").turn
        turn.trace["error"] = str(error) if isinstance(error, BotFault) else type(error).__name__
        return self._commit(held, turn, fingerprint)

    def _commit(self, held: Held, turn: Turn, fingerprint: str) -> StoredTurn:
        stored = self.committer.commit(held, turn, fingerprint=fingerprint)
        assert stored is not None
        return stored

    def _finish(self, held: Held, stored: StoredTurn, progress: Progress, *, first_try: bool) -> Turn:
        """Also for a repeat of a message whose worker died between storing the attempt and amending the turn."""
        attempt = held.state.attempt
        if not (stored.turn.provisional and attempt and attempt.message_id == stored.turn.message_id):
            return stored.turn
        try:
            return self.committer.finish_writes(held, stored, progress, first_try=first_try)
        except LeaseLost:
            raise
        except Exception as error:  # the attempt is stored, so "checking" is true, and the sweep will go on
            log_failure("write was left open", error, message_id=stored.turn.message_id)
            held.roll_back()
            return stored.turn

    def _admit(self, held: Held, message: UserMessage) -> bool:
        """A queued message was acknowledged long ago, so it is told to slow down where a direct one gets 429."""
        now, item = clock.now(), held.lease.item
        since, sent = item.get("rate_since", 0), item.get("rate_count", 0)
        if not 0 <= now - since < _RATE_WINDOW:
            since, sent = now, 0
        if sent >= self.rate_limit and message.origin is None:
            wait = math.ceil(since + _RATE_WINDOW - now)
            raise TooFast(f"sender_id: over {self.rate_limit} messages a minute.", retry_after=wait)
        held.rate = (since, sent + 1)
        return bool(sent < self.rate_limit)
