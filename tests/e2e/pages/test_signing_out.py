from playwright.sync_api import expect

from tests.support.browser import ChatWindow


def test_a_reset_reaches_every_tab_and_clears_the_viewed_object(open_shop, site, visit, deployed):
    open_shop(guests=True)
    site.pages["/"] = f'<script src="{deployed}widget.js"></script>'
    first = visit(site.url)
    first.page.locator(".launcher").click()
    first.say("I'd like a refund", "Which order?")
    second = ChatWindow(first.page.context.new_page())
    second.page.goto(site.url)
    second.page.evaluate("xiaoer.open()")
    second.hears("Which order?")
    for tab in (first, second):
        tab.page.evaluate("xiaoer.view({type: 'order', id: 'A1001', title: 'Two teapots'})")
        expect(tab.page.get_by_text("Two teapots")).to_be_visible()

    first.page.evaluate("xiaoer.reset()")

    for tab in (first, second):
        expect(tab.page.get_by_text("How can we help?")).to_be_visible()
        expect(tab.turns).to_have_count(0)
        expect(tab.page.get_by_text("Two teapots")).to_have_count(0)
