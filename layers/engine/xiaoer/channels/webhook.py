"""The shop's own systems, both ways, signed by Standard Webhooks."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import ConfigDict, Field, field_validator
from standardwebhooks import Webhook, WebhookVerificationError
from standardwebhooks.webhooks import EmptyWebhookSecretError

from xiaoer.base import clock, exact_json, http
from xiaoer.base.bodies import MAX_BODY_BYTES, read_body
from xiaoer.base.config import Config, Duration
from xiaoer.base.refusals import (
    BadSignature,
    Invalid,
    TooLarge,
)
from xiaoer.channels.common import Url, is_under, refusal, unsigned
from xiaoer.dialogue.messages import MAX_ID, MessageBody, Origin, UserMessage
from xiaoer.replies.channel import (
    DELIVERY_PREFIX,
    Callback,
    ChannelExecutionContext,
    ChannelSettings,
    Outgoing,
    Receipt,
    ReplyResult,
    TwoWayChannel,
)


class WebhookSettings(ChannelSettings):
    url: Url
    secret: str | None = None  # with none, posts are unsigned and nothing is taken in
    allow: list[Url] = []
    timeout: Annotated[Duration, Field(le=20)] = 10

    @field_validator("secret")
    @classmethod
    def _is_a_key(cls, secret: str | None) -> str | None:
        try:
            if secret:
                Webhook(secret)
        except (ValueError, EmptyWebhookSecretError):
            raise ValueError("not a Standard Webhooks secret; write whsec_ and 32 random bytes in base64") from None
        return secret


class WebhookParameters(Config):
    """With no `payload`, the other parameters are the body."""

    model_config = ConfigDict(extra="allow")

    url: Url | None = None
    payload: Any = None


class WebhookChannel(TwoWayChannel):
    code = "webhook"
    description = "Posts signed JSON to the shop's own server"
    Settings = WebhookSettings
    Parameters = WebhookParameters
    recipient = "url"

    @classmethod
    def matches(cls, recipient: str, allowed: str) -> bool:
        return is_under(recipient, allowed)

    def receive(self, callback: Callback) -> Receipt:
        self._verify(callback)
        if _is_own_reply(callback):
            return Receipt(answers_later=True)
        body = read_body(callback.body, MessageBody)
        if body.attachments:
            raise Invalid.field("attachments", "only POST /v1/messages takes them")
        message_id = body.message_id or callback.headers["webhook-id"]
        if len(message_id) > MAX_ID:
            raise Invalid.field("webhook-id", f"over {MAX_ID} characters")
        message = UserMessage(
            **body.model_dump(exclude={"sender_id", "message_id"}),
            sender_id=f"{self.name}:{body.sender_id}",
            message_id=message_id,
            received_at=clock.now(),
            customer_id=body.sender_id,
            origin=Origin(channel=self.name),
        )
        return Receipt([message], True, exact_json.dumps({"sender_id": body.sender_id, "message_id": message_id}))

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        parameters = {key: value for key, value in outgoing.parameters.items() if key != "url"}
        document = parameters.get("payload", parameters)
        if outgoing.message:
            sender_id = context.conversation_id.removeprefix(f"{self.name}:")
            document = {"sender_id": sender_id, "in_reply_to": context.in_reply_to, "message": outgoing.message}
        body = exact_json.dumps(document).encode()
        url, headers = outgoing.address.get("url", self.settings.url), self._headers(context.delivery_id, body)
        timeout = self.settings.timeout
        response = http.request("POST", url, headers=headers, body=body, timeout=timeout, status_suffices=True)
        return ReplyResult.sent(context.delivery_id) if response.ok else refusal(response)

    def _verify(self, callback: Callback) -> None:
        if len(callback.body) > MAX_BODY_BYTES:
            raise TooLarge(f"The body is over {MAX_BODY_BYTES // 1024} KB.")
        if not self.settings.secret:
            raise unsigned()
        try:
            Webhook(self.settings.secret).verify(callback.body, dict(callback.headers), json_parse=False)
        except WebhookVerificationError as error:
            raise BadSignature(f"The signature was refused: {error}.") from None
        except (ValueError, OverflowError):  # a header that is not of the standard's form
            raise unsigned() from None

    def _headers(self, delivery_id: str, body: bytes) -> dict[str, str]:
        signed_at = int(clock.wall())
        headers = {"Content-Type": "application/json", "webhook-id": delivery_id, "webhook-timestamp": str(signed_at)}
        if self.settings.secret:
            signer = Webhook(self.settings.secret)
            headers["webhook-signature"] = signer.sign(delivery_id, datetime.fromtimestamp(signed_at, UTC), body)
        return headers


def _is_own_reply(callback: Callback) -> bool:
    """Both directions share one secret, so a reply that is posted back to us carries a good signature."""
    if callback.headers["webhook-id"].startswith(DELIVERY_PREFIX):
        return True
    try:
        document = exact_json.loads(callback.body)
    except (ValueError, RecursionError):
        return False
    return isinstance(document, dict) and document.keys() == {"sender_id", "in_reply_to", "message"}
