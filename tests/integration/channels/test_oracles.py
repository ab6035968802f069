"""
Our verdict on each callback, beside that of the platform's own verifier. Slack's callbacks and those of the `webhook`
channel are signed by slack-sdk and standardwebhooks in every test. DingTalk's and Telegram's SDKs have no verifier.
"""

import json
import subprocess
import sys

import pytest

from tests.support.platforms import Feishu, WhatsApp
from tests.support.platforms.feishu import ENCRYPT_KEY, TOKEN
from tests.support.shop import ROOT
from xiaoer.bootstrap import bot
from xiaoer.channels.registry import TYPES


@pytest.mark.exhaustive  # lark-oapi has thousands of modules to import
def test_feishus_sdk_accepts_and_refuses_what_we_do(shop, connect):
    import lark_oapi as lark

    feishu, heard = connect(Feishu), []
    builder = lark.EventDispatcherHandler.builder(ENCRYPT_KEY, TOKEN)
    builder.register_p2_im_message_receive_v1(lambda data: heard.append(json.loads(data.event.message.content)["text"]))
    builder.register_p2_card_action_trigger(lambda data: heard.append(data.event.action.value["press"]) or {})
    sdk = builder.build()
    message, press = feishu.text_event("退款", "7", 1), feishu.press_event({"press": "/do:count"}, "7", 2)
    body, headers = feishu.signed(message)
    handshake = feishu.signed({"type": "url_verification", "challenge": "c", "token": TOKEN})[0], {}
    good = [(body, headers), feishu.signed(press), handshake]
    bad = [
        (body + b" ", headers),
        (body, headers | {"X-Lark-Request-Nonce": "another"}),
        (body, {}),
        feishu.signed(message, secret="wrong"),
        feishu.signed(message | {"header": message["header"] | {"token": "wrong"}}),
    ]
    for callback in good + bad:
        request = lark.RawRequest()
        request.uri, (request.body, request.headers) = "/", callback
        assert (
            (sdk.do(request).status_code == 200) == (feishu.post(shop, *callback).status == 200) == (callback in good)
        )
    shop.drain()
    ours = [turn["input"].get("text") or turn["input"]["payload"] for turn in shop.turns(feishu.conversation())]
    assert heard == ours == ["退款", "/do:count"]


def test_pywa_accepts_and_refuses_what_we_do(shop, connect):
    from pywa.utils import webhook_updates_validator

    whatsapp = connect(WhatsApp)
    event = whatsapp.text_event("退款", "7", 1)
    good = body, headers = whatsapp.signed(event)
    for callback in (good, (body + b" ", headers), whatsapp.signed(event, secret="wrong")):
        theirs = webhook_updates_validator("app-secret", callback[0], callback[1]["X-Hub-Signature-256"])
        assert theirs == (whatsapp.post(shop, *callback).status == 200) == (callback is good)


IMPORT_EVERY_CHANNEL = f"""
import sys, app
from xiaoer.bot.compiled import CompiledBot
from xiaoer.channels.registry import Channels
from pathlib import Path
configs = CompiledBot(Path(sys.argv[1])).reply_settings.channels
kinds = [Channels(configs, dict().get).kind(name) for name, config in configs.items() if config.type in {[*TYPES]}]
print(len({{kind.code for kind in kinds}}), *{{"numpy", "fastapi", "jinja2"}} & sys.modules.keys())
"""


def test_no_channel_makes_webhook_import_a_heavy_library(shop):
    command = [sys.executable, "-c", IMPORT_EVERY_CHANNEL, bot().folder]
    assert subprocess.check_output(command, cwd=ROOT / "functions/webhook", text=True).split() == [str(len(TYPES))]
