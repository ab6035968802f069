"""A DingTalk app's robot, in HTTP mode. Its buttons can only open links, so choices are a numbered list."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json

from xiaoer.base import clock, exact_json
from xiaoer.channels.chat import ChatChannel, ChatSettings, verdict, with_token
from xiaoer.channels.common import (
    Secret,
    Url,
    file_at,
    is_under,
    post,
    refusal,
    require_equal,
    require_recent,
    size_in_json,
)
from xiaoer.channels.contents import Content, mixed, typed, unread
from xiaoer.channels.dingtalk_robot import post_to_robot, sign
from xiaoer.replies.channel import Callback, ChannelExecutionContext, Outgoing, Rate, Receipt, ReplyResult

_SIGNATURE_SECONDS = 3600
_SESSION_MARGIN = 60


class DingTalkSettings(ChatSettings):
    app_key: Secret
    app_secret: Secret
    api_url: Url = "https://api.dingtalk.com"
    # DingTalk does not sign the body, so the address in it for the answer is trusted only under these.
    session_urls: list[Url] = ["https://oapi.dingtalk.com", "https://oapi.dingtalk.io"]
    rate: Rate = Rate(sends=20, per=62)


class DingTalkChannel(ChatChannel):
    code = "dingtalk"
    description = "Talks with DingTalk users, in direct chats and groups"
    Settings = DingTalkSettings
    max_size = 14_900  # `msgParam` holds 15,000 bytes

    def size(self, text: str) -> int:
        return size_in_json(text)

    def read(self, callback: Callback) -> Receipt:
        if "sign" not in callback.headers and callback.body.strip() in (b"", b"{}"):
            return Receipt(body="")  # the console's check of the address, which holds no message
        timestamp = callback.headers.get("timestamp", "")
        require_recent(timestamp, _SIGNATURE_SECONDS, per_second=1000)
        require_equal(callback.headers.get("sign"), sign(self.settings.app_secret, timestamp))
        message = from_json(callback.body)
        sender, chat, is_group = message["senderId"], message["conversationId"], message["conversationType"] == "2"
        if sender == message.get("chatbotUserId"):
            return Receipt()
        address = {"to": chat, "robot": message.get("robotCode")}
        if not is_group:
            address["user"] = message.get("senderStaffId")  # only members of the app's organisation have one
        session = message.get("sessionWebhook") or ""
        if any(is_under(session, trusted) for trusted in self.settings.session_urls):
            address |= {"session": session, "session_until": int(message["sessionWebhookExpiredTime"]) // 1000}
        who = f"{chat}:{sender}" if is_group else sender
        return Receipt([self.message(who, message["msgId"], address, _content(message))])

    def check(self) -> ReplyResult | None:
        return verdict(self._fetch_token())

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        address = outgoing.address
        if clock.wall() < address.get("session_until", 0) - _SESSION_MARGIN:
            message = {"msgtype": "text", "msgUuid": context.delivery_id, "text": {"content": outgoing.text}}
            return post_to_robot(address["session"], message)
        if "user" in address and not address["user"]:
            return ReplyResult.failed("the chat's session has ended, and this user has no staff id to write to")
        return with_token(self._credentials, self._fetch_token, lambda token: self._post(outgoing, token))

    def fetch(self, handle: str) -> bytes | None:
        robot, _, code = handle.partition(" ")

        def address(token: str) -> str | None:
            asking = {"robotCode": robot or self.settings.app_key, "downloadCode": code}
            url = self.endpoint("v1.0/robot/messageFiles/download")
            response, answer = post(url, asking, {"x-acs-dingtalk-access-token": token})
            is_stale = response.status == 401 or answer.get("code") == "InvalidAuthentication"
            return None if is_stale else str(answer.get("downloadUrl", ""))

        url = with_token(self._credentials, self._fetch_token, address)
        return file_at(url) if url and isinstance(url, str) else None

    @property
    def _credentials(self) -> tuple[str, ...]:
        return self.settings.api_url, self.settings.app_key, self.settings.app_secret

    def _fetch_token(self) -> tuple[str, float] | ReplyResult:
        credentials = {"appKey": self.settings.app_key, "appSecret": self.settings.app_secret}
        response, answer = post(self.endpoint("v1.0/oauth2/accessToken"), credentials)
        if response.ok and answer.get("accessToken"):
            return answer["accessToken"], float(answer["expireIn"])
        return refusal(response, answer.get("code"), retryable=_is_throttled(answer))

    def _post(self, outgoing: Outgoing, token: str) -> ReplyResult | None:
        user = outgoing.address.get("user")
        message = {
            "robotCode": outgoing.address.get("robot") or self.settings.app_key,
            "msgKey": "sampleText",
            "msgParam": exact_json.dumps({"content": outgoing.text}),
            **({"userIds": [user]} if user else {"openConversationId": self.chat_for(outgoing)}),
        }
        url = self.endpoint("v1.0/robot/oToMessages/batchSend" if user else "v1.0/robot/groupMessages/send")
        response, answer = post(url, message, {"x-acs-dingtalk-access-token": token})
        if response.status == 401 or answer.get("code") == "InvalidAuthentication":
            return None
        if answer.get("invalidStaffIdList"):
            return refusal(response, "invalidStaffIdList")
        if answer.get("flowControlledStaffIdList"):
            return refusal(response, "flowControlledStaffIdList", retryable=True)
        if response.ok and answer.get("processQueryKey"):
            return ReplyResult.sent(answer["processQueryKey"])
        return refusal(response, answer.get("code"), retryable=_is_throttled(answer))


def _is_throttled(answer: Mapping[str, Any]) -> bool:
    return any(word in str(answer.get("code")).lower() for word in ("qpslimit", "too.fast", "toofast", "throttl"))


def _content(message: Mapping[str, Any]) -> Content:
    kind, part = message["msgtype"], message.get("content") or {}

    def handle(of: Mapping[str, Any]) -> str | None:
        return f"{message.get('robotCode', '')} {of['downloadCode']}" if "downloadCode" in of else None

    if kind == "text":
        return typed(message["text"]["content"])
    if kind == "richText":
        runs = part.get("richText", ())
        words = "".join(run.get("text", "\n") for run in runs)  # a picture keeps the words around it apart
        return mixed(
            words, [unread(run.get("type", "picture"), handle=handle(run)) for run in runs if "text" not in run]
        )
    return mixed(part.get("recognition"), [unread(kind, part.get("fileName"), handle=handle(part))])
