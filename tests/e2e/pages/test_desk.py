"""Two members of staff and a customer at once, and the faults that were met in the pages."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, WIDE
from tests.support.desk import Member
from tests.support.photos import PHOTO_FLOW, fetch, png
from tests.support.servers import HANG_UP, Response
from tests.support.waiting import waiting_store

PHOTO = {"name": "cup.png", "mimeType": "image/png", "buffer": png()}
PASTE = """(box, data) => {
  const clipboardData = new DataTransfer();
  const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  clipboardData.items.add(new File([bytes], "pasted.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


@pytest.fixture
def widget(site, deployed, visit):
    def open_site(attributes="", **options):
        site.pages["/"] = f'<script src="{deployed}widget.js" {attributes} defer></script>'
        chat = visit(site.url, **options)
        chat.page.locator(".launcher").click()
        expect(chat.page.get_by_text("How can we help?")).to_be_visible()
        return chat

    return open_site


@pytest.fixture
def sign_in(visit, deployed):
    def open_inbox(key, device=WIDE):
        inbox = visit(f"{deployed}inbox", device)
        inbox.page.get_by_label("Staff key or API key").fill(key)
        inbox.page.keyboard.press("Enter")
        return inbox

    return open_inbox


def button(window, name):
    return window.page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("device", [WIDE, PHONE], ids=["wide", "phone"])
def test_two_staff_serve_one_customer_without_talking_over_each_other(open_shop, widget, sign_in, device):
    shop = open_shop(guests=True)
    ann, bo = (sign_in(Member(shop, name).key, device) for name in ("Ann", "Bo"))
    chat = widget(device=device)
    chat.say("I want to talk to a human", "person")
    expect(bo.page.locator(".waiting .count")).to_have_text("1")
    for inbox in (ann, bo):
        inbox.page.locator(".waiting a").click()
        expect(inbox.log).to_contain_text("person")

    bo.box.fill("Hello, Bo here.")
    ann.type("Hello, Ann here.")
    chat.hears(re.compile(r"Ann\s*Hello, Ann here"))
    bo.box.press("Enter")
    expect(bo.log.get_by_role("alert")).to_contain_text("Held back")
    button(bo, "Discard").click()
    button(bo, "Note").click()
    bo.type("She is a regular.")
    expect(ann.page.locator(".note")).to_contain_text(re.compile(r"Bo.*She is a regular"))

    chat.page.locator("input[type=file]").set_input_files(PHOTO)
    chat.type("here is my cup, order A1001")
    expect(ann.log.locator(".said img")).to_have_js_property("naturalWidth", 160)
    ann.page.locator("input[type=file]").set_input_files(PHOTO)
    ann.type("Like this one?")
    expect(chat.log.locator(".answer img")).to_have_js_property("naturalWidth", 160)
    ann.page.get_by_label("Assignee").select_option(label="Bo")
    expect(bo.log).to_contain_text("Ann assigned it to Bo")
    button(bo, "Close").click()

    bo.page.go_back()
    expect(bo.page.get_by_text("Nobody is waiting.")).to_be_visible()
    bo.page.get_by_label("Search").fill("a1001")
    bo.page.keyboard.press("Enter")
    expect(bo.page.locator(".waiting a")).to_have_count(1)
    expect(chat.log).not_to_contain_text(re.compile("regular|Bo here"))
    assert ann.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_key_made_on_the_staff_page_works_until_it_is_revoked_there(open_shop, visit, local, sign_in):
    open_shop()
    owner = visit(f"{local}staff")
    owner.page.get_by_label("Name").fill("Ann")
    button(owner, "Add").click()
    ann = sign_in(owner.page.get_by_label("Key", exact=True).input_value())
    expect(ann.page.locator(".you")).to_have_text("Ann")

    for name in ("Done", "Revoke", "Revoke the key"):
        button(owner, name).click()

    expect(ann.page.get_by_label("Staff key or API key")).to_be_visible()


def test_a_saved_reply_is_sent_and_a_new_request_or_approval_chimes(open_shop, visit, local, tmp_path):
    flow = (waiting_store(tmp_path / "waiting") / "flows/refund.yaml").read_text(encoding="utf-8")
    shop = open_shop({"flows/refund.yaml": flow})
    shop.say("hello")
    inbox = visit(f"{local}inbox#u1")
    inbox.page.evaluate("window.chimes = 0; OscillatorNode.prototype.stop = () => chimes++; null")
    button(inbox, "Alerts off").click()
    expect(inbox.page.get_by_text("Nobody is waiting.")).to_be_visible()
    shop.say("I want to talk to a human", sender="u2")
    expect(inbox.page).to_have_title(re.compile(r"^\(1\)"))
    assert inbox.page.evaluate("chimes") == 2
    shop.say("refund A1002", "too small", "yes")
    expect(button(inbox, "Approvals 1")).to_be_visible()
    assert inbox.page.evaluate("chimes") == 3

    button(inbox, "Saved replies").click()
    inbox.page.get_by_label("Title").fill("Thanks")
    inbox.page.get_by_label("Text").fill("Thank you for waiting.")
    button(inbox, "Save for everyone").click()
    inbox.page.locator(".pick").click()
    inbox.box.press("Enter")

    inbox.hears("Thank you for waiting.")
    assert shop.turns()[-1]["messages"][0]["text"] == "Thank you for waiting."


def test_the_warning_of_a_write_in_doubt_stays_until_it_is_settled(open_shop, visit, local, backend):
    shop = open_shop()
    backend.faults += [lambda _: HANG_UP]
    shop.say("refund A1001", "it is broken", "yes")
    shop.wait(24 * 3600)
    inbox = visit(f"{local}inbox#u1")
    for name in ("Hand back", "Close"):
        button(inbox, name).click()
    expect(button(inbox, "Mark open")).to_be_visible()
    expect(inbox.page.locator(".doubt")).to_contain_text("A1001")
    button(inbox, "Problems 1").click()
    expect(inbox.page.locator(".waiting")).to_contain_text("In doubt")

    button(inbox, "I have checked it").click()

    expect(inbox.page.locator(".doubt")).to_be_empty()
    expect(button(inbox, "Problems")).to_be_visible()


def test_a_pasted_photo_reaches_the_backend_and_another_kind_of_file_is_refused(open_shop, widget, backend):
    open_shop({"flows/damage.yaml": PHOTO_FLOW}, guests=True)
    chat = widget()
    chat.say("report damage to A1001", "Please send a photo.")
    chat.page.locator("input[type=file]").set_input_files({**PHOTO, "name": "a.svg", "mimeType": "image/svg+xml"})
    expect(chat.page.locator(".composer .warning")).to_contain_text("a.svg: Send a JPEG")

    chat.box.evaluate(PASTE, base64.b64encode(png()).decode())
    chat.press(re.compile("^Send$"), "Report the damage to A1001?")
    chat.press("Yes", "Reported.")

    assert fetch(backend.writes[0].json["reason"]).content == png()


def test_this_means_the_product_of_the_page_that_is_now_open(open_shop, widget, site):
    price = "price: {examples: [how much is this, the price], needs_object: product, answer: 'Price of {{ focus.id }}'}"
    open_shop({"knowledge/intents.yaml": price}, guests=True)
    chat = widget('data-object-type="product" data-object-id="teapot"')
    chat.say("how much is this", "Price of teapot")

    site.pages["/cup"] = site.pages["/"].replace("teapot", "cup")
    chat.page.goto(f"{site.url}/cup")
    chat.hears("Price of teapot")

    chat.say("how much is this", "Price of cup")


def test_a_guest_s_old_button_is_explained_and_the_chat_stays(open_shop, widget, backend):
    shop = open_shop(
        {"flows/ask.yaml": "examples: [sign me up]\nsteps: [{confirm: 'Sure?'}, {say: Done}]"}, guests=True
    )
    chat = widget()
    chat.say("sign me up", "Sure?")
    shop.wait(2 * 3600)

    button(chat, "Yes").click()

    expect(chat.log.locator(".said")).to_have_text(["sign me up", "Yes"])
    chat.hears(re.compile("expired|lapsed|out of date|timed out"))


def test_nothing_speaks_of_a_failure_once_a_retry_has_worked(open_shop, widget):
    open_shop(guests=True)
    chat = widget()
    chat.page.context.set_offline(True)
    chat.type("I'd like a refund")
    expect(chat.page.get_by_text("Reconnecting")).to_be_visible()
    chat.page.context.set_offline(False)

    chat.press("Retry", "Which order?")

    expect(chat.page.get_by_text(re.compile("Not confirmed|Reconnecting"))).to_have_count(0, timeout=1000)
    expect(chat.log.locator(".failure")).to_be_empty()


def test_on_a_phone_back_closes_the_widget_and_closing_it_leaves_no_extra_step(open_shop, widget, site):
    open_shop(guests=True)
    chat = widget(device=PHONE)

    chat.page.go_back()

    expect(chat.page.locator(".panel")).to_be_hidden()
    assert chat.page.url == f"{site.url}/"
    chat.page.locator(".launcher").click()
    button(chat, "Close the chat").click()
    chat.page.wait_for_function("history.state === null")


def test_a_long_failure_reason_stays_inside_the_console_s_panel(open_shop, visit, local, crm):
    shop = open_shop()
    crm.faults.append(lambda _: Response(400))
    shop.say("x" * 900, "I want to talk to a human")
    shop.wait(0)
    panel = visit(f"{local}console#u1").page.get_by_role("region", name="Deliveries")

    expect(panel).to_contain_text("failed")
    outer, inner = panel.bounding_box(), panel.locator("li").bounding_box()
    assert inner["x"] + inner["width"] <= outer["x"] + outer["width"]


def test_markdown_is_shown_and_hides_no_address(open_shop, widget):
    text = r"## Tea\n* **Green**, *mild*\n- `80°C`, 2*3*4 [care](https://shop.example/care) [x](javascript:alert(1))"
    open_shop({"flows/tea.yaml": f'examples: [tell me about tea]\nsteps: [{{say: "{text}"}}]'}, guests=True)
    chat = widget()

    chat.say("tell me about tea", "Tea • Green, mild • 80°C, 2*3*4 care (https://shop.example/care) [x](javascript")

    expect(chat.answer.locator("strong, em, code, a")).to_have_text(
        ["Tea", "Green", "mild", "80°C", "https://shop.example/care"]
    )
