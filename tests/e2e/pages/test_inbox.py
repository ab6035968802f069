from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.servers import Response


def test_staff_see_that_a_reply_did_not_arrive_and_send_it_again(open_shop, visit, local, crm):
    shop = open_shop()
    shop.webhook({"sender_id": "群/7#a", "text": "转人工"})
    shop.wait(0)
    inbox = visit(f"{local}inbox", PHONE, "zh-CN")
    inbox.page.get_by_role("link", name="crm:群/7#a").click()
    crm.faults.append(lambda _: Response(400))

    inbox.say("您好，请讲。", "您好，请讲。")
    shop.wait(0)
    expect(inbox.page.locator(".undelivered")).to_contain_text("您好，请讲。")
    inbox.page.get_by_role("button", name="重新发送").click()
    expect(inbox.page.get_by_role("button", name="重新发送")).to_have_count(0)
    shop.wait(0)

    expect(inbox.page.locator(".undelivered")).to_be_empty()
    assert crm.texts[-1] == "您好，请讲。"


def test_a_draft_waits_while_another_conversation_is_open(open_shop, visit, local):
    shop = open_shop()
    for sender in ("u1", "u2"):
        shop.say("I want to talk to a human", sender=sender)
    inbox = visit(f"{local}inbox#u1")
    inbox.box.fill("Half a thought")

    inbox.page.get_by_role("link", name="u2").click()
    expect(inbox.box).to_have_value("")
    inbox.page.get_by_role("link", name="u1").click()

    expect(inbox.box).to_have_value("Half a thought")
