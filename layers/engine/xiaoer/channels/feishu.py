"""A Feishu or Lark app's bot: events and card callbacks in, im/v1 messages out."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from pydantic_core import from_json

from xiaoer.base import exact_json
from xiaoer.channels.chat import ChatChannel, ChatSettings, disarmed, pressed, quoting, shortened, verdict, with_token
from xiaoer.channels.common import (
    Secret,
    Url,
    download,
    post,
    refusal,
    require_equal,
    require_recent,
    size_in_json,
    unsigned,
)
from xiaoer.channels.contents import Content, linked, mixed, place, typed, unread
from xiaoer.dialogue.messages import UserMessage
from xiaoer.replies.channel import Callback, ChannelExecutionContext, Outgoing, Rate, Receipt, ReplyResult

_SIGNATURE_SECONDS = 8 * 3600  # its last redelivery comes after 7 hours, and may carry the first one's signature
_RETRYABLE = (99991400, 230020, 230049)
_STALE_TOKEN = (99991661, 99991663)
_TAG = re.compile(r"<(?=\s*/?\s*[A-Za-z])|\](?=\()")  # <at user_id="all"> and [text](link) are live in a text
_MENTION = re.compile(r"@_(?:user_\d+|all)")
_LINK = re.compile(r"\[([^\[\]]*)\]\(((?:mailto:|https?://)[^()\s]*)\)")


class FeishuSettings(ChatSettings):
    app_id: Secret
    app_secret: Secret
    verification_token: Secret
    encrypt_key: Secret | None = None
    api_url: Url = "https://open.feishu.cn/open-apis"
    rate: Rate = Rate(sends=5, per=1.2)


class FeishuChannel(ChatChannel):
    code = "feishu"
    description = "Talks with Feishu or Lark users, in direct chats and groups"
    Settings = FeishuSettings
    max_size, max_size_with_choices = 140_000, 12_000  # of requests of 150 KB and 30 KB
    max_choices, max_press_bytes = 12, 256

    def size(self, text: str) -> int:
        return size_in_json(exact_json.dumps(disarmed(text, _TAG)))  # the content is JSON inside JSON

    def read(self, callback: Callback) -> Receipt:
        document = self._authenticated(callback)
        if document.get("type") == "url_verification":
            return Receipt(body=json.dumps({"challenge": document["challenge"]}))
        header, event = document.get("header", {}), document.get("event", {})
        if header.get("event_type") == "card.action.trigger" and "press" in (event["action"].get("value") or {}):
            chat, user = event["context"]["open_chat_id"], event["operator"]["open_id"]
            return Receipt([self._from(chat, user, header["event_id"], pressed(event["action"]["value"]["press"]))])
        if header.get("event_type") != "im.message.receive_v1" or event["sender"]["sender_type"] != "user":
            return Receipt()
        message, user = event["message"], event["sender"]["sender_id"]["open_id"]
        content = {**_content(message), **quoting(message.get("parent_id"))}
        return Receipt([self._from(message["chat_id"], user, message["message_id"], content)])

    def check(self) -> ReplyResult | None:
        return verdict(self._fetch_token())

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        content = self._card(outgoing) if outgoing.choices else {"text": disarmed(outgoing.text, _TAG)}
        message = {
            "receive_id": self.chat_for(outgoing),
            "msg_type": "interactive" if outgoing.choices else "text",
            "content": exact_json.dumps(content),
            "uuid": context.delivery_id,
        }
        return with_token(self._credentials, self._fetch_token, lambda token: self._post(message, token))

    def fetch(self, handle: str) -> bytes | None:
        def file(token: str) -> bytes | None:
            response = download(self.endpoint(f"im/v1/messages/{handle}"), {"Authorization": f"Bearer {token}"})
            return response.body if response.ok else None if response.json().get("code") in _STALE_TOKEN else b""

        got = with_token(self._credentials, self._fetch_token, file)
        return got if got and isinstance(got, bytes) else None

    @property
    def _credentials(self) -> tuple[str, ...]:
        return self.settings.api_url, self.settings.app_id, self.settings.app_secret

    def _authenticated(self, callback: Callback) -> Mapping[str, Any]:
        """The handshake alone comes unsigned. Every refusal of an unsigned body reads the same."""
        key, headers = self.settings.encrypt_key, callback.headers
        is_signed = bool(key) and "x-lark-signature" in headers
        if is_signed:
            timestamp = headers.get("x-lark-request-timestamp", "")
            signed = f"{timestamp}{headers.get('x-lark-request-nonce', '')}{key}".encode() + callback.body
            require_equal(headers["x-lark-signature"], hashlib.sha256(signed).hexdigest())
            if timestamp.isdecimal():
                require_recent(timestamp, _SIGNATURE_SECONDS)
        try:
            document: Mapping[str, Any] = from_json(callback.body)
            document = from_json(_decrypted(document["encrypt"], key)) if key else document
            token = document.get("token") or document["header"]["token"]
        except (LookupError, TypeError, ValueError, AttributeError):
            raise unsigned() from None
        require_equal(token, self.settings.verification_token)
        if key and not is_signed and document.get("type") != "url_verification":
            raise unsigned()
        return document

    def _from(self, chat: str, user: str, message_id: str, content: Mapping[str, Any]) -> UserMessage:
        return self.message(f"{chat}:{user}", message_id, {"to": chat}, content)

    def _card(self, outgoing: Outgoing) -> dict[str, Any]:
        buttons = [
            {
                "tag": "button",
                "text": {"tag": "plain_text", "content": shortened(choice.title, 100)},
                "behaviors": [{"type": "callback", "value": {"press": self.press(choice)}}],
            }
            for choice in outgoing.choices
        ]
        text = [{"tag": "div", "text": {"tag": "plain_text", "content": outgoing.text}}] if outgoing.text else []
        return {"schema": "2.0", "body": {"elements": [*text, *buttons]}}

    def _fetch_token(self) -> tuple[str, float] | ReplyResult:
        credentials = {"app_id": self.settings.app_id, "app_secret": self.settings.app_secret}
        response, answer = post(self.endpoint("auth/v3/tenant_access_token/internal"), credentials)
        if response.ok and answer.get("code") == 0:
            return answer["tenant_access_token"], float(answer["expire"])
        return refusal(response, answer.get("code"), retryable=answer.get("code") in _RETRYABLE)

    def _post(self, message: Mapping[str, Any], token: str) -> ReplyResult | None:
        url = self.endpoint("im/v1/messages?receive_id_type=chat_id")
        response, answer = post(url, message, {"Authorization": f"Bearer {token}"})
        code = answer.get("code")
        if response.ok and code == 0:
            return ReplyResult.sent(answer["data"]["message_id"])
        if code in _STALE_TOKEN:
            return None
        wait = response.headers.get("x-ogw-ratelimit-reset")
        return refusal(response, code, retryable=code in _RETRYABLE, wait=wait)


def _decrypted(encoded: str, encrypt_key: str) -> bytes:
    from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
    from cryptography.hazmat.primitives.padding import PKCS7

    raw, key = base64.b64decode(encoded), hashlib.sha256(encrypt_key.encode()).digest()
    decryptor, unpadder = Cipher(algorithms.AES(key), modes.CBC(raw[:16])).decryptor(), PKCS7(128).unpadder()
    return unpadder.update(decryptor.update(raw[16:]) + decryptor.finalize()) + unpadder.finalize()


def _content(message: Mapping[str, Any]) -> Content:
    kind, part = message["message_type"], from_json(message["content"])
    if kind == "text":
        return typed(_LINK.sub(lambda link: linked(link[1], link[2]), _with_names(part["text"], message)))
    if kind == "post":  # rich text: a pasted list, or words with a picture
        lines = part.get("content", ())
        words = "\n".join([part.get("title") or "", *("".join(map(_words_of, line)) for line in lines)])
        shown = (run for line in lines for run in line if run.get("tag") in ("img", "media"))
        things = [unread(run["tag"], handle=_handle(message, run)) for run in shown]
        return mixed(_with_names(words, message), things)
    thing = place(part) if kind == "location" else unread(kind, part.get("file_name"), handle=_handle(message, part))
    return mixed(None, [thing])


def _handle(message: Mapping[str, Any], part: Mapping[str, Any]) -> str | None:
    kind = "file" if "file_key" in part else "image"
    key = part.get(f"{kind}_key")
    return f"{quote(message['message_id'], safe='')}/resources/{quote(key, safe='')}?type={kind}" if key else None


def _words_of(run: Mapping[str, Any]) -> str:
    if run.get("tag") == "a":
        return linked(run.get("text", ""), run.get("href", ""))
    if run.get("tag") == "at":
        return str(run["user_id"] if _MENTION.fullmatch(run.get("user_id", "")) else f"@{run.get('user_name', '')} ")
    return str(run.get("text", " "))  # a picture or an emoji keeps the words around it apart


def _with_names(text: str, message: Mapping[str, Any]) -> str:
    """Where Feishu does not say which mention is the bot's, it is one that opens the text, or ends it in a group."""
    mentions, text = {each["key"]: each for each in message.get("mentions") or ()}, text.strip()

    def named(found: re.Match[str]) -> str:
        mention = mentions.get(found[0], {})
        at_an_end = found.start() == 0 or (found.end() == len(text) and is_group and not _MENTION.match(text))
        is_ours = mention["mentioned_type"] == "bot" if "mentioned_type" in mention else at_an_end
        return "" if is_ours else str(mention.get("name", ""))

    is_group = message.get("chat_type") != "p2p"
    return _MENTION.sub(named, text)
