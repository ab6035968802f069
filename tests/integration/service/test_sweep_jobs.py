"""A large sweep is shared out through queues, and an open write does not wait for idle sessions."""

import pytest

from tests.support.servers import HANG_UP
from xiaoer.base import clock
from xiaoer.bootstrap import cold_start, conversations
from xiaoer.service import sweep_jobs

IDLE = [f"idle-{number}" for number in range(120)]


@pytest.fixture
def crowded(store, backend, monkeypatch):
    """An hour has passed for many sessions, and for a refund whose answer was lost."""
    for name, value in {"FEW": 1, "JOB_SIZE": 2, "_PAGE": 4}.items():
        monkeypatch.setattr(sweep_jobs, name, value)
    backend.faults = [lambda _: HANG_UP]
    assert "checking" in store.say("refund A1001", "it is broken", "yes").text
    for sender in IDLE:
        store.say("hello", sender=sender)
    clock.advance(3700)
    return store


def open_sessions():
    return sum(conversations().state(sender).session is not None for sender in IDLE)


def work_off(stack, queue):
    (trigger,) = (
        each for each in stack.template.triggers("SQS") if each.properties["Queue"]["GetAtt"] == f"{queue}.Arn"
    )
    while stack.pollers.poll(trigger):
        pass


def test_the_refund_is_settled_while_every_idle_job_still_waits(crowded, backend):
    crowded.stack.pollers.run_schedule()
    assert (backend.refunds, open_sessions()) == ([], 120)
    work_off(crowded.stack, "UrgentSweeps")
    assert (len(backend.refunds), open_sessions()) == (1, 120)
    work_off(crowded.stack, "IdleSweeps")
    assert open_sessions() == 0


def test_two_sweeps_that_overlap_refund_and_announce_once(crowded, backend):
    crowded.stack.pollers.run_schedule()
    crowded.wait(0)
    said = [message["text"] for turn in crowded.turns() for message in turn["messages"]]
    assert (len(backend.refunds), said.count("Refund R1 is on its way."), open_sessions()) == (1, 1, 0)
    assert crowded.queued("SweepDeadLetters") == 0


def test_a_stale_job_is_dropped_and_the_next_sweep_does_its_work(crowded, monkeypatch):
    crowded.stack.pollers.run_schedule()
    work_off(crowded.stack, "UrgentSweeps")
    wall = clock.wall
    monkeypatch.setattr(clock, "wall", lambda: wall() + 180)
    crowded.stack.pollers.drain()
    assert (open_sessions(), crowded.queued("IdleSweeps")) == (120, 0)
    crowded.wait(0)
    assert open_sessions() == 0


def test_a_stack_without_the_queues_sweeps_in_one_run(crowded, backend, monkeypatch):
    monkeypatch.delenv("XIAOER_SWEEP_IDLE")
    cold_start()
    crowded.stack.pollers.run_schedule()
    assert (len(backend.refunds), open_sessions()) == (1, 0)


def test_only_idle_sessions_use_the_shards_that_release_1_does_not_sweep(store, backend):
    def shards():
        return {item["due_shard"] for item in store.stack.table.scan() if "due_shard" in item}

    backend.faults = [lambda _: HANG_UP] * 12
    for sender in IDLE[:12]:
        store.say("hello", sender=sender)
    assert max(shards()) >= 8
    for sender in IDLE[:12]:
        backend.orders["A1001"]["customer_id"] = sender
        assert "checking" in store.say("refund A1001", "it is broken", "yes", sender=sender).text
    assert max(shards()) < 8
