"""A model proposes; the validator decides; only a flow acts."""

import json

import pytest
from jsonschema import Draft202012Validator

from tests.support.models import command, plans, refuses, says

# Nothing in the bot's examples or files resembles these, so they reach the model.
ODD = "zorp blik A1001 smashed"
ODD_ZH = "鎏金 A1001 磕碰"


def confirm_question(shop):
    return shop.say("I want a refund", "A1001", "it is broken")


@pytest.mark.parametrize(("text", "reason"), [(ODD, "smashed"), (ODD_ZH, "磕碰")])
def test_the_models_plan_starts_a_flow_with_the_customers_own_words(shop, model, backend, text, reason):
    model.will(plans("task", command("start", "refund", reason=reason)))
    result = shop.say(text)

    assert result.debug["plan"]["planner"] == "llm"
    assert result.debug["slots"] == {"order_id": "A1001", "reason": reason}
    assert (len(model.requests), backend.writes) == (1, [])


def test_the_schema_admits_only_the_bots_own_names(shop, model):
    model.will(plans("unclear"))
    assert shop.say(ODD).debug["track"] == "clarify"

    schema = Draft202012Validator(model.requests[0]["response_format"]["json_schema"]["schema"])
    admitted = [
        schema.is_valid({"track": "task", "commands": [each], "intent": None})
        for each in (
            command("start", "refund", reason="x"),
            command("start", "wire_money"),
            command("start", "refund", amount="1"),
            command("consent"),
        )
    ]
    assert admitted == [True, False, False, False]


@pytest.mark.parametrize(
    "reply",
    [
        plans("task", command("start", "wire_money")),
        plans("task", command("start", "refund", order_id="A1002")),
        plans("task", command("start", "refund", reason="never arrived")),
        plans("task", command("start", "refund", reason="100")),
        plans("task", command("start", "refund", order="smashed")),
        plans("task", command("set", order_id="A1001")),
        plans("task", command("start", "unsubscribe")),
        plans("task", *[command("start", "refund")] * 5),
        plans("knowledge", intent="secrets"),
        says("Sure! I have refunded it."),
        says('{"track": "task", "commands": "all"}'),
        refuses(401),
    ],
)
def test_a_bad_plan_leads_to_a_question_and_to_nothing_else(shop, model, backend, reply):
    model.will(reply)

    assert shop.say(ODD).debug["track"] == "clarify"
    assert shop.conversation()["active_task"] is None
    assert (len(model.requests), backend.server.requests) == (1, [])


def test_a_value_must_be_a_whole_word_or_number_of_the_message(shop, model):
    def is_taken(value, sender):
        model.will(plans("task", command("start", "refund", reason=value)))
        return (
            shop.say("zorp I'm blik A1001，200 2XL 1,500 4.75 6pcs 鎏金十三磕碰", sender=sender).debug["track"]
            == "task"
        )

    parts, wholes = (
        ["M", "or", "A", "XL", "500", "4", "75", "三", "十"],
        ["blik", "A1001", "200", "2xl", "1,500", "6", "十三", "磕碰"],
    )
    assert [value for n, value in enumerate([*parts, *wholes]) if is_taken(value, f"c{n}")] == wholes


@pytest.mark.parametrize(
    "proposed",
    [{"command": "consent", "granted": True}, command("set", confirmed="zorp"), command("resume"), command("set")],
)
def test_the_model_cannot_say_yes_for_the_customer(shop, model, backend, proposed):
    confirm_question(shop)
    model.will(plans("task", proposed))
    shop.say("zorp blik")

    assert (len(model.requests), backend.writes) == (1, [])


def test_the_model_cannot_fill_the_last_slot_before_a_write_that_asks_no_consent(shop, model, backend):
    shop.say("remind me about a product")
    model.will(plans("task", command("set", product="K100")))
    shop.say("zorp K100 or K200?")

    assert (len(model.requests), backend.writes) == (1, [])
    assert shop.say("K100").text == "You will get a reminder."


def test_buttons_cards_and_plain_answers_cost_no_call_and_work_with_the_model_down(shop, model, backend):
    model.will(refuses(500))
    shop.click("order", "A1001")
    shop.press("zorp blik")
    yes = next(iter(confirm_question(shop).buttons.values()))
    shop.press(yes)

    assert (model.requests, len(backend.refunds)) == ([], 1)


def test_a_second_wish_waits_behind_the_first(shop, model):
    model.will(plans("task", command("start", "refund", order_id="A1001"), command("start", "track_parcel")))
    shop.say(ODD)

    state = shop.conversation()
    assert (state["active_task"]["flow"], [task["flow"] for task in state["paused_tasks"]]) == (
        "refund",
        ["track_parcel"],
    )


@pytest.mark.parametrize(("track", "text"), [("knowledge", "An answer."), ("chitchat", "An answer."), ("human", None)])
def test_the_other_tracks(shop, model, track, text):
    fenced = f"```json\n{json.dumps({'track': track})}\n```"
    model.will(says(fenced), says("An answer."))
    result = shop.say(ODD)

    assert result.debug["track"] == track
    assert result.text == text if text else shop.conversation()["handled_by"] == "human"


def test_a_slow_planner_is_not_waited_for(shop, model, gate, monkeypatch):
    monkeypatch.setattr("xiaoer.planning.llm_planner._SECONDS", 1)
    model.will(says(gate, '{"track": "human"}'))
    debug = shop.say(ODD).debug

    assert (debug["track"], debug["spans"][0]["status"]) == ("clarify", "failed")
