"""Every request of the widget is billed, so they are counted."""

import pytest

from tests.support.asgi import serving
from tests.support.browser import Visitor, noting, under_a_stage
from xiaoer.tooling.local.server import LocalServer

SCRIPT = [("hello", ""), ("I'd like a refund", "Which order?"), ("what is your return policy", ""), ("never mind", "")]


@pytest.fixture
def shop(open_shop):
    return open_shop(guests=True)


@pytest.fixture
def visitor(browser, stack, site, shop):
    requests = []
    with serving(noting(under_a_stage(LocalServer(stack)), requests)) as address, browser.new_context() as context:
        site.pages["/"] = f'<script src="{address}/live/widget.js" defer></script>'
        yield Visitor(context, site.url, requests)


def test_a_passing_visitor_makes_one_request_and_a_chat_of_four_messages_twelve_at_most(visitor):
    for expected in (["/live/widget.js"], []):
        visitor.arrive()
        visitor.wait(60)
        assert [path for _, path, _ in visitor.made()] == expected
    visitor.talk(SCRIPT)
    made = visitor.made()
    assert [(method, path) for method, path, _ in made].count(("POST", "/live/v1/messages/stream")) == 4
    assert 1 + len(made) <= 12, made


def test_with_staff_it_looks_every_two_seconds_under_one_preflight_and_stops_once_it_is_closed(visitor, shop):
    visitor.arrive()
    visitor.talk([("I want to talk to a human", "person")], seconds_apart=0)
    (waiting,) = shop.request("GET", "/v1/conversations?handled_by=human").json["conversations"]
    visitor.wait(300)
    assert [method for method, _, _ in visitor.made()[-20:]] == ["GET"] * 20

    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now()") / 1000 + 5)
    visitor.made()
    shop.request("POST", f"/v1/conversations/{waiting['id']}/messages", {"text": "Here I am."})
    visitor.page.clock.run_for(2100)
    visitor.chat.hears("Here I am.")

    shop.request("PATCH", f"/v1/conversations/{waiting['id']}", {"status": "closed"})
    visitor.page.clock.run_for(2100)
    visitor.made()
    visitor.wait(30)
    assert visitor.made() == []
