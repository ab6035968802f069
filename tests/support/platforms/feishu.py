import base64
import hashlib
import json
import re

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.support.platforms.base import Platform, Sent, Tokens, encoded, numbers, require
from tests.support.servers import Response
from xiaoer.base import clock

ENCRYPT_KEY, TOKEN = "encrypt-key", "verification-token"


class Feishu(Platform):
    name, rate, limit, takes_key, signature_lasts = "feishu", (5, 1), 150_000, True, 8 * 3600

    def __init__(self, serve):
        super().__init__(serve)
        self.tokens, self.secret = Tokens(), f"app-secret-{next(numbers)}"

    @property
    def settings(self):
        return {"FEISHU_URL": self.url, "FEISHU_SECRET": self.secret, "FEISHU_TOKEN": TOKEN, "FEISHU_KEY": ENCRYPT_KEY}

    def conversation(self, user="7"):
        return f"feishu:oc_{user}:ou_{user}"

    def signed(self, event, secret=ENCRYPT_KEY, age=0):
        plain, iv = encoded(event), next(numbers).to_bytes(16)
        padding = 16 - len(plain) % 16
        cipher = Cipher(algorithms.AES(hashlib.sha256(ENCRYPT_KEY.encode()).digest()), modes.CBC(iv)).encryptor()
        body = encoded({"encrypt": base64.b64encode(iv + cipher.update(plain + bytes([padding]) * padding)).decode()})
        timestamp = str(int(clock.wall() - age))
        signature = hashlib.sha256(f"{timestamp}nonce{secret}".encode() + body).hexdigest()
        return body, {
            "X-Lark-Request-Timestamp": timestamp,
            "X-Lark-Request-Nonce": "nonce",
            "X-Lark-Signature": signature,
        }

    def call_back(self, shop, event, **signing):
        return self.post(shop, *self.signed(event, **signing))

    def event(self, kind, **event):
        return {
            "schema": "2.0",
            "header": {"event_id": f"e{next(numbers)}", "event_type": kind, "token": TOKEN},
            "event": event,
        }

    def text_event(self, text, user, message_id, sender_type="user", **more):
        message = {
            "message_id": f"om_{message_id}",
            "chat_id": f"oc_{user}",
            "chat_type": "p2p",
            "message_type": "text",
        }
        sender = {"sender_id": {"open_id": f"ou_{user}"}, "sender_type": sender_type}
        return self.event(
            "im.message.receive_v1", sender=sender, message=message | {"content": json.dumps({"text": text})} | more
        )

    def group_event(self, text, user):
        return self.text_event(f"@_user_1 {text}", user, next(numbers), chat_id="oc_group", chat_type="group")

    def picture_event(self):
        return self.text_event("", "7", next(numbers), message_type="image", content='{"image_key":"k"}')

    def echo_event(self):
        return self.text_event("Hello!", "7", next(numbers), sender_type="app")

    def press_event(self, data, user, number):
        context = {"open_chat_id": f"oc_{user}", "open_message_id": "om_1"}
        return self.event(
            "card.action.trigger", operator={"open_id": f"ou_{user}"}, action={"value": data}, context=context
        )

    def other_call(self, request):
        if request.path == "/auth/v3/tenant_access_token/internal":
            if request.json != {"app_id": "cli_1", "app_secret": self.secret}:
                return Response(200, {"code": 10014, "msg": "app secret invalid"})
            return Response(200, {"code": 0, "tenant_access_token": self.tokens.issue(), "expire": 7200})
        if request.headers["authorization"].removeprefix("Bearer ") not in self.tokens.good:
            return Response(400, {"code": 99991663, "msg": "Invalid access token"})
        if request.method == "GET":
            return self.file_response(re.fullmatch(r"/im/v1/messages/om_\d+/resources/k\?type=image", request.path))
        return None

    def parse(self, request):
        body = request.json
        content = json.loads(body["content"])
        require(request.path == "/im/v1/messages?receive_id_type=chat_id" and len(body["uuid"]) <= 50, "shape")
        require(len(request.body) <= (150_000 if body["msg_type"] == "text" else 30_000), "230025")
        if body["msg_type"] == "text":
            pings = bool(re.search(r"<\s*at", content["text"]))
            return Sent(
                content["text"].replace("\u2060", ""), body["receive_id"], key=body["uuid"], pings=pings, raw=body
            )
        elements = content["body"]["elements"]
        require(
            content["schema"] == "2.0" and not any(part["tag"] in ("action", "note") for part in elements), "230099"
        )
        text = "\n".join(part["text"]["content"] for part in elements if part["tag"] == "div")
        buttons = [
            (part["text"]["content"], part["behaviors"][0]["value"]) for part in elements if part["tag"] == "button"
        ]
        pings = any(part["text"]["tag"] != "plain_text" for part in elements)
        return Sent(text, body["receive_id"], buttons, body["uuid"], pings, body)

    def success(self, sent):
        return Response(200, {"code": 0, "data": {"message_id": f"om_{next(numbers)}"}})

    def refusal(self, request):
        return Response(400, {"code": 230002, "msg": "The bot can not be outside the group."})

    def busy(self, request):
        return Response(400, {"code": 230020, "msg": "This operation triggers the frequency limit."})

    def throttle(self, seconds):
        return lambda request: Response(400, {"code": 99991400}, {"x-ogw-ratelimit-reset": str(seconds)})
