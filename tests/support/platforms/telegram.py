import re

from tests.support.platforms.base import Platform, Sent, encoded, numbers, require, utf16
from tests.support.servers import Response


class Telegram(Platform):
    name, rate, limit = "telegram", (3, 2.5), 12_300

    @property
    def settings(self):
        return {"TELEGRAM_URL": self.url, "TELEGRAM_TOKEN": "12:abc", "TELEGRAM_SECRET": "secret-token"}

    def conversation(self, user="7"):
        return f"telegram:{user}"

    def call_back(self, shop, event, secret="secret-token"):
        return self.post(shop, encoded(event), {"X-Telegram-Bot-Api-Secret-Token": secret})

    def text_event(self, text, user, message_id, **more):
        message = {"message_id": message_id, "chat": {"id": int(user)}, "from": {"id": int(user), "is_bot": False}}
        return {"update_id": message_id, "message": message | ({"text": text} if text else {}) | more}

    def group_event(self, text, user):
        return self.text_event(f"@teahouse_bot {text}", user, next(numbers), chat={"id": -100})

    def picture_event(self):
        return self.text_event(None, "7", next(numbers), photo=[{"file_id": "small"}, {"file_id": "large"}])

    def echo_event(self):
        return self.text_event("Hello!", "7", next(numbers), **{"from": {"id": 12, "is_bot": True}})

    def press_event(self, data, user, number):
        on = {"message_id": 1, "chat": {"id": int(user)}}
        return {
            "update_id": number,
            "callback_query": {"id": str(number), "from": {"id": int(user)}, "data": data, "message": on},
        }

    def other_call(self, request):
        if request.path == "/bot12:abc/getFile":
            return Response(200, {"ok": True, "result": {"file_path": f"photos/{request.json['file_id']}.jpg"}})
        if request.method == "GET":
            return self.file_response(request.path == "/file/bot12:abc/photos/large.jpg")
        if request.path.endswith("/getMe"):
            return Response(200, {"ok": True}) if request.path == "/bot12:abc/getMe" else self.refusal(request)
        return None

    def parse(self, request):
        body = request.json
        require(request.path == "/bot12:abc/sendMessage", "auth")
        require(body["text"].strip() and utf16(body["text"]) <= 4096 and "parse_mode" not in body, "text")
        rows = body.get("reply_markup", {}).get("inline_keyboard", ())
        buttons = [(button["text"], button["callback_data"]) for row in rows for button in row]
        require(all(title and 1 <= len(data.encode()) <= 64 for title, data in buttons), "BUTTON_DATA_INVALID")
        pings = bool(re.search(r"(?<![A-Za-z0-9])@[A-Za-z]", body["text"]))
        return Sent(body["text"].replace("\u2060", ""), body["chat_id"], buttons, pings=pings, raw=body)

    def success(self, sent):
        return Response(200, {"ok": True, "result": {"message_id": next(numbers)}})

    def refusal(self, request):
        return Response(403, {"ok": False, "error_code": 403, "description": "Forbidden: bot was blocked by the user"})

    def busy(self, request):
        return Response(500, {"ok": False, "error_code": 500, "description": "Internal Server Error"})

    def throttle(self, seconds):
        return lambda request: Response(429, {"ok": False, "error_code": 429, "parameters": {"retry_after": seconds}})
