"""
A supervisor's decision, or an event from the shop. One commit stores it and makes its cases due. They then go on as
under the sweep, which finishes the work if this worker dies.
"""

from dataclasses import dataclass
from typing import Any

from xiaoer.aws.receipts import Receipts
from xiaoer.base import clock
from xiaoer.base.ids import digest
from xiaoer.base.refusals import Conflict, NotFound
from xiaoer.desk.records import Actor, Record
from xiaoer.dialogue.cases import Waiting
from xiaoer.flows.waking import Waking
from xiaoer.language.translations import in_language
from xiaoer.service.committer import Committer, Held
from xiaoer.service.progress import AT_ONCE
from xiaoer.service.sweep import Sweep

_IN_TIME_TO_GO_ON = 4  # seconds; after a longer wait for the lease, the request has no time for a whole turn


@dataclass(eq=False, repr=False)
class Wakes:
    committer: Committer
    receipts: Receipts
    waking: Waking
    sweep: Sweep

    def decide(self, conversation_id: str, case_id: str, approved: bool, by: Actor) -> None:
        """The first decision stands. The same one again changes nothing."""
        committer, last_start = self.committer, clock.wall() + _IN_TIME_TO_GO_ON
        with committer.holding(committer.leases.acquire(conversation_id, wait=AT_ONCE.wait)) as held:
            earlier = self.receipts.get(conversation_id, case_id)
            if earlier is None:
                self._store_decision(held, case_id, approved, by)
            elif earlier != approved:
                raise Conflict(f"This has already been {'approved' if earlier else 'declined'}.")
        self.sweep.attend([(conversation_id, None)], last_start)

    def tell(self, conversation_id: str, name: str, data: Any, key: str | None) -> int:
        """How many tasks were waiting for it."""
        committer, last_start = self.committer, clock.wall() + _IN_TIME_TO_GO_ON
        receipt, fingerprint = f"event-{digest(key, 32)}" if key else None, digest([name, data], 12)
        with committer.holding(committer.leases.acquire(conversation_id, wait=AT_ONCE.wait)) as held:
            earlier = self.receipts.get(conversation_id, receipt) if receipt else None
            if earlier and earlier["fingerprint"] != fingerprint:
                raise Conflict("Idempotency-Key: this key was already used for a different event.")
            woken = earlier["woken"] if earlier else self._hand_to_waiting(held, name, data)
            if not earlier and (woken or receipt):
                kept = {"fingerprint": fingerprint, "woken": woken}
                committer.commit(
                    held, None, beside=[self.receipts.write_for(conversation_id, receipt, kept)] if receipt else []
                )
        if woken:
            self.sweep.attend([(conversation_id, None)], last_start)
        return int(woken)

    def _store_decision(self, held: Held, case_id: str, approved: bool, by: Actor) -> None:
        state, now = held.state, clock.now()
        case = next((case for case in state.approvals if case.id == case_id), None)
        if case is None:
            raise NotFound("There is no such approval. It may have been withdrawn, or have expired.")
        if now >= case.expires_at:
            raise Conflict("This approval has expired.")
        case.approved, case.due_at = approved, now
        record = Record(
            at=now, by=by, act="approved" if approved else "declined", text=in_language(case.ask, case.language)
        )
        receipt = self.receipts.write_for(state.sender_id, case_id, approved)
        self.committer.commit(held, None, records=[record], beside=[receipt])

    def _hand_to_waiting(self, held: Held, name: str, data: Any) -> int:
        context = self.committer.engine.begin_turn(held.state, None)
        waiting = [case for case in held.state.cases if isinstance(case, Waiting) and context.now < case.expires_at]
        woken = [case for case in waiting if self.waking.is_awaited(context, case, name, data)]
        for case in woken:
            case.received, case.due_at = [data], context.now
        return len(woken)
