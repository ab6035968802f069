import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.asgi import serving
from tests.support.browser import QUIET, WIDE, ChatWindow, ShopBesideBrowser, under_a_stage
from tests.support.servers import Response
from tests.support.shop import BOTS, write_bot
from xiaoer.tooling.local.server import LocalServer

PATIENCE_MS = 60_000
HEAD = '<!doctype html><meta name="viewport" content="width=device-width">'


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while Playwright runs, no other test could run an event loop on this thread."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        stop = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
        stop("There is no chromium on PATH; on Debian, `apt-get install chromium`.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def local(stack):
    """The address of the stack, as `xiaoer dev` serves it."""
    with serving(LocalServer(stack)) as address:
        yield f"{address}/"


@pytest.fixture
def deployed(stack):
    with serving(under_a_stage(LocalServer(stack))) as address:
        yield f"{address}/live/"


@pytest.fixture
def visit(browser, local, deployed):
    """Opens an address in a browser profile of its own. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(address, device=WIDE, locale="en-GB"):
        contexts.append(browser.new_context(**device, locale=locale))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: faults.append(line.text) if "Content Security Policy" in line.text else None)
        page.goto(address)
        return ChatWindow(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def site(serve):
    """The shop's own website, on another origin. `pages` maps a path to its HTML, or to a function that answers."""

    def respond(request):
        page = server.pages.get(request.path)
        if page is None or callable(page):
            return page(request) if page else Response(404)
        return Response(200, (HEAD + page).encode(), {"Content-Type": "text/html; charset=utf-8"})

    server = serve(respond)
    server.pages = {}
    return server


@pytest.fixture
def open_shop(stack, backend, crm, site, tmp_path):
    """Deploys tests/bots/store with the site among its origins, and with any files that a test adds."""

    def deploy(files=None, *, guests=False):
        folder = shutil.copytree(BOTS / "store", tmp_path / "bot", dirs_exist_ok=True)
        config = (folder / "bot.yaml").read_text(encoding="utf-8")
        config = config.replace('["https://shop.example"]', f'["{site.url}"], guests: {str(guests).lower()}')
        write_bot(folder, {"bot.yaml": config, **(files or {})})
        return ShopBesideBrowser(stack).deploy(folder, SHOP_URL=backend.url, SHOP_TOKEN="shop-token", **crm.settings)

    return deploy
