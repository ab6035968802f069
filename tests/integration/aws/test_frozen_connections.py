"""Lambda drops the connections of a frozen function and tells neither end, so boto3 finds out only by using one."""

import json
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import boto3
import pytest

from xiaoer.aws import workflow
from xiaoer.channels import email
from xiaoer.replies.channel import Outgoing, ReplyResult


@pytest.fixture
def forgetful():
    """A server that keeps each connection open, and hangs up on any second request over it."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version, is_used = "HTTP/1.1", False

        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            seen.append("dropped" if self.is_used else "answered")
            self.close_connection = self.is_used
            if not self.is_used:
                body = json.dumps({"MessageId": "m", "status": "SUCCEEDED", "output": '{"done": true}'}).encode()
                self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
            self.is_used = True

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", seen=seen)
        server.shutdown()


@pytest.fixture(autouse=True)
def clients_of_that_server(forgetful, monkeypatch):
    monkeypatch.delenv("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", raising=False)  # which a running local stack sets
    monkeypatch.setenv("AWS_ENDPOINT_URL", forgetful.url)
    monkeypatch.setenv("AWS_DISABLE_HOST_PREFIX_INJECTION", "true")
    monkeypatch.setattr(boto3, "DEFAULT_SESSION", boto3.Session())
    monkeypatch.setattr(workflow, "client", cache(workflow.client.__wrapped__))


def test_a_mail_never_goes_on_a_kept_connection(forgetful):
    channel = email.EmailChannel("mail", {"from": "help@shop.example", "to": "lin@shop.example"})
    results = [channel.send(Outgoing("Hello"), SimpleNamespace(project="shop")) for _ in range(2)]

    assert results == [ReplyResult.sent("m")] * 2
    assert forgetful.seen == ["answered", "answered"]


def test_the_workflow_is_started_again_on_a_new_connection(forgetful):
    express = workflow.ExpressWorkflow("arn:aws:states:us-east-1:123456789012:stateMachine:chain")

    assert [express.run({}, 5) for _ in range(2)] == [{"done": True}] * 2
    assert forgetful.seen == ["answered", "dropped", "answered"]
