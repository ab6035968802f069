"""The local bucket as a browser or a backend reaches it. Unlike moto, it checks forms and links as S3 does."""

import base64
import hmac
import json
import threading
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import boto3
from botocore.auth import S3SigV4QueryAuth
from botocore.awsrequest import AWSRequest

from xiaoer.aws.files import Files
from xiaoer.base import clock
from xiaoer.desk.attachments import MAX_BYTES
from xiaoer.tooling.local.template import REGION

Answer = tuple[int, dict[str, str], bytes]
_DENIED: Answer = (403, {}, b"AccessDenied")


def serve_bucket(bucket: str, cleanup: ExitStack) -> str:
    """Returns its address."""
    server = _Server(("127.0.0.1", 0), _Handler)
    server.files = Files(bucket)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    cleanup.callback(server.server_close)
    cleanup.callback(server.shutdown)
    return f"http://127.0.0.1:{server.server_port}"


class _Server(ThreadingHTTPServer):
    files: Files


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        try:
            self._answer(self._upload())
        except (KeyError, ValueError):
            self._answer((400, {}, b"MalformedPOSTRequest"))

    def do_GET(self) -> None:
        try:
            self._answer(self._download())
        except (KeyError, ValueError):
            self._answer(_DENIED)

    def log_message(self, format: str, *args: Any) -> None:
        """A link is a secret."""

    def _upload(self) -> Answer:
        length = int(self.headers.get("Content-Length", 0))
        if not 0 < length <= 2 * MAX_BYTES:
            return 400, {}, b"EntityTooLarge"
        parts = _form(self.headers.get("Content-Type", ""), self.rfile.read(length))
        content = parts.pop("file")
        fields = {name: value.decode() for name, value in parts.items()} | {"bucket": self.server.files.bucket}
        signer, request = _signing(fields["x-amz-date"])
        if not _same(signer.signature(fields["policy"], request), fields["x-amz-signature"]):
            return _DENIED
        policy = json.loads(base64.b64decode(fields["policy"]))
        exact = [
            pair for condition in policy["conditions"] if isinstance(condition, dict) for pair in condition.items()
        ]
        is_late = datetime.fromisoformat(policy["expiration"]).timestamp() < clock.wall()
        if is_late or any(fields.get(name.lower()) != value for name, value in exact):
            return _DENIED
        _, least, most = next(condition for condition in policy["conditions"] if isinstance(condition, list))
        if not least <= len(content) <= most:
            return 400, {}, b"EntityTooLarge" if content else b"EntityTooSmall"
        self.server.files.put(fields["key"], content, fields["content-type"])
        return 204, {}, b""

    def _download(self) -> Answer:
        unsigned, _, signature = self.path.rpartition("&X-Amz-Signature=")
        query, host = dict(parse_qsl(urlsplit(unsigned).query)), self.headers.get("Host")
        signer, request = _signing(query["X-Amz-Date"], f"http://{host}{unsigned}")
        signed = signer.string_to_sign(request, signer.canonical_request(request))
        made_at = datetime.strptime(query["X-Amz-Date"], "%Y%m%dT%H%M%SZ").replace(tzinfo=UTC).timestamp()
        if (
            not _same(signer.signature(signed, request), signature)
            or made_at + int(query["X-Amz-Expires"]) < clock.wall()
        ):
            return _DENIED
        content = self.server.files.get(unquote(urlsplit(unsigned).path).split("/", 2)[2])
        headers = {f"Content-{name}": query[f"response-content-{name.lower()}"] for name in ("Type", "Disposition")}
        return (404, {}, b"NoSuchKey") if content is None else (200, headers, content)

    def _answer(self, answer: Answer) -> None:
        status, headers, body = answer
        self.send_response_only(status)
        shared = {"Content-Type": "text/plain", "Content-Length": str(len(body)), "Access-Control-Allow-Origin": "*"}
        for name, value in (shared | headers).items():
            self.send_header(name, value)
        with suppress(ConnectionError):  # the caller has given up
            self.end_headers()
            self.wfile.write(body)


def _form(content_type: str, body: bytes) -> dict[str, Any]:
    message = BytesParser().parsebytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
    named = ((part.get_param("name", header="content-disposition"), part) for part in message.walk())
    return {str(name).lower(): part.get_payload(decode=True) for name, part in named if name}


def _signing(timestamp: str, url: str = "/") -> tuple[Any, Any]:
    request = AWSRequest("GET", url)
    request.context["timestamp"] = timestamp
    return S3SigV4QueryAuth(boto3.DEFAULT_SESSION.get_credentials(), "s3", REGION), request


def _same(expected: str, presented: str) -> bool:
    return hmac.compare_digest(expected.encode(), presented.encode())
