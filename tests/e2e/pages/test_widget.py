"""The widget, embedded by the tags of docs/pages.md in a site on another origin."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.servers import HANG_UP, Response
from tests.support.shop import ROOT, STAFF_KEY

GUEST_TAG, TOKEN_TAGS, PRODUCT_TAG = re.findall(r"```html\n(.*?)```", (ROOT / "docs/pages.md").read_text("utf-8"), re.S)
MARKUP = '<img src=x onerror="document.title=7"><b>bold</b> {{ 7*7 }} &amp;'
BACK_TO_THE_TAB = "document.dispatchEvent(new Event('visibilitychange'))"  # an idle chat is slow to look otherwise
STREAM = "**/v1/messages/stream"


@pytest.fixture
def embed(site, deployed, visit):
    def open_site(tags, shop=None, **options):
        site.pages["/"] = tags.replace("https://API/live/", deployed)
        site.pages["/chat-token"] = lambda _: Response(
            200, shop.request("POST", "/v1/tokens", {"sender_id": "u1"}).body
        )
        chat = visit(site.url, **options)
        chat.page.locator(".launcher").click()
        return chat

    return open_site


def open_inbox(visit, deployed, conversation):
    inbox = visit(f"{deployed}inbox")
    inbox.page.get_by_label("Staff key or API key").fill(STAFF_KEY)
    inbox.page.keyboard.press("Enter")
    inbox.page.get_by_role("link", name=conversation).click()
    return inbox


def test_a_refund_is_made_once_and_is_still_there_after_a_reload(open_shop, embed, backend):
    chat = embed(TOKEN_TAGS, open_shop())

    chat.say("refund order A1001", "What went wrong?")
    chat.say("it is broken", "Refund 19.90 for A1001 (it is broken)?")
    chat.page.get_by_role("button", name="Yes").dblclick()
    chat.hears("Refund R1 is on its way.")
    chat.page.reload()

    chat.hears("Refund R1 is on its way.")
    expect(chat.log.locator(".said")).to_have_text(["refund order A1001", "it is broken", "Yes"])
    expect(chat.page.get_by_role("button", name="Yes")).to_be_disabled()
    assert [(refund["order_id"], str(refund["amount"])) for refund in backend.refunds] == [("A1001", "19.90")]


def test_staff_take_over_reply_and_hand_back(open_shop, embed, visit, deployed):
    shop = open_shop()
    chat = embed(TOKEN_TAGS, shop)
    chat.say("refund order A1001", "What went wrong?")
    chat.say("I want to talk to a human", "person")

    inbox = open_inbox(visit, deployed, "u1")
    expect(inbox.page.locator(".summary")).to_contain_text("A1001")
    expect(inbox.log).to_contain_text("What went wrong?")
    chat.page.keyboard.press("Escape")
    inbox.type("Hello, how can I help?")
    expect(chat.page.locator(".unread")).to_have_text("1")
    chat.page.keyboard.press("Enter")  # closing gave the launcher the focus
    chat.hears(re.compile(r"Staff\s*Hello, how can I help\?"))
    chat.type("where is my parcel")
    expect(inbox.turns.last).to_have_text("where is my parcel")

    inbox.page.get_by_role("button", name="Hand back").click()
    inbox.page.get_by_role("button", name="Close").click()
    expect(inbox.page.get_by_text("Nobody is waiting.")).to_be_visible()
    chat.say("refund order A1002", "What went wrong?")

    inbox.page.get_by_role("button", name="Take over").click()
    expect(inbox.page).to_have_title(re.compile(r"^\(1\) "))
    assert shop.conversation()["handled_by"] == "human"


def test_markup_stays_text_for_the_customer_for_staff_and_in_the_console(open_shop, embed, visit, deployed, local):
    shop = open_shop()
    chat = embed(TOKEN_TAGS, shop)
    chat.say("refund order A1001", "What went wrong?")
    chat.say(MARKUP, f"({MARKUP})?")
    console = visit(f"{local}console#u1")
    expect(console.page.get_by_role("region", name="Tasks and slots")).to_contain_text("<b>bold</b>")
    shop.request("PATCH", "/v1/conversations/u1", {"handled_by": "human"})
    inbox = open_inbox(visit, deployed, "u1")
    inbox.type(MARKUP)
    expect(inbox.page.locator(".summary")).to_contain_text("<b>bold</b>")

    expect(inbox.log.get_by_text(MARKUP)).to_have_count(3)
    expect(inbox.turns.last).to_have_attribute("aria-busy", "false")
    chat.page.evaluate(BACK_TO_THE_TAB)
    for window in (chat, inbox, console):
        expect(window.log.get_by_text(MARKUP)).to_have_count(3)
        expect(window.page.locator("img[src=x], b:text('bold')")).to_have_count(0)


def test_a_card_links_and_loads_only_web_addresses(open_shop, embed, site):
    flow = f"""
examples: [show me the offers, any offers today]
steps:
  - say: See {site.url}/offers.
    cards:
      - {{title: Bad, url: "javascript:alert(1)", image: "data:image/svg+xml,<svg/>"}}
      - {{title: Good, url: "{site.url}/cup", image: "{site.url}/cup.svg"}}
"""
    picture = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
    site.pages["/cup.svg"] = lambda _: Response(200, picture, {"Content-Type": "image/svg+xml"})
    open_shop({"flows/offers.yaml": flow}, guests=True)
    chat = embed(GUEST_TAG)

    chat.say("show me the offers", "Good")

    addresses = chat.log.locator("a, img").evaluate_all("nodes => nodes.map((node) => node.href ?? node.src)")
    assert addresses == [f"{site.url}/{path}" for path in ("offers", "cup.svg", "cup")]


def test_a_retry_sends_the_same_message_even_after_a_reload(open_shop, embed, backend):
    chat = embed(TOKEN_TAGS, open_shop())
    chat.say("refund order A1001", "What went wrong?")
    chat.say("it is broken", "19.90")
    sent = []
    chat.page.on("request", lambda request: sent.append(request.post_data) if request.url.endswith("stream") else None)
    chat.page.route(STREAM, lambda route: route.abort(), times=1)

    chat.type("yes")
    expect(chat.log.get_by_role("alert")).to_contain_text("No connection")
    chat.page.reload()
    chat.press("Retry", "Refund R1")

    assert len(sent) == 2
    assert sent[0] == sent[1]
    assert len(backend.refunds) == 1


def test_a_write_that_is_settled_later_reaches_the_customer(open_shop, embed, backend):
    shop = open_shop()
    chat = embed(TOKEN_TAGS, shop)
    backend.faults += [lambda request: backend.refund(request) and HANG_UP]
    chat.say("refund order A1001", "What went wrong?")
    chat.say("it is broken", "19.90")
    chat.press("Yes", "checking")

    shop.wait(120)

    chat.hears("Refund R1 is on its way.")


def test_a_long_history_opens_at_its_end_and_keeps_the_readers_place(open_shop, embed):
    shop = open_shop()
    shop.say("I want to talk to a human", *(f"line {number}" for number in range(104)))
    chat = embed(TOKEN_TAGS, shop)
    expect(chat.turns).to_have_count(100)
    expect(chat.turns.last).to_be_in_viewport()

    chat.page.get_by_role("button", name="Earlier messages").click()
    expect(chat.turns).to_have_count(105)
    shop.request("POST", "/v1/conversations/u1/messages", {"text": "Sorry for the wait."})

    chat.hears("Sorry for the wait.")
    expect(chat.log.get_by_text("line 5", exact=True)).to_be_in_viewport()
    expect(chat.turns.first).to_contain_text("I want to talk to a human")


def test_an_expired_token_is_replaced_through_the_callback(open_shop, embed, site):
    shop = open_shop()
    chat = embed(TOKEN_TAGS, shop)
    chat.say("refund order A1001", "What went wrong?")

    shop.wait(7200)

    chat.say("refund order A1003", "refunded already")
    assert [request.path for request in site.requests].count("/chat-token") == 2


def test_a_guest_keeps_the_conversation_for_thirty_days(open_shop, embed):
    shop = open_shop(guests=True)
    chat = embed(GUEST_TAG)
    chat.say("I'd like a refund", "Which order?")

    for seconds in (2400, 3 * 86400):
        shop.wait(seconds)
        chat.page.reload()
        chat.hears("Which order?")
    shop.wait(31 * 86400)
    chat.page.evaluate(BACK_TO_THE_TAB)

    expect(chat.page.get_by_text("How can we help?")).to_be_visible()
    chat.say("I'd like a refund", "Which order?")


def test_enter_does_not_send_while_an_input_method_is_composing(open_shop, embed):
    open_shop(guests=True)
    chat = embed(GUEST_TAG, locale="zh-CN")
    expect(chat.page.get_by_text("有什么可以帮您")).to_be_visible()
    keyboard = chat.page.context.new_cdp_session(chat.page)

    chat.page.keyboard.insert_text("申请")
    keyboard.send("Input.imeSetComposition", {"text": "tuikuan", "selectionStart": 7, "selectionEnd": 7})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    keyboard.send("Input.insertText", {"text": "退款"})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    expect(chat.box).to_have_value("申请退款")
    chat.page.keyboard.press("Enter")

    chat.hears("哪个订单？")
    expect(chat.turns).to_have_count(1)


def test_the_order_being_viewed_is_what_the_customer_means(open_shop, embed):
    chat = embed(TOKEN_TAGS, open_shop(), device=PHONE)
    chat.page.evaluate("xiaoer.view({type: 'order', id: 'A1002', title: 'Two teapots'})")
    expect(chat.page.get_by_text("How can we help?")).to_be_visible()

    chat.say("I'd like a refund", "What went wrong?")

    chat.say("too small", "Refund 250.00 for A1002")
    expect(chat.log.locator(".said").first).to_have_text("Two teapots")
    assert chat.page.locator(".panel").bounding_box()["width"] == pytest.approx(chat.page.evaluate("innerWidth"))


def test_a_product_in_the_tag_is_answered_in_the_language_of_the_page(open_shop, site, visit, deployed):
    price = (
        "price: {examples: [how much is it, 多少钱], needs_object: product, title: {en: Price, zh: 价格}, answer: x}"
    )
    open_shop({"knowledge/intents.yaml": price}, guests=True)
    stack = deployed.removesuffix("/live/")
    policy = "; ".join(
        ["default-src 'self'", *(f"{kind}-src {stack}" for kind in ("script", "style", "img", "connect"))]
    )
    page = f'<html lang="zh-CN"><meta http-equiv="Content-Security-Policy" content="{policy}">{PRODUCT_TAG}'
    site.pages["/"] = page.replace("https://API/live/", deployed)
    chat = visit(site.url)
    chat.page.evaluate("document.documentElement.style.setProperty('--xiaoer-accent', 'rgb(0, 0, 200)')")
    chat.page.evaluate("xiaoer.open()")
    expect(chat.page.get_by_text("有什么可以帮您")).to_be_visible()

    chat.press("咨询这个", "价格")

    expect(chat.log.locator(".said .bubble")).to_have_css("background-color", "rgb(0, 0, 200)")


def test_after_a_reset_the_next_person_sees_nothing_of_the_last(open_shop, embed):
    open_shop(guests=True)
    chat = embed(GUEST_TAG)
    chat.say("I'd like a refund", "Which order?")
    chat.box.fill("my address is")

    chat.page.evaluate("xiaoer.reset()")

    expect(chat.page.get_by_text("How can we help?")).to_be_visible()
    expect(chat.turns).to_have_count(0)
    expect(chat.box).to_have_value("")


def test_a_site_that_the_bot_does_not_list_is_told_why(open_shop, site, visit, deployed):
    open_shop(guests=True)
    site.pages["/"] = GUEST_TAG.replace("https://API/live/", deployed)
    chat = visit(site.url.replace("127.0.0.1", "localhost"))

    with chat.page.expect_console_message(lambda line: "web.origins" in line.text):
        chat.page.locator(".launcher").click()

    expect(chat.page.get_by_role("alert").filter(has_text="could not connect")).to_be_visible()
