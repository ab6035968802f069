"""A reply that a platform will not take any more, or takes and then does not deliver."""

import shutil

import pytest

from tests.support.platforms import WeChat, WhatsApp
from tests.support.servers import Response
from xiaoer.base import clock

TEMPLATE = "    verify_token: verify-me\n    late_template: {name: order_update, languages: [en_US, zh_CN]}\n"


def closed(request):
    return Response(400, {"error": {"code": 131047}})


def greeted(shop, platform, greeting="hello"):
    platform.write(shop, greeting)
    shop.drain()
    platform.sent.clear()
    return platform


def send(shop, platform, *texts):
    for text in texts:
        reply_id = shop.call(f"via_{platform.name}", platform.conversation(), text=text).json["reply_id"]
        shop.drain()
    return reply_id


def bounce(shop, whatsapp, sent, code):
    status = {"id": f"wamid.{id(sent)}", "status": "failed", "errors": [{"code": code}]}
    tracker = {"biz_opaque_callback_data": sent.raw["biz_opaque_callback_data"]}
    whatsapp.call_back(shop, whatsapp.event(statuses=[status | tracker]))
    shop.drain()


def statuses(shop, platform):
    return [reply["status"] for reply in shop.replies(platform.conversation())[1:]]


@pytest.fixture
def with_template(shop, connect, tmp_path):
    folder = shutil.copytree(shop.folder, tmp_path / "bot")
    settings = (folder / "bot.yaml").read_text(encoding="utf-8").replace("    verify_token: verify-me\n", TEMPLATE)
    (folder / "bot.yaml").write_text(settings, encoding="utf-8")
    return greeted(shop, connect(WhatsApp, folder), "你好")


def test_past_wechats_quota_replies_fail_visibly_and_follow_the_customers_next_messages(shop, connect):
    wechat = connect(WeChat)
    wechat.sends_left = 0
    send(shop, greeted(shop, wechat), *"12345678")
    assert statuses(shop, wechat) == ["sent"] * 4 + ["failed"] * 4
    for _ in range(3):
        clock.advance(1)
        wechat.write(shop, "count to three")
        shop.drain()
    answer = "one\n\ntwo\n\nthree"
    assert [sent.text for sent in wechat.sent] == [*"1234567", answer, "8", answer, answer]
    assert set(statuses(shop, wechat)) == {"sent"}


@pytest.mark.parametrize("refused", ["at once", "afterwards"])
def test_with_no_template_a_late_whatsapp_reply_waits_for_the_customer(shop, connect, refused):
    whatsapp = greeted(shop, connect(WhatsApp))
    whatsapp.faults = [closed] * (refused == "at once")
    send(shop, whatsapp, "Your refund is done.")
    if refused == "afterwards":
        bounce(shop, whatsapp, whatsapp.sent.pop(), 131047)
    assert statuses(shop, whatsapp) == ["failed"]
    shop.request("PATCH", f"/v1/conversations/{whatsapp.conversation()}", {"handled_by": "human"})
    whatsapp.write(shop, "any news?")
    shop.drain()
    assert whatsapp.texts == ["Your refund is done."]


@pytest.mark.parametrize("refused", ["at once", "afterwards"])
def test_a_late_reply_goes_by_the_template_in_the_customers_language(shop, with_template, refused):
    whatsapp, text = with_template, "退款已到账。\n" * 700
    whatsapp.faults = [closed] * (refused == "at once")
    send(shop, whatsapp, text)
    if refused == "afterwards":
        free_text, whatsapp.sent = whatsapp.sent, []
        for part in free_text:
            bounce(shop, whatsapp, part, 131047)
    assert {(sent.raw["template"]["name"], sent.raw["template"]["language"]["code"]) for sent in whatsapp.sent} == {
        ("order_update", "zh_CN")
    }
    assert "".join(whatsapp.texts).count("退款已到账。") == 700
    assert statuses(shop, whatsapp) == ["sent"]


def test_a_reply_whose_template_is_refused_waits_for_the_customer(shop, with_template):
    whatsapp = with_template
    whatsapp.faults = [closed, lambda request: Response(404, {"error": {"code": 132001}})]
    send(shop, whatsapp, "Done.")
    assert shop.replies(whatsapp.conversation())[-1]["reason"] == "HTTP 404, error 132001"
    whatsapp.write(shop, "hello")
    shop.drain()
    assert whatsapp.sent[0].raw["text"] == {"body": "Done."}


@pytest.mark.parametrize("lost", [[0], [1], [2], [2, 0], [0, 2], [1, 0, 2]], ids=str)
def test_only_the_parts_that_bounced_are_sent_again(shop, connect, lost):
    whatsapp = greeted(shop, connect(WhatsApp))
    reply_id = send(shop, whatsapp, "".join(f"第{number}句。" for number in range(1500)))
    parts, whatsapp.sent = whatsapp.sent, []
    assert len(parts) == 3
    for place in lost:
        bounce(shop, whatsapp, parts[place], 131026)
    assert statuses(shop, whatsapp) == ["failed"]
    shop.retry(whatsapp.conversation(), reply_id)
    shop.drain()
    assert whatsapp.texts == [parts[place].text for place in sorted(lost)]
    assert statuses(shop, whatsapp) == ["sent"]


def test_whatsapp_gets_a_turn_in_as_few_sends_as_keep_its_buttons(shop, connect):
    whatsapp = greeted(shop, connect(WhatsApp))
    for text in ("count to three", "show the menu"):
        whatsapp.write(shop, text)
        shop.drain()
    assert [len(sent.buttons) for sent in whatsapp.sent] == [0, 2, 1, 1]
