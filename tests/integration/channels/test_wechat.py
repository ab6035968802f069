from urllib.parse import urlencode

import pytest
from wechatpy import parse_message

from tests.support.platforms import WeChat


@pytest.fixture
def wechat(connect):
    return connect(WeChat)


def inputs(shop, wechat):
    shop.drain()
    return [turn["input"] for turn in shop.turns(wechat.conversation())]


def test_the_address_check_is_echoed_only_if_it_is_signed(shop, wechat):
    for secret, expected in (("push-token", 200), ("wrong", 401)):
        query = wechat.signed({}, secret)[1] | {"echostr": "123"}
        result = shop.request("GET", f"/v1/webhooks/wechat?{urlencode(query)}", key=None)
        assert (result.status, result.body == b"123") == (expected, expected == 200)


def test_only_a_whole_message_in_safe_mode_for_this_account_is_taken(shop, wechat):
    event = wechat.text_event("hello", "7", 1)
    body, query = wechat.signed(event)
    plain_mode = {name: query[name] for name in ("timestamp", "nonce", "signature")}
    refused = [
        wechat.push(shop, wechat.xml(event).encode(), plain_mode),
        wechat.push(shop, wechat.signed(wechat.text_event("other words", "7", 1))[0], query),
        wechat.push(shop, b'<!DOCTYPE xml [<!ENTITY a "b">]>' + body, query),
        wechat.call_back(shop, event, app_id="wx2"),
        wechat.call_back(shop, event, key="z" * 43),
    ]
    assert ({result.status for result in refused}, shop.queued("Inbox")) == ({401}, 0)
    assert "safe mode" in refused[0].json["detail"]
    assert wechat.push(shop, body, query).body == b"success"


@pytest.mark.parametrize("text", ["退款😀", "<!DOCTYPE a> & <b>", "a" * 13, "a" * 14, "第一行\n第二行"])
@pytest.mark.parametrize("as_json", [False, True], ids=["xml", "json"])
def test_it_reads_what_wechatpy_reads(shop, wechat, text, as_json):
    event = wechat.text_event(text, "7", 1)
    wechat.call_back(shop, event, as_json=as_json)
    theirs = parse_message(wechat.xml(event))
    assert inputs(shop, wechat) == [{"text": theirs.content}]
    assert shop.turns(f"wechat:{theirs.source}")[0]["message_id"] == str(theirs.id)


@pytest.mark.parametrize(
    ("kind", "fields", "expected"),
    [
        ("voice", {"Recognition": "数到三"}, {"text": "数到三", "unread": [{"kind": "voice", "detail": ""}]}),
        ("voice", {"Recognition": ""}, {"unread": [{"kind": "voice", "detail": ""}]}),
        ("location", {"Label": "文三路8号"}, {"unread": [{"kind": "location", "detail": "文三路8号"}]}),
        ("link", {"Title": "这个", "Url": "https://a.example/1"}, {"text": "这个 ( https://a.example/1 )"}),
        (
            "miniprogrampage",
            {"Title": "龙井", "PagePath": "pages/tea?id=%E9%BE%99%E4%BA%95&from=chat"},
            {"object": {"type": "product", "id": "龙井"}, "language": "zh"},
        ),
        (
            "miniprogrampage",
            {"Title": "首页", "PagePath": "pages/home"},
            {"unread": [{"kind": "page", "detail": "首页, pages/home"}]},
        ),
        ("event", {"Event": "subscribe"}, {"text": "你好"}),
        ("event", {"Event": "CLICK", "EventKey": "/do:count"}, {"payload": "/do:count"}),
    ],
)
def test_each_kind_of_message_is_heard_once_though_it_comes_three_times(shop, wechat, kind, fields, expected):
    event = wechat.event(kind, **fields)
    for _ in range(3):
        wechat.call_back(shop, event)
    assert inputs(shop, wechat) == [expected]


@pytest.mark.parametrize("account", ["with menus", "without menus", "mini program"])
def test_a_turn_is_one_send_whose_every_choice_can_be_picked(shop, wechat, account):
    shop.deploy(shop.folder, WECHAT_MINI_PROGRAM=str(account == "mini program"))
    wechat.has_menus = account != "without menus"
    for title in ("A1001", "A1002"):
        wechat.sent.clear()
        wechat.write(shop, "show the menu")
        shop.drain()
        assert [bool(sent.buttons) for sent in wechat.sent] == [account == "with menus"]
        wechat.choose(shop, title)
        shop.drain()
        assert shop.conversation(wechat.conversation())["focused_object"]["id"] == title


def test_a_wrong_secret_fails_a_reply_by_its_code(shop, wechat):
    shop.deploy(shop.folder, WECHAT_SECRET="wrong")
    wechat.write(shop, "hello")
    shop.drain()
    assert [(r["status"], r["reason"]) for r in shop.replies(wechat.conversation())] == [
        ("failed", "HTTP 200, error 40125")
    ]
