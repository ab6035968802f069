from fastapi.testclient import TestClient

from xiaoer.tooling.local.server import LocalServer


def test_mail_and_posts_with_no_address_are_caught_and_shown_as_text(shop):
    shop.call("via_robot", text="<b>退款</b>")
    shop.drain()
    shop.call("via_mail", text="Receipt", subject="Yours")
    shop.drain()
    browser = TestClient(LocalServer(shop.stack), base_url="http://127.0.0.1")
    robot, mail = browser.get("/_dev/caught").json()["caught"]
    assert (robot["channel"], robot["content"]["text"]) == ("robot", {"content": "<b>退款</b>"})
    assert (mail["content"]["to"], mail["content"]["subject"]) == (["boss@shop.example"], "Yours")
    assert [reply["status"] for reply in shop.replies()] == ["sent", "sent"]
    assert "&lt;b&gt;退款" in browser.get("/_dev/caught", headers={"Accept": "text/html"}).text


def test_a_caught_webhook_takes_nothing_in(shop):
    assert shop.webhook({"sender_id": "u1", "text": "hello"}).status == 401
