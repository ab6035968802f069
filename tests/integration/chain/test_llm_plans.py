"""A model may return several plans. Each is checked as if it had come alone."""

import pytest

from tests.support.models import command, plans, says

# Nothing in the bot's examples or files resembles this, so it reaches the model.
TWO_ORDERS = "zorp A1001 smashed blik A1002"


def flows_of(result):
    return [plan["commands"][0]["flow"] for plan in result.debug["plans"]]


def question(words):
    return {"command": "answer", "intent": "search", "words": words}


def test_each_plan_is_served_and_what_only_reads_comes_first(shop, model, backend):
    refund = command("start", "refund", order_id="A1001", reason="smashed")
    model.will(plans("task", refund, command("start", "track_parcel", order_id="A1002")))
    result = shop.say(TWO_ORDERS)

    assert flows_of(result) == ["track_parcel", "refund"]
    assert {plan["planner"] for plan in result.debug["plans"]} == {"llm"}
    assert "A1002" in result.messages[0]["text"]
    assert result.debug["slots"] == {"order_id": "A1001", "reason": "smashed"}
    assert (len(model.requests), backend.writes) == (1, [])


def test_a_question_is_answered_before_the_task_asks_its_own(shop, model):
    model.will(plans("task", command("start", "refund", order_id="A1001"), question("blik A1002")), says("An answer."))
    result = shop.say(TWO_ORDERS)

    assert (len(result.debug["plans"]), result.messages[0]["text"]) == (2, "An answer.")
    assert result.debug["slots"] == {"order_id": "A1001"}


@pytest.mark.parametrize("invented", [{"order_id": "A1003"}, {"order_id": "A1001", "reason": "never came"}])
def test_a_sound_plan_does_not_carry_an_invented_value_through(shop, model, invented):
    tracking = command("start", "track_parcel", order_id="A1002")
    model.will(plans("task", tracking, command("start", "refund", **invented)))
    result = shop.say(TWO_ORDERS)

    state = shop.conversation()
    assert "A1002" in result.messages[0]["text"]
    assert (state["active_task"], state["paused_tasks"]) == (None, [])


def test_the_words_of_a_question_are_no_source_of_values(shop, model):
    model.will(plans("task", question("A1003"), command("start", "refund", order_id="A1003")), says("An answer."))
    shop.say(TWO_ORDERS)

    state = shop.conversation()
    assert (state["active_task"], state["focused_object"]) == (None, None)
