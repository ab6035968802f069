"""Plain-text mail, through Amazon SES."""

import re
from contextlib import suppress
from email.utils import formataddr, parseaddr
from functools import cache
from typing import Annotated, Any

import boto3
from botocore.config import Config as ClientConfig
from botocore.exceptions import ClientError
from pydantic import AfterValidator, Field

from xiaoer.base.config import Config
from xiaoer.base.text import narrow
from xiaoer.channels.common import TIMEOUT
from xiaoer.replies.channel import Channel, ChannelExecutionContext, ChannelSettings, Outgoing, ReplyResult, Words

_ADDRESS = re.compile(r"([\w!#$%&'*+/=?^`{|}~.-]{1,64})@([a-z0-9-]+(?:\.[a-z0-9-]+)+)", re.ASCII)
_RETRYABLE = ("TooManyRequestsException", "LimitExceededException", "ThrottlingException", "Throttling")
_SUBJECT_CHARACTERS = 200


def _address(text: str) -> str:
    """One bare address, in the ASCII form that SES needs."""
    local, _, domain = narrow(text).strip().rpartition("@")
    with suppress(UnicodeError):
        if _ADDRESS.fullmatch(address := f"{local}@{domain.lower().encode('idna').decode()}"):
            return address
    raise ValueError("expected one email address")


def _sender(text: str) -> str:
    name, address = parseaddr(text)
    return formataddr((name, _address(address)))


Address = Annotated[str, AfterValidator(_address)]


class EmailSettings(ChannelSettings):
    sender: Annotated[str, AfterValidator(_sender)] = Field(alias="from")
    to: Address | None = None
    allow: list[str] = []


class EmailParameters(Config):
    to: Address | None = None
    subject: str = ""
    body: Words


class EmailChannel(Channel):
    code = "email"
    description = "Sends plain-text mail through Amazon SES"
    family = "email"
    Settings = EmailSettings
    Parameters = EmailParameters
    text_parameter, title_parameter, recipient = "body", "subject", "to"

    @classmethod
    def address_of(cls, email: str | None) -> dict[str, Any] | None:
        with suppress(ValueError):
            return {"to": _address(email or "")}
        return None

    @classmethod
    def matches(cls, recipient: str, allowed: str) -> bool:
        """An entry is an address, or `*@domain`."""
        with suppress(ValueError):
            local, _, domain = _address(recipient).casefold().rpartition("@")
            return _address(allowed).casefold() in (f"{local}@{domain}", f"*@{domain}")
        return False

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        subject = " ".join(outgoing.parameters.get("subject", "").split())[:_SUBJECT_CHARACTERS] or context.project
        content = {
            "Subject": {"Data": subject, "Charset": "UTF-8"},
            "Body": {"Text": {"Data": outgoing.text, "Charset": "UTF-8"}},
        }
        try:
            _ses().close()  # a connection kept from before a freeze may be dead, and a send is not safe to repeat
            accepted = _ses().send_email(
                FromEmailAddress=self.settings.sender,
                Destination={"ToAddresses": [outgoing.address.get("to") or self.settings.to]},
                Content={"Simple": content},
            )
        except ClientError as error:
            code, status = error.response["Error"]["Code"], error.response["ResponseMetadata"]["HTTPStatusCode"]
            return ReplyResult.failed(f"HTTP {status}, error {code}", retryable=status >= 500 or code in _RETRYABLE)
        return ReplyResult.sent(accepted["MessageId"])


def _ses() -> Any:
    return _client_of(boto3.DEFAULT_SESSION)


@cache
def _client_of(_session: object) -> Any:
    """SES takes no idempotency token, so boto3 must not try again unseen."""
    config = ClientConfig(connect_timeout=2, read_timeout=TIMEOUT, retries={"total_max_attempts": 1})
    return boto3.client("sesv2", config=config)
