import json
from datetime import datetime
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

import pytest

from tests.support.servers import Response
from tests.support.shop import BOTS, Shop
from xiaoer.base import clock

STOCK = json.loads(Path(__file__).with_name("shop.json").read_bytes())
PRODUCTS = {product["id"]: product for product in STOCK["products"]}


@pytest.fixture
def teaware(stack, serve, needs_encoder):
    """tests/bots/teaware on Tuesday 2030-01-08. `calls` has each of the backend's: its name, arguments and method."""
    shop = Shop(stack)
    shop.calls = []

    def respond(request):
        url = urlsplit(request.path)
        name, arguments = url.path[1:], request.json if request.body else dict(parse_qsl(url.query))
        shop.calls.append((name, arguments, request.method))
        if name in ("get_order", "get_parcel"):
            order = STOCK["orders"].get(arguments["order_id"])
            answer = order and {**order, "customer_id": "u1", "items": [PRODUCTS[each] for each in order["items"]]}
        else:
            answer = {"get_product": PRODUCTS.get(arguments.get("product_id")), "list_products": STOCK["products"]}
            answer = answer.get(name, {"done": True})
        return Response(200 if answer else 404, json.dumps(answer or {}).encode())

    clock.advance(datetime(2030, 1, 8, 10, tzinfo=ZoneInfo("Asia/Shanghai")).timestamp() - clock.now())
    return shop.deploy(BOTS / "teaware", SHOP_URL=serve(respond).url)
