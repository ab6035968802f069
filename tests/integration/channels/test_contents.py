"""Nothing that a customer sends is lost: words are read, and the rest is named in the transcript."""

import json
import shutil

import pytest
import yaml

from tests.support.platforms import DingTalk, Feishu, Slack, Telegram, WhatsApp
from tests.support.shop import BOTS
from xiaoer.base import clock

ORDER = "https://shop.example/orders/A1001"
LI_LEI = [{"key": "@_user_1", "name": "Li Lei"}]


def feishu(kind, part, **more):
    return Feishu, lambda it: it.text_event("", "7", 1, message_type=kind, content=json.dumps(part), **more)


def dingtalk(kind, **part):
    return DingTalk, lambda it: it.text_event("", "7", 1, msgtype=kind, content=part)


def slack(**event):
    return Slack, lambda it: (made := it.text_event("", "7", 1)) | {"event": made["event"] | event}


def telegram(text=None, **more):
    return Telegram, lambda it: it.text_event(text, "7", 1, **more)


def whatsapp(kind, part):
    return WhatsApp, lambda it: it.event(messages=[it.message("7", 1, kind, part)])


def post(*runs, title=""):
    return feishu("post", {"title": title, "content": [list(runs)]})


def words(text):
    return {"tag": "text", "text": text}


def heard(text=None, via=None, **things):
    unread = [{"kind": kind, "detail": detail} for kind, detail in things.items()]
    return {name: value for name, value in {"text": text, "unread": unread, "via": via}.items() if value}


CASES = {
    "a title": (post(words("I want a refund"), title="Order A1001"), heard("Order A1001\nI want a refund")),
    "a title over a picture": (post({"tag": "img"}, title="Order A1001"), heard("Order A1001", picture="")),
    "words around an emoji": (post(words("A1001"), {"tag": "emotion"}, words("2 cups")), heard("A1001 2 cups")),
    "words around a picture": (
        dingtalk("richText", richText=[{"text": "A1001"}, {"type": "picture"}, {"text": "2 cups"}]),
        heard("A1001\n2 cups", picture=""),
    ),
    "Feishu's link": (post({"tag": "a", "text": "this", "href": ORDER}), heard(f"this ( {ORDER} )")),
    "Feishu's link in text": (feishu("text", {"text": f"[this]({ORDER})"}), heard(f"this ( {ORDER} )")),
    "Slack's link": (slack(text=f"for <{ORDER}|this>"), heard(f"for this ( {ORDER} )")),
    "Slack's own linking": (slack(text="<http://a.example|a.example> <tel:123|123>"), heard("a.example 123")),
    "Telegram's link": (telegram("this", entities=[{"type": "text_link", "url": ORDER}]), heard(f"this {ORDER}")),
    "Feishu's mention": (
        feishu("text", {"text": "to @_user_1 instead"}, mentions=LI_LEI),
        heard("to Li Lei instead"),
    ),
    "Feishu's typed mentions": (
        feishu(
            "text",
            {"text": "@_user_1 has it @_user_2"},
            mentions=[
                LI_LEI[0] | {"mentioned_type": "user"},
                {"key": "@_user_2", "name": "B", "mentioned_type": "bot"},
            ],
        ),
        heard("Li Lei has it"),
    ),
    "Slack's mention": (slack(text="to <@U77> instead <@UBOT>"), heard("to @U77 instead")),
    "recognised speech": (dingtalk("audio", recognition="when are you open"), heard("when are you open", voice="")),
    "WhatsApp's place": (whatsapp("location", {"address": "12 Elm Road"}), heard(location="12 Elm Road")),
    "Feishu's place": (feishu("location", {"name": "12 Elm Road"}), heard(location="12 Elm Road")),
    "a venue": (telegram(venue={"title": "Home", "address": "12 Elm"}, location={}), heard(location="Home, 12 Elm")),
    "a bare place": (telegram(location={"latitude": 1.5, "longitude": 2.5}), heard(location="1.5, 2.5")),
    "WhatsApp's contact": (whatsapp("contacts", [{"phones": [{"phone": "+44 1"}]}]), heard(contact="+44 1")),
    "Telegram's contact": (telegram(contact={"first_name": "Lin", "phone_number": "+1"}), heard(contact="Lin, +1")),
    "a voice note": (whatsapp("audio", {"id": "1"}), heard(voice="")),
    "a sticker": (feishu("sticker", {"file_key": "k"}), heard(sticker="")),
    "a file": (slack(subtype="file_share", files=[{"name": "a.pdf"}]), heard(file="a.pdf")),
    "a caption": (whatsapp("document", {"caption": "see", "filename": "a.pdf"}), heard("see", file="a.pdf")),
    "dice": (telegram(dice={"emoji": "🎲"}), heard(dice="🎲")),
    "a poll": (telegram(poll={"question": "Tea?"}), heard(poll="Tea?")),
    "a story": (telegram(story={}), heard(story="")),
    "a link's parameter": (telegram("/start A1001"), heard("hello A1001", via="link")),
    "a start in a group": (telegram("/start@teahouse_bot"), heard("hello")),
    "a command to the bot": (telegram("/cancel@teahouse_bot"), heard("/cancel")),
    "a mention at the end": (telegram("yes @teahouse_bot"), heard("yes")),
    "an address like a bot's": (telegram("lin@teabot.example"), heard("lin@teabot.example")),
    "WhatsApp's edit": (
        whatsapp("edit", {"message": {"type": "text", "text": {"body": "A1002"}}}),
        heard("A1002", via="edit"),
    ),
    "an edit with no words": (whatsapp("unsupported", {"type": "edit"}), heard(edit="")),
    "Slack's edit": (
        slack(subtype="message_changed", message={"user": "U7", "text": "A1002", "ts": "1", "edited": {"ts": "2"}}),
        heard("A1002", via="edit"),
    ),
}


@pytest.mark.parametrize(("sent", "expected"), CASES.values(), ids=CASES)
def test_the_transcript_has_what_was_sent(shop, connect, sent, expected):
    platform = connect(sent[0])
    assert platform.call_back(shop, sent[1](platform)).status == 200
    shop.drain()
    assert [turn["input"] for turn in shop.turns(platform.conversation())] == [expected]
    assert ("Could you type it" in platform.texts[0]) == ("text" not in expected)


@pytest.mark.parametrize(
    "sent",
    [
        telegram(new_chat_members=[{"id": 8}]),
        (Telegram, lambda it: {"update_id": 1, "edited_message": it.text_event(None, "7", 1, location={})["message"]}),
        slack(subtype="message_changed", message={"user": "U7", "text": "a"}, previous_message={"text": "a"}),
    ],
    ids=["a join", "a live location moving", "a link's preview"],
)
def test_what_nobody_said_starts_no_turn(shop, connect, sent):
    platform = connect(sent[0])
    assert platform.call_back(shop, sent[1](platform)).status == 200
    assert shop.queued("Inbox") == 0


def test_only_a_platform_can_say_what_was_unread_or_edited(shop):
    assert shop.send(text="hello", via="edit").status == 422


@pytest.fixture
def at_the_question(shop, connect, backend, tmp_path):
    """tests/bots/store on Telegram, having asked whether to refund A1001."""
    folder = shutil.copytree(BOTS / "store", tmp_path / "bot")
    config, ours = (yaml.safe_load((bot / "bot.yaml").read_bytes()) for bot in (folder, shop.folder))
    config["channels"]["telegram"] = ours["channels"]["telegram"]
    del config["actions"]["get_order"]["owner"]
    (folder / "bot.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    shop.settings |= {"SHOP_URL": backend.url, "SHOP_TOKEN": "t"}
    platform = connect(Telegram, folder)
    for number, text in enumerate(["refund A1001", "it is broken"], 1):
        platform.write(shop, text, message_id=number)
        shop.drain()
    clock.advance(10)
    return platform


def edit(shop, platform, number, text):
    platform.call_back(shop, {"update_id": 9, "edited_message": platform.text_event(text, "7", number)["message"]})
    shop.drain()
    clock.advance(10)


def test_neither_an_edit_nor_a_link_is_a_consent(shop, at_the_question, backend):
    edit(shop, at_the_question, 2, "yes")
    for text, refunds in (("/start yes", 0), ("yes @teahouse_bot", 1)):
        at_the_question.write(shop, text)
        shop.drain()
        clock.advance(10)
        if at_the_question.sent[-1].buttons[:1] and at_the_question.sent[-1].buttons[0][0] == "Continue":
            at_the_question.choose(shop, "Continue")
            shop.drain()
            clock.advance(10)
        assert len(backend.refunds) == refunds


def test_a_yes_after_an_edit_does_not_pay_the_order_that_was_edited_out(shop, at_the_question, backend):
    edit(shop, at_the_question, 1, "refund A1002")
    at_the_question.write(shop, "yes")
    shop.drain()
    assert "A1001" not in [refund["order_id"] for refund in backend.refunds]
    assert shop.turns("telegram:7")[2]["input"] == {"text": "refund A1002", "via": "edit"}
