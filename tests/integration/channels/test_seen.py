"""Consent is for a question that the customer has seen."""

import shutil
import threading
import time
from unittest.mock import patch

import pytest

from tests.support.platforms import Crm, DingTalk, Feishu, Slack, Telegram, WhatsApp
from tests.support.platforms.base import numbers
from tests.support.servers import Response
from tests.support.shop import BOTS, write_bot
from xiaoer.base import clock
from xiaoer.bootstrap import delivery, turns
from xiaoer.dialogue.messages import Origin, UserMessage

REFUND = """
examples: [refund my order, refund order A1234, I want my money back]
slots:
  order_id: {type: text, pattern: 'A\\d{4}', object: order}
steps:
  - collect: order_id
    ask: Which order?
  - confirm: Refund {{ order_id }}?
  - action: refund
    with: {order_id: "{{ order_id }}"}
  - say: Paid {{ order_id }}.
"""
BACKEND = """
backends: {shop: {url: "${SHOP_URL}", idempotent: true}}
actions: {refund: {backend: shop, post: /refunds, writes: true}}
"""


@pytest.fixture(scope="module")
def refunding_bot(tmp_path_factory):
    folder = shutil.copytree(BOTS / "channels", tmp_path_factory.mktemp("seen") / "bot")
    config = (folder / "bot.yaml").read_text(encoding="utf-8") + BACKEND
    return write_bot(folder, {"bot.yaml": config, "flows/refund.yaml": REFUND})


@pytest.fixture
def on(shop, connect, backend, refunding_bot):
    shop.settings["SHOP_URL"] = backend.url
    return lambda kind: connect(kind, refunding_bot)


def say(shop, platform, text, after=5, **more):
    clock.advance(after)
    event = platform.text_event(text, "7", next(numbers), **more)
    assert platform.call_back(shop, event).status < 300
    shop.drain()


def paid(backend):
    return [refund["order_id"] for refund in backend.refunds]


def id_of(shop, platform, question):
    replies = shop.replies(platform.conversation())
    return next(reply["platform_message_id"] for reply in replies if question in str(reply))


@pytest.mark.parametrize("status", [503, 400])
def test_a_yes_to_a_question_that_was_never_delivered_pays_nothing(shop, on, backend, status):
    crm = on(Crm)
    crm.always = lambda _: Response(status)
    for text in ("refund my order A2001", "ok"):
        crm.write(shop, text)
        shop.drain()
    assert paid(backend) == []
    crm.always = None
    shop.wait(700)
    clock.advance(5)
    crm.write(shop, "ok" if status == 503 else "say that again")
    shop.drain()
    if status == 400:
        crm.write(shop, "ok")
        shop.drain()
    assert paid(backend) == ["A2001"]


def test_a_yes_typed_before_a_late_delivery_is_no_consent(shop, on, backend):
    crm = on(Crm)
    crm.always = lambda _: Response(503)
    crm.write(shop, "refund my order A2001")
    shop.drain()
    crm.write(shop, "ok")
    crm.always = None
    clock.advance(700)
    delivery().run(crm.conversation(), "crm", 60)
    assert len(crm.sent) == 1
    shop.drain()
    assert paid(backend) == []


def test_a_yes_waits_for_a_send_in_flight(shop, on, backend):
    crm = on(Crm)
    answering, looked = [], threading.Event()

    def answer_before_acknowledging(request):
        origin = Origin(channel="crm")
        yes = UserMessage(
            sender_id=crm.conversation(), message_id="y", text="yes", received_at=clock.now() + 0.01, origin=origin
        )
        answering.append(threading.Thread(target=turns().run, args=[yes.model_copy(update={"customer_id": "7"})]))
        answering[0].start()
        assert looked.wait(20)
        return crm.accept(request)

    crm.faults = [answer_before_acknowledging]
    with patch("xiaoer.aws.deliveries.sleep", lambda seconds: (looked.set(), time.sleep(seconds))):
        crm.write(shop, "refund my order A2001")
        shop.drain()
        answering[0].join()
    assert paid(backend) == ["A2001"]


def whatsapp_quoting(shop, whatsapp, quoted):
    message = whatsapp.message("7", next(numbers), "text", {"body": "yes"}) | {"context": {"id": quoted}}
    whatsapp.call_back(shop, whatsapp.event(messages=[message]))
    shop.drain()


QUOTING = {
    WhatsApp: whatsapp_quoting,
    Telegram: lambda shop, chat, quoted: say(shop, chat, "yes", reply_to_message={"message_id": int(quoted)}),
    Feishu: lambda shop, chat, quoted: say(shop, chat, "yes", parent_id=quoted),
}


@pytest.mark.parametrize("kind", QUOTING, ids=lambda kind: kind.name)
def test_a_yes_answers_the_question_that_it_quotes(shop, on, backend, kind):
    platform = on(kind)
    say(shop, platform, "refund my order A3001")
    say(shop, platform, "no, it's A3002")
    first, second = (id_of(shop, platform, f"Refund {order}?") for order in ("A3001", "A3002"))
    QUOTING[kind](shop, platform, first)
    assert paid(backend) == []
    QUOTING[kind](shop, platform, second)
    assert paid(backend) == ["A3002"]


def in_topic(number):
    opening = {"message_id": number, "forum_topic_created": {"name": "a topic"}}
    return {"chat": {"id": -100}, "is_topic_message": True, "message_thread_id": number, "reply_to_message": opening}


@pytest.mark.parametrize(
    ("kind", "place"),
    [
        (Telegram, in_topic),
        (Slack, lambda number: {"channel": "C1", "type": "app_mention", "thread_ts": f"1.{number}"}),
    ],
)
def test_a_yes_in_another_thread_is_no_consent(shop, on, backend, kind, place):
    platform = on(kind)
    say(shop, platform, "refund my order A3001", **place(11))
    say(shop, platform, "ok", **place(22))
    assert paid(backend) == []
    say(shop, platform, "ok", **place(11))
    assert paid(backend) == ["A3001"]


@pytest.mark.parametrize("is_queued_behind_the_first", [False, True])
def test_a_double_tap_on_a_numbered_list_is_no_consent(shop, on, backend, is_queued_behind_the_first):
    dingtalk = on(DingTalk)
    say(shop, dingtalk, "refund my order A3001")
    say(shop, dingtalk, "where is my order A1001")
    assert "1. Continue" in dingtalk.texts[-1]
    dingtalk.write(shop, "1")
    if not is_queued_behind_the_first:
        shop.drain()
    say(shop, dingtalk, "1", after=0)
    assert paid(backend) == []
    say(shop, dingtalk, "1")
    assert paid(backend) == ["A3001"]


@pytest.mark.parametrize("second", ["the same", "other words", "a quote", "later"])
def test_a_double_tap_by_the_api_is_no_consent_and_any_other_yes_is(shop, on, backend, second):
    on(Crm)
    shop.say("refund my order A3001", "where is my order A1001")
    asked = shop.say("yes")
    assert asked.messages[-1]["text"] == "Refund A3001?"
    clock.advance(3.5 if second == "later" else 0)
    quote = {"in_reply_to": asked.json["message_id"]} if second == "a quote" else {}
    shop.say("确认" if second == "other words" else "YES", **quote)
    assert paid(backend) == ([] if second == "the same" else ["A3001"])
