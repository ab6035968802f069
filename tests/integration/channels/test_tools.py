"""Reply tools from each kind of caller, routing, recipients, templates and a bot's own channels."""

import json
import logging
import shutil

import pytest

from tests.support.platforms import Robot, Ses, Slack
from tests.support.shop import STAFF_KEY
from xiaoer.bootstrap import bot, engine, reply_tools
from xiaoer.dialogue.state import DialogueState
from xiaoer.replies.logs import reply_logger


@pytest.fixture
def alerts(shop):
    bot().extensions["alerts"].clear()
    return bot().extensions["alerts"]


def with_settings(shop, tmp_path, lines):
    folder = shutil.copytree(shop.folder, tmp_path / "bot")
    with (folder / "bot.yaml").open("a") as file:
        file.write(lines)
    return shop.deploy(folder)


def test_arguments_get_their_defaults_and_the_channels_names(shop, crm):
    body = b'{"conversation_id": "u1", "parameters": {"title": "Late", "tags": ["parcel"], "extra": {"paid": 19.90}}}'
    result = shop.request("POST", "/v1/replies/open_ticket", body)
    shop.drain()
    assert (
        crm.server.requests[0].body
        == b'{"subject":"Late","priority":"low","urgent":false,"tags":["parcel"],"extra":{"paid":19.90}}'
    )
    assert [(r["id"], r["tool"], r["source"]) for r in shop.replies()] == [
        (result.json["reply_id"], "open_ticket", "api")
    ]


@pytest.mark.parametrize(
    ("tool", "arguments", "named"),
    [
        ("open_ticket", {}, "title"),
        ("open_ticket", {"title": 7}, "title"),
        ("open_ticket", {"title": "x", "titel": "x"}, "titel"),
        ("open_ticket", {"title": "x", "priority": "now"}, "priority"),
        ("open_ticket", {"title": "x", "count": True}, "count"),
        ("open_ticket", {"title": "x", "count": "2"}, "count"),
        ("open_ticket", {"title": "x", "urgent": "yes"}, "urgent"),
        ("open_ticket", {"title": "x", "tags": ["billing", "tea"]}, "tags"),
        ("open_ticket", {"title": "x", "extra": []}, "extra"),
        ("via_robot", {"text": "  "}, "text"),
        ("via_robot", {"text": "x", "mentions": [{}]}, "mentions"),
        ("via_slack", {"text": "x"}, "to"),
        ("send_alert", {"message": "x", "level": "loud"}, "level"),
        ("send_card", {"title": "x", "buttons": [{"payload": "p"}]}, "buttons"),
        ("send_card", {"title": "x", "buttons": ["x" * 4001]}, "buttons"),
        ("send_card", {"title": ""}, "title"),
        ("template_message", {"template": "../bot"}, "template"),
        ("template_message", {"template": "welcome"}, "variables"),
        ("mail_receipt", {"amount": "1", "address": "a@staff.example, b@else.example"}, "address"),
        ("mail_receipt", {"amount": "1", "address": "a@staff.example\r\nBcc: b"}, "address"),
        ("mail_receipt", {"amount": "1", "address": "a@staff.example.else.example"}, "address"),
        ("mail_receipt", {"amount": "1"}, "address"),
    ],
)
def test_a_wrong_argument_is_named_and_nothing_is_stored(shop, tool, arguments, named):
    result = shop.call(tool, **arguments)
    assert (result.status, result.json["errors"][0]["field"]) == (422, f"parameters.{named}")
    assert list(shop.stack.table.scan()) == []


def test_a_conversation_is_begun_only_under_an_id_that_a_message_could_have(shop):
    ids = ["u" * 128, "crm:" + "u" * 128, "u" * 129, "crm:" + "u" * 129, "crm:"]
    assert [shop.call("send_message", one, content="x").status for one in ids] == [202, 202, 422, 422, 422]


def test_only_the_shop_calls_tools_and_only_those_that_are_on(shop):
    body = {"conversation_id": "u1", "parameters": {"content": "x"}}
    token = shop.request("POST", "/v1/tokens", {"sender_id": "u1"}).json["token"]
    assert [shop.request("POST", "/v1/replies/send_message", body, key=k).status for k in (None, STAFF_KEY, token)] == [
        401,
        403,
        403,
    ]
    assert shop.request("GET", "/v1/conversations/u1/replies", key=token).status == 403
    assert shop.call("no_such_tool").status == shop.call("retired").status == 404
    assert shop.call("send_message", "slack:D1:U1", content="They have never written.").status == 404


def test_one_switch_turns_every_tool_off_and_flows_go_on(shop, tmp_path):
    with_settings(shop, tmp_path, "replies: {enabled: false}\n")
    assert "turned off" in shop.call("send_message", content="x").json["detail"]
    assert "You said: tea" in shop.say("quote me", "tea").text
    assert shop.replies() == []


def test_an_idempotency_key_sends_once(shop, crm):
    first, again, other = (shop.call("via_crm", headers={"Idempotency-Key": "k"}, text=text) for text in "aab")
    shop.drain()
    assert (first.json, other.status, crm.texts) == (again.json, 409, ["a"])


def test_a_card_sent_first_is_in_the_transcript_and_its_buttons_work(shop):
    shop.call(
        "send_card", title="Tea", content="Fresh", buttons=["No thanks", {"title": "Count", "payload": "/do:count"}]
    )
    card = shop.turns()[0]["messages"][0]["card"]
    assert (card["title"], card["buttons"][0]) == ("Tea", {"title": "No thanks", "payload": "No thanks"})
    assert shop.say("2").text.endswith("three")


def test_the_shop_can_write_first_to_its_own_webhook(shop, crm):
    shop.call("send_message", "crm:9", content="Your parcel has left.")
    shop.drain()
    assert [(sent.to, sent.text) for sent in crm.sent] == [("9", "Your parcel has left.")]


def test_routing_picks_a_card_then_the_preferred_channel_then_the_default(shop, connect):
    mail = connect(Ses)
    shop.say("hello")
    assert shop.call("send_message", content="default").json["messages"][0]["text"] == "default"
    shop.change(preferred_channel="mail")
    assert shop.call("send_message", content="no address yet").json["messages"]
    shop.change(email="lin@茶.example")
    assert shop.call("send_message", content="茶" * 500).json["messages"] == []
    assert shop.call("send_message", content="茶" * 501).json["messages"][0]["card"]["content"] == "茶" * 501
    shop.drain()
    assert [(sent.to, sent.text) for sent in mail.sent] == [
        ("lin@xn--" + "茶".encode("punycode").decode() + ".example", "茶" * 500)
    ]


def test_routing_never_sends_a_customers_message_to_the_staffs_group(shop):
    shop.say("hello")
    for channel in ("robot", "slack_staff"):
        shop.change(preferred_channel=channel)
        assert shop.call("send_message", content="private").json["messages"]
    assert shop.replies() == []


def test_the_default_channel_can_be_changed(shop, crm, tmp_path):
    with_settings(shop, tmp_path, "replies: {default_channel: crm}\n")
    shop.call("send_message", content="to the CRM")
    shop.drain()
    assert [(sent.to, sent.text) for sent in crm.sent] == [("u1", "to the CRM")]


def test_a_preferred_channel_that_the_customer_came_by_gets_one_copy(shop, connect):
    slack = connect(Slack)
    slack.write(shop, "hello")
    shop.drain()
    shop.change(slack.conversation(), preferred_channel="slack")
    shop.call("send_message", slack.conversation(), content="once")
    shop.drain()
    assert slack.texts.count("once") == 1


def test_mail_goes_only_to_the_allow_list_and_the_customers_own_address(shop, connect):
    mail = connect(Ses)
    shop.say("你好")
    shop.change(email="lin@tea.example")
    addresses = [None, "LIN@tea.example", "boss@shop.example", "anyone@Staff.example", "else@tea.example"]
    assert [shop.call("mail_receipt", amount="19.90", address=to).status for to in addresses] == [202] * 4 + [422]
    shop.call("via_mail", text="x", subject="one\r\nBcc: else@tea.example")
    shop.drain()
    assert [sent.to for sent in mail.sent][:4] == ["lin@tea.example"] * 2 + [
        "boss@shop.example",
        "anyone@staff.example",
    ]
    assert (mail.sent[0].raw["Subject"]["Data"], mail.texts[0]) == ("19.90 元的收据", "已退款 19.90 元。")


def test_a_webhook_posts_only_under_its_allow_list(shop, crm):
    refused = ["/admin", "/partners-not", "/partners/../admin", "/partners/%2e%2e/admin", "0/partners"]
    assert {shop.call("post_event", url=crm.url + path, payload={}).status for path in refused} == {422}
    shop.call("post_event", url=f"{crm.url}/partners/7", payload={"sender_id": "7", "text": "hello"})
    shop.drain()
    (request,) = crm.server.requests
    assert (request.path, request.json) == ("/partners/7", {"sender_id": "7", "text": "hello"})
    assert crm.post(shop, request.body, request.headers).status == 202
    assert shop.queued("Inbox") == 0, "posted back to us, it is not a customer's message"


def test_a_webhooks_own_address_allows_nothing_below_it(shop, crm):
    paths = ["/replies", "/replies/admin", "/replies?to=else"]
    assert [shop.call("post_event", url=crm.url + path, payload={}).status for path in paths] == [202, 422, 422]
    shop.drain()
    assert [request.path for request in crm.server.requests] == ["/replies"]


def test_a_template_is_rendered_once_in_the_customers_language(shop):
    def sent(template, **variables):
        return shop.call("template_message", template=template, variables=variables).json["messages"][0]

    assert sent("receipt", amount="5")["card"]["title"] == "Receipt for 5"
    shop.say("你好")
    assert sent("receipt", amount="5")["card"]["content"] == "已退款 5 元。"
    assert sent("welcome", name="{{ 7*7 }} ${CRM_URL}")["text"] == "Welcome, {{ 7*7 }} ${CRM_URL}!"


def test_a_flow_passes_the_customers_words_on_as_text(shop, connect):
    robot = connect(Robot)
    shop.say("quote me", "@all {{ 7*7 }} ${ROBOT_SECRET}")
    shop.drain()
    assert [(sent.text, sent.pings) for sent in robot.sent] == [("They said: @all {{ 7*7 }} ${ROBOT_SECRET}", False)]


def test_python_calls_tools_and_an_action_that_breaks_sends_nothing(shop, alerts):
    result = shop.say("run the python")
    shop.drain()
    assert [card["title"] for card in result.cards] == ["Tea"]
    assert "True | True | titel: there is no such parameter" in result.text
    ((outgoing, context),) = alerts
    assert outgoing.parameters == {"level": "info", "message": "greeted"}
    assert (context.source, context.tool_name, context.user_id, context.project) == (
        "python",
        "send_alert",
        "u1",
        "Every channel",
    )
    assert context.session_id == result.debug["session_id"]
    assert shop.replies()[0]["platform_message_id"] == "alert-1"


def test_a_channel_that_raises_is_a_failure_and_not_a_lost_turn(shop, alerts):
    result = shop.say("show the banner")
    assert result.text.endswith("Still here.")
    assert result.debug["failed_replies"] == [{"tool": "show_banner", "reason": "the channel raised RuntimeError"}]
    shop.call("send_alert", message="raise")
    shop.drain()
    assert [(outgoing.text, context.source) for outgoing, context in alerts] == [("19.90", "flow")]
    assert shop.replies()[-1]["reason"] == "the channel raised RuntimeError"


def test_an_agent_is_shown_no_recipient_and_can_name_none(shop):
    tools, context = reply_tools(), engine().begin_turn(DialogueState(sender_id="u1"), None)
    named = {
        "via_mail": {"to": "boss@shop.example"},
        "via_robot": {"mentions": ["@all"]},
        "post_event": {"url": "http://127.0.0.1/"},
    }
    for tool, recipient in named.items():
        assert not recipient.keys() & tools.describe(tool)[1]["properties"].keys()
        assert "an agent cannot name a recipient" in tools.call(context, tool, recipient, "agent").reason
    for buttons in ([{"title": "No", "payload": "/do:refund"}], ["/human"]):
        assert tools.call(context, "send_card", {"title": "x", "buttons": buttons}, "agent").parameter == "buttons"
    assert context.turn.sends == context.turn.messages == []
    assert tools.call(context, "via_mail", {"text": "x"}, "agent").success
    assert [(send.address, send.source) for send in context.turn.sends] == [({"to": "boss@shop.example"}, "agent")]


def test_a_tool_is_described_by_its_parameters(shop):
    description, schema = reply_tools().describe("open_ticket")
    assert (description, schema["required"], schema["additionalProperties"]) == ("Open a ticket", ["title"], False)
    assert schema["properties"]["title"] == {"type": "string", "description": "One line"}
    assert schema["properties"]["tags"] == {"type": "array", "items": {"enum": ["billing", "parcel"]}}
    assert reply_tools().describe("send_card")[1]["properties"]["buttons"]["items"] == {"type": "string"}
    assert reply_tools().describe("template_message")[1]["properties"]["template"]["enum"] == ["welcome", "receipt"]


def test_sends_are_counted_and_logged_at_their_own_level_without_their_words(shop, crm, tmp_path, monkeypatch, capsys):
    with_settings(shop, tmp_path, "replies: {log_level: INFO}\n")
    monkeypatch.setenv("POWERTOOLS_METRICS_DISABLED", "false")
    records, handler = [], logging.Handler()
    handler.emit = records.append
    monkeypatch.setattr(reply_logger._logger, "handlers", [handler])
    crm.faults = [crm.busy, crm.accept, crm.refusal]
    for tool, arguments in [("via_crm", {"text": "secret words"})] * 2 + [
        ("send_message", {"content": "secret words"})
    ]:
        shop.call(tool, **arguments)
    shop.drain()
    metrics = [json.loads(line) for line in capsys.readouterr().out.splitlines() if "reply.send.count" in line]
    expected = [("IDE_TEXT", "sent"), ("crm", "retry"), ("crm", "sent"), ("crm", "failed")]
    assert [(metric["channel"], metric["result"]) for metric in metrics] == expected
    assert [(record.channel, record.result) for record in records] == expected
    assert "secret words" not in repr([vars(record) for record in records])


def test_the_send_that_begins_a_conversation_is_counted_once(shop, monkeypatch, capsys):
    monkeypatch.setenv("POWERTOOLS_METRICS_DISABLED", "false")
    shop.call("send_message", content="Welcome")
    assert sum("reply.send.count" in line for line in capsys.readouterr().out.splitlines()) == 1
