"""A platform's photo is copied to the bucket, and is then an attachment like any other."""

import shutil

import pytest
import yaml

from tests.support.photos import PHOTO_FLOW, fetch, png
from tests.support.platforms import CHAT, DingTalk, Feishu, Slack, WeChat, WhatsApp
from tests.support.servers import Response
from tests.support.shop import BOTS, write_bot
from xiaoer.base import clock


def only(*kinds):
    return pytest.mark.parametrize("platform", kinds, indirect=True, ids=lambda kind: kind.name)


def send_photo(shop, platform):
    platform.call_back(shop, platform.picture_event())
    shop.drain()
    return shop.turns(platform.conversation())[-1]


@pytest.fixture(scope="module")
def damage_bot(tmp_path_factory):
    folder = shutil.copytree(BOTS / "store", tmp_path_factory.mktemp("damage") / "bot")
    config, ours = (yaml.safe_load((bot / "bot.yaml").read_bytes()) for bot in (folder, BOTS / "channels"))
    config["channels"] |= {kind.name: ours["channels"][kind.name] for kind in CHAT}
    return write_bot(folder, {"bot.yaml": yaml.safe_dump(config), "flows/damage.yaml": PHOTO_FLOW})


@pytest.mark.parametrize("kind", CHAT, ids=lambda kind: kind.name)
def test_a_refund_with_a_photo(shop, connect, backend, damage_bot, kind):
    shop.settings |= {"SHOP_URL": backend.url, "SHOP_TOKEN": "t"}
    platform = connect(kind, damage_bot)
    platform.file, platform.sends_left = png(), 0
    for text in ("it arrived damaged", "A1001"):
        platform.write(shop, text)
        shop.drain()
    assert "unread" not in send_photo(shop, platform)["input"]
    clock.advance(5)
    platform.choose(shop, "Yes")
    shop.drain()
    assert platform.texts[-1] == "Reported."
    assert [fetch(refund["reason"]).content for refund in backend.refunds] == [png()]


@only(*CHAT)
@pytest.mark.parametrize(
    "content", [None, b"<html>Sign in</html>", png() + bytes(10 * 1024 * 1024)], ids=["gone", "a page", "too large"]
)
def test_a_photo_that_cannot_be_kept_is_named_and_answered(shop, platform, content):
    platform.file = content
    assert send_photo(shop, platform)["input"] == {"unread": [{"kind": "picture", "detail": ""}]}
    assert platform.sent


@only(DingTalk, Feishu, WeChat)
def test_a_stale_token_is_replaced(shop, platform):
    platform.file = png()
    send_photo(shop, platform)
    platform.tokens.good.clear()
    assert send_photo(shop, platform)["attachments"]


@only(Slack, WhatsApp)
def test_the_token_goes_to_no_other_host(shop, platform, serve):
    elsewhere = serve(lambda _: Response(200, png()))
    platform.files_at = elsewhere.url
    assert "unread" in send_photo(shop, platform)["input"]
    assert elsewhere.requests == []
