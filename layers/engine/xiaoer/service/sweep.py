"""Everything that is due: idle sessions, open attempts, handoffs that end, and replies that nobody is sending."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from xiaoer.aws.due import Due
from xiaoer.aws.leases import Busy, NoSuchConversation
from xiaoer.base import clock
from xiaoer.base.logs import count, log_failure
from xiaoer.dialogue.cases import Parked
from xiaoer.service.committer import Committer
from xiaoer.service.progress import AT_ONCE, LeaseProgress

_WORKERS = 8  # one slow backend must not hold up the rest
_OVERDUE_AFTER = 600


@dataclass(eq=False, repr=False)
class Sweep:
    committer: Committer

    def sort(self, due: Sequence[Due]) -> tuple[list[Due], list[Due]]:
        """What is urgent, with writes and waking tasks ahead of replies; and the rest."""
        conversations = [entry for entry in due if entry[1] is None]
        with ThreadPoolExecutor(_WORKERS) as workers:
            is_urgent = dict(zip(conversations, workers.map(self._is_urgent, conversations), strict=True))
        urgent = [*(entry for entry in conversations if is_urgent[entry]), *(entry for entry in due if entry[1])]
        return urgent, [entry for entry in conversations if not is_urgent[entry]]

    def attend(self, due: Sequence[Due], last_start: float) -> Counter[str]:
        """What it has no time for stays due."""
        with ThreadPoolExecutor(_WORKERS) as workers:
            return Counter(workers.map(lambda entry: self._attend(last_start, *entry), due))

    def _is_urgent(self, entry: Due) -> bool:
        try:
            state = self.committer.conversations.state(entry[0])
        except Exception:  # attending to it reports the cause
            return False
        if state is None:
            return False
        wakings = [case.due_at for case in state.cases if isinstance(case, Parked) and case.due_at]
        return bool(state.attempt) or any(due_at <= clock.now() for due_at in wakings)

    def _attend(self, last_start: float, conversation_id: str, channel: str | None) -> str:
        if clock.wall() > last_start:
            return "left"
        if channel:
            self.committer.notify(conversation_id, channel)
            return "notified"
        try:
            self._attend_to_conversation(conversation_id)
        except (Busy, NoSuchConversation):  # a message wins
            return "left"
        except Exception as error:
            log_failure("sweep failed for a conversation", error)
            count("sweep.failed")
            return "failed"
        return "attended"

    def _attend_to_conversation(self, conversation_id: str) -> None:
        committer = self.committer
        with committer.holding(committer.leases.acquire(conversation_id, wait=0)) as held:
            progress = LeaseProgress(held.lease, clock.wall() + AT_ONCE.total)
            turn = committer.engine.attend_to_due(held.state, progress).turn
            if stored := committer.commit(held, turn, rearm=True):
                committer.finish_writes(held, stored, progress, first_try=True)
            if held.state.attempt and clock.now() - held.state.attempt.opened_at > _OVERDUE_AFTER:
                count("attempt.overdue")
