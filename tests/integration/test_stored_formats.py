"""What a release stored opens in every later one. Never rewrite a file in tests/formats: add the next."""

import json

import pytest

from tests.support.shop import ROOT
from xiaoer.base import clock
from xiaoer.tooling.table_files import load_table

FORMAT_1 = ROOT / "tests/formats/1.jsonl"


@pytest.fixture
def restored(store):
    """u1 is asked for a reason, u2's refund has no known outcome, and crm:u1 has a reply that was never sent."""
    items = [json.loads(line) for line in FORMAT_1.read_bytes().splitlines()]
    clock.advance(max(item.get("sequence", 0) for item in items) / 1000 + 1 - clock.now())
    assert load_table(store.stack.table, FORMAT_1) == len(items)
    return store


def test_a_running_task_finishes_on_its_pinned_flow(restored, backend):
    assert [turn["input"]["text"] for turn in restored.turns()] == ["track A1002", "A1001申请退款"]
    assert restored.say("太小了", "确认").text == "退款 R1 已提交（旧版）。"
    assert backend.writes[0].body.decode() == '{"order_id":"A1001","amount":19.90,"reason":"太小了"}'


def test_a_repeated_message_is_still_known(restored, backend):
    assert restored.say("track A1002", message_id="m1").text == "A1002: in Hangzhou"
    assert backend.server.requests == []


def test_an_open_attempt_is_settled_with_its_own_key_and_a_pending_reply_is_sent(restored, backend, crm):
    restored.wait(60)
    (write,) = backend.writes
    assert write.headers["idempotency-key"] in FORMAT_1.read_text(encoding="utf-8")
    assert restored.turns("u2")[-1]["messages"][0]["text"] == "Refund R1 is on its way."
    assert crm.texts == ["A1001: in Shanghai"]
