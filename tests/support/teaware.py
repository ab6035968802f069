"""A shop that does not exist, and model-written conversations with it, each standing for a kind of misreading."""

import csv
import json
import re
from datetime import date, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

from tests.support.servers import Response
from tests.support.shop import BOTS, Shop
from xiaoer.base import clock
from xiaoer.language.normal import has_chinese

HERE = Path(__file__).with_name("talk")
STOCK = json.loads((HERE / "shop.json").read_bytes())
PRODUCTS = {product["id"]: product for product in STOCK["products"]}
TUESDAY = date(2030, 1, 8)
CONVERSATIONS = [json.loads(line) for line in (HERE / "conversations.jsonl").read_text("utf-8").splitlines()]
REPLIES = list(csv.DictReader((HERE / "consent.csv").read_text("utf-8").splitlines()))


def fits(wanted, got):
    if isinstance(wanted, dict) and "has" in wanted:
        return wanted["has"] in got
    if isinstance(wanted, dict):
        ahead = wanted["days"] if "days" in wanted else 7 * wanted["weeks"] + wanted["weekday"] - TUESDAY.isoweekday()
        return got == (TUESDAY + timedelta(ahead)).isoformat()
    return got == (Decimal(wanted) if isinstance(wanted, int) else wanted)


def open_tasks(shop):
    state = shop.conversation()
    return [*state["paused_tasks"], *filter(None, [state["active_task"]])]


def writes(shop):
    return [(name, arguments) for name, arguments, method in shop.calls if method == "POST"]


def opened(stack, serve, folder=BOTS / "teaware", **settings):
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
    return shop.deploy(folder, SHOP_URL=serve(respond).url, **settings)


def play_conversation(teaware, case):
    for turn in (each if isinstance(each, dict) else {"user": each} for each in case["turns"]):
        teaware.calls.clear()
        reply, tasks, calls = teaware.say(turn["user"]).text, open_tasks(teaware), turn.get("calls", {})
        slots = {name: value for task in tasks for name, value in task["slots"].items()}

        assert {name for name, _ in writes(teaware)} <= calls.keys()
        for name, arguments in calls.items():
            assert any(name == called and arguments.items() <= given.items() for called, given, _ in teaware.calls)
        assert sorted(task["flow"] for task in tasks) == sorted(turn.get("tasks", [task["flow"] for task in tasks]))
        assert all(fits(value, slots.get(name)) for name, value in turn.get("slots", {}).items()), slots
        assert all(words in reply for words in turn.get("says", ()))
        assert not any(re.search(words, reply, re.IGNORECASE) for words in turn.get("never_says", ()))
        assert turn.get("script") in (None, "zh" if has_chinese(reply) else "en")


def play_reply(teaware, reply):
    opening = ("refund order A1001", "it leaks") if reply["language"] == "en" else ("订单A1001退款", "漏水")
    assert "19.90" in teaware.say(*opening).text
    teaware.say(reply["text"])
    assert [name for name, _ in writes(teaware)] == ["create_refund"] * (reply["label"] == "yes")
