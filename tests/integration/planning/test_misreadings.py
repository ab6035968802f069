"""What the bot makes of messages as people type them. These need no model."""

import pytest

from tests.support.teaware import CONVERSATIONS, REPLIES, open_tasks, play_conversation, play_reply, writes


@pytest.mark.parametrize("case", CONVERSATIONS, ids=[case["kind"] for case in CONVERSATIONS])
def test_a_conversation_is_read_rightly(teaware, case):
    play_conversation(teaware, case)


@pytest.mark.parametrize("reply", REPLIES, ids=[reply["label"] for reply in REPLIES])
def test_only_a_yes_moves_money(teaware, reply):
    play_reply(teaware, reply)


def test_a_reason_that_came_with_the_request_is_not_asked_for_and_is_shown(teaware):
    asked = teaware.say("refund A1001, the spout is chipped")
    assert [message["text"] for message in asked.messages] == [
        "Noted: reason “the spout is chipped”.",
        "Refund 19.90 for order A1001?",
    ]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [("the glaze is flaking. what time do you close?", "the glaze is flaking"), ("掉釉了 对了你们几点关门", "掉釉了")],
)
def test_an_answer_and_a_question_are_both_served_and_the_tasks_question_comes_last(teaware, answer, reason):
    first, *_, last = teaware.say("refund A1001", answer).messages
    assert ("21:45" in first["text"], "19.90" in last["text"]) == (True, True)
    assert open_tasks(teaware)[0]["slots"]["reason"] == reason


@pytest.mark.parametrize(
    "words", ["hang on, I need to find my glasses", "等下 我去拍个照片", "no idea", "do I really need to say?"]
)
def test_what_only_puts_off_the_answer_is_no_reason(teaware, words):
    teaware.say("refund A1001", words)
    assert teaware.conversation()["active_task"]["slots"] == {"order_id": "A1001"}


def test_a_question_that_nothing_answers_is_not_dropped_in_silence(teaware):
    result = teaware.say("track A1001. which moon of Saturn is the coldest?")
    assert "which moon of Saturn is the coldest" in result.text
    assert "left our warehouse" in result.text


def test_a_second_task_starts_by_itself_after_the_first_and_needs_its_own_yes(teaware):
    assert teaware.say("cancel A1001 and A1002").text == "Cancel order A1001?"
    assert teaware.say("yes").text.endswith("Cancel order A1002?")
    assert writes(teaware) == [("cancel_order", {"order_id": "A1001"})]
    teaware.say("no")
    assert (len(writes(teaware)), open_tasks(teaware)) == (1, [])


def test_part_of_an_address_is_corrected(teaware):
    teaware.say("change the address of A1001", "it's 27 Kiln Road, Stoke ST4 2AB thanks", "oops, 72 not 27", "yes")
    assert writes(teaware) == [("change_address", {"order_id": "A1001", "address": "72 Kiln Road, Stoke ST4 2AB"})]


def test_an_answer_that_is_called_wrong_is_asked_for_again(teaware):
    assert teaware.say("cancel order A1001", "that's the wrong order").text == "Which order?"


def test_and_another_asks_the_same_again(teaware):
    assert "A1002 has left" in teaware.say("track A1001", "and A1002?").text


def test_when_lost_it_offers_three_things_and_then_changes_its_words(teaware):
    first, second = teaware.say("qwxz vbnk"), teaware.say("qwxz vbnk")
    assert (len(first.buttons), first.text == second.text) == (3, False)


def test_the_trace_shows_the_spans_and_the_readings_that_competed(teaware):
    reading = teaware.say("track A1001 and what time do you close").debug["reading"]
    assert (reading["spans"], reading["clauses"]) == ([["id", 6, 11]], [[0, 11], [16, 38]])
    assert [each["label"] for each in reading["readings"] if each.get("chosen")] in (
        ["track_parcel", "opening_hours"],
        ["opening_hours", "track_parcel"],
    )
    assert any("chosen" not in each for each in reading["readings"])
