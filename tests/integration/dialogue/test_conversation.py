"""How a conversation flows and repairs itself, with no model."""

import pytest

from tests.support.shop import changed_store, store_with_a_stage

ENGLISH = {"refund": "refund A1001", "reason": "it is broken", "ask": "What went wrong?"}
CHINESE = {"refund": "A1001申请退款", "reason": "坏了", "ask": "退款原因是？"}
both = pytest.mark.parametrize("words", [ENGLISH, CHINESE], ids=["en", "zh"])


def slots(shop):
    return shop.conversation()["active_task"]["slots"]


@pytest.mark.parametrize("text", ["帮我查订单A1001的物流", "查物流ａ１００１", "track a1001 pls"])
def test_an_order_number_is_found_however_it_is_typed(demo, text):
    assert "SF7301001" in demo.say(text).text


def test_a_full_width_number_answers_the_question(store):
    assert store.say("查物流", "ａ１００１").text == "A1001: in Shanghai"


@pytest.mark.parametrize("text", ["track A10015", "track 9A1001", "track A1001.5"])
def test_a_pattern_never_matches_inside_a_longer_number(store, text):
    assert store.say(text).text == "Which parcel?"


@pytest.mark.parametrize(("request_", "agreement"), [("where is my parcel", "yes"), ("查物流", "好的")])
def test_a_yes_that_answers_nothing_gets_the_question_again(store, request_, agreement):
    question = store.say(request_).text
    assert store.say(agreement).text.endswith(question)
    assert store.conversation()["paused_tasks"] == []


def test_a_card_answers_the_question_for_an_order(store):
    store.say("where is my parcel")
    assert store.click("order", "A1002").text == "A1002: in Hangzhou"


def test_a_card_with_no_task_offers_the_flows_that_take_it(store):
    result = store.click("order", "A1002")
    assert result.debug["track"] == "clarify"
    assert set(result.buttons) == {"Refund", "Tracking"}
    assert store.press(result.buttons["Tracking"]).text == "A1002: in Hangzhou"


@pytest.mark.parametrize("question", ["它卖多少钱", "how much is it"])
def test_a_price_question_uses_the_focused_product(demo, question):
    demo.click("product", "P103")
    assert "19.90" in demo.say(question).text


@pytest.mark.parametrize("question", ["它卖多少钱", "how much is it"])
def test_a_price_question_with_no_product_asks_which_and_then_answers(demo, question):
    assert demo.say(question).debug["track"] == "clarify"
    assert "19.90" in demo.click("product", "P103").text


@pytest.mark.parametrize(
    ("browse", "questions"),
    [
        ("show me your products", ["how much is the clay teapot", "price of the green tea?", "how much is it"]),
        ("看看商品", ["紫砂茶壶多少钱", "那龙井怎么卖", "它多少钱"]),
    ],
)
def test_a_product_that_is_named_displaces_the_one_in_focus(demo, browse, questions):
    demo.click("product", "P103")
    demo.say(browse)
    prices = [demo.say(question).text.partition("¥")[2][:5] for question in questions]
    assert prices == ["199.0", "89.50", "89.50"]


def test_a_clicked_card_is_called_by_its_title_if_the_bot_showed_it(demo):
    assert "product P103" in demo.click("product", "P103").text
    demo.say("show me your products")
    assert "“Celadon cup”" in demo.click("product", "P103").text


def test_a_word_of_a_title_names_nothing_beside_a_pronoun(demo):
    demo.say("show me your products")
    demo.click("product", "P103")
    assert "Celadon" in demo.say("well, how much is it").text


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("等等，不合适能退不", "7 天内"),
        ("先问下，买了不满意可以退么", "7 天内"),
        ("稍等，我想了解下退货", "7 天内"),
        ("btw can i send it back if its not right", "7 days"),
        ("before that, whats the deal with returns", "7 days"),
        ("can i swap a broken cup", "15 days"),
    ],
)
def test_a_casual_question_about_returns_gets_the_policy(needs_encoder, demo, question, answer):
    demo.say("track my parcel" if question.isascii() else "查物流")
    assert answer in demo.say(question).text


def test_a_likely_intent_does_not_make_its_files_answer_anything(needs_encoder, demo):
    sources = [
        source["source"] for message in demo.say("可以用花呗吗").messages for source in message.get("sources", ())
    ]
    assert not any(source.startswith("policies/") for source in sources)


@pytest.mark.parametrize("text", ["这个怎么办", "what about this one?"])
def test_pointing_with_no_wish_is_asked_about(demo, text):
    result = demo.say(text)
    assert (result.debug["track"], bool(result.buttons)) == ("clarify", True)


TWO_REQUESTS = ["track A1002 and refund A1001", "查A1002的物流，顺便给A1001退款", "A1002查物流和A1001退款"]


@pytest.mark.parametrize("text", [*TWO_REQUESTS, "refund A1001, and where is A1002?"])
def test_two_requests_are_both_served_and_what_only_reads_comes_first(store, text):
    result = store.say(text)
    assert result.messages[0]["text"] == "A1002: in Hangzhou"
    assert [plan["commands"][0]["flow"] for plan in result.debug["plans"]] == ["track_parcel", "refund"]
    assert (result.debug["intent"], slots(store)) == ("refund", {"order_id": "A1001"})


@pytest.mark.parametrize(("text", "first"), list(zip(TWO_REQUESTS, ["Tracking", "物流", "物流"], strict=True)))
def test_a_bot_may_ask_which_comes_first_and_keeps_the_values_of_both(store, tmp_path, text, first):
    store.deploy(changed_store(tmp_path, "bot.yaml", "encoder: none", "encoder: none, several: ask"))
    asked = store.say(text)
    assert (asked.debug["track"], len(asked.buttons)) == ("clarify", 2)
    assert "A1002: in Hangzhou" in store.press(asked.buttons[first]).text
    assert slots(store) == {"order_id": "A1001"}


@pytest.mark.parametrize(
    ("words", "aside", "back"), [(ENGLISH, "track it first", "continue"), (CHINESE, "先查下物流", "继续")]
)
def test_a_digression_pauses_the_task_which_resumes_at_the_same_question(store, words, aside, back):
    result = store.say(words["refund"], aside)
    assert "A1001: in Shanghai" in result.text
    assert "/resume" in result.buttons.values()
    assert [task["flow"] for task in store.conversation()["paused_tasks"]] == ["refund"]
    assert store.say(back).text.endswith(words["ask"])


@pytest.mark.parametrize(
    ("words", "aside", "track"),
    [
        (ENGLISH, "do you accept returns after a month?", "knowledge"),
        (ENGLISH, "thanks", "chitchat"),
        (CHINESE, "你们可以退货吗", "knowledge"),
        (CHINESE, "谢谢", "chitchat"),
    ],
)
def test_a_plain_answer_resumes_a_task_that_a_question_paused(store, words, aside, track):
    assert store.say(words["refund"], aside).debug["track"] == track
    assert store.conversation()["active_task"] is None
    assert "19.90" in store.say(words["reason"]).text
    assert slots(store)["reason"] == words["reason"]


@pytest.mark.parametrize("correction", ["不对，是A1002", "no, it's A1002", "not A1001, A1002", "A1002"])
def test_a_correction_runs_the_dependent_steps_again(store, backend, correction):
    assert "250.00" in store.say("refund A1001", "it is broken", correction).text
    store.say("yes")
    assert [(refund["order_id"], str(refund["amount"])) for refund in backend.refunds] == [("A1002", "250.00")]


@pytest.mark.parametrize("correction", ["改成XYZ", "change it to XYZ"])
def test_an_invalid_correction_leaves_the_good_value(store, correction):
    assert "19.90" in store.say("refund A1001", "it is broken", correction).text
    assert slots(store)["order_id"] == "A1001"


@pytest.mark.parametrize(
    ("correction", "reason"), [("change the reason to Too Small", "Too Small"), ("原因改成太小", "太小")]
)
def test_free_text_is_corrected_by_naming_it(store, correction, reason):
    assert reason in store.say("refund A1001", "it is broken", correction).text


@pytest.mark.parametrize(
    "reason",
    [
        "和A1002买重了",
        "it never arrived",
        "my parcel has not arrived",
        "不想要了",
        "I don't want it any more",
        "wrong size",
        "Can't find the parcel, it never came",
        "does not fit",
        "I want to return it, too small",
    ],
)
def test_a_reason_is_a_reason_whatever_it_resembles(store, reason):
    store.say("refund A1001", reason)
    assert slots(store) == {"order_id": "A1001", "reason": reason}
    assert store.conversation()["paused_tasks"] == []


@pytest.mark.parametrize(
    "text",
    [
        "算了",
        "never mind",
        "算了，不退了",
        "oh forget it",
        "我不想退了",
        "算了，我不退了",
        "never mind, I'll keep it",
        "cancel the refund",
        "取消退款",
        "我不要退款了",
        "I don't want a refund",
    ],
)
def test_the_task_can_be_dropped(store, text):
    store.say("refund A1001", text)
    state = store.conversation()
    assert (state["active_task"], state["paused_tasks"]) == (None, [])


@pytest.mark.parametrize("text", ["cancel my order", "帮我取消订单"])
def test_cancelling_an_order_is_not_dropping_the_task(store, text):
    assert store.say("refund A1001", text).debug["intent"] == "cancel_order"
    assert [task["flow"] for task in store.conversation()["paused_tasks"]] == ["refund"]


@pytest.mark.parametrize("text", ["我不要退款，我要查物流", "I don't want a refund, I want to track my parcel"])
@pytest.mark.parametrize("before", [[], ["I'd like a refund"]])
def test_a_negated_flow_is_not_started_or_kept(store, before, text):
    store.say(*before, text)
    state = store.conversation()
    assert (state["active_task"]["flow"], state["paused_tasks"]) == ("track_parcel", [])


@pytest.mark.parametrize("text", ["我不要退款", "I don't want a refund"])
def test_a_negation_alone_starts_nothing(store, text):
    store.say(text)
    assert store.conversation()["active_task"] is None


@pytest.mark.parametrize(
    ("answer", "refunds", "still_asking"),
    [
        ("yes but change the address", 0, True),
        ("好的？", 0, True),
        *((words, 0, True) for words in ("对了", "行了行了", "是吧", "好的。。。", "yeah right")),
        ("1", 0, True),
        ("👍", 0, True),
        ("not sure", 0, True),
        ("no, problem", 0, True),
        ("不确认", 0, False),
        ("no", 0, False),
        ("no problem, go ahead", 1, False),
        ("好的，确认", 1, False),
        ("Yes please!", 1, False),
    ],
)
def test_only_a_plain_yes_is_consent(store, backend, answer, refunds, still_asking):
    result = store.say("refund A1001", "it is broken", answer)
    assert len(backend.refunds) == refunds
    assert any(payload.startswith("/yes:") for payload in result.buttons.values()) == still_asking


@pytest.mark.parametrize(("pick", "order"), [("第二个", "A1002"), ("the last one", "A1005"), ("2", "A1002")])
def test_an_offered_list_is_picked_from_by_position(demo, pick, order):
    assert len(demo.say("check my order").cards) == 5
    assert order in demo.say(pick).text


@both
def test_repeat_says_the_same_again(store, words):
    asked = store.say(words["refund"], words["reason"])
    assert store.say("再说一遍" if words is CHINESE else "say that again").messages == asked.messages
    assert "R1" in store.say("yes").text


@pytest.mark.parametrize("text", ["😀😀", "？？？", "..."])
def test_emoji_or_punctuation_gets_a_polite_prompt(store, text):
    assert "What can I help you with?" in store.say(text).text


@pytest.mark.parametrize(
    ("text", "ask"), [("你好，我要退款", "哪个订单？"), ("hello, I want a refund", "Which order?")]
)
def test_a_greeting_does_not_hide_the_request(store, text, ask):
    assert store.say(text).text == ask


def test_a_customers_text_stays_text(store, backend, crm):
    reason = "{尺码} {{ 7*7 }} <b>x</b> ${SHOP_URL}"
    assert reason in store.say("refund A1001", reason).text
    store.say("yes")
    store.stack.pollers.drain()
    assert backend.refunds[0]["reason"] == reason
    assert crm.accepted[0].json["content"].endswith(reason)


def test_a_document_question_runs_the_workflow_and_names_its_source(store, tmp_path):
    result = store.deploy(store_with_a_stage(tmp_path)).say("how long is the warranty on kettles")
    assert result.text == "Kettles have a warranty of two years."
    assert result.messages[0]["sources"][0]["source"] == "returns.md"
    stages = [stage["stage"] for stage in result.debug["stages"] if stage["status"] == "ok"]
    assert {"InitContext", "Conversation", "SystemPrompt", "ContextCollector", "Rag"} <= set(stages)


def test_a_question_that_nothing_answers_is_declined(store):
    assert store.say("which planet is furthest away", agent="default").text == "Sorry, I don't know the answer to that."


def test_the_reply_follows_the_customers_language(store):
    assert store.say("你好").text.startswith("您好")
    assert store.say("ok").text == "好的。"
    assert store.say("thank you").text == "You're welcome!"


def test_a_card_for_another_order_switches_the_running_task_to_it(store):
    store.say("refund A1001")
    store.press(store.click("order", "A1002").buttons["Refund"])
    assert "250.00 for A1002" in store.say("it is broken").text


@pytest.mark.parametrize("text", ["refund order B1002", "refund another order"])
def test_the_focus_does_not_stand_in_for_an_order_that_was_not_understood(store, text):
    assert store.say("track A1002", text).text == "Which order?"


def test_an_answer_that_repeats_the_wish_resumes_the_task_with_that_answer(store):
    assert "19.90" in store.say("refund A1001", "thanks", "it is broken, I'd like a refund").text


@pytest.mark.parametrize("text", ["refund order A1002", "给A1002退款"])
def test_the_same_request_for_another_order_is_no_reason(store, text):
    store.say("refund A1001", text)
    assert slots(store) == {"order_id": "A1002"}
