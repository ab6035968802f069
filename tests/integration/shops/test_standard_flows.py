"""`xiaoer init --shop`, the standard flows on a shop's own API, and the sign-in through Shopify's app proxy."""

import hmac
import re
from urllib.parse import urlencode

import pytest

from tests.support.servers import Response
from tests.support.shop import Shop
from tests.support.starters import approve, starter
from xiaoer.base import clock
from xiaoer.tooling.compiler.review.everything import review

ORDER = {
    "ref": None, "customer_id": "u1", "placed_at": "2026-11-02", "summary": "茶壶", "total": "¥238.00",
    "address": {"street": "柳巷8号", "city": "杭州", "region": "浙江", "postcode": None},
    "items": [{"id": "a", "name": "茶壶", "quantity": 1}, {"id": "b", "name": "茶杯", "quantity": 2}],
    "parcels": [], "refunds": [], "returns": [],
}  # fmt: skip
ORDERS = {"1001": {**ORDER, "id": "1001", "status": "delivered"}, "1002": {**ORDER, "id": "1002", "status": "paid"}}
TEAPOT, CUPS = (
    {"id": key, "name": name, "quantity": count} for key, name, count in [("a", "茶壶", 1), ("b", "茶杯", 2)]
)


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    return {name: starter(name, tmp_path_factory.mktemp(name)) for name in ("own", "shopify", "medusa")}


@pytest.fixture
def api(serve):
    def respond(request):
        if request.method == "GET":
            number = re.match(r"/orders/(\d+)", request.path)
            return Response(200, ORDERS[number[1]] if number else list(ORDERS.values()))
        return Response(200, {"amount": 19, "currency": "CNY"} if request.path == "/refund-quotes" else {})

    return serve(respond)


@pytest.mark.parametrize("name", ["own", "shopify", "medusa"])
def test_a_starter_has_no_mistakes_and_no_warnings(bots, name):
    errors, warnings = review(bots[name])
    assert [each for each in (*errors, *warnings) if "is not set here" not in each.problem] == []


@pytest.mark.parametrize(
    ("turns", "path", "sent"),
    [
        (["取消订单", "1002", "确认"], "/orders/1002/cancel", {}),
        (["申请退款", "1002", "确认"], "/orders/1002/cancel", {}),
        (["我要退货", "1002", "确认"], "/orders/1002/cancel", {}),
        (["催发货", "1002"], "/orders/1002/hurry", {}),
        (
            ["修改收货地址", "1002", "玄武区中山路1号", "南京", "江苏", "确认"],
            "/orders/1002/address",
            {"address": {"street": "玄武区中山路1号", "city": "南京", "region": "江苏", "postcode": ""}},
        ),
        (
            ["我要退货", "1001", "都要", "2", "不合适", "确认"],
            "/orders/1001/returns",
            {"lines": [TEAPOT, CUPS], "note": "不合适"},
        ),
        (
            ["少发了一件", "1001", "茶壶"],
            "/orders/1001/problems",
            {"lines": [TEAPOT], "problem": "少发了一件"},
        ),
        (
            ["我要开发票", "1001", "山水公司", "跳过", "确认"],
            "/orders/1001/invoices",
            {"name": "山水公司", "tax_id": ""},
        ),
        (
            ["申请退款", "1001", "茶壶", "有裂纹", "确认"],
            "/orders/1001/refunds",
            {"quote": {"amount": 19, "currency": "CNY"}, "reason": "有裂纹"},
        ),
    ],
)
def test_a_flow_sends_the_shop_what_was_agreed(stack, bots, api, turns, path, sent):
    shop = Shop(stack).deploy(bots["own"], SHOP_URL=api.url, SHOP_TOKEN="t")
    shop.say(*turns)
    approve(shop, "u1")
    writes = [(request.path, request.json) for request in api.requests if "idempotency-key" in request.headers]
    assert writes == [(path, {"order_id": turns[1], "ref": None, **sent})]
    assert shop.conversation()["handled_by"] == "bot"


@pytest.mark.parametrize("request_", ["cancel my order 1001", "change my delivery address for 1001"])
def test_an_order_that_has_shipped_is_not_changed(stack, bots, api, request_):
    reply = Shop(stack).deploy(bots["own"], SHOP_URL=api.url, SHOP_TOKEN="t").say(request_)
    assert "is delivered, so" in reply.text
    assert {request.method for request in api.requests} == {"GET"}


def proxied(shop, *, secret="app-secret", age=0, **changes):
    query = {"shop": "hill.myshopify.com", "logged_in_customer_id": "7", "path_prefix": "/apps/xiaoer", **changes}
    query["timestamp"] = str(int(clock.wall()) - age)
    signed = "".join(sorted(f"{name}={value}" for name, value in query.items()))
    query["signature"] = hmac.new(secret.encode(), signed.encode(), "sha256").hexdigest()
    return shop.request("GET", f"/v1/shopify/token?{urlencode(query)}", key=None)


def test_the_app_proxy_signs_in_its_own_shops_customer_and_nobody_else(stack, bots):
    shop = Shop(stack).deploy(bots["shopify"], SHOPIFY_SHOP="hill.myshopify.com", SHOPIFY_CLIENT_SECRET="app-secret")
    issued = proxied(shop).json
    shop.request("POST", "/v1/messages", {"sender_id": issued["sender_id"], "text": "hello"}, key=issued["token"])
    assert shop.conversation(issued["sender_id"])["customer_id"] == "7"
    for wrong in ({"secret": "other"}, {"age": 120}, {"logged_in_customer_id": ""}):
        assert proxied(shop, **wrong).status == 401
    shop.deploy(bots["shopify"], SHOPIFY_SHOP="dale.myshopify.com")
    assert proxied(shop).status == 401


def test_a_bot_with_no_app_proxy_signs_nobody_in(store):
    assert proxied(store, secret="").status == 401
