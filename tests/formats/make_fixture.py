"""
Makes a table of conversations that are each in the middle of something, with the release in the current folder:

    cd <a checkout of the release> && python <this file> <the fixture to write>
"""

import sys
import tempfile
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path


def converse(shop, backend, hang_up):
    for sender in ("asked", "paused", "unsettled"):
        backend.orders[f"A{7000 + len(sender)}"] = {**backend.orders["A1001"], "customer_id": sender}
    shop.say("refund A7005", "it is broken", sender="asked")
    shop.say("A7006申请退款", "查物流", sender="paused")
    shop.say("I want to talk to a human", "are you there?", sender="waiting")
    shop.say("I want to talk to a human", sender="served")
    shop.request("POST", "/v1/conversations/served/messages", {"text": "Hello, this is Mei."})
    shop.stack.pollers.drain()
    backend.faults.append(lambda request: hang_up)
    shop.say("refund A7009", "it leaks", "yes", sender="unsettled")
    shop.webhook({"sender_id": "u1", "text": "refund A1001"})
    shop.stack.pollers.drain()
    shop.webhook({"sender_id": "u1", "text": "too small"})


def leave_waiting(shop, backend, bot):
    """What format 2 added."""
    shop.deploy(bot)
    backend.orders["A8001"] = {**backend.orders["A1002"], "customer_id": "approving"}
    backend.orders["A8002"] = {**backend.orders["A1001"], "customer_id": "expecting"}
    shop.say("refund A8001", "it is broken", "yes", sender="approving")
    shop.say("refund A8002", "it is broken", "yes", sender="expecting")
    shop.stack.pollers.drain()


def main(path):
    sys.path.insert(0, ".")
    import tests.conftest  # noqa: F401  (dummy credentials)
    from tests.support.servers import HANG_UP, Receiver, Server, ShopBackend
    from tests.support.shop import Shop, changed_store
    from xiaoer.aws.queues import Queue

    room = "xiaoer.tooling" if find_spec("xiaoer.tooling") else "xiaoer.cli"  # where release 1 had them
    local, files = import_module(f"{room}.local.stack"), import_module(f"{room}.table_files")

    backend, crm = ShopBackend(Server), Receiver(Server)
    with local.LocalStack() as stack, tempfile.TemporaryDirectory() as scratch:
        changed_store(Path(scratch), "flows/refund.yaml", "已提交。", "已提交（旧版）。")
        bot = changed_store(Path(scratch), "flows/refund.yaml", "is on its way.", "is on its way (old flow).")
        shop = Shop(stack).deploy(bot, SHOP_URL=backend.url, SHOP_TOKEN="shop-token", **crm.settings)
        if find_spec("tests.support.waiting"):
            leave_waiting(shop, backend, import_module("tests.support.waiting").waiting_store(Path(scratch) / "2"))
        converse(shop.deploy(bot), backend, HANG_UP)
        Queue.send = lambda *_: None  # the last answer is committed, and nobody is told to deliver it
        stack.pollers.drain()
        files.save_table(stack.table, path)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
