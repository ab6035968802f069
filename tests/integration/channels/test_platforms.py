"""What is particular to each chat platform, and the demo's refund on each."""

import json
import shutil

import pytest
import yaml

from tests.support.platforms import CHAT, DingTalk, Feishu, Robot, Slack, Telegram, WeChat, WhatsApp
from tests.support.platforms.dingtalk import signature
from tests.support.platforms.feishu import TOKEN
from tests.support.servers import Response
from tests.support.shop import BOTS, DEMO
from xiaoer.bootstrap import channels
from xiaoer.channels.dingtalk_robot import sign
from xiaoer.dialogue.messages import BotMessage, Send
from xiaoer.replies.channel import ChannelExecutionContext
from xiaoer.replies.rendering import parts_for


def only(*kinds):
    return pytest.mark.parametrize("platform", kinds, indirect=True, ids=lambda kind: kind.name)


@pytest.fixture(scope="module")
def demo_on_every_platform(tmp_path_factory, needs_encoder):
    folder = shutil.copytree(DEMO, tmp_path_factory.mktemp("demo") / "bot")
    config, ours = (yaml.safe_load((bot / "bot.yaml").read_bytes()) for bot in (DEMO, BOTS / "channels"))
    config["channels"] |= {kind.name: ours["channels"][kind.name] for kind in CHAT}
    (folder / "bot.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    return folder


@pytest.mark.parametrize("kind", CHAT, ids=lambda kind: kind.name)
@pytest.mark.parametrize(
    ("ask", "reason", "confirm", "done"),
    [("I'd like a refund", "the lid is cracked", "Yes", "is on its way"), ("帮我退款", "壶盖裂了", "确认", "已提交")],
    ids=["en", "zh"],
)
def test_the_demo_refunds_from_each_platform(shop, connect, demo_on_every_platform, kind, ask, reason, confirm, done):
    platform = connect(kind, demo_on_every_platform)
    steps = [(platform.write, ask), (platform.write, "lin@tea.example"), (platform.choose, "A1002")]
    for step, words in (*steps, (platform.write, reason), (platform.choose, confirm)):
        assert step(shop, words).status == 200
        shop.drain()
    assert "R1002" in platform.texts[-1]
    assert done in platform.texts[-1]
    caught = {entry["channel"]: entry["content"] for entry in shop.stack.catcher.caught}
    assert reason in caught["IM_NOTIFICATION"]["text"]["content"]
    assert caught["email"]["to"] == ["lin@tea.example"]
    assert ("退款通知" in caught["email"]["subject"]) == (confirm == "确认")
    assert {reply["status"] for reply in shop.replies(platform.conversation())} == {"sent"}


@only(*CHAT)
def test_a_picture_or_a_voice_message_gets_a_polite_reply(shop, platform):
    platform.call_back(shop, platform.picture_event())
    shop.drain()
    assert "can't open pictures" in platform.texts[0]


@only(*CHAT)
def test_a_message_over_our_limit_is_answered_by_its_start(shop, platform):
    assert platform.write(shop, "长" * 4096).status == 200
    shop.drain()
    assert platform.sent


@only(DingTalk, Feishu, Slack, Telegram)
def test_each_member_of_a_group_has_a_conversation_of_their_own(shop, platform):
    for text, user in (("quote me", "1"), ("count to three", "2"), ("green tea", "1")):
        platform.call_back(shop, platform.group_event(text, user))
        shop.drain()
    assert "three" in platform.texts
    assert "You said: green tea" in platform.texts
    assert len({sent.to for sent in platform.sent}) == 1


@only(*CHAT)
def test_more_choices_than_a_platform_shows_become_a_numbered_list(shop, platform):
    platform.write(shop, "hello")
    shop.drain()
    buttons = [{"title": f"Tea number {n} of the spring harvest", "payload": "count to three"} for n in range(12)]
    shop.call("send_card", platform.conversation(), title="Teas", content="很好喝。" * 900, buttons=buttons)
    shop.drain()
    platform.choose(shop, "Tea number 11")
    shop.drain()
    assert "".join(platform.texts).count("很好喝。") == 900
    assert platform.texts[-1] == "three"


@only(DingTalk, Feishu, WeChat)
def test_a_token_is_kept_until_it_is_refused(shop, platform):
    platform.session_lasts = 0
    platform.write(shop, "count to three")
    shop.drain()
    assert platform.tokens.issued == 1
    platform.tokens.good.clear()
    platform.write(shop, "count to three")
    shop.drain()
    assert platform.tokens.issued == 2
    assert platform.texts.count("three") == 2
    assert {reply["tries"] for reply in shop.replies(platform.conversation())} == {1}


def test_slack_answers_its_handshake_and_one_mention_once_in_its_thread(shop, connect):
    slack = connect(Slack)
    assert slack.call_back(shop, {"type": "url_verification", "challenge": "c1"}).json == {"challenge": "c1"}
    mention = slack.group_event("count to three", "1")
    slack.call_back(shop, mention)
    slack.call_back(shop, {**mention, "event_id": "another", "event": mention["event"] | {"type": "message"}})
    slack.call_back(shop, slack.text_event("edited", "1", 5, subtype="message_changed"))
    shop.drain()
    assert slack.texts.count("three") == 1
    assert {sent.raw["thread_ts"] for sent in slack.sent} == {mention["event"]["ts"]}


def test_a_channel_with_a_chat_of_its_own_never_posts_to_the_customer(shop, connect):
    slack = connect(Slack)
    slack.post = lambda shop, body, headers: shop.request("POST", "/v1/webhooks/slack_staff", body, headers=headers)
    slack.write(shop, "hello")
    shop.drain()
    shop.call("via_slack_staff", "slack_staff:D7:U7", text="for staff")
    shop.drain()
    assert [sent.to for sent in slack.sent] == ["D7", "CSTAFF"]


def test_feishu_answers_an_unsigned_handshake_and_nothing_else_unsigned(shop, connect):
    feishu = connect(Feishu)
    handshake = {"type": "url_verification", "challenge": "c1", "token": TOKEN}
    assert feishu.post(shop, feishu.signed(handshake)[0], {}).json == {"challenge": "c1"}
    refused = [
        feishu.post(shop, feishu.signed(handshake | {"token": "wrong"})[0], {}),
        feishu.post(shop, feishu.signed(feishu.text_event("hello", "7", 1))[0], {}),
        feishu.post(shop, {"encrypt": "AAAA" * 16}, {}),
        feishu.post(shop, handshake, {}),
    ]
    assert {(result.status, result.body) for result in refused} == {(401, refused[0].body)}


def test_feishu_reads_rich_text_and_linked_addresses(shop, connect):
    feishu = connect(Feishu)
    rich = json.dumps({"content": [[{"tag": "img"}, {"tag": "text", "text": "count to three"}]]})
    feishu.call_back(shop, feishu.text_event("", "7", 1, message_type="post", content=rich))
    feishu.write(shop, "[lin@tea.example](mailto:lin@tea.example)")
    shop.drain()
    assert [turn["input"]["text"] for turn in shop.turns(feishu.conversation())] == [
        "count to three",
        "lin@tea.example",
    ]


@pytest.mark.parametrize("buttons", [[], [{"title": "More", "payload": "more"}]], ids=["text", "card"])
def test_feishus_limits_count_the_escapes_of_json_inside_json(shop, connect, buttons):
    feishu, channel, text = connect(Feishu), channels().open("feishu"), '他说"好"。' * 12_000
    feishu.rate = None  # these sends do not pass through delivery, which keeps it
    send = Send(channel="feishu", message=BotMessage(text=text, buttons=buttons), address={"to": "oc_7"})
    for number, part in enumerate(parts_for(channel, send, [1])):
        assert channel.send(part, ChannelExecutionContext("feishu:oc_7:ou_7", f"part-{number}")).success
    assert all(part.endswith("。") for part in feishu.texts)
    assert ("".join(feishu.texts), len(feishu.sent[-1].buttons)) == (text, len(buttons))


def test_telegram_greets_on_start_and_answers_a_press(shop, connect):
    telegram = connect(Telegram)
    telegram.write(shop, "/start")
    shop.drain()
    assert shop.turns(telegram.conversation())[0]["track"] == "chitchat"
    answer = telegram.call_back(shop, telegram.press_event("/do:count", "7", 42))
    assert answer.json == {"method": "answerCallbackQuery", "callback_query_id": "42"}


def test_telegram_leaves_a_link_with_a_name_in_it_whole(shop, connect):
    telegram = connect(Telegram)
    telegram.write(shop, "hello")
    shop.drain()
    text = "https://video.example/@tea/1, https://a.example/x @lin and/@lin https://@lin"
    shop.call("via_telegram", telegram.conversation(), text=text)
    shop.drain()
    assert telegram.sent[-1].raw["text"] == text.replace("@lin", "@\u2060lin")


def test_whatsapp_keeps_a_rows_id_within_its_limit(shop, connect):
    whatsapp = connect(WhatsApp)
    whatsapp.write(shop, "hello")
    shop.drain()
    buttons = [{"title": f"Tea {size}", "payload": "x" * size} for size in range(196, 201)]
    shop.call("send_card", whatsapp.conversation(), title="Teas", buttons=buttons)
    shop.drain()
    assert [title for title, _ in whatsapp.sent[-1].buttons] == [button["title"] for button in buttons]


def test_a_whatsapp_button_that_other_software_sent_is_read_by_its_title(shop, connect):
    whatsapp = connect(WhatsApp)
    assert [whatsapp.press(shop, data).status for data in ("1", "12", "yes", "1o:7")] == [200] * 4
    shop.drain()
    assert [turn["input"] for turn in shop.turns(whatsapp.conversation())] == [{"text": "a title"}] * 4


@only(Slack, Telegram)
def test_a_button_that_other_software_sent_is_taken_as_a_payload(shop, platform):
    foreign = ["o:7", "o:[1,2,3]", 'o:["",""]', "p:", "menu"]
    assert {platform.press(shop, data).status for data in foreign} == {200}
    shop.drain()
    assert [turn["input"] for turn in shop.turns(platform.conversation())] == [{"payload": data} for data in foreign]


def test_whatsapp_answers_its_handshake_for_the_right_token(shop, connect):
    connect(WhatsApp)
    path = "/v1/webhooks/whatsapp?hub.mode=subscribe&hub.challenge=123&hub.verify_token="
    assert shop.request("GET", f"{path}verify-me", key=None).body == b"123"
    assert shop.request("GET", f"{path}wrong", key=None).status == 401


def test_whatsapp_takes_a_batch_with_users_who_have_no_number(shop, connect):
    whatsapp = connect(WhatsApp)
    first, second, third = (whatsapp.message(user, user, "text", {"body": "hello"}) for user in "123")
    del second["from"]
    batch = whatsapp.event(messages=[first, second, whatsapp.message("1", 9, "reaction", {"emoji": "👍"})])
    batch["entry"] += whatsapp.event("556", messages=[third])["entry"]
    whatsapp.call_back(shop, batch)
    shop.drain()
    assert sorted(sent.to for sent in whatsapp.sent) == ["15551", "US.2"]


def test_whatsapp_queues_a_large_batch_in_order(shop, connect):
    whatsapp = connect(WhatsApp)
    texts = [f"\uffff{number}" for number in range(12)]
    whatsapp.call_back(
        shop, whatsapp.event(messages=[whatsapp.message("7", t[1:], "text", {"body": t}) for t in texts])
    )
    shop.drain()
    assert [turn["input"]["text"] for turn in shop.turns(whatsapp.conversation())] == texts


def test_whatsapp_ignores_deletions(shop, connect):
    whatsapp = connect(WhatsApp)
    changes = {"revoke": {"original_message_id": "wamid.1"}, "unsupported": {"type": "revoke"}}
    messages = [whatsapp.message("7", kind, kind, part) for kind, part in changes.items()]
    assert whatsapp.call_back(shop, whatsapp.event(messages=messages)).status == 200
    assert shop.queued("Inbox") == 0


def test_dingtalks_check_of_the_address_is_answered_and_queues_nothing(shop, connect):
    dingtalk = connect(DingTalk)
    assert shop.request("GET", "/v1/webhooks/dingtalk", key=None).status == 200
    assert dingtalk.post(shop, dingtalk.text_event("hello", "7", 1), {}).status == 401
    assert shop.queued("Inbox") == 0


def test_dingtalk_never_answers_to_an_address_that_it_does_not_trust(shop, connect, serve):
    dingtalk, elsewhere = connect(DingTalk), serve(lambda request: Response(200, {"errcode": 0}))
    dingtalk.call_back(shop, dingtalk.text_event("hello", "7", 1, sessionWebhook=f"{elsewhere.url}/robot/send"))
    shop.drain()
    assert elsewhere.requests == []
    assert [sent.to for sent in dingtalk.sent] == ["staff7"]


def test_dingtalk_writes_to_a_group_after_its_session_has_ended(shop, connect):
    dingtalk = connect(DingTalk)
    dingtalk.session_lasts = 0
    dingtalk.call_back(shop, dingtalk.group_event("hello", "7"))
    shop.drain()
    assert [sent.raw["openConversationId"] for sent in dingtalk.sent] == ["cidgroup"]


def test_a_robot_mentions_whom_the_tool_names(shop, connect):
    robot = connect(Robot)
    shop.call("via_robot", text="退款", mentions=["13800138000", "manager01", "@all"])
    shop.drain()
    assert robot.texts == ["退款 @13800138000 @manager01"]
    assert robot.sent[0].raw["at"] == {"atMobiles": ["13800138000"], "atUserIds": ["manager01"], "isAtAll": True}
    assert (
        sign("secret", "1700000000000")
        == signature("secret", 1700000000000)
        == "OuzzJR5+xZ4/EYwqtNt6sMYZQMTa/HEGvc9miJe7XzY="
    )
