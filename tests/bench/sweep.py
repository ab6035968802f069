"""
What each of the sweep's jobs takes, at two sizes of backlog. Run by `make bench-sweep`.

The engine's CPU time and the calls are measured, with the table in memory. The time of a call is assumed: the waits of
costs.py, and boto3's own work. Only the `shard` job grows with traffic, so it sets the limit.
"""

import json
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from unittest.mock import patch

from tests.bench.costs import FULL_CPU_MB, WAITS
from tests.support.aws_calls import answered, recorded
from tests.support.memory_table import MemoryDynamoDB
from tests.support.shop import BOTS, Shop
from xiaoer.aws.due import SHARDS, due_to_close
from xiaoer.aws.table import conversation_key
from xiaoer.base import clock
from xiaoer.base.logs import logger
from xiaoer.bootstrap import sweep
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.tooling.local.template import FUNCTION

CALL_CPU_MS, KEY_CPU_MS, PAGE_WAIT_MS, THREADS, SHARD_SECONDS = 1.5, 0.05, 30, 8, 47
DUE_FOR_A_MESSAGE = 2 / 4  # a conversation of four comes due twice: once early, to be set again, and once to close


def add_idle_conversations(table, count):
    model = table.get(conversation_key("u1"))
    for name in (f"c{number}" for number in range(count)):
        data = json.dumps(json.loads(model["data"]) | {"sender_id": name})
        table.write(table.put({**model, **conversation_key(name), **due_to_close(name, model["due_at"]), "data": data}))


@contextmanager
def queued_jobs():
    jobs = []

    def take(operation, request):
        jobs.extend(entry["MessageBody"] for entry in request.get("Entries", [request]))
        return {}

    with answered("sqs", take):
        yield jobs


@contextmanager
def table_cpu(memory, totals):
    """The stand-in's own work is not the function's."""
    answer = memory._answer

    def timed(*request):
        began = time.thread_time()
        result = answer(*request)
        totals.append(time.thread_time() - began)
        return result

    with patch.object(memory, "_answer", timed), memory.in_place():
        yield


def measure(stack, conversations):
    (declared,) = stack.template.resources("AWS::DynamoDB::Table").values()
    spent, kinds = [], defaultdict(Counter)
    with table_cpu(MemoryDynamoDB(declared), spent), queued_jobs() as jobs, patch.object(clock, "wall", lambda: 2e9):
        Shop(stack).deploy(BOTS / "store").say("hello")
        add_idle_conversations(stack.table, conversations)
        clock.advance(3700)
        sweep().run(60)
        while jobs:
            body, began = jobs.pop(), time.process_time() - sum(spent)
            with recorded() as calls:
                sweep().work(body, 60)
            cpu_ms = (time.process_time() - sum(spent) - began) * 1000
            kinds[next(iter(json.loads(body)))].update(Counter(name for name, _ in calls), jobs=1, cpu=cpu_ms)
        assert not any("due_at" in item for item in stack.table.scan()), "something is still due"
    return kinds


def seconds(kind, counts, conversations, memory):
    """Of all the jobs of one kind."""
    calls = {name: count for name, count in counts.items() if name not in ("jobs", "cpu")}
    cpu = counts["cpu"] + sum(calls.values()) * CALL_CPU_MS + (conversations * KEY_CPU_MS if kind == "shard" else 0)
    if kind == "shard":
        waits = sum(calls.values()) * PAGE_WAIT_MS
    else:
        waits = sum(count * WAITS.get(name, 20) for name, count in calls.items()) / THREADS
    return (cpu * FULL_CPU_MB / memory + waits) / 1000


def main():
    logger.setLevel("WARNING")
    with LocalStack() as stack:
        memory = stack.template.resources(FUNCTION)["SweepFunction"]["MemorySize"]
        for conversations in (2000, 16_000):
            print(f"{conversations:,} conversations due")
            for kind, counts in measure(stack, conversations).items():
                each = seconds(kind, counts, conversations, memory) / conversations
                print(
                    f"  {kind:6}{counts['jobs']:4} jobs of {each * conversations / counts['jobs']:.2f} s;"
                    f" {each * 10_000 * DUE_FOR_A_MESSAGE:5.1f} runs at once for 10,000 messages a second"
                )
                if kind == "shard":
                    most = SHARDS * SHARD_SECONDS / each / 60 / DUE_FOR_A_MESSAGE
                    print(f"        they keep up with {most:,.0f} messages a second")


if __name__ == "__main__":
    main()
