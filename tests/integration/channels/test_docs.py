"""The examples of the pages on channels really work."""

import re

import pytest

from tests.support.servers import Response
from tests.support.shop import ROOT, write_bot
from xiaoer.tooling.compiler.source import BotSource


def examples(language, *pages):
    text = "".join((ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8") for page in pages)
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def bot_with(folder, settings):
    named = settings if "name:" in settings else f"name: Shop\n{settings}"
    files = {"extensions.py": examples("python", "channels")[0]} if "ALERT" in settings else {}
    return write_bot(folder, {"bot.yaml": f"{named}understanding: {{encoder: none}}\n", **files})


@pytest.mark.parametrize(
    "settings",
    examples("yaml", "channels", "platforms", "delivery"),
    ids=lambda text: re.search(r"type: (\w+)", text)[1],
)
def test_each_example_of_settings_loads(tmp_path, settings):
    assert BotSource.read(bot_with(tmp_path, settings)).definition.config.channels


def test_the_alert_channel_sends(shop, serve, tmp_path):
    monitor = serve(lambda request: Response(200))
    shop.deploy(bot_with(tmp_path, examples("yaml", "channels")[-1]), ALERT_URL=monitor.url)
    reply_id = shop.call("send_alert", message="Stock is low").json["reply_id"]
    shop.drain()
    assert [request.json for request in monitor.requests] == [
        {"id": reply_id, "level": "warning", "text": "Stock is low"}
    ]
