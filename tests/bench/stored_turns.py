"""A local turn with 5,000 turns stored, against one with none. The two tables are timed turn and turn about."""

import itertools
import statistics
import sys
import time

from moto.dynamodb.models import dynamodb_backends

from tests.support.shop import BOTS, Shop
from xiaoer.aws.table import conversation_key
from xiaoer.base.logs import logger
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.tooling.local.template import ACCOUNT, REGION

STORED, ROUNDS, TARGET = 5000, 100, 2


def main():
    logger.setLevel("WARNING")
    with LocalStack() as stack:
        shop = Shop(stack).deploy(BOTS / "store")
        table = dynamodb_backends[ACCOUNT][REGION].get_table(stack.table.name)
        nothing = table.items.copy()
        shop.say("hello")
        turn, seen = (next(i for i in stack.table.scan() if i["sk"].startswith(kind)) for kind in ("TURN", "MESSAGE"))
        for number, (item, key) in itertools.product(range(STORED), [(turn, "TURN"), (seen, "MESSAGE")]):
            stack.table.write(stack.table.put({**item, **conversation_key("u1", f"{key}#{number:015d}")}))
        full, seconds = table.items, {"none": [], "full": []}
        for _, name in itertools.product(range(ROUNDS), seconds):
            table.items = full if name == "full" else nothing.copy()
            started = time.process_time()
            assert shop.say("hello").messages
            seconds[name].append(time.process_time() - started)
    none, stored = map(statistics.median, seconds.values())
    print(f"A local turn: {none * 1000:.1f} ms with none stored, {stored * 1000:.1f} ms with {STORED}")
    print(f"Ratio {stored / none:.2f} (target: at most {TARGET})")
    return stored / none > TARGET


if __name__ == "__main__":
    sys.exit(main())
