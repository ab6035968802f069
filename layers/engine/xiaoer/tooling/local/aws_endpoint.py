"""The local stack's AWS services over HTTP, for functions that run in another process, as under `sam local invoke`."""

import json
import os
import re
import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from botocore.awsrequest import AWSRequest
from moto.core.models import botocore_stubber

from xiaoer.aws.clients import client
from xiaoer.tooling.local.samples import sample_settings
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.tooling.local.template import REGION

ENV_VARS = Path(".aws-sam/env-vars.json")
_HOSTS = {"dynamodb": "dynamodb", "sqs": "sqs", "secretsmanager": "secretsmanager", "states": "states", "ses": "email"}
_SIGNED_FOR = re.compile(r"/([\w-]+)/aws4_request")
_MAX_BODY = 16 * 1024 * 1024
Answer = tuple[int, Mapping[str, str], bytes]


class AwsEndpoint(ThreadingHTTPServer):
    """It checks no signature and hands out the secret, so its address ends in a random path."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.prefix = f"/{secrets.token_urlsafe(18)}"

    def url(self, host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self.server_port}{self.prefix}"

    def answer(self, method: str, path: str, headers: dict[str, str], body: bytes) -> Answer:
        operation = headers.get("X-Amz-Target", "").rpartition(".")[2]
        if operation == "StartSyncExecution":  # moto lacks it; the stack's own clients have a hook that runs it
            return _json(200, client("stepfunctions").start_sync_execution(**json.loads(body)))
        if operation == "GetSecretValue":
            stored = client("secretsmanager").get_secret_value(SecretId=os.environ["XIAOER_SECRET"])["SecretString"]
            return _json(200, {"SecretString": json.dumps(sample_settings(json.loads(stored)))})
        service = _SIGNED_FOR.search(headers.get("Authorization", ""))
        if service and service[1] in _HOSTS:
            host = f"{_HOSTS[service[1]]}.{REGION}.amazonaws.com"  # only a name for moto to match: nothing is sent
            signed = re.sub(r"/[\w-]+(/[\w-]+/aws4_request)", rf"/{REGION}\1", headers["Authorization"])
            request = AWSRequest(
                method, f"https://{host}{path}", {**headers, "Host": host, "Authorization": signed}, body
            )
            if response := botocore_stubber("before-send", request.prepare()):
                return response.status_code, response.headers, response.content
        return _json(400, {"__type": "UnknownOperationException", "message": "The local stack lacks this service."})


class _Handler(BaseHTTPRequestHandler):
    server: AwsEndpoint
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        prefix, length = self.server.prefix, self.headers.get("Content-Length", "0")
        is_ours = secrets.compare_digest(self.path[: len(prefix)].encode(), prefix.encode())
        if not is_ours or not length.isdecimal() or int(length) > _MAX_BODY:
            self.send_error(413 if is_ours else 404)
            return
        sent = {name.title(): value for name, value in self.headers.items()}
        path = self.path.removeprefix(prefix) or "/"
        status, headers, body = self.server.answer(self.command, path, sent, self.rfile.read(int(length)))
        self.send_response_only(status)
        for name, value in {**{name.lower(): v for name, v in headers.items()}, "content-length": len(body)}.items():
            self.send_header(name, str(value))
        with suppress(ConnectionError):  # the caller has given up
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _json(status: int, document: object) -> Answer:
    body = json.dumps(document, default=lambda moment: moment.timestamp()).encode()
    return status, {"Content-Type": "application/x-amz-json-1.0"}, body


def env_vars(stack: LocalStack, url: str) -> dict[str, str]:
    """Under `sam local`, a `!Ref` is a bare logical id. The bot is the built layer's, so its place stays."""
    variables = {name: value for name, value in stack.template.environment().items() if name != "XIAOER_BOT"}
    return {**variables, "AWS_ENDPOINT_URL": url, "AWS_DISABLE_HOST_PREFIX_INJECTION": "true"}


@contextmanager
def serving_aws(stack: LocalStack) -> Iterator[AwsEndpoint]:
    """In a project's folder, this also writes the file for `sam local invoke --env-vars`."""
    with AwsEndpoint() as endpoint:
        threading.Thread(target=endpoint.serve_forever, args=(0.05,), daemon=True).start()
        if Path("template.yaml").is_file():
            url = endpoint.url("host.docker.internal")  # this machine, as a container sees it
            ENV_VARS.parent.mkdir(exist_ok=True)
            ENV_VARS.touch(0o600)
            ENV_VARS.write_text(json.dumps({"Parameters": env_vars(stack, url)}, indent=2), encoding="utf-8")
        try:
            yield endpoint
        finally:
            endpoint.shutdown()
