import pytest
import yaml
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.servers import Response


def panel(console, title):
    return console.page.get_by_role("region", name=title)


@pytest.fixture
def console(open_shop, visit, local, backend):
    """It opens with no key, and its customer has the order A1001."""
    open_shop()
    console = visit(f"{local}console")
    expect(console.page.get_by_text("How can we help?")).to_be_visible()
    backend.orders["A1001"]["customer_id"] = console.page.locator(".conversation-id").inner_text()
    return console


def test_it_shows_the_plan_the_tasks_the_step_and_the_chain(console):
    console.say("refund order A1001", "What went wrong?")
    expect(panel(console, "Plan")).to_contain_text("start refund")
    expect(panel(console, "Tasks and slots")).to_contain_text('order_id"A1001"')
    expect(panel(console, "Flow").locator("[aria-current=step]")).to_have_text("collectreason")

    console.say("what is your return policy", "Continue")
    expect(panel(console, "Tasks and slots")).to_contain_text("paused")
    expect(panel(console, "Chain").get_by_role("listitem").filter(has_text="Rag")).to_contain_text("ms")

    console.page.get_by_role("button", name="task · refund").click()
    panel(console, "Actions").get_by_text("get_order").click()
    expect(panel(console, "Actions")).to_contain_text('"total": 19.90')


def test_it_shows_a_messages_spans_and_the_readings_that_competed(console):
    console.say("😀 track A1001 and <b>what time do you close</b>", "21:00")
    expect(panel(console, "Reading").locator("mark")).to_have_text("A1001id")
    expect(panel(console, "Reading").get_by_role("listitem").last).to_contain_text("<b>what time")
    expect(panel(console, "Reading").locator("tr.chosen")).to_have_count(2)
    expect(panel(console, "Reading").locator("tbody tr:not(.chosen)").first).to_contain_text("0.")
    expect(panel(console, "Plan")).to_contain_text("opening_hours → start track_parcel")


def test_a_conversation_is_downloaded_as_a_test(console):
    console.say("refund order A1001", "What went wrong?")
    console.say("it is broken", "19.90")
    console.press("Yes", "Refund R1")

    console.page.get_by_role("button", name="Save as a test").click()
    with console.page.expect_download() as download:
        console.page.get_by_role("link", name="Download").click()

    (test,) = yaml.safe_load(download.value.path().read_bytes())
    assert download.value.suggested_filename == f"{test['sender']}.yaml"
    assert test["stubs"]["create_refund"] == {"id": "R1"}
    assert [turn.get("press") for turn in test["turns"]] == [None, None, "Yes"]


def test_a_failed_delivery_can_be_sent_again(open_shop, visit, local, crm):
    shop = open_shop()
    crm.faults.append(lambda _: Response(400))
    shop.say("refund order A1001", "it is broken", "yes")
    console = visit(f"{local}console#u1", PHONE)
    expect(console.log).to_contain_text("Refund R1")
    expect(console.box).to_be_hidden()  # it is a customer's conversation
    console.page.get_by_role("button", name="Inspector").click()
    deliveries = panel(console, "Deliveries")
    expect(deliveries).to_contain_text("pending")

    shop.wait(0)
    expect(deliveries).to_contain_text("400")
    deliveries.get_by_role("button", name="Send again").click()
    expect(deliveries).to_contain_text("pending")
    shop.wait(0)

    expect(deliveries.locator(".tag")).to_have_text("sent")
    assert len(crm.accepted) == 1
