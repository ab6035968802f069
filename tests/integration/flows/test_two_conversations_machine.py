"""
Hypothesis plays one customer in two conversations, a shop whose orders change behind the bot's back, and deliveries
that fail or lag. The shop honours the idempotency key, and does not guard against a second refund.
"""

import re
from collections import Counter
from decimal import Decimal
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.support.races import at_once
from tests.support.servers import HANG_UP, Response
from tests.support.shop import changed_store, empty
from tests.support.waiting import decide, pending, said, send_event, waiting_store
from xiaoer.aws.sections import Sections
from xiaoer.base import clock
from xiaoer.base.ids import new_id
from xiaoer.flows.run import Run

BY_API, BY_WEBHOOK = "u1", "crm:u1"
ROUTES, ORDERS = st.sampled_from([BY_API, BY_WEBHOOK]), st.sampled_from(["A1001", "A1001", "A1002"])
QUESTION = re.compile(r"Refund (\S+) for (\w+) \((.*)\)\?")


class Shopping(RuleBasedStateMachine):
    def __init__(self, store, backend, crm, tally):
        super().__init__()
        self.store, self.backend, self.crm, self.tally = store, backend, crm, tally
        empty(store.stack)
        backend.reset()
        crm.accepted.clear()
        crm.faults.clear()
        self.paid, self.keys, self.shown = Counter(), set(), set()
        self.changed_after_a_recheck, self.faults, self.unseen = set(), [], []
        backend.faults = [self.refund] * 1000
        for name in ("A1001", "A1002"):
            backend.orders[name] = {"customer_id": "u1", "status": "paid", "total": Decimal(30), "parcel": "here"}
        self.orders = dict(backend.orders)

    def refund(self, request):
        key, order = request.headers["idempotency-key"], request.json["order_id"]
        delivered = {found.groups() for found in map(QUESTION.fullmatch, self.crm.texts) if found}
        if (str(request.json["amount"]), order, request.json["reason"]) not in self.shown | delivered:
            self.unseen.append(request.json)
        fault = self.faults.pop(0) if self.faults else None
        if fault == "dropped":
            return HANG_UP
        if key not in self.keys:
            self.keys.add(key)
            self.paid[order] += request.json["amount"]
            self.orders[order]["status"] = "refunded"
        answer = self.backend.refund(request)
        return Response(500) if fault == "taken" else answer

    def say(self, route, text, *, lags=False):
        if route == BY_API:
            texts = [message["text"] for message in self.store.say(text).messages]
            self.shown |= {found.groups() for found in map(QUESTION.fullmatch, texts) if found}
        else:
            self.store.webhook({"sender_id": "u1", "text": text})
        if not lags:
            self.store.stack.pollers.drain()

    @initialize()
    def ask_in_both(self):
        self.ask_for_a_refund([BY_API, BY_WEBHOOK], "A1001")

    @rule(routes=st.lists(ROUTES, min_size=1, max_size=2, unique=True), order=ORDERS)
    def ask_for_a_refund(self, routes, order):
        for route in routes:
            self.say(route, "never mind")
            self.say(route, f"refund {order}")
            self.say(route, "it is broken" if route == BY_API else "it leaks")

    @rule(route=ROUTES, fault=st.sampled_from([None, None, "dropped", "taken"]), lags=st.booleans())
    def agree(self, route, fault, lags):
        clock.advance(4)
        self.faults = [fault]
        self.say(route, "yes", lags=lags)

    @rule(fault=st.sampled_from([None, "dropped"]))
    def agree_in_both(self, fault):
        self.agree(BY_API, fault, lags=False)
        self.agree(BY_WEBHOOK, None, lags=False)

    @rule(order=ORDERS)
    def agree_in_one_during_the_recheck_of_the_other(self, order):
        real, machine = self.backend.orders[order], self

        class Overtaken(dict):
            def __bool__(self):  # the backend asks this as it answers a read
                machine.backend.orders[order] = real
                self.update(real)
                machine.say(BY_WEBHOOK, "yes")
                return True

        self.store.stack.pollers.drain()
        clock.advance(4)
        self.backend.orders[order] = Overtaken(real)
        self.say(BY_API, "yes", lags=True)
        self.backend.orders[order] = real

    @rule(order=ORDERS, change=st.sampled_from(["refunded", "cheaper", "moved"]))
    def change_an_order(self, order, change):
        record = self.backend.orders[order]
        if change == "moved":
            record["parcel"] += "!"
        elif record["status"] == "paid":
            if any(self.store.conversation(route).get("checking") for route in (BY_API, BY_WEBHOOK)):
                self.changed_after_a_recheck.add(order)
            if change == "cheaper":
                record["total"] = max(record["total"] - 7, Decimal(1))
            else:
                self.paid[order], record["status"] = record["total"], "refunded"

    @rule(status=st.sampled_from([400, 503]), times=st.integers(1, 4))
    def fail_deliveries(self, status, times):
        self.crm.faults[:] = [lambda _: Response(status)] * times

    @rule(seconds=st.sampled_from([1, 60, 1900]))
    def wait(self, seconds):
        self.store.wait(seconds)

    @invariant()
    def no_order_is_paid_more_than_it_cost(self):
        for order in self.paid.keys() - self.changed_after_a_recheck:
            assert self.paid[order] <= self.backend.orders[order]["total"], "overpaid"

    @invariant()
    def nothing_is_paid_for_a_question_that_was_not_seen(self):
        assert self.unseen == []

    def teardown(self):
        self.faults = []
        for _ in range(2):
            self.store.wait(1800)
        self.no_order_is_paid_more_than_it_cost()
        assert not any(self.store.conversation(route).get("checking") for route in (BY_API, BY_WEBHOOK))
        self.tally.append(len(self.keys))


class Approving(Shopping):
    """The same, where every refund needs approval and then waits for an event, through deploys and erasure."""

    def __init__(self, store, backend, crm, tally, versions):
        super().__init__(store, backend, crm, tally)
        self.versions, self.listed, self.approved, self.woken, self.erased = versions, {}, set(), 0, False

    @rule(data=st.data(), decisions=st.lists(st.sampled_from([True, True, True, False]), min_size=1, max_size=3))
    def decide_at_once(self, data, decisions):
        self.listed |= {approval["id"]: approval for approval in pending(self.store)}
        if self.listed:
            approval = list(self.listed.values())[-1 - data.draw(st.integers(0, 3)) % len(self.listed)]
            results = at_once(lambda approved: decide(self.store, approval, approved), decisions)
            stood = {result.json["approved"] for result in results if result.status == 200}
            assert len(stood) <= 1
            self.approved |= {approval["id"]} if True in stood else set()
            self.shown |= {found.groups() for found in map(QUESTION.fullmatch, self.history(BY_API)) if found}

    @rule()
    def agree_in_both_and_approve_all(self):
        self.agree_in_both(None)
        for approval in pending(self.store):
            self.listed[approval["id"]] = approval
            self.approved |= {approval["id"]} if decide(self.store, approval).status == 200 else set()
        self.shown |= {found.groups() for found in map(QUESTION.fullmatch, self.history(BY_API)) if found}

    @rule(route=ROUTES, order=ORDERS)
    def send_an_event_twice(self, route, order):
        data, key = {"order_id": order, "amount": 1}, new_id()
        first, second = (send_event(self.store, data, key=key, to=route) for _ in range(2))
        assert (first.status, first.json.get("woken")) == (second.status, second.json.get("woken"))
        self.woken += first.json.get("woken", 0)

    @rule(version=st.sampled_from([0, 1]))
    def deploy(self, version):
        self.store.deploy(self.versions[version])

    @rule()
    def erase(self):
        self.erased |= self.store.request("DELETE", f"/v1/conversations/{BY_API}").status == 204

    @rule()
    def wait_a_week(self):
        self.store.wait(7 * 86400)

    @invariant()
    def each_write_has_an_approval_of_its_own(self):
        assert len(self.keys) <= len(self.approved)

    def history(self, route):
        return said(self.store, route) if "id" in self.store.conversation(route) else []

    def teardown(self):
        super().teardown()
        told = sum("has been sent" in text for route in (BY_API, BY_WEBHOOK) for text in self.history(route))
        assert told == self.woken or (self.erased and told < self.woken)


@pytest.fixture
def play(store, backend, crm, monkeypatch):
    monkeypatch.setattr("xiaoer.service.deliver_replies.sleep", clock.advance)

    def run(examples, machine=Shopping, *more):
        effort = settings(
            max_examples=examples,
            stateful_step_count=12,
            phases=[Phase.generate],
            deadline=None,
            database=None,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
        tally = []
        run_state_machine_as_test(seed(7)(lambda: machine(store, backend, crm, tally, *more)), settings=effort)
        return sum(tally)

    return run


@pytest.mark.parametrize("examples", [12, pytest.param(100, marks=pytest.mark.exhaustive)])
def test_no_order_is_paid_more_than_it_cost(play, examples):
    assert play(examples) >= examples / 2


@pytest.mark.parametrize("examples", [6, pytest.param(60, marks=pytest.mark.exhaustive)])
def test_nor_when_refunds_wait_for_approval(play, store, tmp_path, examples):
    versions = []
    for scratch, limit in ((tmp_path / "1", "> 0"), (tmp_path / "2", ">= 1")):
        waiting_store(scratch)
        versions.append(changed_store(scratch, "flows/refund.yaml", "> 100", limit))
    store.deploy(versions[0])
    assert play(examples, Approving, versions) >= examples / 6


def without_rewinding(run):
    run.task.consent = None
    return {}


@pytest.mark.parametrize(
    "sabotage",
    [patch.object(Run, "rewind", without_rewinding), patch.object(Sections, "look", lambda *_: {})],
    ids=["the recheck", "the section"],
)
def test_an_order_is_overpaid_without(play, sabotage):
    with sabotage, pytest.raises(AssertionError, match="overpaid"):
        play(120)
