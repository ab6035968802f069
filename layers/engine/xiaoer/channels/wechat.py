"""A WeChat official account or mini program: message push in safe mode in, customer-service messages out."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any
from urllib.parse import unquote, urlencode

from pydantic import AfterValidator, Field

from xiaoer.base.refusals import BadSignature
from xiaoer.base.text import clip
from xiaoer.channels.chat import ChatChannel, ChatSettings, disarmed, pressed, read_press, verdict, with_token
from xiaoer.channels.common import (
    Secret,
    Url,
    download,
    post,
    refusal,
    require_equal,
    require_recent,
    too_late,
    unsigned,
)
from xiaoer.channels.contents import Content, linked, mixed, typed, unread
from xiaoer.channels.wechat_envelope import decrypted, fields_in, signature
from xiaoer.dialogue.messages import MAX_ID, ObjectRef
from xiaoer.replies.channel import Callback, ChannelExecutionContext, Choice, Outgoing, Receipt, ReplyResult

_SIGNATURE_SECONDS = 600
_STALE_TOKEN, _RETRYABLE = (40001, 40014, 42001), (-1, 45011)
_WINDOW_CLOSED = (45015, 45047)  # the time is over, or the sends are used up
_NO_MENUS, _UNLISTED_ADDRESS = 40200, "40164"
_TAG = re.compile(r"<(?=\s*/?\s*[A-Za-z])")  # <a href> is live in a text
_TITLE_BYTES = 60


def _with_one_group(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groups
    except re.error as error:
        raise ValueError(f"this is not a regular expression ({error.msg})") from None
    if groups != 1:
        raise ValueError("put one pair of brackets around the product's id")
    return pattern


class WeChatSettings(ChatSettings):
    app_id: Secret
    app_secret: Secret
    token: Secret
    encoding_aes_key: Annotated[str, Field(pattern=r"^[A-Za-z0-9+/]{43}$")]
    mini_program: bool = False
    product_path: Annotated[str, AfterValidator(_with_one_group)] | None = None
    api_url: Url = "https://api.weixin.qq.com/cgi-bin"


class WeChatChannel(ChatChannel):
    code = "wechat"
    description = "Talks with the users of a WeChat official account or mini program"
    Settings = WeChatSettings
    max_size, max_size_with_choices = 2048, 1300  # the rest is for ten choices, should they have to be text
    max_choices, always_numbers = 10, True
    joins, late_replies = "all", 3  # a customer's message earns five sends, and its own answer needs one

    def size(self, text: str) -> int:
        return len(disarmed(text, _TAG).encode())

    def can_show(self, choices: Sequence[Choice]) -> bool:
        return not self.settings.mini_program and super().can_show(choices)

    def read(self, callback: Callback) -> Receipt:
        query = callback.query
        require_recent(query.get("timestamp", ""), _SIGNATURE_SECONDS)
        signed = (self.settings.token, query["timestamp"], query.get("nonce", ""))
        if callback.method == "GET":
            require_equal(query.get("signature"), signature(*signed))
            return Receipt(body=query["echostr"], content_type="text/plain")
        message = self._opened(callback, signed)
        user, content = message["FromUserName"], self._content(message)
        message_id = message.get("MsgId") or f"event-{message['CreateTime']}"
        messages = [self.message(user, message_id, {"to": user}, content)] if content else []
        return Receipt(messages, body="success", content_type="text/plain")

    def check(self) -> ReplyResult | None:
        result = verdict(self._fetch_token())
        return None if result.reason.endswith(_UNLISTED_ADDRESS) else result  # `api` does not use the fixed address

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        return with_token(self._credentials, self._fetch_token, lambda token: self._post(outgoing, token))

    def fetch(self, handle: str) -> bytes | None:
        def file(token: str) -> bytes | None:
            response = download(self.endpoint(f"media/get?{urlencode({'access_token': token, 'media_id': handle})}"))
            if not response.body.startswith(b"{"):  # an error is JSON in a 200
                return response.body if response.ok else b""
            return None if response.json().get("errcode") in _STALE_TOKEN else b""

        got = with_token(self._credentials, self._fetch_token, file)
        return got if got and isinstance(got, bytes) else None

    @property
    def _credentials(self) -> tuple[str, ...]:
        return self.settings.api_url, self.settings.app_id, self.settings.app_secret

    def _opened(self, callback: Callback, signed: Sequence[str]) -> dict[str, Any]:
        """In any other mode the signature leaves out the body."""
        if "msg_signature" not in callback.query:
            raise BadSignature("Only safe mode (安全模式) is accepted.")
        try:
            sealed = str(fields_in(callback.body)["Encrypt"])
        except (LookupError, TypeError, ValueError):
            raise unsigned() from None
        require_equal(callback.query["msg_signature"], signature(*signed, sealed))
        try:
            document, app_id = decrypted(sealed, self.settings.encoding_aes_key)
        except ValueError:
            raise BadSignature("The message could not be decrypted; check `encoding_aes_key`.") from None
        require_equal(app_id, self.settings.app_id, "The AppID")
        return fields_in(document)

    def _content(self, message: Mapping[str, Any]) -> Content | None:
        match message["MsgType"], message.get("Event"):
            case "text", _:
                return read_press(str(message.get("bizmsgmenuid", ""))) or typed(message["Content"])
            case "event", "CLICK":  # of the account's own menu
                return pressed(message["EventKey"])
            case "event", "subscribe":
                return typed("你好")
            case "event", _:
                return None
            case "link", _:
                return typed(linked(message.get("Title", ""), message["Url"]))
            case "miniprogrampage", _:
                return self._card(message.get("Title", ""), message["PagePath"])
        detail = message.get("Label") or message.get("Title")
        return mixed(message.get("Recognition"), [unread(message["MsgType"], detail, handle=message.get("MediaId"))])

    def _card(self, title: str, path: str) -> Content:
        found = self.settings.product_path and re.search(self.settings.product_path, path[:1024])
        product = unquote(found[1] or "") if found else ""
        if 0 < len(product) <= MAX_ID and product.isprintable():
            return {"object": ObjectRef(type="product", id=product), "language": "zh"}
        return mixed(None, [unread("page", title, path)])

    def _fetch_token(self) -> tuple[str, float] | ReplyResult:
        """Every worker is given the same stable token, so none voids another's."""
        asking = {"grant_type": "client_credential", "appid": self.settings.app_id, "secret": self.settings.app_secret}
        response, answer = post(self.endpoint("stable_token"), asking)
        if response.ok and answer.get("access_token"):
            return answer["access_token"], float(answer["expires_in"])
        return refusal(response, answer.get("errcode"), retryable=answer.get("errcode") in _RETRYABLE)

    def _post(self, outgoing: Outgoing, token: str) -> ReplyResult | None:
        url = self.endpoint(f"message/custom/send?{urlencode({'access_token': token})}")
        for body in self._bodies(outgoing):
            response, answer = post(url, {"touser": self.chat_for(outgoing), **body})
            if (code := answer.get("errcode")) != _NO_MENUS:
                break
        if response.ok and code == 0:
            return ReplyResult.sent()
        if code in _WINDOW_CLOSED:
            return too_late(response, code)
        return None if code in _STALE_TOKEN else refusal(response, code, retryable=code in _RETRYABLE)

    def _bodies(self, outgoing: Outgoing) -> list[dict[str, Any]]:
        """A menu if there are choices, and then the same as text, for an account that has no menus."""
        text = disarmed(outgoing.text, _TAG) or "…"
        labels = [_label(choice) for choice in outgoing.choices]
        items = [{"id": self.press(c), "content": label} for c, label in zip(outgoing.choices, labels, strict=True)]
        menu = {"msgtype": "msgmenu", "msgmenu": {"head_content": text, "list": items, "tail_content": ""}}
        return [*([menu] if items else []), {"msgtype": "text", "text": {"content": "\n".join([text, *labels])}}]


def _label(choice: Choice) -> str:
    title = clip(disarmed(" ".join(choice.title.split()), _TAG), _TITLE_BYTES)
    return f"{choice.number}. {title}" if choice.number else title
