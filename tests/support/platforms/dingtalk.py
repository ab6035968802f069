import base64
import hashlib
import hmac
import json
from urllib.parse import parse_qs, urlsplit

from tests.support.platforms.base import Platform, Sent, Tokens, encoded, numbers, require
from tests.support.servers import Response
from xiaoer.base import clock


def signature(secret, timestamp):
    return base64.b64encode(
        hmac.new(secret.encode(), f"{timestamp}\n{secret}".encode(), hashlib.sha256).digest()
    ).decode()


class Robot(Platform):
    name, rate, limit, takes_key, gives_id = "robot", (20, 60), 20_000, True, False

    @property
    def settings(self):
        return {"ROBOT_URL": f"{self.url}/robot/send?access_token=key", "ROBOT_SECRET": "SEC1"}

    def parse(self, request):
        query = {name: values[0] for name, values in parse_qs(urlsplit(request.path).query).items()}
        require(query["access_token"] == "key" and query["sign"] == signature("SEC1", query["timestamp"]), "310000")
        require(abs(int(query["timestamp"]) / 1000 - clock.wall()) < 3600, "310000")
        return self.message_in(request, "group")

    def message_in(self, request, to):
        body = request.json
        require(len(request.body) <= 20_000 and body["msgtype"] == "text" and body["text"]["content"], "460101")
        return Sent(body["text"]["content"], to, key=body["msgUuid"], pings=any(body.get("at", {}).values()), raw=body)

    def success(self, sent):
        return Response(200, {"errcode": 0, "errmsg": "ok"})

    def refusal(self, request):
        return Response(200, {"errcode": 400101, "errmsg": "no such token"})

    def busy(self, request):
        return Response(200, {"errcode": -1, "errmsg": "系统繁忙"})


class DingTalk(Robot):
    name, signature_lasts = "dingtalk", 3600

    def __init__(self, serve):
        super().__init__(serve)
        self.tokens, self.secret = Tokens(), f"app-secret-{next(numbers)}"
        self.session_lasts = 5400

    @property
    def settings(self):
        return {"DINGTALK_URL": self.url, "DINGTALK_SECRET": self.secret}

    def conversation(self, user="7"):
        return f"dingtalk:$:LWCP_v1:$a/b+{user}"

    def call_back(self, shop, event, secret=None, age=0):
        timestamp = str(int((clock.wall() - age) * 1000))
        return self.post(
            shop, encoded(event), {"timestamp": timestamp, "sign": signature(secret or self.secret, timestamp)}
        )

    def text_event(self, text, user, message_id, **more):
        return {
            "msgId": f"msg{message_id}==",
            "msgtype": "text",
            "text": {"content": f" {text}"},
            "conversationId": f"cid{user}",
            "conversationType": "1",
            "senderId": f"$:LWCP_v1:$a/b+{user}",
            "senderStaffId": f"staff{user}",
            "chatbotUserId": "$:LWCP_v1:$bot",
            "robotCode": "ding1",
            "sessionWebhook": f"{self.url}/robot/sendBySession?session={more.get('conversationId', f'cid{user}')}",
            "sessionWebhookExpiredTime": int((clock.wall() + self.session_lasts) * 1000),
        } | more

    def group_event(self, text, user):
        return self.text_event(text, user, next(numbers), conversationId="cidgroup", conversationType="2")

    def picture_event(self):
        return self.text_event("", "7", next(numbers), msgtype="picture", content={"downloadCode": "c"})

    def echo_event(self):
        return self.text_event("Hello!", "7", next(numbers), senderId="$:LWCP_v1:$bot")

    def other_call(self, request):
        if request.path == "/v1.0/oauth2/accessToken":
            if request.json != {"appKey": "ding1", "appSecret": self.secret}:
                return Response(400, {"code": "invalidClientIdOrSecret"})
            return Response(200, {"accessToken": self.tokens.issue(), "expireIn": 7200})
        if request.path.startswith("/v1.0/") and request.headers["x-acs-dingtalk-access-token"] not in self.tokens.good:
            return Response(400, {"code": "InvalidAuthentication"})
        if request.path == "/v1.0/robot/messageFiles/download":
            is_right = request.json == {"robotCode": "ding1", "downloadCode": "c"}
            return Response(200, {"downloadUrl": f"{self.url}/files/c"}) if is_right else Response(400)
        if request.path == "/files/c":
            return self.file_response()
        return None

    def parse(self, request):
        if request.path.startswith("/robot/sendBySession"):
            require(self.session_lasts > 0, "the session has ended")
            return self.message_in(request, request.path.rpartition("=")[2])
        body = request.json
        require(body["robotCode"] == "ding1" and body["msgKey"] == "sampleText", "shape")
        require(len(body["msgParam"].encode()) <= 15_000, "msgParam")
        is_direct = request.path == "/v1.0/robot/oToMessages/batchSend"
        require(is_direct or request.path == "/v1.0/robot/groupMessages/send", "path")
        to = body["userIds"][0] if is_direct else body["openConversationId"]
        return Sent(json.loads(body["msgParam"])["content"], to, raw=body)

    def success(self, sent):
        return super().success(sent) if sent.key else Response(200, {"processQueryKey": f"q{next(numbers)}"})
