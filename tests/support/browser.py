"""The local stack as a browser meets it, and a chat as a person uses it."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect
from starlette.responses import JSONResponse

from tests.support.shop import Shop

# Without these, Chromium calls Google's hosts at every start.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
WIDE = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}


def under_a_stage(app):
    """As it is deployed: everything is below /live/, and there is no /_dev."""

    async def staged(scope, receive, send):
        path = scope["raw_path"].removeprefix(b"/live")
        if path == scope["raw_path"] or path.startswith(b"/_dev"):
            await JSONResponse({"message": "Forbidden"}, 403)(scope, receive, send)
        else:
            await app({**scope, "raw_path": path, "path": scope["path"].removeprefix("/live")}, receive, send)

    return staged


class ShopBesideBrowser(Shop):
    """Playwright keeps an event loop running on the test's thread, where Mangum then cannot run its own."""

    def request(self, *arguments, **more):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(super().request, *arguments, **more).result()


class ChatWindow:
    def __init__(self, page):
        self.page = page
        self.box = page.locator(".composer textarea")
        self.log = page.get_by_role("log")
        self.turns = self.log.locator(".turn")
        self.answer = self.turns.last.locator(".answer")

    def type(self, text):
        # Playwright would type into a modal dialog that is still waiting for its answer.
        expect(self.page.locator("dialog:modal")).to_have_count(0)
        self.box.fill(text)
        expect(self.page.locator("button.send")).to_be_enabled()
        self.box.press("Enter")

    def say(self, text, answer):
        self.type(text)
        self.hears(answer)

    def press(self, title, answer):
        self.page.get_by_role("button", name=title).last.click()
        self.hears(answer)

    def hears(self, answer):
        expect(self.answer).to_contain_text(answer)
        expect(self.turns.last).to_have_attribute("aria-busy", "false")


class Visitor:
    """Someone on a shop's page, whose waits pass at once. `requests` are those that reach the stack."""

    def __init__(self, context, page_address, requests):
        self.page, self.address, self.requests = context.new_page(), page_address, requests
        self.chat = ChatWindow(self.page)
        self.page.clock.install()

    def arrive(self):
        self.page.goto(self.address)
        expect(self.page.locator(".launcher")).to_be_visible()

    def wait(self, seconds):
        for _ in range(seconds // 5):
            self.page.clock.run_for(5000)
            self.page.wait_for_timeout(30)  # for a poll that it set off

    def talk(self, script, seconds_apart=30):
        self.page.locator(".launcher").click()
        expect(self.page.get_by_text("How can we help?")).to_be_visible()
        for text, answer in script:
            self.wait(seconds_apart)
            self.chat.say(text, answer)

    def made(self):
        """The requests since it was last asked."""
        self.page.wait_for_timeout(300)
        made, self.requests[:] = list(self.requests), []
        return made


def noting(app, requests):
    """At the server, since a browser's own events leave out preflights. Each is [method, path, bytes sent back]."""

    async def noted(scope, receive, send):
        requests.append(request := [scope["method"], scope["path"], 0])

        async def measure(message):
            request[2] += len(message.get("body", b""))
            await send(message)

        await app(scope, receive, measure)

    return noted
