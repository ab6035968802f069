import hmac
import re

from tests.support.platforms.base import Platform, Sent, encoded, numbers, require, utf16
from tests.support.servers import Response


class WhatsApp(Platform):
    name, rate, limit, joins = "whatsapp", (45, 260), 12_300, True

    @property
    def settings(self):
        return {"WHATSAPP_URL": self.url, "WHATSAPP_TOKEN": "EAAG", "WHATSAPP_SECRET": "app-secret"}

    def conversation(self, user="7"):
        return f"whatsapp:US.{user}"

    def signed(self, event, secret="app-secret"):
        body = encoded(event)
        return body, {"X-Hub-Signature-256": "sha256=" + hmac.digest(secret.encode(), body, "sha256").hex()}

    def call_back(self, shop, event, **signing):
        return self.post(shop, *self.signed(event, **signing))

    def event(self, number="555", **value):
        change = {"field": "messages", "value": {"metadata": {"phone_number_id": number}, **value}}
        return {"object": "whatsapp_business_account", "entry": [{"id": "1", "changes": [change]}]}

    def message(self, user, message_id, kind, part):
        return {
            "from": f"1555{user}",
            "from_user_id": f"US.{user}",
            "id": f"wamid.{message_id}",
            "type": kind,
            kind: part,
        }

    def text_event(self, text, user, message_id):
        return self.event(messages=[self.message(user, message_id, "text", {"body": text})])

    def picture_event(self):
        return self.event(messages=[self.message("7", next(numbers), "image", {"id": "9", "mime_type": "image/png"})])

    def echo_event(self):
        return self.event(statuses=[{"id": "wamid.1", "status": "delivered", "recipient_id": "15557"}])

    def press_event(self, data, user, number):
        reply = {"type": "button_reply", "button_reply": {"id": data, "title": "a title"}}
        return self.event(messages=[self.message(user, number, "interactive", reply)])

    def other_call(self, request):
        if request.path == "/9":
            return Response(200, {"url": f"{self.files_at or self.url}/files/9"})
        if request.path == "/files/9":
            return self.file_response(request.headers["authorization"] == "Bearer EAAG")
        if (request.method, request.path) == ("GET", "/555"):
            return Response(200 if request.headers["authorization"] == "Bearer EAAG" else 401)
        return None

    def parse(self, request):
        body = request.json
        require(request.path == "/555/messages" and request.headers["authorization"] == "Bearer EAAG", "auth")
        require(
            body["messaging_product"] == "whatsapp" and len(body.get("biz_opaque_callback_data", "")) <= 512, "shape"
        )
        to = body.get("recipient") or body["to"]
        require(to.isdecimal() == ("to" in body), "a user id goes in `recipient`")
        if body["type"] == "text":
            require(0 < utf16(body["text"]["body"]) <= 4096, "text")
            return Sent(body["text"]["body"], to, raw=body)
        if body["type"] == "template":
            ((parameter,),) = (component["parameters"] for component in body["template"]["components"])
            require(0 < len(parameter["text"]) <= 1000 and not re.search(r"[\n\t]| {5}", parameter["text"]), "132018")
            return Sent(parameter["text"], to, raw=body)
        menu = body["interactive"]
        require(0 < utf16(menu["body"]["text"]) <= 1024, "body")
        if menu["type"] == "button":
            rows = [button["reply"] for button in menu["action"]["buttons"]]
            require(len({row["title"] for row in rows}) == len(rows) <= 3, "buttons")
            require(all(0 < len(row["title"]) <= 20 and len(row["id"]) <= 256 for row in rows), "button")
        else:
            rows = [row for section in menu["action"]["sections"] for row in section["rows"]]
            require(len(rows) <= 10 and len(menu["action"]["button"]) <= 20, "list")
            require(
                all(
                    len(r["title"]) <= 24 and len(r["id"]) <= 200 and len(r.get("description", "")) <= 72 for r in rows
                ),
                "row",
            )
        require(len({row["id"] for row in rows}) == len(rows), "ids")
        return Sent(
            menu["body"]["text"], to, [(row.get("description") or row["title"], row["id"]) for row in rows], raw=body
        )

    def success(self, sent):
        return Response(200, {"messaging_product": "whatsapp", "messages": [{"id": f"wamid.{next(numbers)}"}]})

    def refusal(self, request):
        return Response(400, {"error": {"code": 131026, "message": "Message undeliverable"}})

    def busy(self, request):
        return Response(400, {"error": {"code": 131056, "message": "Pair rate limit hit"}})

    def throttle(self, seconds):
        return lambda request: Response(429, {"error": {"code": 130429}}, {"Retry-After": str(seconds)})
