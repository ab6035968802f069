import shutil

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.cli import run_process
from tests.support.shop import BOTS
from xiaoer.tooling.compiler.documents.folder import read_knowledge

QUESTION, ANSWER = "do you sell <b>bicycles</b>?", "Only tricycles."


def test_from_a_miss_to_a_live_answer_to_the_bots_folder(open_shop, visit, local, stack, tmp_path):
    shop = open_shop()
    shop.say(QUESTION)
    page = visit(f"{local}reports").page
    page.locator(".miss", has_text=QUESTION).get_by_role("button", name="Answer").click()
    page.get_by_label("The answer", exact=True).fill(ANSWER)
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("dialog")).to_contain_text("Gets this answer")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".miss")).to_contain_text("Answered now")
    assert shop.say("do you sell bicycles", sender="u2").text == ANSWER

    folder = shutil.copytree(BOTS / "store", tmp_path / "pulled")
    ran = run_process("pull", folder, "--url", local, cwd=tmp_path, XIAOER_API_KEY=stack.api_key)
    assert "Wrote 1 live answer" in ran.stdout, ran.stderr
    assert ((QUESTION,), ANSWER) in [(each.questions, each.text) for each in read_knowledge(folder / "knowledge")]


def test_a_colleagues_edit_is_shown_before_it_is_replaced(open_shop, visit, local):
    shop = open_shop()
    shop.request("PUT", "/v1/answers/a", {"questions": ["有停车场吗"], "answer": "有。"})
    page = visit(f"{local}reports", PHONE, "zh-CN").page
    page.get_by_role("button", name="有停车场吗").click()
    shop.request("PUT", "/v1/answers/a", {"questions": ["有停车场吗"], "answer": "已经没有了。"})
    page.get_by_label("回答内容").fill("有，在后门。")
    page.get_by_role("button", name="保存").click()
    expect(page.locator("dialog")).to_contain_text("已经没有了。")
    assert shop.request("GET", "/v1/answers/a").json["answer"] == "已经没有了。"
    page.get_by_role("button", name="保存").click()
    expect(page.locator(".answer")).to_contain_text("有，在后门。")


def test_a_rating_is_asked_for_once_and_reaches_the_report(open_shop, visit, local):
    shop = open_shop(guests=True)
    chat = visit(local)
    chat.say("what is your return policy", "days")
    expect(chat.page.locator(".rating")).to_be_empty()
    chat.say("thanks", "welcome")
    chat.page.get_by_role("button", name="4 of 5").click()
    expect(chat.page.locator(".rating")).to_be_empty()
    chat.say("bye", "bye")
    expect(chat.page.locator(".rating")).to_be_empty()

    shop.wait(3700)
    page = visit(f"{local}reports").page
    page.get_by_role("button", name="4 / 5").click()
    expect(page.locator("dialog")).to_contain_text("★★★★☆")
    page.get_by_role("button", name="Close").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Ratings").click()
    assert ",4," in saved.value.path().read_text(encoding="utf-8")
