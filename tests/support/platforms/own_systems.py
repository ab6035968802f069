"""The two that are not chat platforms: the shop's own webhook receiver, and Amazon SES."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime

from botocore.exceptions import ClientError, ReadTimeoutError
from standardwebhooks import Webhook

from tests.support.aws_calls import intercepted
from tests.support.platforms.base import Platform, Sent, encoded, numbers, require
from tests.support.servers import HANG_UP, WEBHOOK_SECRET, Request, Response
from xiaoer.base import clock


class Crm(Platform):
    name, takes_key, signature_lasts = "crm", True, 300

    @property
    def settings(self):
        return {"CRM_URL": f"{self.url}/replies", "CRM_SECRET": WEBHOOK_SECRET, "PARTNER_URL": f"{self.url}/partners"}

    def conversation(self, user="7"):
        return f"crm:{user}"

    def call_back(self, shop, event, secret=WEBHOOK_SECRET, age=0):
        body, webhook_id, at = encoded(event), f"hook_{next(numbers)}", int(clock.wall() - age)
        signature = Webhook(secret).sign(webhook_id, datetime.fromtimestamp(at, UTC), body)
        return self.post(
            shop, body, {"webhook-id": webhook_id, "webhook-timestamp": str(at), "webhook-signature": signature}
        )

    def text_event(self, text, user, message_id):
        return {"sender_id": user, "message_id": f"m{message_id}", "text": text}

    def press_event(self, data, user, number):
        return {"sender_id": user, **data}

    def echo_event(self):
        return {"sender_id": "7", "in_reply_to": "m1", "message": {"text": "Hello!"}}

    def parse(self, request):
        body = Webhook(WEBHOOK_SECRET).verify(request.body, request.headers)
        key, message = request.headers["webhook-id"], body.get("message")
        if message is None:
            return Sent(body.get("content", ""), request.path, key=key, raw=body)
        card = message["card"] or {"object": None, "buttons": [], "content": ""}
        buttons = [(card["title"], {"object": card["object"]})] if card["object"] else []
        buttons += [
            (button["title"], {"payload": button["payload"]}) for button in card["buttons"] + message["buttons"]
        ]
        return Sent(message["text"] or card["content"], body["sender_id"], buttons, key, raw=body)

    def success(self, sent):
        return Response(204, b"")

    def refusal(self, request):
        return Response(410)

    def busy(self, request):
        return Response(503)


class Ses(Platform):
    """moto takes what gets through. The faults are raised as botocore raises them."""

    name = "mail"
    throttle = None  # SES names no wait
    settings = {}

    @contextmanager
    def in_place(self):
        def around(operation, parameters, proceed):
            if operation != "SendEmail":
                return proceed()
            response = self._respond(Request("POST", "", {}, json.dumps(parameters).encode()))
            if response is HANG_UP:
                raise ReadTimeoutError(endpoint_url="ses")
            if response.status != 200:
                code = response.body["code"] if isinstance(response.body, dict) else str(response.status)
                raise ClientError(
                    {"Error": {"Code": code}, "ResponseMetadata": {"HTTPStatusCode": response.status}}, operation
                )
            return proceed()

        with intercepted(around):
            yield

    def parse(self, request):
        mail, (to,) = request.json["Content"]["Simple"], request.json["Destination"]["ToAddresses"]
        require(to.isascii() and request.json["FromEmailAddress"].isascii(), "addresses")
        require(mail["Subject"]["Data"] and not {"\r", "\n"} & {*mail["Subject"]["Data"]}, "subject")
        require(mail["Subject"]["Charset"] == mail["Body"]["Text"]["Charset"] == "UTF-8", "charset")
        return Sent(mail["Body"]["Text"]["Data"], to, raw=mail)

    def success(self, sent):
        return Response(200)

    def refusal(self, request):
        return Response(400, {"code": "MessageRejected"})

    def busy(self, request):
        return Response(429, {"code": "TooManyRequestsException"})
