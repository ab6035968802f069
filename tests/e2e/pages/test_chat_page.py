import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, WIDE

JOURNEYS = {
    "en-GB": [
        ("Where is my parcel?", "Which order?"),
        ("what is your return policy", "7 days"),
        ("Continue", "Which order?"),
        ("A1001", "due tomorrow"),
        ("show me your products", "Clay teapot"),
        ("Clay teapot", "Its price"),
        ("how much is it", "¥199.00"),
    ],
    "zh-CN": [
        ("我的快递到哪了？", "哪个订单"),
        ("退货政策是什么", "7 天"),
        ("继续", "哪个订单"),
        ("A1001", "明天送达"),
        ("有什么推荐的", "紫砂茶壶"),
        ("紫砂茶壶", "价格"),
        ("它卖多少钱", "售价 ¥199.00"),
    ],
}


@pytest.mark.parametrize(("locale", "device"), [("en-GB", WIDE), ("zh-CN", PHONE)])
def test_a_newcomer_tracks_a_parcel_breaks_off_goes_on_and_asks_a_price(demo, visit, local, locale, device):
    starter, question, go_on, order, browse, product, price = JOURNEYS[locale]
    chat = visit(local, device, locale)

    chat.press(*starter)
    chat.say(*question)
    expect(chat.answer.locator(".sources")).to_be_visible()
    chat.press(*go_on)
    chat.press(*order)
    chat.say(*browse)
    chat.press(*product)
    chat.say(*price)

    expect(chat.answer).to_be_in_viewport()
    assert chat.page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


def test_history_outlives_a_change_of_language_but_not_a_new_conversation(open_shop, visit, local):
    open_shop()
    chat = visit(local)
    chat.say("I'd like a refund", "Which order?")

    chat.page.get_by_role("button", name="中文").click()
    expect(chat.page.locator("html")).to_have_attribute("lang", "zh-CN")
    chat.hears("Which order?")
    chat.page.get_by_role("button", name="新对话").click()

    expect(chat.page.get_by_text("有什么可以帮您")).to_be_visible()
    expect(chat.turns).to_have_count(0)


def test_deployed_it_asks_for_the_key_once(open_shop, visit, deployed):
    shop = open_shop()
    chat = visit(deployed)

    for key in ("不是密钥", "wrong", f" {shop.stack.api_key} "):
        chat.page.get_by_label("API key").fill(key)
        chat.page.keyboard.press("Enter")
        if shop.stack.api_key not in key:
            expect(chat.page.get_by_role("dialog")).to_contain_text("That key does not open this page.")
    chat.say("I'd like a refund", "Which order?")
    chat.page.reload()

    chat.hears("Which order?")


def test_deployed_with_guests_it_asks_for_nothing(open_shop, visit, deployed):
    open_shop(guests=True)
    chat = visit(deployed)

    chat.say("I'd like a refund", "Which order?")

    expect(chat.page.get_by_role("link", name="Console")).to_have_count(0)


def test_a_text_that_is_too_long_stays_in_the_box(open_shop, visit, local):
    open_shop()
    chat = visit(local)
    expect(chat.page.get_by_text("How can we help?")).to_be_visible()

    chat.box.fill("🍵" * 4003)
    chat.box.press("Enter")

    expect(chat.page.get_by_text("Too long by 3")).to_be_visible()
    expect(chat.box).to_have_value("🍵" * 4003)
    expect(chat.turns).to_have_count(0)
