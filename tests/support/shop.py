"""Talks to the local stack as a shop's server does: every request is an API Gateway event for a real handler."""

import itertools
import json
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from unittest.mock import patch
from urllib.parse import quote

from moto.sqs.models import sqs_backends
from standardwebhooks import Webhook

from tests.support.servers import WEBHOOK_SECRET
from xiaoer.aws.clients import client
from xiaoer.base import clock, exact_json
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.pollers import Pollers
from xiaoer.tooling.local.template import ACCOUNT, REGION

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "layers/bot"
BOTS = ROOT / "tests/bots"
STAFF_KEY = "the-staff-key"
_STAGE = """
from xiaoer import Contribution, Handler
class Noted(Handler):
    order = 60
    def handle(self, context):
        return Contribution()
"""
_numbers = itertools.count(1)
_compiled_once = cache(compiled)


def write_bot(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def changed_store(scratch, file, old, new):
    """A copy of tests/bots/store with one more replacement made in it."""
    folder = scratch / "bot"
    if not folder.exists():
        shutil.copytree(BOTS / "store", folder)
    text = (folder / file).read_text(encoding="utf-8")
    assert old in text
    return write_bot(folder, {file: text.replace(old, new)})


def store_with_a_stage(scratch):
    """tests/bots/store with a handler of its own, for whose sake its questions run the workflow."""
    return write_bot(shutil.copytree(BOTS / "store", scratch / "bot"), {"extensions.py": _STAGE})


def skipping_empty_queues():
    """Asking moto for messages that are not there would be most of the time of `drain`."""
    poll = Pollers.poll

    def poll_unless_empty(pollers, trigger):
        queue = sqs_backends[ACCOUNT][REGION].queues[pollers._url(trigger).rpartition("/")[2]]
        return bool(queue._messages) and poll(pollers, trigger)

    return patch.object(Pollers, "poll", poll_unless_empty)


def empty(stack):
    stack.pollers.stop()
    clock.reset()
    for partition in {item["pk"] for item in stack.table.scan()}:
        stack.table.erase(partition)
    for queue in sqs_backends[ACCOUNT][REGION].queues.values():  # PurgeQueue is allowed only once a minute
        queue._messages.clear()
        queue.pending_messages.clear()


@dataclass
class Result:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return exact_json.loads(self.body)

    @property
    def messages(self):
        assert self.status == 200, self.body
        return self.json["messages"]

    @property
    def text(self):
        return "\n".join(message["text"] for message in self.messages)

    @property
    def buttons(self):
        return {button["title"]: button["payload"] for message in self.messages for button in message["buttons"]}

    @property
    def cards(self):
        return [message["card"] for message in self.messages if message["card"]]

    @property
    def debug(self):
        return self.json["debug"]


class Shop:
    def __init__(self, stack):
        self.stack = stack
        self.settings = {"XIAOER_STAFF_KEY": STAFF_KEY}

    def deploy(self, folder, **settings):
        self.settings |= settings
        self.stack.deploy(_compiled_once(folder) if folder.is_relative_to(ROOT) else compiled(folder), self.settings)
        return self

    def request(self, method, path, body=None, *, key=..., headers=None):
        key = self.stack.api_key if key is ... else key
        raw = (
            body if isinstance(body, bytes) else b"" if body is None else json.dumps(body, ensure_ascii=False).encode()
        )
        sent = {"Content-Type": "application/json", **({"Authorization": f"Bearer {key}"} if key else {})}
        response = self.stack.gateway.request(method, path, {**sent, **(headers or {})}, raw)
        return Result(response.status, response.headers, response.body)

    def send(self, sender="u1", **body):
        return self.request("POST", "/v1/messages?debug=true", {"sender_id": sender, **body})

    def say(self, *texts, sender="u1", **more):
        """Sends each text in turn, and returns the last result."""
        return [self.send(sender, text=text, **more) for text in texts][-1]

    def click(self, kind, object_id, sender="u1"):
        return self.send(sender, object={"type": kind, "id": object_id})

    def press(self, payload, sender="u1", **more):
        return self.send(sender, payload=payload, **more)

    def conversation(self, sender="u1"):
        return self.request("GET", f"/v1/conversations/{quote(sender, safe='')}").json

    def turns(self, sender="u1"):
        return self.request("GET", f"/v1/conversations/{quote(sender, safe='')}/turns?limit=1000").json["turns"]

    def webhook(self, body, *, channel="crm", secret=WEBHOOK_SECRET, signed_at=None):
        raw, webhook_id = exact_json.dumps(body).encode(), f"hook_{next(_numbers)}"
        signed_at = int(signed_at or clock.wall())
        headers = {
            "webhook-id": webhook_id,
            "webhook-timestamp": str(signed_at),
            "webhook-signature": Webhook(secret).sign(webhook_id, datetime.fromtimestamp(signed_at, UTC), raw),
        }
        return self.request("POST", f"/v1/webhooks/{channel}", raw, key=None, headers=headers)

    def wait(self, seconds):
        """Moves the clock, runs the sweep, and works the queues."""
        self.stack.advance_clock(seconds)
        self.stack.pollers.drain()

    def queued(self, queue):
        url = self.stack.template.names[queue]
        counts = client("sqs").get_queue_attributes(QueueUrl=url, AttributeNames=["All"])["Attributes"]
        return int(counts["ApproximateNumberOfMessages"]) + int(counts["ApproximateNumberOfMessagesNotVisible"])
