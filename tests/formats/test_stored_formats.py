"""What a release stored opens in every later one. Never rewrite a file in tests/formats: add the next."""

import json

import pytest

from tests.support.shop import ROOT
from tests.support.waiting import decide, pending, said, send_event
from xiaoer.aws import items
from xiaoer.aws.table import conversation_key
from xiaoer.base import clock
from xiaoer.base.formats import FORMAT
from xiaoer.tooling.table_files import load_table

FORMAT_1 = ROOT / "tests/formats/1.jsonl"
MIDWAY = sorted(ROOT.glob("tests/formats/*-midway.jsonl"))  # each made by make_fixture.py, under its own release


def restore(store, path):
    items = [json.loads(line) for line in path.read_bytes().splitlines()]
    clock.advance(max(item.get("sequence", 0) for item in items) / 1000 + 1 - clock.now())
    assert load_table(store.stack.table, path) == len(items)
    return store


@pytest.fixture
def restored(store):
    """u1 is asked for a reason, u2's refund has no known outcome, and crm:u1 has a reply that was never sent."""
    return restore(store, FORMAT_1)


@pytest.fixture(params=MIDWAY, ids=lambda path: path.stem)
def midway(request, store, backend):
    for order, sender in {"A7005": "asked", "A7006": "paused", "A7009": "unsettled"}.items():
        backend.orders[order] = {**backend.orders["A1001"], "customer_id": sender}
    return restore(store, request.param)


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


def test_an_open_confirmation_takes_its_yes(midway, backend):
    assert midway.say("yes", sender="asked").text == "Refund R1 is on its way (old flow)."
    assert [write.body for write in backend.writes] == [b'{"order_id":"A7005","amount":19.90,"reason":"it is broken"}']


def test_an_open_confirmation_is_rechecked(midway, backend):
    backend.orders["A7005"]["status"] = "refunded"
    assert (midway.say("yes", sender="asked").text, backend.writes) == ("That order has been refunded already.", [])


def test_a_paused_task_resumes_on_its_pinned_flow(midway):
    assert "退款原因是？" in midway.say("A7006", "继续", sender="paused").text
    assert midway.say("太小了", "确认", sender="paused").text == "退款 R1 已提交（旧版）。"


def test_an_unsettled_write_is_sent_again_under_its_key(midway, backend):
    stored = json.loads(midway.stack.table.get(conversation_key("unsettled"))["data"])
    midway.wait(60)
    assert [write.headers["idempotency-key"] for write in backend.writes] == [stored["attempt"]["key"]]
    assert midway.turns("unsettled")[-1]["messages"][0]["text"] == "Refund R1 is on its way (old flow)."


def test_a_pending_question_is_delivered_and_can_be_answered(midway, crm):
    midway.wait(60)
    midway.webhook({"sender_id": "u1", "text": "yes", "message_id": "the-yes"})
    midway.stack.pollers.drain()
    assert crm.texts == ["Refund 19.90 for A1001 (too small)?", "Refund R2 is on its way (old flow)."]


def test_a_handoff_is_still_with_staff_until_they_hand_it_back(midway):
    listed = midway.request("GET", "/v1/conversations?handled_by=human").json["conversations"]
    assert {entry["sender_id"] for entry in listed} == {"waiting", "served"}
    assert midway.turns("served")[-1]["messages"][0]["text"] == "Hello, this is Mei."
    assert midway.say("where is my parcel", sender="served").messages == []
    assert midway.request("PATCH", "/v1/conversations/served", {"handled_by": "bot"}).status == 200
    assert midway.say("where is my parcel", sender="served").text == "Which parcel?"


def test_an_approval_and_a_wait_of_format_2_go_on(store, backend):
    backend.orders["A8001"] = {**backend.orders["A1002"], "customer_id": "approving"}
    restore(store, ROOT / "tests/formats/2-midway.jsonl")
    decide(store, *pending(store))
    send_event(store, {"order_id": "A8002", "amount": 5}, to="expecting")
    assert said(store, "approving")[-1] == "Refund R1 is on its way."
    assert said(store, "expecting")[-1] == "5 has been sent for A8002."


def test_a_conversation_that_uses_nothing_new_stays_in_format_1(store):
    store.say("track A1001", "refund A1001", "it is broken", "yes")
    assert {item["format"] for item in store.stack.table.scan() if item["pk"].startswith(("C#", "PROGRAM#"))} == {1}


def test_the_stamp_is_set_by_the_commit_and_not_by_the_lease(store):
    table, key = store.stack.table, conversation_key("u1")
    store.say("track A1001")
    table.write(table.put({**table.get(key), "format": 2}))
    store.say("track A1001", message_id=store.turns()[0]["message_id"])  # a repeat only takes the lease
    assert table.get(key)["format"] == 2
    store.say("track A1002")
    assert table.get(key)["format"] == 1


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/v1/messages", {"sender_id": "u1", "text": "hello"}),
        ("PATCH", "/v1/conversations/u1", {"handled_by": "human"}),
        ("DELETE", "/v1/conversations/u1", None),
    ],
)
def test_a_newer_format_is_refused_with_nothing_changed(store, method, path, body):
    table = store.stack.table
    store.say("track A1001")
    table.write(table.put({**table.get(conversation_key("u1")), "format": FORMAT + 1}))
    before = list(table.scan())
    result = store.request(method, path, body)
    assert (result.status, f"format {FORMAT + 1}" in result.json["detail"]) == (503, True)
    assert list(table.scan()) == before


def test_an_item_is_upgraded_one_format_at_a_time_and_only_once(monkeypatch):
    monkeypatch.setattr(items, "FORMAT", 3)
    steps = {number: lambda item, mark=str(number): {**item, "data": item["data"] + mark} for number in (1, 2)}
    monkeypatch.setattr(items, "MIGRATIONS", steps)
    assert items.upgrade(items.upgrade({"format": 1, "data": ""})) == {"format": 3, "data": "12"}
    assert items.upgrade({"format": 2, "data": ""}) == {"format": 3, "data": "2"}
