"""A Slack app: the Events API and interactivity in, chat.postMessage out."""

import hmac
import json
import re
from collections.abc import Collection, Mapping
from html import escape
from typing import Any
from urllib.parse import parse_qs

from pydantic_core import from_json

from xiaoer.channels.chat import ChatChannel, ChatSettings, pressed, shortened, utf16_length
from xiaoer.channels.common import Secret, Url, file_at, is_under, post, refusal, require_equal, require_recent
from xiaoer.channels.contents import Thing, linked, mixed, unread
from xiaoer.dialogue.messages import UserMessage
from xiaoer.replies.channel import Callback, ChannelExecutionContext, Outgoing, Rate, Receipt, ReplyResult

_SIGNATURE_SECONDS = 300
_FROM_A_PERSON = (None, "file_share", "thread_broadcast", "me_message")  # other subtypes are deletions, joins and such
_RETRYABLE = ("ratelimited", "rate_limited", "service_unavailable", "internal_error", "fatal_error", "request_timeout")
_FILES = "https://files.slack.com"
_MARKUP = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


class SlackSettings(ChatSettings):
    bot_token: Secret
    signing_secret: Secret
    api_url: Url = "https://slack.com/api"
    rate: Rate = Rate(sends=3, per=3)


class SlackChannel(ChatChannel):
    code = "slack"
    description = "Talks with Slack users, in direct messages and threads"
    Settings = SlackSettings
    max_size, max_size_with_choices = 4000, 3000
    max_choices, max_press_bytes = 25, 2000

    def size(self, text: str) -> int:
        return utf16_length(escape(text, quote=False))

    def read(self, callback: Callback) -> Receipt:
        timestamp = callback.headers.get("x-slack-request-timestamp", "")
        require_recent(timestamp, _SIGNATURE_SECONDS)
        signed = hmac.digest(
            self.settings.signing_secret.encode(), f"v0:{timestamp}:".encode() + callback.body, "sha256"
        )
        require_equal(callback.headers.get("x-slack-signature"), f"v0={signed.hex()}")
        if callback.headers.get("content-type", "").startswith("application/x-www-form-urlencoded"):
            form = parse_qs(callback.body.decode())
            return Receipt(self._presses(from_json(form.get("payload", ["{}"])[0])), body="", content_type="text/plain")
        document = from_json(callback.body)
        if document["type"] == "url_verification":
            return Receipt(body=json.dumps({"challenge": document["challenge"]}))
        return Receipt(self._messages(document))

    def fetch(self, handle: str) -> bytes | None:
        is_slacks = any(is_under(handle, host) for host in (_FILES, self.settings.api_url))  # it gets the token
        return file_at(handle, {"Authorization": f"Bearer {self.settings.bot_token}"}) if is_slacks else None

    def check(self) -> ReplyResult:
        response, answer = post(self.endpoint("auth.test"), {}, {"Authorization": f"Bearer {self.settings.bot_token}"})
        return ReplyResult.sent() if answer.get("ok") is True else refusal(response, answer.get("error"))

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        text = escape(outgoing.text, quote=False) or "…"  # entities disarm <!channel> and <@user>
        message = {"channel": self.chat_for(outgoing), "text": text, "mrkdwn": False, "unfurl_links": False}
        if thread := outgoing.address.get("thread"):
            message["thread_ts"] = thread
        if outgoing.choices:
            buttons = [
                {
                    "type": "button",
                    "action_id": f"choice-{n}",
                    "text": _plain(shortened(c.title, 75)),
                    "value": self.press(c),
                }
                for n, c in enumerate(outgoing.choices)
            ]
            message["blocks"] = [{"type": "section", "text": _plain(text)}, {"type": "actions", "elements": buttons}]
        response, answer = post(
            self.endpoint("chat.postMessage"), message, {"Authorization": f"Bearer {self.settings.bot_token}"}
        )
        if response.ok and answer.get("ok") is True:
            return ReplyResult.sent(answer.get("ts"))
        return refusal(response, answer.get("error"), retryable=answer.get("error") in _RETRYABLE)

    def _messages(self, document: Mapping[str, Any]) -> list[UserMessage]:
        event = document.get("event") or {}
        ourselves = [granted.get("user_id") for granted in document.get("authorizations", ()) if granted.get("is_bot")]
        edited = _edited(event)
        said = edited or event
        if event.get("type") not in ("message", "app_mention") or said.get("subtype") not in _FROM_A_PERSON:
            return []
        if said.get("bot_id") or said.get("user") in (None, *ourselves):
            return []
        content = mixed(_words(said.get("text") or "", ourselves), [_file(file) for file in said.get("files", ())])
        # By `ts`, since one mention can come as both a `message` and an `app_mention`.
        message_id = f"edit-{said['edited']['ts']}" if "edited" in said else said["ts"]
        via = {"via": "edit", "handles": []} if "edited" in said else {}
        return [self._from(event["channel"], said["user"], said, message_id, content | via)]

    def _presses(self, payload: Mapping[str, Any]) -> list[UserMessage]:
        if payload.get("type") != "block_actions":
            return []
        chat, user, on = payload["channel"]["id"], payload["user"]["id"], payload.get("message") or {}
        actions = (action for action in payload["actions"] if action.get("value"))
        return [self._from(chat, user, on, f"press-{a['action_ts']}", pressed(a["value"])) for a in actions]

    def _from(
        self, chat: str, user: str, on: Mapping[str, Any], message_id: str, content: Mapping[str, Any]
    ) -> UserMessage:
        thread = on.get("thread_ts") or (None if chat.startswith("D") else on.get("ts"))
        return self.message(f"{chat}:{user}", message_id, {"to": chat, "thread": thread}, content)


def _plain(text: str) -> dict[str, Any]:
    return {"type": "plain_text", "text": text, "emoji": False}


def _edited(event: Mapping[str, Any]) -> Mapping[str, Any] | None:
    """Slack also reports a change when it adds a link's preview."""
    now, before = event.get("message") or {}, event.get("previous_message") or {}
    is_edit = event.get("subtype") == "message_changed" and "edited" in now and now.get("text") != before.get("text")
    return now if is_edit else None


def _file(file: Mapping[str, Any]) -> Thing:
    kind = str(file.get("mimetype")).partition("/")[0]
    kind = kind if kind in ("image", "audio", "video") else "file"
    return unread(kind, file.get("name"), handle=file.get("url_private_download"))


def _words(text: str, ourselves: Collection[str]) -> str:
    """As it was typed: Slack wraps an email address as <mailto:a@b.c|a@b.c>, and a person as <@U1>."""

    def unwrapped(found: re.Match[str]) -> str:
        target, label = found[1], found[2] or ""
        if not target.startswith(("@", "!", "#")):
            return linked(label, target)
        is_ours = target[1:] in ourselves if ourselves else found.start() == 0
        return "" if is_ours else label or target.replace("!", "@", 1)

    return _MARKUP.sub(unwrapped, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()
