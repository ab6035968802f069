"""The same goods, or nearly the same words, may be about an order, the catalogue or the shop's rules."""

import pytest
import yaml

from xiaoer.language.packs import LANGUAGES, folder_of
from xiaoer.tooling.compiler.training.topics import library


def test_each_language_teaches_every_subject_and_no_message_has_two():
    messages = library("subjects")
    assert len({text for _, text in messages}) == len(set(messages))
    for language in LANGUAGES:
        pack = yaml.safe_load((folder_of(language) / "subjects.yaml").read_bytes())
        assert pack.keys() == {"order", "goods", "shop", "leaning", "remark", "person"}


@pytest.mark.parametrize(
    ("conversation", "intent", "words"),
    [
        ("how much is the celadon cup", "catalog", "¥19.90"),
        ("how much was I charged for the celadon cup", "order_status", "A1002"),
        ("has the dragon well gone out yet", "track_parcel", "A1003"),
        ("茶盘的钱退回来了没", "refund_status", "¥128.00"),
        ("how do i brew dragon well", "catalog", "80 °C"),
        ("a present for my dad, he likes black tea", "catalog", "I found these 5"),
        ("Do you have a returns policy? I tend to buy several and return a few", "return_policy", "7 days"),
        ("whats your return policy? I want a refund", "refund", "7 days"),
        ("it says delivered but i never got anything", "track_parcel", "A1002"),
        ("查下紫砂壶的物流，顺便催一下龙井发货", "track_parcel", "A1003"),
        # The words have no subject of their own, or name only the goods.
        ("how much is shipping | and how long does it take", "shipping_policy", "2 to 4 days"),
        ("运费多少 | 几天能到", "shipping_policy", "2 至 4 天"),
        ("我的茶壶到哪了 | 那龙井呢", "track_parcel", "A1003"),
        ("where is my teapot | how do i clean it when it comes", "catalog", "hot water"),
        ("取消茶壶那单 | 哦说错了 是龙井那个", "cancel_order", "A1003"),
        ("show me black teas | which is the smoky one", "catalog", "Lapsang"),
        ("has my green tea shipped | ok can you hurry it up? need it by friday", "hurry_order", "A1003"),
        ("the cup came chipped | hmm can you send a new one instead of a refund", "exchange_items", "the same again"),
        ("show my orders | invoice the cup pls", "invoice", "made out to"),
        ("the cup arrived cracked | can i get a replacement instead of a refund", "exchange_items", "the same again"),
    ],
)
def test_words_go_to_what_serves_their_subject(demo, conversation, intent, words):
    reply = demo.say(*conversation.split(" | "))
    assert (reply.debug["intent"], words in reply.text) == (intent, True), reply.text


@pytest.mark.parametrize(
    "conversation", ["how can i pay | ok visa is fine thanks", "龙井发货了吗 | 行 不着急 你们慢慢来"]
)
def test_a_remark_on_the_answer_starts_nothing(demo, conversation):
    assert demo.say(*conversation.split(" | ")).debug["track"] == "chitchat"


@pytest.mark.parametrize("words", ["the cup arrived cracked", "杯子收到就是碎的"])
def test_trouble_that_is_the_whole_message_is_the_reason_too(demo, words):
    demo.say(words)
    assert demo.conversation()["active_task"]["slots"] == {"order_id": "A1002", "reason": words}


def test_a_passage_that_is_only_on_the_topic_is_quoted_as_the_nearest(demo):
    reply = demo.say("can i get a discount")
    assert ("the nearest" in reply.messages[0]["text"], list(reply.buttons)) == (True, ["Talk to a person"])
    assert demo.say("ok thanks").debug["track"] == "chitchat"


@pytest.mark.parametrize(
    ("question", "words"),
    [("which account does a refund land in", "the way that you paid"), ("退回去的话邮费算谁的呀", "我们承担")],
)
def test_what_only_a_rule_can_settle_starts_no_task(demo, question, words):
    reply = demo.say(question)
    assert (words in reply.text, demo.conversation()["active_task"]) == (True, None)


@pytest.mark.parametrize(
    ("conversation", "intent", "words"),
    [
        ("the tea hasn't gone out and it's for Sunday, could you speed that up?", "hurry_order", "A1003"),
        ("the cup arrived cracked | I'd rather have a new one than the money", "exchange_items", "the same again"),
        ("A1002 is broken, I want nothing other than a refund", "refund", "A1002"),
        ("where's my teapot, and also cancel the tea please", "cancel_order", "Shanghai hub"),
        ("the address on the teapot is wrong", "change_address", "A1001"),
        ("茶叶的地址写错了，改下", "change_address", "A1003"),
    ],
)
def test_a_complaint_or_a_wish_is_served_without_being_said_again(demo, conversation, intent, words):
    reply = demo.say(*conversation.split(" | "))
    assert (reply.debug["intent"], words in reply.text) == (intent, True), reply.text


@pytest.mark.parametrize(
    "question", ["我的龙井为什么被取消了", "how come my green tea got cancelled", "I'd rather not cancel A1003"]
)
def test_only_speaking_of_a_cancellation_offers_to_cancel_nothing(demo, question):
    assert not any(payload.startswith("/yes") for payload in demo.say(question).buttons.values())


@pytest.mark.parametrize(
    "words",
    [
        "茶壶不用退，另一单退款",
        "I want to cancel an order, the green tea isn't it",
        "I want a refund. The teapot is wrong, it's the other order",
    ],
)
def test_an_order_that_is_turned_down_is_not_picked(demo, words):
    demo.say(words)
    assert "order_id" not in demo.conversation()["active_task"]["slots"]


def test_a_phone_number_that_the_flow_has_no_place_for_is_not_dropped_in_silence(demo):
    reply = demo.say("修改A1003的地址", "上海市徐汇区漕溪北路88号502 王芳 13812345678")
    assert "13812345678" in reply.messages[0]["text"]
    assert "A1003" in demo.say("收件人和电话也要改成王芳 13812345678").messages[-1]["text"]


@pytest.mark.parametrize("words", ["dont have one", "leave it blank"])
def test_having_none_skips_an_optional_question(demo, words):
    reply = demo.say("I need an invoice for order A1002", "Willow Trading", words)
    assert reply.text == "Make out an invoice for order A1002 to Willow Trading?"


def test_the_request_in_the_middle_of_a_long_message_is_served(demo):
    chat = "We had a lovely week by the sea with the children and their grandparents. " * 8
    assert "SF7301001" in demo.say(f"{chat}Where is order A1001? {chat}").text


def test_after_one_product_another_of_its_kind_is_known_by_what_differs(demo):
    reply = demo.say("how much is the pocket flask", "and the titanium one")
    assert [card["title"] for card in reply.cards] == ["Titanium flask"]


def test_a_clause_that_names_its_slot_is_not_part_of_the_answer(demo):
    reply = demo.say("给A1001开发票", "山水科技有限公司，税号91330106MA2H12345X")
    assert reply.text.endswith("抬头：山水科技有限公司，税号：91330106MA2H12345X")


@pytest.mark.parametrize("aside", ["tax number is unknown", "tax number is optional right?"])
def test_words_about_a_slot_are_not_its_value(demo, aside):
    demo.say("I need an invoice for order A1001", f"Acme Ltd, {aside}")
    assert "tax_id" not in demo.conversation()["active_task"]["slots"]


def test_one_passage_may_answer_two_questions_running(demo):
    reply = demo.say("how much is shipping", "is shipping free")
    assert ("¥99" in reply.text, reply.buttons) == (True, {})


@pytest.mark.parametrize("words", ["can I buy laptops here", "你们卖滑雪板吗"])
def test_goods_that_are_not_sold_are_not_taken_for_a_topic(demo, words):
    reply = demo.say(words)
    assert (reply.debug["intent"], reply.cards) == ("catalog", [])


def test_each_of_a_list_of_questions_is_answered(demo):
    reply = demo.say(
        "where has order A1001 got to, which payment methods do you take, and do you ship to Japan at all?"
    )
    assert [each in reply.text for each in ("SF7301001", "Alipay", "¥60")] == [True] * 3
