import html
import json
import re
from urllib.parse import urlencode

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models.blocks import Block
from slack_sdk.signature import SignatureVerifier

from tests.support.platforms.base import Platform, Refused, Sent, encoded, numbers, require, utf16
from tests.support.servers import Response
from xiaoer.base import clock


class Slack(Platform):
    name, rate, limit, signature_lasts = "slack", (3, 2.5), 12_000, 300

    @property
    def settings(self):
        return {"SLACK_URL": self.url, "SLACK_TOKEN": "xoxb-1", "SLACK_SECRET": "signing-secret"}

    def conversation(self, user="7"):
        return f"slack:D{user}:U{user}"

    def call_back(self, shop, event, secret="signing-secret", age=0):
        is_press = event["type"] == "block_actions"
        body = urlencode({"payload": json.dumps(event)}).encode() if is_press else encoded(event)
        timestamp = str(int(clock.wall() - age))
        headers = {
            "Content-Type": "application/x-www-form-urlencoded" if is_press else "application/json",
            "X-Slack-Request-Timestamp": timestamp,
            "X-Slack-Signature": SignatureVerifier(secret).generate_signature(timestamp=timestamp, body=body),
        }
        return self.post(shop, body, headers)

    def text_event(self, text, user, message_id, **more):
        text = re.sub(r"[\w.]+@[\w.]+", r"<mailto:\g<0>|\g<0>>", html.escape(text, quote=False))
        event = {"type": "message", "user": f"U{user}", "channel": f"D{user}", "ts": f"17.{message_id}", "text": text}
        granted = [{"user_id": "UBOT", "is_bot": True}]
        return {
            "type": "event_callback",
            "event_id": f"Ev{next(numbers)}",
            "authorizations": granted,
            "event": event | more,
        }

    def group_event(self, text, user):
        event = self.text_event(text, user, next(numbers), type="app_mention", channel="C1")
        event["event"]["text"] = f"<@UBOT> {text}"
        return event

    def picture_event(self):
        file = {"mimetype": "image/png", "url_private_download": f"{self.files_at or self.url}/files/F1"}
        return self.text_event("", "7", next(numbers), subtype="file_share", files=[file])

    def echo_event(self):
        return self.text_event("Hello!", "BOT", next(numbers), bot_id="B1")

    def press_event(self, data, user, number):
        action = {"action_id": "choice-0", "value": data, "action_ts": f"18.{number}"}
        return {"type": "block_actions", "user": {"id": f"U{user}"}, "channel": {"id": f"D{user}"}, "actions": [action]}

    def other_call(self, request):
        if request.path == "/files/F1":
            return self.file_response(request.headers["authorization"] == "Bearer xoxb-1")
        if request.path == "/auth.test":
            is_good = request.headers["authorization"] == "Bearer xoxb-1"
            return Response(200, {"ok": True} if is_good else {"ok": False, "error": "invalid_auth"})
        return None

    def parse(self, request):
        body = request.json
        require(request.path == "/chat.postMessage" and request.headers["authorization"] == "Bearer xoxb-1", "auth")
        require(0 < utf16(body["text"]) <= 4000, "text")
        try:
            blocks = Block.parse_all(body.get("blocks", []))
            for part in (*blocks, *(element for block in blocks for element in getattr(block, "elements", ()))):
                part.validate_json()
        except SlackObjectFormationError as error:
            raise Refused(error) from None
        buttons = [element for block in body.get("blocks", ()) for element in block.get("elements", ())]
        require(len({button["action_id"] for button in buttons}) == len(buttons), "action ids")
        shown = [(button["text"]["text"], button["value"]) for button in buttons]
        pings = bool(re.search("<[!@]", body["text"]) or body.get("link_names"))
        return Sent(html.unescape(body["text"]), body["channel"], shown, pings=pings, raw=body)

    def success(self, sent):
        return Response(200, {"ok": True, "ts": f"19.{next(numbers)}"})

    def refusal(self, request):
        return Response(200, {"ok": False, "error": "channel_not_found"})

    def busy(self, request):
        return Response(200, {"ok": False, "error": "service_unavailable"})

    def throttle(self, seconds):
        return lambda request: Response(429, {"ok": False, "error": "ratelimited"}, {"Retry-After": str(seconds)})
