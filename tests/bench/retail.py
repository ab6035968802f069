"""Runs tests/bots/retail over the orders of a tau2-retail database: python -m tests.bench.retail DB.JSON"""

import random
import sys
from collections import Counter
from pathlib import Path

from tests.support.retail import Guest, RetailBackend
from tests.support.servers import Server
from tests.support.shop import BOTS, Shop
from xiaoer.base import exact_json
from xiaoer.base.logs import logger
from xiaoer.tooling.local.stack import LocalStack

ORDERS_FOR_EACH_JOB = 25


def cancel(guest, order, database, sign_in):
    guest.say(f"I have to cancel {order['order_id']}", *sign_in, "no longer needed")
    return {"reason": "no longer needed"}


def address(guest, order, database, sign_in):
    guest.say(
        f"new shipping address for {order['order_id']}", *sign_in, "5 Oak Road", "Suite 2", "Austin", "TX", "73301"
    )
    new = {"address1": "5 Oak Road", "address2": "Suite 2", "city": "Austin", "state": "TX", "zip": "73301"}
    return {"address": {**new, "country": order["address"]["country"]}}


def pick(guest, order):
    positions = sorted(random.sample(range(len(order["items"])), min(2, len(order["items"]))))
    guest.say(" and ".join(f"option {position + 1}" for position in positions))
    return [order["items"][position] for position in positions]


def send_back(guest, order, database, sign_in):
    guest.say(f"I'd like to return things from {order['order_id']}", *sign_in)
    items, method = pick(guest, order), order["payment_history"][0]["payment_method_id"]
    guest.say(method.replace("_", " "))
    return {"item_ids": [item["item_id"] for item in items], "payment_method_id": method}


def exchange(guest, order, database, sign_in):
    guest.say(f"can I exchange things in {order['order_id']}", *sign_in)
    items, new = pick(guest, order), []
    for item in items:
        variants = database["products"][item["product_id"]]["variants"].values()
        new.append(random.choice([v for v in variants if v["available"] and v["item_id"] != item["item_id"]]))
        guest.say(" ".join(new[-1]["options"].values()))
    difference = sum(v["price"] for v in new) - sum(item["price"] for item in items)
    methods = database["users"][order["user_id"]]["payment_methods"].values()
    usable = [method["id"] for method in methods if method.get("balance", difference) >= difference]
    guest.say((usable or ["gift_card"])[0].replace("_", " "))
    ids = {"item_ids": [item["item_id"] for item in items], "new_item_ids": [v["item_id"] for v in new]}
    return {**ids, "payment_method_id": usable[0]} if usable else None


JOBS = [
    ("cancel", "pending", cancel),
    ("address", "pending", address),
    ("return", "delivered", send_back),
    ("exchange", "delivered", exchange),
]


def main(path):
    random.seed(0)
    logger.setLevel("WARNING")
    database = exact_json.loads(path.read_bytes())
    backend, right = RetailBackend(database), Counter()
    with LocalStack() as stack:
        shop = Shop(stack).deploy(BOTS / "retail", RETAIL_URL=Server(backend).url)
        for verb, status, converse in JOBS:
            orders = [order for order in database["orders"].values() if order["status"] == status]
            for number, order in enumerate(random.sample(orders, ORDERS_FOR_EACH_JOB)):
                user, guest = database["users"][order["user_id"]], Guest(shop, f"{verb}-{number}")
                by_name = ["skip", " ".join(user["name"].values()), user["address"]["zip"]]
                backend.writes.clear()
                wanted = converse(guest, order, database, by_name if number % 2 else [user["email"]])
                guest.say("yes")
                if backend.writes == ([(verb, {"order_id": order["order_id"], **wanted})] if wanted else []):
                    right[verb] += 1
                else:
                    print([(turn["input"]["text"], turn["messages"][0]["text"]) for turn in shop.turns(guest.sender)])
            print(f"{verb}: {right[verb]} of {ORDERS_FOR_EACH_JOB} conversations sent exactly the right write")
    return right.total() != len(JOBS) * ORDERS_FOR_EACH_JOB


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
