"""A DingTalk group's custom robot. It only sends."""

import base64
import hmac
import re
from typing import Annotated, Any
from urllib.parse import urlencode

from pydantic import Field

from xiaoer.base import clock
from xiaoer.base.config import Config
from xiaoer.channels.common import Url, post, refusal, size_in_json
from xiaoer.replies.channel import Channel, ChannelExecutionContext, ChannelSettings, Outgoing, Rate, ReplyResult, Words

_EVERYONE = "@all"
_MOBILE = re.compile(r"1\d{10}|\+\d{1,4}-?\d{5,14}")
_BUSY, _TOO_FAST = -1, (410100, 130101)
_BLOCK_SECONDS = 600  # what DingTalk gives a robot that passes its rate


def sign(secret: str, timestamp: str) -> str:
    return base64.b64encode(hmac.digest(secret.encode(), f"{timestamp}\n{secret}".encode(), "sha256")).decode()


def post_to_robot(url: str, message: dict[str, Any]) -> ReplyResult:
    """DingTalk refuses with HTTP 200, and gives no id for what it takes."""
    response, answer = post(url, message)
    code = answer.get("errcode")
    if response.ok and code == 0:
        return ReplyResult.sent()
    too_fast = code in _TOO_FAST
    return refusal(response, code, retryable=too_fast or code == _BUSY, wait=_BLOCK_SECONDS if too_fast else None)


class RobotSettings(ChannelSettings):
    url: Url
    secret: str | None = None
    rate: Rate = Rate(sends=20, per=62)  # DingTalk's minute, and the time that a request may take to arrive


class RobotParameters(Config):
    content: Words
    mentions: list[Annotated[str, Field(pattern=r"^\S{1,64}$")]] = Field([], max_length=50)


class DingTalkRobotChannel(Channel):
    code = "dingtalk_robot"
    description = "Posts to a DingTalk group, and mentions people by mobile number or user id"
    family = "chat"
    Settings = RobotSettings
    Parameters = RobotParameters
    max_size = 15_000  # of 20,000 bytes: the mentions need room

    @classmethod
    def address_of(cls, email: str | None) -> None:
        """The group is the staff's."""

    def size(self, text: str) -> int:
        return size_in_json(text)

    def pace(self, outgoing: Outgoing) -> tuple[str, Rate]:
        return self.settings.url, self.settings.rate

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        mentions = outgoing.parameters.get("mentions", []) if outgoing.is_last else []
        people = [mention.removeprefix("@") for mention in mentions if mention != _EVERYONE]
        message = {
            "msgtype": "text",  # markdown has no escape, and the text may be a customer's
            "msgUuid": context.delivery_id,
            "text": {"content": " ".join([outgoing.text, *(f"@{person}" for person in people)])},
            "at": {
                "atMobiles": [person for person in people if _MOBILE.fullmatch(person)],
                "atUserIds": [person for person in people if not _MOBILE.fullmatch(person)],
                "isAtAll": _EVERYONE in mentions,
            },
        }
        return post_to_robot(self._signed_url(), message)

    def _signed_url(self) -> str:
        url, timestamp = str(self.settings.url), str(int(clock.wall() * 1000))
        if not self.settings.secret:
            return url
        signature = urlencode({"timestamp": timestamp, "sign": sign(self.settings.secret, timestamp)})
        return f"{url}{'&' if '?' in url else '?'}{signature}"
