import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, WIDE, ShopBesideBrowser
from tests.support.desk import Member
from tests.support.waiting import waiting_store


@pytest.mark.parametrize(
    ("device", "locale", "tab", "approve", "recorded"),
    [(WIDE, "en-GB", "Approvals 1", "Approve", "Sue approved"), (PHONE, "zh-CN", "待审批 1", "同意", "Sue 同意了")],
    ids=["wide", "phone"],
)
def test_a_supervisor_approves_and_an_agent_can_only_look(
    stack, store, backend, visit, deployed, tmp_path, device, locale, tab, approve, recorded
):
    shop = ShopBesideBrowser(stack).deploy(waiting_store(tmp_path), **store.settings)
    shop.say("refund A1002", "it is broken", "yes")
    pages = []
    for member in (Member(shop, "Al"), Member(shop, "Sue", "supervisor")):
        page = visit(f"{deployed}inbox", device, locale).page
        page.locator("input[type=password]").fill(member.key)
        page.keyboard.press("Enter")
        page.get_by_role("button", name=tab).click()
        page.get_by_role("link", name="Pay 250.00 for A1002?").click()
        expect(page.locator(".approval")).to_contain_text("Pay 250.00 for A1002?")
        pages.append(page)
    agent, supervisor = pages
    expect(agent.locator(".approval button")).to_have_count(0)

    supervisor.get_by_role("button", name=approve, exact=True).dblclick()

    expect(supervisor.get_by_text("Refund R1 is on its way.")).to_be_visible()
    expect(supervisor.get_by_text(recorded)).to_be_visible()
    expect(supervisor.locator(".approval")).to_have_count(0)
    assert len(backend.writes) == 1
