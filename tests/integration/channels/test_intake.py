"""What every two-way channel must do with its platform's callbacks, through the whole local stack."""

import threading

import pytest

from tests.support.aws_calls import intercepted
from tests.support.platforms import TWO_WAY, Crm
from xiaoer.aws.leases import Leases

pytestmark = pytest.mark.parametrize("platform", TWO_WAY, indirect=True, ids=lambda kind: kind.name)
COUNTED = ["one", "two", "three"]


def test_a_message_is_acknowledged_first_and_answered_in_order(shop, platform):
    platform.faults = [platform.outage]
    assert platform.write(shop, "count to three").status in (200, 202)
    assert platform.sent == []
    shop.drain()
    assert platform.texts[-3:] == COUNTED
    assert shop.conversation(platform.conversation())["customer_id"] == ("7" if isinstance(platform, Crm) else None)


def test_a_redelivered_message_is_answered_once(shop, platform):
    for _ in range(2):
        platform.write(shop, "数到三", message_id=1)
        shop.drain()
    assert platform.texts.count("three") == 1


def test_a_bad_missing_or_stale_signature_does_no_work(shop, platform):
    refusals = [
        platform.write(shop, "hello", secret="whsec_d3Jvbmc="),
        platform.post(shop, platform.text_event("hello", "7", 1), {}),
        platform.post(shop, b"\xff", dict.fromkeys(("timestamp", "sign", "webhook-id", "x-lark-signature"), "é")),
    ]
    for sign in (1, -1) if platform.signature_lasts else ():
        refusals.append(platform.write(shop, "hello", age=sign * (platform.signature_lasts + 60)))
    assert {refusal.status for refusal in refusals} == {401}
    assert shop.queued("Inbox") == 0


def test_the_bots_own_message_is_ignored(shop, platform):
    assert platform.call_back(shop, platform.echo_event()).status in (200, 202)
    assert shop.queued("Inbox") == 0


def test_a_message_that_always_raises_gets_an_apology_and_blocks_nothing(shop, platform):
    platform.write(shop, "divide by zero")
    platform.write(shop, "count to three")
    shop.drain()
    assert "something went wrong" in platform.texts[0]
    assert platform.texts[-3:] == COUNTED
    assert shop.queued("Inbox") == shop.queued("InboxDeadLetters") == 0


def test_a_queued_message_waits_for_the_lease(shop, platform):
    lease = Leases(shop.stack.table).acquire(platform.conversation(), wait=0, create=True)
    platform.write(shop, "count to three")
    waiting = threading.Event()

    def notice_waiting(operation, parameters, proceed):
        if operation == "GetItem":
            waiting.set()
        return proceed()

    with intercepted(notice_waiting):
        worker = threading.Thread(target=shop.drain)
        worker.start()
        assert waiting.wait(60)
        assert platform.sent == []
        lease.release()
        worker.join(60)
    assert platform.texts[-3:] == COUNTED
    assert shop.queued("Inbox") == shop.queued("InboxDeadLetters") == 0


def test_a_callback_that_cannot_be_queued_is_not_acknowledged(shop, platform):
    def break_queue(operation, parameters, proceed):
        if operation == "SendMessage":
            raise ConnectionError
        return proceed()

    with intercepted(break_queue):
        assert platform.write(shop, "hello").status == 503


@pytest.mark.parametrize(
    ("title", "answer"), [("Count", "three"), ("The long way round", "three"), ("Order A1002", "A1002")]
)
def test_each_choice_of_a_turn_picks_what_it_shows(shop, platform, title, answer):
    platform.write(shop, "show the menu")
    shop.drain()
    assert any(sent.buttons for sent in platform.sent) == (platform.name != "dingtalk")
    platform.choose(shop, title)
    platform.sent.clear()
    shop.drain()
    if answer == "three":
        assert platform.texts[-3:] == COUNTED
    else:
        assert shop.conversation(platform.conversation())["focused_object"] == {"type": "order", "id": answer}


def test_staff_answer_the_way_that_the_customer_came(shop, platform):
    platform.write(shop, "hello")
    shop.drain()
    shop.request("POST", f"/v1/conversations/{platform.conversation()}/messages", {"text": "This is Lin."})
    shop.drain()
    assert platform.texts[-1] == "This is Lin."
    assert platform.sent[-1].to == platform.sent[0].to


def test_signed_nonsense_is_refused_or_ignored_and_never_raises(shop, platform):
    for event in ({"type": 1}, {"type": "event_callback", "event": [1], "message": [1], "entry": [1]}):
        assert platform.call_back(shop, event).status in (200, 401, 422)
    assert shop.queued("Inbox") == 0
