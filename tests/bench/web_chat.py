"""What the widget asks of the stack, counted in a real browser, and what that costs. Part of `make bench`."""

import shutil
from collections import Counter

from playwright.sync_api import expect, sync_playwright

from tests.bench import costs
from tests.bench.peers.workload import SCRIPT
from tests.support.asgi import serving
from tests.support.browser import QUIET, Visitor, noting, under_a_stage
from tests.support.servers import Response, Server
from xiaoer.tooling.local.server import LocalServer

REQUEST_MS, BYTE_OUT = 10, 0.09e-9  # the time is assumed, for a request that is not a message


def site():
    """The shop's page. Its `tag` is set once the stack's address is known."""
    server = Server(lambda _: Response(200, f"<!doctype html>{server.tag}".encode(), {"Content-Type": "text/html"}))
    return server


def requests_made(stack, shop_site):
    """By a guest with an empty cache, at each stage of a visit."""
    requests, made = [], {}
    expect.set_options(timeout=60_000)
    with serving(noting(under_a_stage(LocalServer(stack)), requests)) as address, sync_playwright() as playwright:
        shop_site.tag = f'<script src="{address}/live/widget.js" defer></script>'
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        visitor = Visitor(browser.new_context(), shop_site.url, requests)
        for stage in ("passing visitor", "the same, again"):
            visitor.arrive()
            made[stage] = visitor.made()
        visitor.talk([(text, "") for text, _ in SCRIPT])
        made["four messages"] = made["passing visitor"] + visitor.made()
        visitor.wait(600)
        made["ten idle minutes"] = visitor.made()
        browser.close()
    return made


def dollars(requests, message_dollars, memory):
    """For a million such visits. `message_dollars` is for a million messages by the API."""
    messages = sum(method == "POST" and path.endswith("/stream") for method, path, _ in requests)
    others = len(requests) - messages
    polls = sum(method == "GET" and path.endswith("/turns") for method, path, _ in requests)
    counts = Counter({"runs ApiFunction": others, "cpu ApiFunction": others * REQUEST_MS, "read units": 2 * polls})
    sent = sum(size for _, _, size in requests) * BYTE_OUT
    return messages * message_dollars + (sum(costs.dollars(counts, memory).values()) + sent) * 1e6
