"""Catches what the local stack sends: all mail, and the posts of channels whose address is not set."""

import base64
import secrets
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from email.utils import parseaddr
from functools import cached_property
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import boto3

from xiaoer.aws.clients import client
from xiaoer.base import clock, exact_json
from xiaoer.base.secrets import REFERENCE
from xiaoer.bot.compiled import CompiledBot

_KEPT = 500
_POSTING_TYPES = ("webhook", "dingtalk_robot")


class Catcher:
    def __init__(self, cleanup: ExitStack) -> None:
        self.caught: deque[dict[str, Any]] = deque(maxlen=_KEPT)
        self._cleanup = cleanup
        boto3.DEFAULT_SESSION.events.register("provide-client-params.sesv2.SendEmail", self._catch_mail)

    def stand_ins(self, compiled_bot: Path, given: Mapping[str, str]) -> dict[str, str]:
        """For each `url: ${NAME}` that is not set, an address here; and for its secret, one that nobody knows."""
        config = CompiledBot(compiled_bot).document["config"]
        is_set = {name for name, value in given.items() if value}
        caught = {
            name: channel
            for name, channel in config["channels"].items()
            if channel["type"] in _POSTING_TYPES and _lone_reference(channel.get("url")) not in (None, *is_set)
        }
        # A name that something else reads must stay missing, and be reported so.
        rest = {**config, "channels": [channel for name, channel in config["channels"].items() if name not in caught]}
        taken = is_set | {found[1] for found in REFERENCE.finditer(exact_json.dumps(rest))}
        values: dict[str | None, str] = {}
        for name, channel in caught.items():
            values.setdefault(_lone_reference(channel["url"]), f"{self._address}/{quote(name)}")
            unknown = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
            values.setdefault(_lone_reference(channel.get("secret")), unknown)
        return {name: value for name, value in values.items() if name and name not in taken}

    @cached_property
    def _address(self) -> str:
        keep, key = self._keep, secrets.token_urlsafe(16)

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                _, presented, channel = (*urlsplit(self.path).path.split("/"), "", "")[:3]
                if presented != key:
                    self.send_error(404)
                    return
                keep(unquote(channel), exact_json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(200)
                self.end_headers()
                self.wfile.write(b'{"errcode":0}')

            def log_message(self, *_: Any) -> None:
                """Its requests are listed at /_dev/caught."""

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        self._cleanup.callback(server.server_close)
        self._cleanup.callback(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/{key}"

    def _catch_mail(self, params: dict[str, Any], **_: Any) -> None:
        """Like SES, moto takes mail only from a sender that has been verified."""
        ses, sender, mail = client("sesv2"), params["FromEmailAddress"], params["Content"].get("Simple", {})
        with suppress(ses.exceptions.AlreadyExistsException):
            ses.create_email_identity(EmailIdentity=parseaddr(sender)[1])
        subject, body = mail.get("Subject", {}).get("Data"), mail.get("Body", {}).get("Text", {}).get("Data")
        to = params.get("Destination", {}).get("ToAddresses")
        self._keep("email", {"from": sender, "to": to, "subject": subject, "body": body})

    def _keep(self, channel: str, content: Any) -> None:
        self.caught.append({"at": datetime.fromtimestamp(clock.now(), UTC), "channel": channel, "content": content})


def _lone_reference(setting: object) -> str | None:
    found = REFERENCE.fullmatch(str(setting))
    return found[1] if found and not found[2] else None
