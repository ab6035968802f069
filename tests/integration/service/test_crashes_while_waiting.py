"""The crash enumeration again, over a yes that needs approval, its decision, and an event or a timer."""

import pytest

from tests.integration.service.test_crashes import ANNOUNCEMENT, FAULTS, Conversation
from tests.support.waiting import decide, pending, said, send_event, waiting_store
from xiaoer.base import exact_json

OPENING = [("m1", "refund A1002"), ("m2", "it is broken")]
ENDINGS = {"event": "250 has been sent for A1002.", "timer": "The money is late."}


class Waiting(Conversation):
    def __init__(self, store, backend, crm, ending, recovery, fault=None, at=None):
        super().__init__(store, backend, crm, "api", recovery, fault, at)
        self.ending, self.approval = ending, None
        self.script = [*OPENING, ("m3", "yes"), ("approve", None), (ending, None)]

    def _send(self, step, text):
        if text:
            self.store.say(text, message_id=step)
        elif step == "approve":
            watching, self.watching = self.watching, False
            self.approval = self.approval or next(iter(pending(self.store)), {"id": "none"})
            self.watching = watching
            decide(self.store, self.approval)
        elif step == "event":
            send_event(self.store, {"order_id": "A1002", "amount": 250}, key="k1")
        else:
            self.store.wait(7 * 86400 + 120)

    def _around(self, name, proceed):
        return proceed() if self.current in OPENING else super()._around(name, proceed)

    def violations(self):
        receipts = [
            exact_json.loads(i["data"]) for i in self.store.stack.table.scan() if i["sk"].startswith("RECEIPT#")
        ]
        approved, woken = True in receipts, sum(each["woken"] for each in receipts if each is not True)
        history, refunds = said(self.store), len(self.backend.refunds)
        ended = history.count(ENDINGS[self.ending])
        lookup_failed = self.fault == "response lost" and self.calls[self.at] == "HTTP GET"
        checks = {
            "not one write for one approval": refunds == approved,
            "history disagrees": history.count(ANNOUNCEMENT) == refunds,
            "not one wake for one event": ended == woken if self.ending == "event" else ended <= 1,
            "never finished": self.recovery != "retry" or lookup_failed or (refunds, ended) == (1, 1),
            "left open": self.store.conversation()["checking"] is None,
        }
        return [
            f"{name}: {self.fault} at {self.at} {self.calls[self.at or 0]}" for name, held in checks.items() if not held
        ]


@pytest.mark.exhaustive
@pytest.mark.parametrize(("ending", "recovery"), [("event", "retry"), ("event", "silence"), ("timer", "retry")])
def test_one_write_for_one_approval_and_one_wake_for_one_event(store, backend, crm, tmp_path, ending, recovery):
    store.deploy(waiting_store(tmp_path))
    clean = Waiting(store, backend, crm, ending, "retry").run()
    assert clean.violations() == []
    # The timer's run differs only after the write, and the sweep's reading of its index changes nothing.
    first = clean.calls.index("HTTP POST") if ending == "timer" else 0
    found = [
        Waiting(store, backend, crm, ending, recovery, fault, at).run().violations()
        for at, name in enumerate(clean.calls)
        for fault in FAULTS
        if at >= first and name != "Query" and (fault != "conflict" or name in ("TransactWriteItems", "UpdateItem"))
    ]
    print(f"{ending}, then {recovery}: {len(found)} cases")
    assert "\n".join(violation for violations in found for violation in violations) == ""
