import json
import re
from urllib.parse import urlencode
from xml.sax.saxutils import escape

import xmltodict
from wechatpy.crypto import WeChatCrypto
from wechatpy.utils import WeChatSigner

from tests.support.platforms.base import Platform, Sent, Tokens, encoded, numbers, require
from tests.support.servers import Response
from xiaoer.base import clock

APP_ID, TOKEN, AES_KEY = "wx1", "push-token", "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG"


class WeChat(Platform):
    """wechatpy encrypts and signs every callback."""

    name, limit, gives_id, joins, throttle, signature_lasts = "wechat", 2048, False, True, None, 600

    def __init__(self, serve):
        super().__init__(serve)
        self.tokens, self.secret = Tokens(), f"app-secret-{next(numbers)}"
        self.has_menus = True
        self.sends_left = float("inf")  # set it to keep the quota

    @property
    def settings(self):
        return {"WECHAT_URL": self.url, "WECHAT_SECRET": self.secret, "WECHAT_TOKEN": TOKEN, "WECHAT_KEY": AES_KEY}

    def conversation(self, user="7"):
        return f"wechat:o{user}"

    def signed(self, event, secret=TOKEN, age=0, app_id=APP_ID, key=AES_KEY, as_json=False):
        """The body and the query."""
        timestamp, signer = str(int(clock.wall() - age)), WeChatSigner()
        plain = json.dumps(event) if as_json else self.xml(event)
        body = WeChatCrypto(secret, key, app_id).encrypt_message(plain, "nonce", timestamp)
        envelope = xmltodict.parse(body)["xml"]
        signer.add_data(secret, timestamp, "nonce")
        query = {"timestamp": timestamp, "nonce": "nonce", "signature": signer.signature, "encrypt_type": "aes"}
        query["msg_signature"] = envelope["MsgSignature"]
        return encoded({"Encrypt": envelope["Encrypt"]}) if as_json else body.encode(), query

    def xml(self, event):
        return "<xml>" + "".join(f"<{name}>{escape(str(value))}</{name}>" for name, value in event.items()) + "</xml>"

    def call_back(self, shop, event, **signing):
        self.sends_left = max(self.sends_left, 5)
        return self.push(shop, *self.signed(event, **signing))

    def push(self, shop, body, query):
        return shop.request("POST", f"/v1/webhooks/wechat?{urlencode(query)}", body, key=None)

    def event(self, kind, user="7", **fields):
        return {
            "ToUserName": "gh_1",
            "FromUserName": f"o{user}",
            "CreateTime": next(numbers),
            "MsgType": kind,
            **fields,
        }

    def text_event(self, text, user, message_id, **more):
        return self.event("text", user, Content=text, MsgId=2**63 + message_id, **more)

    def picture_event(self):
        return self.event("image", MediaId="m1", MsgId=next(numbers))

    def echo_event(self):
        return self.event("event", Event="TEMPLATESENDJOBFINISH")

    def press_event(self, data, user, number):
        return self.text_event("a title", user, number, bizmsgmenuid=data)

    def other_call(self, request):
        if request.path == "/stable_token":
            if request.json != {"grant_type": "client_credential", "appid": APP_ID, "secret": self.secret}:
                return Response(200, {"errcode": 40125})
            token = next(iter(self.tokens.good), None) or self.tokens.issue()
            return Response(200, {"access_token": token, "expires_in": 7200})
        if re.search("access_token=([^&]*)", request.path)[1] not in self.tokens.good:
            return Response(200, {"errcode": 40001})
        if request.method == "GET":
            is_there = self.file and re.fullmatch(r"/media/get\?.*media_id=m1", request.path)
            return Response(200, self.file if is_there else {"errcode": 40007})
        if self.sends_left <= 0:
            return Response(200, {"errcode": 45047})
        if request.json["msgtype"] == "msgmenu" and not self.has_menus:
            return Response(200, {"errcode": 40200})
        return None

    def parse(self, request):
        body, menu = request.json, request.json.get("msgmenu", {})
        require(request.path.startswith("/message/custom/send?"), "path")
        require(not re.search(rb"\\u[4-9]", request.body), "an escape is shown as it is")
        text = menu["head_content"] if menu else body["text"]["content"]
        require(0 < len(text.encode()) <= 2048, "45002")
        buttons = [(item["content"], item["id"]) for item in menu.get("list", ())]
        return Sent(text.replace("\u2060", ""), body["touser"], buttons, pings="<a" in text, raw=body)

    def success(self, sent):
        self.sends_left -= 1
        return Response(200, {"errcode": 0, "errmsg": "ok"})

    def refusal(self, request):
        return Response(200, {"errcode": 40003})

    def busy(self, request):
        return Response(200, {"errcode": -1})
