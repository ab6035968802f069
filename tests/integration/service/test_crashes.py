"""
Finds every DynamoDB, SQS and HTTP call of a refund conversation by running it once, then runs it again for each
call and each way that call can go wrong, and checks that the backend, the history and the customer agree.
"""

import re
from contextlib import contextmanager, suppress
from unittest.mock import patch

import pytest
from botocore.exceptions import ClientError, ReadTimeoutError
from moto.sqs.models import sqs_backends

from tests.support.aws_calls import intercepted
from tests.support.servers import Response
from tests.support.shop import empty
from xiaoer.actions.runner import ActionRunner
from xiaoer.aws.clients import client
from xiaoer.aws.table import Table
from xiaoer.base import clock, http
from xiaoer.bootstrap import engine, live_answers, shop_data
from xiaoer.tooling.local.template import ACCOUNT, REGION

SCRIPT = [("m1", "refund A1001"), ("m2", "it is broken"), ("m3", "yes")]
ANNOUNCEMENT = "Refund R1 is on its way."
FAULTS = ("killed before", "killed after", "response lost", "conflict", "overtaken")
RECOVERIES = ("retry", "different message", "silence")
NOT_THE_WORKERS = ("ReceiveMessage", "GetSecretValue")


class Killed(BaseException):
    """No `except Exception` can tidy up after it."""


class Conversation:
    """One run of the script, with one fault at one call."""

    script = SCRIPT

    def __init__(self, store, backend, crm, route, recovery, fault=None, at=None):
        self.store, self.backend, self.crm = store, backend, crm
        self.route, self.recovery, self.fault, self.at = route, recovery, fault, at
        self.id = "crm:u1" if route == "webhook" else "u1"
        self.calls, self.watching, self.struck, self.dead, self.late = [], False, False, False, 0
        self.current, self.behind = None, 0

    def run(self):
        empty(self.store.stack)
        engine().tasks.programs._stored.clear()  # so that every run pins its flow
        shop_data()._next_look, live_answers()._looked_at = 0, None  # and looks for what was published
        self.backend.reset()
        self.crm.accepted.clear()
        if self.route == "api, answered with 500":
            self.backend.faults = [lambda request: self.backend.refund(request) and Response(500)]
        with self._sabotaged():
            for step in [*self.script, None]:
                self.current = step
                self._step()
                if self.struck and self.fault != "overtaken":
                    self._recover()
                if self.struck and self.recovery != "retry":
                    break
                self.struck = False
            self._let_time_pass()
            self.store.wait(120)
        return self

    def violations(self):
        turns = self.store.turns(self.id) if "id" in self.store.conversation(self.id) else []
        refunds = len(self.backend.refunds)
        history = [message["text"] for turn in turns for message in turn["messages"]]
        delivered = {request.headers["webhook-id"]: request.json for request in self.crm.accepted}.values()
        consented = any(
            command == {"command": "consent", "granted": True} and turn["track"] == "task"
            for turn in turns
            for command in turn["debug"].get("plan", {}).get("commands", ())
        )
        told = [body["message"]["text"] for body in delivered if "sender_id" in body]
        lookup_failed = self.fault == "response lost" and self.calls[self.at] == "HTTP GET"
        checks = {
            "double refund": refunds <= 1,
            "lost refund": refunds >= ((consented or self.recovery == "retry") and not lookup_failed),
            "refund without consent": refunds <= consented,
            "history disagrees": history.count(ANNOUNCEMENT) == refunds,
            "customer not told": self.route != "webhook" or told.count(ANNOUNCEMENT) == refunds,
            "staff not told": sum("content" in body for body in delivered) == refunds,
            "left open": not turns or self.store.conversation(self.id)["checking"] is None,
            "blocked for good": self.recovery != "silence" or self._can_write_elsewhere(),
        }
        return [
            f"{name}: {self.fault} at {self.at} {self.calls[self.at or 0]}" for name, held in checks.items() if not held
        ]

    def _can_write_elsewhere(self):
        token = self.store.request("POST", "/v1/tokens", {"sender_id": "tab", "customer_id": "u1"}).json["token"]
        self.backend.faults = []
        for text in ("refund A1002", "it is broken", "yes"):
            answer = self.store.request("POST", "/v1/messages", {"sender_id": "tab", "text": text}, key=token)
        return "is on its way" in answer.text

    def _step(self):
        self.watching = True
        # The poller cannot delete a message that was taken from it while its worker stalled.
        with suppress(Killed, ReadTimeoutError, client("sqs").exceptions.ReceiptHandleIsInvalid):
            self._send(*self.current) if self.current else self.store.wait(60)
        self.watching, self.dead, self.behind = False, False, 0

    def _send(self, message_id, text):
        if self.route == "webhook":
            self.store.webhook({"sender_id": "u1", "message_id": message_id, "text": text})
        else:
            self.store.say(text, message_id=message_id)
        self.store.stack.pollers.drain()

    def _recover(self):
        self._let_time_pass(lose_inbox=self.recovery != "retry")
        if self.recovery == "retry" and self.current:
            self._send(*self.current)
            if self.route == "webhook":  # the customer answers a question only once it has reached them
                self.store.wait(60)
        elif self.recovery == "different message":
            if self.route == "webhook" and self.current == SCRIPT[1]:  # else the yes is rightly asked for again
                self.store.wait(60)
            self._send("m4", "yes")
        else:
            self.store.wait(60)

    def _let_time_pass(self, lose_inbox=False):
        """Leases and claims run out, and what was being worked on comes back to its queue."""
        self.late += 31
        for name, queue in sqs_backends[ACCOUNT][REGION].queues.items():
            queue.pending_messages.clear()
            if lose_inbox and "inbox" in name:
                queue._messages.clear()
            for message in queue._messages:
                message.visible_at = 0

    def _around(self, name, proceed):
        if self.dead:
            raise Killed
        if not self.watching or name in NOT_THE_WORKERS:
            return proceed()
        self.calls.append(name)
        if len(self.calls) - 1 != self.at:
            return proceed()
        self.struck = True
        if self.fault == "overtaken":  # it stalls past its lease, others carry on, and then it wakes
            self.watching = False
            self._recover()
            self.behind = self.late  # and believes that it still has time
            return proceed()
        if self.fault == "conflict":
            code = "TransactionCanceledException" if name == "TransactWriteItems" else "TransactionConflictException"
            raise ClientError({"Error": {"Code": code}, "CancellationReasons": [{"Code": "TransactionConflict"}]}, name)
        if self.fault != "killed before":
            proceed()
        if self.fault == "response lost":
            raise http.NoAnswer("ReadTimeoutError") if name.startswith("HTTP") else ReadTimeoutError(endpoint_url=name)
        self.dead = True
        raise Killed

    @contextmanager
    def _sabotaged(self):
        # Only the faults made here may lose an answer, and not a stall of the machine.
        wall, send = clock.wall, http.request

        def request(*args, **options):
            return send(*args, **options | {"timeout": 60})

        with (
            intercepted(lambda name, _, proceed: self._around(name, proceed)),
            patch.object(http, "request", lambda *a, **k: self._around(f"HTTP {a[0]}", lambda: request(*a, **k))),
            patch.object(clock, "wall", lambda: wall() + self.late - self.behind),
        ):
            yield


def cases(store, backend, crm, route, recovery, faults=FAULTS):
    clean = Conversation(store, backend, crm, route, "retry").run()
    assert clean.violations() == []
    assert {"UpdateItem", "GetItem", "TransactWriteItems", "SendMessage", "HTTP GET", "HTTP POST"} <= set(clean.calls)
    for at, name in enumerate(clean.calls):
        for fault in faults:
            if fault != "conflict" or name in ("TransactWriteItems", "UpdateItem"):
                yield Conversation(store, backend, crm, route, recovery, fault, at).run()


@pytest.mark.parametrize("recovery", RECOVERIES)
@pytest.mark.parametrize(
    "route",
    ["api", *(pytest.param(route, marks=pytest.mark.exhaustive) for route in ("api, answered with 500", "webhook"))],
)
def test_no_refund_is_doubled_lost_or_unannounced(store, backend, crm, route, recovery):
    found = [conversation.violations() for conversation in cases(store, backend, crm, route, recovery)]
    print(f"{route}, then {recovery}: {len(found)} cases")
    assert "\n".join(violation for violations in found for violation in violations) == ""


@pytest.mark.exhaustive
def test_the_same_holds_with_the_table_on_moto(on_moto, store, backend, crm):
    assert [violation for each in cases(store, backend, crm, "api", "retry") for violation in each.violations()] == []


def first_double_refund(conversations):
    return next(
        (v for conversation in conversations for v in conversation.violations() if v.startswith("double")), None
    )


def test_without_the_key_a_crash_refunds_twice(store, backend, crm):
    write = ActionRunner.write
    with patch.object(ActionRunner, "write", lambda runner, call, key, seconds: write(runner, call, None, seconds)):
        assert first_double_refund(cases(store, backend, crm, "api", "silence", ["killed after"]))


def test_without_the_lease_and_the_section_a_stalled_worker_refunds_twice(store, backend, crm):
    describe = Table._request

    def unconditional(table, condition, values, **rest):
        loosened = f"{condition} OR attribute_exists(pk)" if re.search("lease|attempt", condition or "") else condition
        return describe(table, loosened, values, **rest)

    with patch.object(Table, "_request", unconditional):
        assert first_double_refund(cases(store, backend, crm, "api", "different message", ["overtaken"]))
