from contextlib import ExitStack
from urllib.parse import quote

import pytest

from tests.support.platforms import EVERY, Crm, Ses
from tests.support.shop import BOTS, Shop
from xiaoer.base import clock


class ChannelShop(Shop):
    folder = BOTS / "channels"

    def call(self, tool, conversation="u1", headers=None, **parameters):
        body = {"conversation_id": conversation, "parameters": parameters}
        return self.request("POST", f"/v1/replies/{tool}", body, headers=headers)

    def replies(self, conversation="u1", query=""):
        return self.request("GET", f"/v1/conversations/{quote(conversation, safe='')}/replies{query}").json["replies"]

    def retry(self, conversation, reply_id, **more):
        return self.request(
            "POST", f"/v1/conversations/{quote(conversation, safe='')}/replies/{reply_id}/retry", **more
        )

    def change(self, conversation="u1", **changes):
        assert self.request("PATCH", f"/v1/conversations/{quote(conversation, safe='')}", changes).status == 200

    def drain(self):
        self.stack.pollers.drain()


@pytest.fixture(autouse=True)
def _sleeping_moves_the_clock(monkeypatch):
    monkeypatch.setattr("xiaoer.service.deliver_replies.sleep", clock.advance)


@pytest.fixture
def shop(stack):
    stack.catcher.caught.clear()
    return ChannelShop(stack).deploy(ChannelShop.folder)


@pytest.fixture
def connect(shop, serve):
    """Starts a platform's loopback server, and gives the bot its address and keys."""
    started = []
    with ExitStack() as cleanup:

        def start(kind, bot=shop.folder):
            started.append(platform := kind(serve))
            if kind is Ses:
                cleanup.enter_context(platform.in_place())
            shop.deploy(bot, **platform.settings)
            return platform

        yield start
    assert [rule for platform in started for rule in platform.broken_rules] == []


@pytest.fixture(params=EVERY, ids=lambda kind: kind.name)
def platform(request, connect):
    return connect(request.param)


@pytest.fixture
def crm(connect):
    return connect(Crm)
