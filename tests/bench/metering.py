"""The local stack with each function in a process of its own, from the built layers, and every AWS call counted."""

import json
import math
import subprocess
import tempfile
import threading
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from tests.support.built import BUILD, bare_python, lambda_environment
from xiaoer.aws.clients import client
from xiaoer.tooling.local.aws_endpoint import AwsEndpoint, env_vars

PEERS = Path(__file__).with_name("peers")
_INDEX_KEYS = (("due_shard", "due_at"), ("handled_by", "waiting_since"))


def _size(item):
    """As DynamoDB counts it: names and values."""
    values = {name: next(iter(value.values())) for name, value in item.items()}
    binary = {name for name, value in item.items() if "B" in value}
    return sum(len(name) + len(value if name in binary else str(value).encode()) for name, value in values.items())


def _stored(write):
    names = [
        key["AttributeName"]
        for key in client("dynamodb").describe_table(TableName=write["TableName"])["Table"]["KeySchema"]
    ]
    key = write.get("Key") or {name: write["Item"][name] for name in names}
    return client("dynamodb").get_item(TableName=write["TableName"], Key=key).get("Item", {})


def _writes_in(operation, request):
    if operation == "TransactWriteItems":
        return [write for entry in request["TransactItems"] for write in entry.values()]
    if operation == "BatchWriteItem":
        batches = request["RequestItems"].items()
        return [{"TableName": name, **write} for name, batch in batches for entry in batch for write in entry.values()]
    return [request] if operation in ("PutItem", "UpdateItem", "DeleteItem") else []


class Meter(AwsEndpoint):
    def __init__(self):
        super().__init__()
        self.counts = Counter()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def answer(self, method, path, headers, body):
        service, _, operation = headers.get("X-Amz-Target", ".").partition(".")
        writes = _writes_in(operation, json.loads(body))
        before = [_stored(write) for write in writes]
        answer = super().answer(method, path, headers, body)
        self.counts[operation] += 1
        if service.startswith("DynamoDB"):
            self.counts["dynamodb calls"] += 1
            if not writes:
                self.counts["read units"] += math.ceil(len(answer[2]) / 4096)
            for old, write in zip(before, writes, strict=True):
                self._count_write(old, _stored(write), 2 if operation == "TransactWriteItems" else 1)
        return answer

    def _count_write(self, old, new, factor):
        """A write is billed for its whole item, however little of it changes, and for each index entry."""
        size = max(_size(old), _size(new), 1)
        self.counts["bytes written"] += size
        self.counts["write units"] += factor * math.ceil(size / 1024)
        for keys in _INDEX_KEYS:
            was, now = ([item.get(key) for key in keys] for item in (old, new))
            self.counts["write units"] += 0 if was == now else all(was) + all(now)


class BuiltFunctions(ExitStack):
    """Stands in for the local stack's `functions.invoke`."""

    def __init__(self, stack, meter, bot, build=BUILD):
        super().__init__()
        self.environment = lambda_environment(env_vars(stack, meter.url()), bot)
        self.environment["PYTHONPATH"] = str(build / "EngineLayer/python")
        self.last, self._build = None, build
        self._meter, self._processes, self._lock = meter, {}, threading.Lock()
        self._log = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115

    def invoke(self, name, event):
        with self._lock:
            if name not in self._processes:
                command = [*bare_python(), PEERS / "xiaoer_bot.py", "function", self._build / name]
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._log, "text": True}
                process = self.enter_context(subprocess.Popen(command, env=self.environment, **pipes))
                self._processes[name] = process, threading.Lock()
        process, one_at_a_time = self._processes[name]
        with one_at_a_time:
            print(json.dumps(event), file=process.stdin, flush=True)
            line = process.stdout.readline()
        self._log.seek(0)
        logged = self._log.read()
        assert line, logged.decode()
        self._meter.counts["errors"] += logged.count(b'"level":"ERROR"')
        self._log.seek(0)
        self._log.truncate()
        self.last = report = json.loads(line)
        self._meter.counts.update({f"runs {name}": 1, f"cpu {name}": report["call_ms"], "log bytes": len(logged)})
        return report["result"]
