"""What every channel must do when a send goes wrong, through the whole local stack."""

import threading

import pytest

from tests.support.aws_calls import intercepted
from tests.support.platforms import EVERY, Crm, Robot, WhatsApp
from tests.support.servers import HANG_UP, Response
from xiaoer.aws.pacing import Pacing
from xiaoer.base import clock
from xiaoer.replies.channel import Rate

HOUR = 3600


def only(kinds):
    return pytest.mark.parametrize("platform", list(kinds), indirect=True, ids=lambda kind: kind.name)


@pytest.fixture
def send(shop, platform):
    """Queues texts for a conversation that the platform can reach. `send.to` is its id."""

    def queue(*texts):
        for text in texts:
            result = shop.call(f"via_{platform.name}", queue.to, text=text)
            assert result.status == 202, result.body
        return result.json["reply_id"]

    queue.to = "u1"
    if hasattr(platform, "conversation"):
        platform.write(shop, "hello")
        shop.drain()
        clock.advance(5)
        platform.sent.clear()
        queue.to = platform.conversation()
    return queue


def test_replies_arrive_in_order_though_the_first_send_fails(shop, platform, send):
    platform.faults = [platform.outage]
    send("一", "二", "三")
    shop.drain()
    assert platform.texts == ["一", "二", "三"]
    shown = shop.replies(send.to)[-3:]
    assert [(r["text"], r["status"], r["tries"]) for r in shown] == [
        ("一", "sent", 2),
        ("二", "sent", 1),
        ("三", "sent", 1),
    ]
    assert {bool(reply["platform_message_id"]) for reply in shown} == {platform.gives_id}


def test_a_tools_send_keeps_its_place_among_the_answers_of_its_turn(shop, crm):
    crm.write(shop, "post between two words")
    shop.drain()
    assert crm.texts == ["one", "two", "three"]


def test_a_send_that_was_taken_but_not_answered_is_repeated_under_its_id(shop, platform, send):
    platform.faults = [lambda request: platform.accept(request) and HANG_UP]
    reply_id = send("once")
    shop.drain()
    assert platform.texts == ["once", "once"]
    assert [sent.key for sent in platform.sent] == [reply_id if platform.takes_key else None] * 2


def test_a_receiver_that_accepts_and_then_times_out_sees_the_same_id(shop, crm):
    shop.deploy(shop.folder, CRM_TIMEOUT="300ms")
    repeated = threading.Event()
    crm.faults = [lambda request: (crm.accept(request), repeated.wait(30))[0]]
    reply_id = shop.call("via_crm", text="slow").json["reply_id"]
    shop.drain()
    repeated.set()
    assert len(crm.sent) > 1
    assert {sent.key for sent in crm.sent} == {reply_id}


def test_a_receiver_that_accepts_with_a_huge_page_is_not_sent_to_again(shop, crm):
    crm.faults = [lambda request: crm.accept(request) and Response(200, b"x" * 2_000_000)]
    shop.call("via_crm", text="once")
    shop.drain()
    assert (crm.texts, shop.replies()[0]["status"]) == (["once"], "sent")


def test_a_passing_error_is_tried_again_and_a_lasting_one_is_not(shop, platform, send):
    platform.faults = [platform.busy, platform.accept, platform.refusal]
    send("one", "two", "three")
    shop.wait(HOUR)
    assert platform.texts == ["one", "three"]
    one, two, _ = shop.replies(send.to)[-3:]
    assert (one["status"], one["tries"], one["reason"]) == ("sent", 2, None)
    assert (two["status"], two["tries"]) == ("failed", 1)
    assert two["reason"].startswith("HTTP ")


@only(kind for kind in EVERY if kind.throttle)
def test_the_wait_that_a_platform_asks_for_is_kept(shop, platform, send):
    platform.faults = [platform.throttle(500)]
    send("one", "two")
    shop.drain()
    shop.wait(400)
    assert platform.texts == []
    assert shop.replies(send.to)[-2]["next_try_at"]
    shop.wait(101)
    assert platform.texts == ["one", "two"]


def test_a_dead_receiver_holds_up_nobody_else_and_its_reply_can_be_sent_again(shop, platform, send):
    platform.always = platform.outage
    lost = send("lost")
    shop.call("via_other", send.to, text="elsewhere")
    shop.drain()
    assert [entry["content"] for entry in shop.stack.catcher.caught] == [{"content": "elsewhere"}]
    assert shop.retry(send.to, lost).status == 409

    shop.wait(3 * HOUR)
    failed = next(reply for reply in shop.replies(send.to) if reply["id"] == lost)
    assert (failed["status"], failed["reason"][:8]) == ("failed", "HTTP 502")
    platform.always = None
    send("later")
    shop.drain()
    assert platform.texts == ["later"]

    assert shop.retry(send.to, lost).json["status"] == "pending"
    shop.drain()
    assert platform.texts == ["later", "lost"]
    assert [reply["status"] for reply in shop.replies(send.to) if reply["id"] == lost] == ["sent"]


def test_the_sweep_delivers_what_was_committed_and_never_queued(shop, platform, send):
    def lose_notifications(operation, parameters, proceed):
        if operation == "SendMessage":
            raise ConnectionError
        return proceed()

    with intercepted(lose_notifications):
        send("stranded")
    shop.drain()
    assert platform.texts == []
    shop.wait(60)
    assert platform.texts == ["stranded"]


@only(kind for kind in EVERY if kind.limit and kind.limit < 30_000)
@pytest.mark.parametrize("sentence", ["这是第{}句话，它讲的是退款😀。", 'Sentence {} says "a < b & c", @name. '])
def test_a_long_reply_is_split_at_sentences_and_no_part_is_sent_twice(shop, platform, send, sentence):
    text = "".join(map(sentence.format, range(platform.limit // 20)))
    platform.faults = [platform.accept, platform.outage]
    send(text)
    shop.wait(5)
    assert len(platform.sent) > 1
    assert all(part.endswith(sentence.strip()[-1]) for part in platform.texts)
    assert "".join(platform.texts).replace(" ", "") == text.replace(" ", "")
    assert not platform.takes_key or len({sent.key for sent in platform.sent}) == len(platform.sent)


def test_a_customers_words_ping_nobody(shop, platform, send):
    words = (
        '@all @所有人 <!channel> <@U1> <at user_id="all">x</at> <at id=all></at> @admin {{ 7*7 }} ${CRM_SECRET} a@b.cn'
    )
    send(words)
    shop.drain()
    assert [(sent.text, sent.pings) for sent in platform.sent] == [(words, False)]


@pytest.mark.parametrize(
    "platform",
    [pytest.param(k, id=k.name, marks=pytest.mark.exhaustive if k.rate[0] > 5 else ()) for k in EVERY if k.rate],
    indirect=True,
)
def test_a_burst_keeps_within_the_platforms_rate(shop, platform, send):
    sends, seconds = platform.rate
    texts = [str(number) for number in range(sends + 2)]
    send(*texts)
    shop.drain()
    shop.wait(seconds + 30)
    assert platform.texts == texts


def test_a_robots_rate_is_shared_by_all_conversations(shop, connect):
    robot = connect(Robot)
    for number in range(23):
        shop.call("via_robot", f"u{number}", text=str(number))
    shop.drain()
    assert len(robot.sent) == 20
    shop.wait(63)
    assert len(robot.sent) == 23


def test_a_robots_block_is_waited_out_by_all_conversations(shop, connect):
    robot = connect(Robot)
    robot.faults = [lambda request: Response(200, {"errcode": 410100})]
    shop.call("via_robot", "u1", text="one")
    shop.drain()
    shop.call("via_robot", "u2", text="two")
    shop.wait(590)
    assert robot.texts == []
    shop.wait(15)
    assert sorted(robot.texts) == ["one", "two"]


def test_a_short_wait_ends_neither_a_rates_period_nor_a_longer_wait(stack):
    pacing, rate = Pacing(stack.table), Rate(sends=2, per=600)
    pacing.take("full", rate)
    pacing.take("full", rate)
    pacing.hold("held", rate, 600)
    pacing.take("half", rate)
    for name in ("full", "held", "half"):
        pacing.hold(name, rate, 60)
    assert pacing.take("half", rate) > 0
    clock.advance(61)
    assert [pacing.take(name, rate) > 0 for name in ("full", "held", "half", "half")] == [True, True, False, True]


class Killed(BaseException):
    pass


def test_a_reply_that_kills_every_worker_ends_as_failed(shop, crm, monkeypatch):
    def die(*_):
        raise Killed

    shop.call("via_crm", text="poison")
    with monkeypatch.context() as patch:
        patch.setattr("xiaoer.channels.webhook.WebhookChannel.send", die)
        patch.setattr("xiaoer.aws.outbox.CLAIM_SECONDS", -1)
        for _ in range(3):
            with pytest.raises(Killed):
                shop.wait(HOUR)
        shop.wait(HOUR)
    assert [(r["status"], r["reason"]) for r in shop.replies()] == [("failed", "its worker stopped at every try")]


def test_a_missing_secret_fails_the_reply_by_name_until_it_is_set(shop, connect):
    crm = connect(Crm)
    shop.deploy(shop.folder, CRM_SECRET="")
    reply_id = shop.call("via_crm", text="hello").json["reply_id"]
    shop.drain()
    assert "CRM_SECRET is not set" in shop.replies()[0]["reason"]
    shop.deploy(shop.folder, **crm.settings)
    shop.retry("u1", reply_id)
    shop.drain()
    assert crm.texts == ["hello"]


def test_whatsapps_late_word_of_failure_shows_and_counts_once(shop, connect):
    whatsapp = connect(WhatsApp)
    whatsapp.write(shop, "hello")
    shop.drain()
    conversation, (reply,) = whatsapp.conversation(), shop.replies(whatsapp.conversation())
    tracker = whatsapp.sent[0].raw["biz_opaque_callback_data"]
    status = {"id": reply["platform_message_id"], "status": "failed", "errors": [{"code": 131047}]}
    failure = whatsapp.event(statuses=[status | {"biz_opaque_callback_data": tracker}, status])

    assert whatsapp.call_back(shop, failure).status == 200
    shop.drain()
    assert [(r["status"], r["reason"]) for r in shop.replies(conversation)] == [
        ("failed", "not delivered, error 131047")
    ]

    shop.retry(conversation, reply["id"])
    shop.drain()
    whatsapp.call_back(shop, failure)
    shop.drain()
    assert len(whatsapp.sent) == 2
    assert [r["status"] for r in shop.replies(conversation)] == ["sent"]


@only([WhatsApp])
@pytest.mark.parametrize(("first_send", "status"), [("answered", "failed"), ("not answered", "sent")])
def test_whatsapps_word_of_failure_for_a_reply_that_still_waits(shop, platform, send, first_send, status):
    answered = first_send == "answered"
    first = platform.accept if answered else lambda request: platform.accept(request) and HANG_UP
    platform.faults = [first, platform.throttle(HOUR)]
    send("茶。" * 3000, "next")
    shop.drain()
    tracker = platform.sent[0].raw["biz_opaque_callback_data"]
    failure = {"id": "wamid.1", "status": "failed", "errors": [{"code": 131026}], "biz_opaque_callback_data": tracker}
    platform.call_back(shop, platform.event(statuses=[failure]))
    shop.drain()
    assert shop.queued("ChatOutbox") == shop.queued("OutboxDeadLetters") == 0
    shop.wait(HOUR + 1)
    assert [reply["status"] for reply in shop.replies(send.to)[-2:]] == [status, "sent"]


def test_erasing_a_conversation_takes_its_waiting_replies(shop, crm):
    crm.faults = [crm.throttle(60)]
    shop.call("via_crm", text="private")
    shop.drain()
    assert shop.request("DELETE", "/v1/conversations/u1").status == 204
    shop.wait(120)
    assert crm.sent == []
    assert list(shop.stack.table.scan()) == []


def test_replies_are_listed_in_pages(shop, crm):
    crm.faults = [crm.accept] * 3 + [crm.throttle(60)]
    for number in range(5):
        shop.call("via_crm", text=str(number))
    shop.drain()
    pages, cursor = [], ""
    while cursor is not None:
        page = shop.request("GET", f"/v1/conversations/u1/replies?limit=2&before={cursor}").json
        pages.append([(reply["text"], reply["status"]) for reply in page["replies"]])
        cursor = page["cursor"]
    assert pages == [[("3", "pending"), ("4", "pending")], [("1", "sent"), ("2", "sent")], [("0", "sent")]]
    assert shop.request("GET", "/v1/conversations/nobody/replies").status == 404
    assert shop.retry("u1", "no-such-reply").status == 404
