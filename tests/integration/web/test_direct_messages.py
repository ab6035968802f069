"""`POST /v1/messages` answers alike whether it goes through FastAPI or round it."""

from unittest.mock import patch

import pytest
from botocore.exceptions import ReadTimeoutError

from tests.support.aws_calls import intercepted
from tests.support.shop import STAFF_KEY, empty
from xiaoer.lambdas import api

HELLO = {"sender_id": "u1", "message_id": "m1", "text": "track A1001"}


def both_ways(store, send):
    """Also whether the app was spared."""

    def seen(result):
        document = result.json
        document.get("debug", {}).pop("session_id", None)
        shown = {name: value for name, value in result.headers.items() if name not in ("content-length", "vary")}
        return result.status, shown, document

    with patch.object(api, "_app", side_effect=api._app) as app:
        direct = seen(send())
    empty(store.stack)
    with patch.object(api, "answer_message", return_value=None):
        assert seen(send()) == direct
    return direct[0], not app.called


@pytest.mark.parametrize(
    ("body", "query", "options", "status", "is_direct"),
    [
        (HELLO, "", {}, 200, True),
        ({**HELLO, "text": "退货政策是什么"}, "?debug=false", {}, 200, True),
        ({**HELLO, "text": None, "object": {"type": "order", "id": 19.90}}, "", {}, 200, True),
        ({**HELLO, "text": "hello"}, "?debug=true", {}, 200, True),
        (HELLO, "", {"headers": {"Origin": "https://shop.example"}}, 200, False),
        (HELLO, "?debug=maybe", {}, 422, False),
        ({**HELLO, "text": ""}, "", {}, 422, False),
        ({**HELLO, "sender_id": "crm:u1"}, "", {}, 422, False),
        (b"{", "", {}, 422, False),
        (b" " * 70_000, "", {}, 413, False),
        (HELLO, "", {"key": "wrong"}, 401, False),
        (HELLO, "", {"key": STAFF_KEY}, 403, False),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_request_gets_the_same_answer(store, body, query, options, status, is_direct):
    assert both_ways(store, lambda: store.request("POST", f"/v1/messages{query}", body, **options)) == (
        status,
        is_direct,
    )


@pytest.mark.parametrize(("sender", "expected"), [("u1", (200, True)), ("u2", (403, False))])
def test_a_token_opens_only_its_own_conversation(store, sender, expected):
    token = store.request("POST", "/v1/tokens", {"sender_id": sender}).json["token"]
    assert both_ways(store, lambda: store.request("POST", "/v1/messages", HELLO, key=token)) == expected


def test_what_the_turn_refuses_reads_the_same(store):
    def reuse_an_id():
        store.request("POST", "/v1/messages", HELLO)
        return store.request("POST", "/v1/messages", {**HELLO, "text": "other words"})

    def time_out(operation, parameters, proceed):
        raise ReadTimeoutError(endpoint_url=operation)

    def without_storage():
        with intercepted(time_out):
            return store.request("POST", "/v1/messages", HELLO)

    assert both_ways(store, reuse_an_id) == (409, True)
    assert both_ways(store, without_storage) == (503, True)
