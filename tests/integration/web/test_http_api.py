import json
import re
import tracemalloc

import jwt
import pytest

from tests.support.aws_calls import recorded
from tests.support.shop import STAFF_KEY, Shop, write_bot
from xiaoer.aws.clients import client
from xiaoer.base import clock
from xiaoer.bootstrap import cold_start


def token(store, **body):
    return store.request("POST", "/v1/tokens", body).json["token"]


def nested(levels):
    return {
        "sender_id": "u1",
        "object": json.loads('{"type":"order","id":"1","x":' + "[" * levels + "]" * levels + "}"),
    }


def test_a_result_has_the_documented_shape(store):
    result = store.request("POST", "/v1/messages", {"sender_id": "u1", "message_id": "m1", "text": "track A1001"})
    message = {"text": "A1001: in Shanghai", "buttons": [], "card": None, "sources": []}
    assert result.json == {"sender_id": "u1", "message_id": "m1", "messages": [message]}


@pytest.mark.parametrize(
    ("body", "status", "names"),
    [
        ({"text": "hi"}, 422, "sender_id"),
        ({"sender_id": "u1"}, 422, "text"),
        ({"sender_id": "u1", "text": "hi", "payload": "x"}, 422, "payload"),
        ({"sender_id": "u1", "text": ""}, 422, "text"),
        ({"sender_id": "u1", "text": 5}, 422, "text"),
        ({"sender_id": "u1", "text": "字" * 4001}, 422, "text"),
        ({"sender_id": "u" * 129, "text": "hi"}, 422, "sender_id"),
        ({"sender_id": "u1", "message_id": "m" * 129, "text": "hi"}, 422, "message_id"),
        ({"sender_id": "u1", "object": {"type": "order"}}, 422, "object.id"),
        ({"sender_id": "u1", "txet": "hi"}, 422, "txet"),
        ({"sender_id": "u1", "text": "hi", "agent": "nobody"}, 422, "agent"),
        ({"sender_id": "crm:u1", "text": "hi"}, 422, "sender_id"),
        (nested(9), 422, "nesting"),
        (b"[" * 30000 + b"]" * 30000, 422, "nesting"),
        (b'{"sender_id": "u1", "text": "\\ud800"}', 422, "JSON"),
        (b"\xff\xfe", 422, "JSON"),
        (b"", 422, "body"),
        ({"sender_id": "u1", "text": "x" * 70000}, 413, "64 KB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_a_problem_that_names_the_field_and_changes_nothing(store, body, status, names):
    result = store.request("POST", "/v1/messages", body)
    assert (result.status, result.json["status"]) == (status, status)
    assert result.headers["content-type"] == "application/problem+json"
    assert names in result.json["detail"]
    assert list(store.stack.table.scan()) == []


def test_input_at_the_limits_is_taken(store):
    assert store.say("字" * 4000, sender="u" * 128, message_id="m" * 128).status == 200
    assert store.request("POST", "/v1/messages", nested(8)).status == 200


@pytest.mark.parametrize("path", ["/v1/messages", "/v1/webhooks/crm"])
@pytest.mark.parametrize("body", [b"[" * 60000, b'{"a":' * 10000, b"[" + b"0," * 2_000_000 + b"0]"], ids=len)
def test_hostile_input_is_refused_in_little_memory_and_with_no_storage_call(store, path, body):
    store.say("hello")
    store.webhook({"sender_id": "u1", "text": "hello"})
    tracemalloc.start()
    with recorded() as calls:
        result = store.request("POST", path, body)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.status in (401, 413, 422)
    assert [operation for operation, _ in calls if operation != "GetSecretValue"] == []
    assert peak < 6 * len(body) + 1_000_000


def test_the_rate_limit_is_for_each_sender_and_spares_a_repeat(stack, tmp_path):
    shop = Shop(stack).deploy(
        write_bot(tmp_path, {"bot.yaml": "name: x\nrate_limit: 2\nunderstanding: {encoder: none}"})
    )
    shop.say("hi", message_id="m1")
    refused = shop.say("hi", "hi")
    assert (refused.status, 0 < int(refused.headers["retry-after"]) <= 60, len(shop.turns())) == (429, True, 2)
    assert (shop.say("hi", message_id="m1").status, shop.say("hi", sender="u2").status) == (200, 200)
    clock.advance(60)
    assert shop.say("hi").status == 200


def test_turns_are_paged_and_polled_by_cursor(store):
    store.say("hello", "thanks", "bye", sender="a/b?c#d 客")
    path = "/v1/conversations/a%2Fb%3Fc%23d%20%E5%AE%A2/turns?limit=2&after="
    first = store.request("GET", path).json
    second = store.request("GET", path + first["cursor"]).json
    assert [turn["input"]["text"] for turn in first["turns"] + second["turns"]] == ["hello", "thanks", "bye"]
    assert store.request("GET", path + second["cursor"]).json == {"turns": [], "cursor": second["cursor"]}
    assert store.request("GET", path + "nonsense").json["errors"][0]["field"] == "after"


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("GET", "", None),
        ("GET", "/turns", None),
        ("PATCH", "", {"handled_by": "human"}),
        ("POST", "/messages", {"text": "x"}),
    ],
)
def test_an_unknown_conversation_is_not_found_and_not_created(store, method, path, body):
    assert store.request(method, f"/v1/conversations/nobody{path}", body).status == 404
    assert list(store.stack.table.scan()) == []


def test_a_blank_message_from_staff_is_refused_and_takes_nothing_over(store):
    store.say("hello")
    assert store.request("POST", "/v1/conversations/u1/messages", {"text": " \n\u3000"}).status == 422
    assert store.conversation()["handled_by"] == "bot"


OPEN_TO_ALL = {"GET /health"}
OPEN_TO_ANY_KEY = OPEN_TO_ALL | {"GET /v1/bot"}
OPEN_TO_STAFF = {
    "GET /v1/staff",
    "POST /v1/attachments",
    "GET /v1/attachments/{attachment_id}",
    "GET /v1/undelivered",
    "GET /v1/records/{conversation_id}",
    "POST /v1/conversations/{conversation_id}/notes",
    "GET /v1/approvals",
    "GET /v1/saved-replies",
    "PUT /v1/saved-replies/{reply_id}",
    "DELETE /v1/saved-replies/{reply_id}",
    "GET /v1/conversations/{conversation_id}/replies",
    "POST /v1/conversations/{conversation_id}/replies/{reply_id}/retry",
    "GET /v1/conversations",
    "GET /v1/conversations/{conversation_id}",
    "PATCH /v1/conversations/{conversation_id}",
    "GET /v1/conversations/{conversation_id}/turns",
    "POST /v1/conversations/{conversation_id}/messages",
}


def test_every_route_opens_only_to_its_own_keys(store):
    store.say("hello")
    expired = token(store, sender_id="u1")
    clock.advance(3601)
    claims = {"sub": "u1", "customer": "u1", "exp": clock.now() + 600}
    keys = {
        "none": None,
        "staff": STAFF_KEY,
        "another customer": token(store, sender_id="u2"),
        "expired": expired,
        "forged": jwt.encode(claims, "a key of the forger's own choosing", "HS256"),
        "unsigned": jwt.encode(claims, None, "none"),
    }
    paths = store.request("GET", "/openapi.json", key=None).json["paths"]
    routes = [(method.upper(), path) for path, methods in paths.items() for method in methods]
    assert len(routes) >= 11
    opened = {name: set() for name in keys}
    for method, path in routes:
        body = {"sender_id": "u1", "text": "hi"} if path.startswith("/v1/messages") else {}
        body = {"sender_id": "u1", "content_type": "image/png", "size": 1} if path == "/v1/attachments" else body
        target = re.sub(r"\{.+?\}", "u1", path.replace("{attachment_id}", f"{'0' * 24}.png?conversation_id=u1"))
        for name, key in keys.items():
            result = store.request(method, target, None if method == "GET" else body, key=key)
            if result.status not in (401, 403):
                opened[name].add(f"{method} {path}")
    assert opened == {
        **dict.fromkeys(keys, OPEN_TO_ALL),
        "another customer": OPEN_TO_ANY_KEY,
        "staff": OPEN_TO_ANY_KEY | OPEN_TO_STAFF,
    }


def test_a_customer_token_sends_and_reads_its_own_plain_transcript(store):
    key = token(store, sender_id="tab-1", customer_id="u1")
    message = {"sender_id": "tab-1", "text": "track A1001"}
    assert store.request("POST", "/v1/messages", message, key=key).text == "A1001: in Shanghai"
    assert store.request("POST", "/v1/messages?debug=true", message, key=key).status == 403
    (turn,) = store.request("GET", "/v1/conversations/tab-1/turns", key=key).json["turns"]
    assert turn.keys() == {"message_id", "at", "author", "input", "messages"}
    assert store.request("GET", "/v1/conversations/tab-1", key=key).status == 403
    assert store.request("POST", "/v1/tokens", {"sender_id": "crm:u1"}).status == 422


@pytest.mark.parametrize("second", [{"customer_id": "u2"}, {"guest": True}], ids=str)
def test_a_token_cannot_have_another_customers_answer_given_again(store, second):
    message = {"sender_id": "tab-1", "message_id": "m1", "text": "track A1001"}
    first, other = (token(store, sender_id="tab-1", **who) for who in ({"customer_id": "u1"}, second))
    assert "Shanghai" in store.request("POST", "/v1/messages", message, key=first).text
    assert store.request("POST", "/v1/messages", message, key=other).status == 409
    for text in ("再说一遍", "say that again"):
        repeated = store.request("POST", "/v1/messages", {"sender_id": "tab-1", "text": text}, key=other)
        assert "Shanghai" not in repeated.text
    assert "Shanghai" in store.request("POST", "/v1/messages", message, key=first).text


def test_a_guest_is_nobody_even_under_a_customers_sender_id(store, backend):
    store.say("refund A1001", "it is broken")
    guest = token(store, sender_id="u1", guest=True)
    for text in ("yes", "track A1001"):
        result = store.request("POST", "/v1/messages", {"sender_id": "u1", "text": text}, key=guest)
    assert ("can't find" in result.text, backend.writes) == (True, [])


def test_with_no_key_configured_nothing_opens(store):
    key = token(store, sender_id="u1")
    secret = json.dumps({"XIAOER_API_KEY": "", "XIAOER_STAFF_KEY": STAFF_KEY})
    client("secretsmanager").put_secret_value(SecretId=store.stack.template.names["Secret"], SecretString=secret)
    cold_start()
    for presented in (None, " ", "None", key, STAFF_KEY):
        assert store.request("GET", "/v1/conversations/u1/turns", key=presented).status == 401
    assert store.request("GET", "/health", key=None).status == 200


@pytest.mark.parametrize(("origin", "allowed"), [("https://shop.example", True), ("https://other.example", False)])
def test_only_the_bots_origins_may_call_from_a_browser(store, origin, allowed):
    asking = {
        "Origin": origin,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    preflight = store.request("OPTIONS", "/v1/messages", key=None, headers=asking)
    refusal = store.request("POST", "/v1/messages", {}, key=None, headers={"Origin": origin})
    for result in (preflight, refusal):
        assert (result.headers.get("access-control-allow-origin") == origin) == allowed
