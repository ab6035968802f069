"""A WhatsApp Business number, through Meta's Cloud API."""

import hmac
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import Field
from pydantic_core import from_json

from xiaoer.base.config import Config
from xiaoer.channels.chat import ChatChannel, ChatSettings, quoting, read_press, shortened, utf16_length
from xiaoer.channels.common import (
    Secret,
    Url,
    download,
    file_at,
    is_under,
    post,
    refusal,
    require_equal,
    too_late,
)
from xiaoer.channels.contents import Content, Thing, mixed, place, typed, unread
from xiaoer.dialogue.messages import UserMessage
from xiaoer.replies.channel import (
    Bounce,
    Callback,
    Channel,
    ChannelExecutionContext,
    Choice,
    Outgoing,
    Rate,
    Receipt,
    ReplyResult,
)

_RETRYABLE = (1, 2, 4, 80007, 130429, 131000, 131016, 131056)
_FILES = "https://lookaside.fbsbx.com"
_WINDOW_CLOSED = 131047
_SILENT = ("reaction", "system", "revoke")
_MAX_BUTTONS, _BUTTON_TITLE, _ROW_TITLE, _ROW_DESCRIPTION = 3, 20, 24, 72
_MAX_TRACKER = 512


class LateTemplate(Config):
    """A template that Meta has approved, whose body has one parameter: the reply's text."""

    name: Secret
    languages: list[Secret] = Field(min_length=1)  # as Meta writes them, such as en_US and zh_CN


class WhatsAppSettings(ChatSettings):
    phone_number_id: Annotated[str, Field(pattern=r"^[0-9]+$")]
    access_token: Secret
    app_secret: Secret
    verify_token: Secret
    api_url: Url = "https://graph.facebook.com/v26.0"
    rate: Rate = Rate(sends=45, per=270)  # one in 6 seconds to one user, with a burst
    late_template: LateTemplate | None = None


class WhatsAppChannel(ChatChannel):
    code = "whatsapp"
    description = "Talks with WhatsApp users, for 24 hours after each of their messages"
    Settings = WhatsAppSettings
    max_size, max_size_with_choices = 4096, 1024
    max_choices, max_press_bytes = 10, 199  # a list's: a row's id holds 200, with its place
    joins, late_replies = "plain", 20

    def size(self, text: str) -> int:
        return utf16_length(text)

    def read(self, callback: Callback) -> Receipt:
        if callback.method == "GET":
            token = callback.query.get("hub.verify_token") if callback.query.get("hub.mode") == "subscribe" else None
            require_equal(token, self.settings.verify_token, "The verify token")
            return Receipt(body=callback.query["hub.challenge"], content_type="text/plain")
        signed = hmac.digest(self.settings.app_secret.encode(), callback.body, "sha256")
        require_equal(callback.headers.get("x-hub-signature-256"), f"sha256={signed.hex()}")
        values = list(self._values(from_json(callback.body)))
        written = (message for value in values for message in value.get("messages", ()))
        statuses = (status for value in values for status in value.get("statuses", ()))
        return Receipt(
            [self._from(message) for message in written if _kind_of(message) not in _SILENT],
            bounces=[bounce for status in statuses if (bounce := _bounce(status))],
        )

    def fetch(self, handle: str) -> bytes | None:
        found = download(self.endpoint(quote(handle, safe="")), self._authorization)
        url = found.json()["url"] if found.ok else ""
        is_metas = any(is_under(url, host) for host in (_FILES, self.settings.api_url))  # it gets the token
        return file_at(url, self._authorization) if is_metas else None

    def check(self) -> ReplyResult:
        response = download(self.endpoint(self.settings.phone_number_id), self._authorization)
        return ReplyResult.sent() if response.ok else refusal(response)

    def when_late(self) -> Channel | None:
        return _ByTemplate(self.name, dict(self.settings)) if self.settings.late_template else None

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        to = self.chat_for(outgoing)
        # A user with a username may have no number: their id, such as US.1234, goes in another field.
        message: dict[str, Any] = {"messaging_product": "whatsapp", "recipient" if to[0].isalpha() else "to": to}
        message |= self._body(outgoing.text or "…", outgoing.choices, context.language)
        if len(tracker := json.dumps([context.conversation_id, context.delivery_id])) <= _MAX_TRACKER:
            message["biz_opaque_callback_data"] = tracker  # comes back in its statuses
        url = self.endpoint(f"{self.settings.phone_number_id}/messages")
        response, answer = post(url, message, self._authorization)
        if response.ok and answer.get("messages"):
            return ReplyResult.sent(answer["messages"][0]["id"])
        code = (answer.get("error") or {}).get("code")
        if code == _WINDOW_CLOSED:
            return too_late(response, code)
        return refusal(response, code, retryable=code in _RETRYABLE)

    @property
    def _authorization(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.settings.access_token}"}

    def _body(self, text: str, choices: Sequence[Choice], language: str) -> dict[str, Any]:
        if choices:
            return {"type": "interactive", "interactive": {"body": {"text": text}, **self._menu(choices, language)}}
        return {"type": "text", "text": {"body": text}}

    def _values(self, document: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
        """An app's one webhook gets the traffic of all its numbers."""
        for change in (change for entry in document["entry"] for change in entry.get("changes", ())):
            number = change["value"].get("metadata", {}).get("phone_number_id")
            if change.get("field", "messages") == "messages" and number == self.settings.phone_number_id:
                yield change["value"]

    def _from(self, message: Mapping[str, Any]) -> UserMessage:
        who = message.get("from_user_id") or message["from"]
        content = {**_content(message), **quoting((message.get("context") or {}).get("id"))}
        return self.message(who, message["id"], {"to": message.get("from") or who}, content)

    def _menu(self, choices: Sequence[Choice], language: str) -> dict[str, Any]:
        """Buttons if they fit whole, and else a list. Ids must differ, so each starts with its place."""
        ids = [f"{index}{self.press(choice)}" for index, choice in enumerate(choices)]
        titles = [" ".join(choice.title.split()) for choice in choices]
        if len(set(titles)) == len(titles) <= _MAX_BUTTONS and max(map(utf16_length, titles)) <= _BUTTON_TITLE:
            buttons = [
                {"type": "reply", "reply": {"id": id, "title": title}} for id, title in zip(ids, titles, strict=True)
            ]
            return {"type": "button", "action": {"buttons": buttons}}
        rows = [{"id": id, "title": shortened(title, _ROW_TITLE)} for id, title in zip(ids, titles, strict=True)]
        for row, title in zip(rows, titles, strict=True):
            if row["title"] != title:
                row["description"] = shortened(title, _ROW_DESCRIPTION)
        label = "请选择" if language.startswith("zh") else "Choose"
        return {"type": "list", "action": {"button": label, "sections": [{"rows": rows}]}}


class _ByTemplate(WhatsAppChannel):
    max_size, max_choices = 800, 0  # a template's body holds 1,024 with its own words

    def _body(self, text: str, choices: Sequence[Choice], language: str) -> dict[str, Any]:
        template = self.settings.late_template
        code = next((code for code in template.languages if code[:2] == language[:2]), template.languages[0])
        body = {"type": "body", "parameters": [{"type": "text", "text": " ".join(text.split())}]}  # on one line
        return {
            "type": "template",
            "template": {"name": template.name, "language": {"code": code}, "components": [body]},
        }


def _kind_of(message: Mapping[str, Any]) -> str:
    """To some numbers, an edit or a deletion comes as `unsupported`."""
    return str((message.get("unsupported") or {}).get("type") or message["type"])


def _content(message: Mapping[str, Any]) -> Content:
    kind = message["type"]
    part = message.get(kind) or {}
    if kind == "contacts":
        return mixed(None, [_contact(card) for card in part] or [unread(kind)])
    if kind == "edit" and "message" in part:
        return {**_content(part["message"]), "via": "edit"}
    if kind == "interactive" and (reply := part.get("button_reply") or part.get("list_reply")):
        return (reply["id"][:1].isdecimal() and read_press(reply["id"][1:])) or typed(reply["title"])
    if kind in ("text", "button"):
        return typed(part.get("body") or part.get("text") or "")
    if kind == "location":
        return mixed(None, [place(part)])
    ordered = (item.get("product_retailer_id") for item in part.get("product_items", ()))
    thing = unread(_kind_of(message), part.get("filename"), *ordered, handle=part.get("id"))
    return mixed(part.get("caption") or part.get("text"), [thing])


def _contact(card: Mapping[str, Any]) -> Thing:
    numbers = (phone.get("phone") for phone in card.get("phones", ()))
    return unread("contact", card.get("name", {}).get("formatted_name"), *numbers)


def _bounce(status: Mapping[str, Any]) -> Bounce | None:
    """WhatsApp takes a message that it will not deliver, such as one after the 24 hours, and says so later."""
    if status.get("status") == "failed":
        with suppress(KeyError, TypeError, ValueError):  # not one of ours
            conversation_id, delivery_id = json.loads(status["biz_opaque_callback_data"])
            codes = [error.get("code") for error in status.get("errors", ())]
            reason = f"not delivered, error {', '.join(map(str, codes))}"
            return Bounce(str(conversation_id), str(delivery_id), status["id"], reason, _WINDOW_CLOSED in codes)
    return None
