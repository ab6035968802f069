"""The shop's own systems, both ways, signed by Standard Webhooks."""

from datetime import UTC, datetime

from standardwebhooks import Webhook, WebhookVerificationError

from xiaoer.base import clock, exact_json, http
from xiaoer.base.config import Config, Duration
from xiaoer.base.problems import Problem, invalid, read_body
from xiaoer.dialogue.messages import MessageBody, Origin, Send, UserMessage
from xiaoer.replies.channel import Callback, ChannelExecutionContext, Receipt, ReplyResult, TwoWayChannel


class WebhookSettings(Config):
    url: str
    secret: str
    timeout: Duration = 10


class WebhookChannel(TwoWayChannel):
    code = "webhook"
    description = "Posts signed JSON to the shop's own server"
    Settings = WebhookSettings

    def receive(self, callback: Callback) -> Receipt:
        signer = Webhook(self.settings.secret)
        try:
            signer.verify(callback.body, dict(callback.headers), json_parse=False)
        except WebhookVerificationError as error:
            raise Problem(401, f"The signature was refused: {error}.") from None
        if _is_own_reply(callback.body):
            return Receipt(status=202)
        body = read_body(callback.body, MessageBody)
        message_id = body.message_id or callback.headers["webhook-id"]
        if len(message_id) > 128:
            raise invalid("webhook-id", "over 128 characters")
        message = UserMessage(
            **body.model_dump(exclude={"sender_id", "message_id"}),
            sender_id=f"{self.name}:{body.sender_id}",
            message_id=message_id,
            received_at=clock.now(),
            customer_id=body.sender_id,
            origin=Origin(channel=self.name),
        )
        return Receipt([message], 202, exact_json.dumps({"sender_id": body.sender_id, "message_id": message_id}))

    def send(self, send: Send, context: ChannelExecutionContext) -> ReplyResult:
        sender_id = context.conversation_id.removeprefix(f"{self.name}:")
        reply = {"sender_id": sender_id, "in_reply_to": context.in_reply_to, "message": send.message}
        body = exact_json.dumps(reply if send.message else send.parameters.get("payload", send.parameters)).encode()
        signed_at = int(clock.wall())
        signature = Webhook(self.settings.secret).sign(
            context.delivery_id, datetime.fromtimestamp(signed_at, UTC), body
        )
        headers = {
            "Content-Type": "application/json",
            "webhook-id": context.delivery_id,
            "webhook-timestamp": str(signed_at),
            "webhook-signature": signature,
        }
        try:
            response = http.request(
                "POST", self.settings.url, headers=headers, body=body, timeout=self.settings.timeout
            )
        except http.NoAnswer as error:
            return ReplyResult.failed(str(error), retryable=True)
        if response.ok:
            return ReplyResult.sent(context.delivery_id)
        wait = response.headers.get("Retry-After", "")
        return ReplyResult.failed(
            f"HTTP {response.status}",
            retryable=response.status >= 500 or response.status in (408, 409, 425, 429),
            retry_after=float(wait) if wait.isdecimal() else None,
        )


def _is_own_reply(body: bytes) -> bool:
    """Both directions share one secret, so a reply that is posted back to us carries a good signature."""
    try:
        document = exact_json.loads(body)
    except (ValueError, RecursionError):
        return False
    return isinstance(document, dict) and document.keys() == {"sender_id", "in_reply_to", "message"}
