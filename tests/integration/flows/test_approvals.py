"""A write that waits for a supervisor, and a task that waits for an event or a time."""

import shutil
from decimal import Decimal

import pytest

from tests.support.aws_calls import recorded
from tests.support.cli import xiaoer
from tests.support.desk import Member
from tests.support.races import at_once
from tests.support.servers import HANG_UP, Response
from tests.support.shop import write_bot
from tests.support.waiting import decide, pending, said, send_event, waiting_store
from xiaoer.base import clock
from xiaoer.tooling.table_files import save_table

PAID = "Refund R1 is on its way."
SENT = {"order_id": "A1001", "amount": 19.9}


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return waiting_store(tmp_path_factory.mktemp("waiting"))


@pytest.fixture
def shop(store, bot):
    return store.deploy(bot)


def ask(shop, order="A1002"):
    return shop.say(f"refund {order}", "it is broken", "yes")


def token_for(shop, customer, sender="u1"):
    return shop.request("POST", "/v1/tokens", {"sender_id": sender, "customer_id": customer}).json["token"]


def test_a_large_refund_waits_for_a_supervisor_and_a_small_one_does_not(shop, backend, crm):
    assert "supervisor has to approve" in ask(shop).text
    shop.wait(3 * 86400)
    (approval,) = pending(shop)
    assert (approval["conversation_id"], approval["ask"], backend.writes) == ("u1", "Pay 250.00 for A1002?", [])
    assert crm.accepted[0].json["content"] == "Approval needed in u1: Pay 250.00 for A1002?"
    sue = Member(shop, "Sue", "supervisor")
    assert decide(shop, approval, key=Member(shop, "Al").key).status == 403
    assert decide(shop, approval, key=token_for(shop, "u1")).status == 403
    assert decide(shop, approval, key=sue.key).status == 200
    assert (said(shop)[-1], pending(shop), str(backend.refunds[0]["amount"])) == (PAID, [], "250.00")
    (record,) = sue.call("GET", "/records/u1").json["records"]
    assert (record["act"], record["by"]["name"]) == ("approved", "Sue")
    assert "R2" in ask(shop, "A1001").text


@pytest.mark.parametrize("decisions", [[True] * 3, [True, False, True], [False, True, False]])
def test_of_three_decisions_at_once_the_first_stands(shop, backend, decisions):
    ask(shop)
    (approval,) = pending(shop)
    results = at_once(lambda approved: (approved, decide(shop, approval, approved).status), decisions)
    (stood,) = {approved for approved, status in results if status == 200}
    assert all(status == (200 if approved == stood else 409) for approved, status in results)
    shop.wait(60)
    assert (len(backend.writes), said(shop).count(PAID if stood else "Not done: declined.")) == (stood, 1)


def test_an_approval_expires_after_a_week(shop, backend):
    ask(shop)
    (approval,) = pending(shop)
    clock.advance(7 * 86400 + 1)
    assert decide(shop, approval).status == 409
    shop.wait(1)
    assert (said(shop)[-1], pending(shop), backend.writes) == ("Not done: expired.", [], [])


def test_changed_values_void_both_the_consent_and_the_approval(shop, backend):
    ask(shop)
    (first,) = pending(shop)
    backend.orders["A1002"]["total"] = Decimal("240.00")
    shop.wait(86400)
    decide(shop, first)
    assert (said(shop)[-1], backend.writes) == ("Refund 240.00 for A1002 (it is broken)?", [])
    assert "supervisor" in shop.say("yes", in_reply_to=shop.turns()[-1]["message_id"]).text
    decide(shop, first)
    assert backend.writes == []
    decide(shop, *pending(shop))
    assert [str(refund["amount"]) for refund in backend.refunds] == ["240.00"]


def test_an_order_that_was_refunded_meanwhile_is_not_paid(shop, backend):
    ask(shop)
    backend.orders["A1002"]["status"] = "refunded"
    decide(shop, *pending(shop))
    assert (said(shop)[-1], backend.writes) == ("That order has been refunded already.", [])


@pytest.mark.parametrize("obstacle", ["the shop is down", "another write is open"])
def test_an_approval_that_cannot_be_spent_yet_is_spent_later(shop, bot, backend, serve, obstacle):
    ask(shop)
    if obstacle == "the shop is down":
        shop.deploy(bot, SHOP_URL=serve(lambda _: Response(503)).url)
    else:
        backend.faults = [lambda _: HANG_UP]
        ask(shop, "A1001")
    assert decide(shop, *pending(shop)).status == 200
    assert (backend.refunds, pending(shop)) == ([], [])
    shop.deploy(bot, SHOP_URL=backend.url)
    shop.wait(60)
    shop.wait(60)
    assert [refund["order_id"] for refund in backend.refunds].count("A1002") == 1


@pytest.mark.parametrize(
    "words",
    ["any news?", "has it been approved", "refund A1002", "I'd like a refund", "退款进度怎么样了", "qwzx blorp"],
)
def test_the_customer_can_ask_how_it_stands(shop, words):
    ask(shop)
    shop.wait(7200)
    answer = shop.say(words)
    assert "A1002" in answer.messages[-1]["text"]
    assert {"Withdraw", "撤回"} & answer.buttons.keys()
    assert len(pending(shop)) == 1
    assert shop.conversation()["active_task"] is None


@pytest.mark.parametrize("words", [None, "withdraw", "Please cancel my refund request.", "算了，不退了"])
def test_the_customer_can_withdraw_it(shop, backend, words):
    button = ask(shop).buttons["Withdraw"]
    (approval,) = pending(shop)
    shop.wait(7200)
    shop.say(words) if words else shop.press(button)
    assert (pending(shop), decide(shop, approval).status, backend.writes) == ([], 404, [])
    assert shop.press(button).messages[0]["text"].startswith(("That request is no longer", "这个申请已不在"))


@pytest.mark.parametrize("words", ["don't withdraw it", "can I withdraw it?", "不要撤回"])
def test_talk_of_withdrawing_withdraws_nothing(shop, words):
    ask(shop)
    shop.say(words)
    assert len(pending(shop)) == 1


def test_a_decision_does_not_disturb_a_question_that_is_open(shop, backend):
    ask(shop)
    shop.say("refund A1001", "too small")
    decide(shop, *pending(shop))
    assert "once more" in shop.say("ok").text
    assert "R2" in shop.say("yes").text
    assert [refund["order_id"] for refund in backend.refunds] == ["A1002", "A1001"]


def test_a_woken_task_that_has_a_question_waits_its_turn(shop, backend):
    ask(shop)
    shop.say("refund A1001")
    backend.orders["A1002"]["total"] = Decimal(240)
    decide(shop, *pending(shop))
    state = shop.conversation()
    assert (state["active_task"]["slots"], state["focused_object"]["id"]) == ({"order_id": "A1001"}, "A1001")
    assert "come back to it" in said(shop)[-1]
    assert "Refund 240 for A1002" in shop.say("too small", "yes", "continue").text


def test_the_outcome_comes_by_the_customers_channel_in_their_language_on_the_pinned_flow(shop, bot, crm, tmp_path):
    for text in ("A1002申请退款", "太小了", "确认"):
        shop.webhook({"sender_id": "u1", "text": text})
        shop.wait(5)
    changed = shutil.copytree(bot, tmp_path / "bot")
    (changed / "flows/refund.yaml").unlink()
    shop.deploy(changed).wait(86400)
    decide(shop, *pending(shop))
    shop.wait(1)
    assert crm.texts[-1] == "退款 R1 已提交。"


def test_only_the_customer_who_began_it_hears_of_it(shop, backend):
    withdraw, other = ask(shop).buttons["Withdraw"], token_for(shop, "u2")
    for content in ({"text": "any news?"}, {"payload": withdraw}, {"text": "refund A2001"}):
        assert "A1002" not in shop.request("POST", "/v1/messages", {"sender_id": "u1", **content}, key=other).text
    decide(shop, *pending(shop))
    assert [refund["order_id"] for refund in backend.refunds] == ["A1002"]
    assert b"R1" not in shop.request("GET", "/v1/conversations/u1/turns", key=other).body
    assert b"R1" in shop.request("GET", "/v1/conversations/u1/turns", key=token_for(shop, "u1")).body
    assert (shop.conversation()["customer_id"], shop.conversation()["focused_object"]["id"]) == ("u2", "A2001")


def test_erasing_takes_its_approvals_and_waits_with_it(shop, backend):
    ask(shop, "A1001")
    ask(shop)
    (approval,) = pending(shop)
    assert shop.request("DELETE", "/v1/conversations/u1").status == 204
    assert (pending(shop), decide(shop, approval).status, send_event(shop, SENT).status) == ([], 404, 404)
    shop.wait(8 * 86400)
    assert len(backend.writes) == 1


def test_listing_reads_only_the_list(shop):
    ask(shop)
    pending(shop)
    with recorded() as calls:
        pending(shop)
    assert [name for name, _ in calls] in (["Query"], ["GetItem", "Query"])


@pytest.mark.parametrize("approval_id", ["x", "x-%ff", "x-dTE", "-", "x-____"])
def test_an_approval_that_does_not_exist_is_404(shop, approval_id):
    shop.say("hello")
    assert decide(shop, {"id": approval_id}).status == 404


def test_an_event_wakes_the_task_that_it_is_for_once(shop):
    ask(shop, "A1001")
    shop.wait(2 * 86400)
    for other in ({"order_id": "A1002"}, {"no": "order"}, None):
        assert send_event(shop, other).json == {"woken": 0}
    assert send_event(shop, SENT, name="other").json == {"woken": 0}
    results = at_once(lambda _: send_event(shop, SENT, key="k1").json, range(3))
    assert (results, send_event(shop, SENT).json) == ([{"woken": 1}] * 3, {"woken": 0})
    assert send_event(shop, {}, key="k1").status == 409
    shop.wait(60)
    assert said(shop).count("19.9 has been sent for A1001.") == 1


def test_an_events_amounts_stay_exact(shop):
    ask(shop, "A1001")
    shop.request(
        "POST", "/v1/conversations/u1/events", b'{"name":"money_sent","data":{"order_id":"A1001","amount":19.90}}'
    )
    assert said(shop)[-1] == "19.90 has been sent for A1001."


def test_a_repeated_event_does_not_wake_a_later_wait(shop):
    ask(shop, "A1001")
    send_event(shop, SENT, key="k1")
    ask(shop, "A1001")
    send_event(shop, SENT, key="k1")
    assert send_event(shop, SENT, key="k2").json == {"woken": 1}


def test_a_wait_times_out_and_a_timer_goes_off(shop):
    ask(shop, "A1001")
    shop.wait(7 * 86400 - 60)
    assert said(shop)[-1] == PAID
    shop.wait(120)
    assert said(shop)[-1] == "The money is late."
    shop.wait(3 * 86400)
    assert said(shop)[-1] == "Is it there now?"
    assert shop.say("yes").text == "Good."


def test_only_the_api_key_sends_events_and_they_are_bounded(shop):
    ask(shop, "A1001")
    body, path = {"name": "money_sent", "data": SENT}, "/v1/conversations/u1/events"
    for key in (token_for(shop, "u1"), Member(shop, "Sue", "supervisor").key):
        assert shop.request("POST", path, body, key=key).status == 403
    assert send_event(shop, "x" * 9000).status == 422


RETURN = """
examples: [send it back, post the goods back, I will send the goods back]
slots: {order_id: {type: text, pattern: 'A\\d{4}', object: order}}
steps:
  - {collect: order_id, ask: "Which?"}
  - {action: get_order, with: {order_id: "{{ order_id }}"}, save: order}
  - {if: order.status != "paid", then: [say: Too late., end: true]}
  - {wait: {event: money_sent}, save: parcel}
  - action: create_refund
    with: {order_id: "{{ order_id }}", amount: "{{ parcel.amount }}"}
    unconfirmed: true
  - say: Paid.
"""


@pytest.mark.parametrize(("status", "outcome"), [("paid", "Paid."), ("refunded", "Too late.")])
def test_a_write_after_a_wait_is_rechecked_and_does_not_wait_again(shop, bot, backend, tmp_path, status, outcome):
    shop.deploy(write_bot(shutil.copytree(bot, tmp_path / "bot"), {"flows/return.yaml": RETURN}))
    shop.press("/do:return")
    shop.say("A1001")
    backend.orders["A1001"]["status"] = status
    send_event(shop, SENT)
    assert (said(shop)[-1], len(backend.writes)) == (outcome, status == "paid")


def test_a_flow_that_fails_when_it_wakes_goes_to_staff_and_jams_nothing(shop):
    ask(shop, "A1001")
    assert send_event(shop, {"order_id": "A1001"}).json == {"woken": 1}
    assert shop.conversation()["handled_by"] == "human"
    assert send_event(shop, SENT).json == {"woken": 0}


def test_such_a_conversation_can_be_replayed_and_saved_as_a_test(shop, bot, backend, tmp_path):
    ask(shop)
    decide(shop, *pending(shop))
    send_event(shop, {"order_id": "A1002", "amount": 250})
    shop.say("refund A1001", "it is broken")
    backend.orders["A1001"]["status"] = "refunded"
    assert "already" in shop.say("yes").text
    save_table(shop.stack.table, tmp_path / "t.jsonl")
    saved = shop.request("GET", "/v1/console/test?conversation_id=u1").json["yaml"]
    assert "approve: true" in saved
    folder = write_bot(shutil.copytree(bot, tmp_path / "bot"), {"tests/saved.yaml": saved})
    for command, verdict in ((["test"], "1 passed"), (["replay", "--data", "t.jsonl"], "8 the same")):
        ran = xiaoer(*command, folder, cwd=tmp_path)
        assert (ran.code, verdict in ran.output) == (0, True), ran.output


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("    save: order\n", "    save: order\n    approval: {}\n", "`get_order` only reads"),
        ("order.total > 100", "ordr.total > 100", "unknown name `ordr`"),
        ("event.order_id", "evnt.order_id", "unknown name `evnt`"),
        ("wait: 3d", "wait: soon", "is not a length of time"),
    ],
)
def test_check_finds_mistakes_in_them(bot, tmp_path, old, new, problem):
    flow = (bot / "flows/refund.yaml").read_text(encoding="utf-8").replace(old, new)
    ran = xiaoer("check", write_bot(shutil.copytree(bot, tmp_path / "bot"), {"flows/refund.yaml": flow}), cwd=tmp_path)
    assert (ran.code, problem in ran.output) == (1, True), ran.output
