"""A question, through the workflow and a model, to its answer."""

import json
from decimal import Decimal

import pytest
from botocore.exceptions import ClientError

from tests.support.aws_calls import intercepted, recorded
from tests.support.models import (
    ASSISTANT,
    buffered_events,
    chunk,
    ending,
    joined,
    refuses,
    says,
    streamed,
    tool_part,
    uses,
)
from tests.support.servers import HANG_UP, Response
from tests.support.shop import Shop
from xiaoer.chain.stages import StageRunner

RETURNS = "Can unopened goods be returned?"
TEN = "InitContext Conversation ModelResolve SystemPrompt Mcp Skill WebSearch ContextCollector Rag LlmCall"


def statuses(result):
    return {stage["stage"]: stage["status"] for stage in result.debug["stages"]}


def test_one_question_runs_all_ten_stages_and_no_key_leaves_the_secret(deploy, model, warehouse, capfd):
    keys = {"LLM_KEY": "key-of-the-model", "MCP_TOKEN": "key-of-the-server"}
    shop = deploy(MCP_URL=warehouse.url, SEARCH_URL=model.url, **keys)
    model.will(says("Yes, within 30 days [1]."))

    with recorded() as calls:
        result = shop.say(RETURNS, agent="default")

    assert list(statuses(result).items()) == [(name, "ok") for name in TEN.split()]
    assert [stage["order"] for stage in result.debug["stages"]] == [0, 5, 10, 15, 20, 30, 35, 40, 50, 80]
    assert all(stage["ms"] >= 0 and stage["start_ms"] >= 0 for stage in result.debug["stages"])
    assert [operation for operation, _ in calls].count("Invoke") == 6  # the four serial stages share one
    assert (model.requests[0]["temperature"], model.requests[0]["max_tokens"]) == (0.7, 4096)
    assert model.server.requests[0].headers["authorization"] == "Bearer key-of-the-model"
    assert "key-of-the" not in f"{calls}{result.body}{capfd.readouterr()}"


def test_with_its_settings_unset_the_model_is_off_and_a_passage_answers(stack):
    result = Shop(stack).deploy(ASSISTANT).say(RETURNS, agent="default")

    assert "30 days" in result.text
    assert [name for name, status in statuses(result).items() if status != "skipped"] == ["Rag", "LlmCall"]


def test_sources_are_what_was_cited_in_the_order_of_the_marks(shop, model):
    model.will(says("First [", "2]. Second [1, 2]. Made up [9]."))
    events = buffered_events(shop, "Are kettles with a warranty returned unopened?")

    (message,) = events[-1][1]["messages"]
    offered = [line[4:] for line in model.system_prompt.splitlines() if line[:3] in ("[1]", "[2]")]
    assert message["text"] == joined(events, "text") == "First [1]. Second [2][1]. Made up ."
    assert [source["title"] for source in message["sources"]] == offered[::-1]

    model.will(says("I do not know."))
    assert shop.say(RETURNS, agent="default").messages[0]["sources"] == []
    assert model.requests[0]["messages"][2] == {"role": "assistant", "content": "First. Second. Made up ."}


@pytest.mark.parametrize(
    "fault",
    [
        refuses(500),
        refuses(401),
        lambda request: HANG_UP,
        lambda request: Response(200, b"<html>a proxy's page</html>"),
        streamed(b"data: {not json\n\n"),
        streamed({"choices": "none"}),
        streamed(chunk(content=["a list"]), chunk("stop")),
        says(),
    ],
)
def test_a_passage_answers_when_the_model_does_not(shop, model, fault):
    model.will(fault)
    result = shop.say(RETURNS, agent="default")

    assert "30 days" in result.text
    assert result.messages[0]["sources"][0]["source"] == "policies.md"


def test_the_trace_shows_a_model_that_spent_its_tokens_on_thinking(shop, model):
    model.will(streamed(chunk(reasoning_content="Let me"), *ending("length")))
    result = shop.say(RETURNS, agent="default")

    assert "30 days" in result.text
    assert result.debug["spans"][0]["truncated"] is True


def test_a_silent_model_is_given_up_on(shop, model, gate):
    model.will(says(gate, "too late"))
    result = shop.say(RETURNS, agent="hasty")

    assert "30 days" in result.text
    assert result.debug["spans"][0]["error"] == "timeout"
    assert statuses(result)["LlmCall"] == "failed"


def test_a_model_that_never_stops_is_cut_off_inside_the_turns_time(shop, model, monkeypatch):
    def endless():
        while True:
            yield f"data: {json.dumps(chunk(content=''))}\n\n".encode()

    def spend_the_time(request):
        monkeypatch.setattr("xiaoer.service.progress._KEPT_FOR_COMMIT", 25)
        return Response(200, endless())

    model.will(spend_the_time)

    assert "30 days" in shop.say(RETURNS, agent="default").text


def test_tokens_and_cost_are_counted_over_the_turn(shop, model):
    model.will(uses("get_order", order_id="A1001"), says("It is in Shanghai."))
    debug = shop.say("Where is A1001?", agent="default").debug

    assert debug["usage"] == {"calls": 2, "input_tokens": 200, "output_tokens": 40, "cost": Decimal("0.0008")}
    assert [(span["kind"], span["name"], span["status"]) for span in debug["spans"]] == [
        ("model", "main", "ok"),
        ("tool", "get_order", "ok"),
        ("model", "main", "ok"),
    ]


def test_past_its_daily_cap_the_bot_goes_on_without_the_model_until_tomorrow(shop, model):
    model.will(says("From the model."))
    texts = [shop.say(RETURNS, sender=sender, agent="capped").text for sender in ("u1", "u2", "u3")]

    assert texts[:2] == ["From the model."] * 2
    assert "30 days" in texts[2]
    assert len(model.requests) == 2
    shop.wait(86400)
    assert shop.say(RETURNS, agent="capped").text == "From the model."


def test_an_answer_is_kept_though_its_usage_could_not_be_counted(shop, model, log_records):
    def throttle(operation, parameters, proceed):
        if operation == "UpdateItem" and "USAGE#" in str(parameters["Key"]):
            raise ClientError({"Error": {"Code": "ThrottlingException"}}, operation)
        return proceed()

    model.will(says("From the model."))
    with intercepted(throttle):
        assert shop.say(RETURNS, agent="capped").text == "From the model."

    assert [record.cause for record in log_records if record.levelname == "ERROR"] == ["ThrottlingException"]


def test_history_is_the_latest_whole_turns_that_fit_and_ends_with_the_session(shop, model):
    model.will(says("An answer of some forty letters, or so."))
    shop.say(*(f"Question {number}, which has forty letters too" for number in range(5)), agent="plain")

    heard = [message["content"][:10] for message in model.requests[-1]["messages"] if message["role"] == "user"]
    assert heard == ["Question 1", "Question 2", "Question 3", "Question 4"]
    shop.wait(3601)
    shop.say("And now?", agent="plain")
    assert [message["role"] for message in model.requests[-1]["messages"]] == ["system", "user"]


@pytest.mark.parametrize("secret", ["13812345678", "138 1234 5678", "１３８１２３４５６７８", "rival  MART", "某宝"])
def test_what_is_filtered_never_leaves_however_it_is_split(shop, model, secret):
    thinking = [chunk(reasoning_content=letter) for letter in f"Say {secret}"]
    model.will(says(*thinking, *f"Try {secret} or 010-12345678."))
    events = buffered_events(shop, f"Should I try {secret}?")

    assert joined(events, "thinking") == "Say ***"
    assert joined(events, "text") == shop.turns()[0]["messages"][0]["text"] == "Try *** or 010-12345678."
    assert model.requests[0]["messages"][-1]["content"] == "Should I try ***?"


def test_small_talk_is_in_the_shops_persona_and_searches_nothing(shop, model):
    model.will(says("Momo is very well!"))
    result = shop.say("how are you")

    assert (result.debug["track"], result.text) == ("chitchat", "Momo is very well!")
    assert model.system_prompt.startswith("You are Momo")
    assert statuses(result)["Rag"] == "skipped"
    assert "get_order" not in str(model.requests[0]["tools"])

    model.will(refuses(401))
    assert shop.say("how are you").text.startswith("Very well")
    model.will(says("unused"))
    assert shop.say("thanks").debug["track"] == "chitchat"
    assert model.requests == []


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (says("All set! Give it 48 hours."), "All set! Give it 48 hours."),
        (says("All set! Give it 24 hours."), "Done. Mail stops within 48 hours."),
        (says("48 hours, and here is 10% off."), "Done. Mail stops within 48 hours."),
        (streamed(chunk(content="Within 48 hours, we"), *ending("length")), "Done. Mail stops within 48 hours."),
        (refuses(401), "Done. Mail stops within 48 hours."),
    ],
)
def test_a_rephrasing_is_used_only_if_it_keeps_the_facts(shop, model, reply, expected):
    model.will(reply)

    assert shop.say("unsubscribe me").messages[-1]["text"] == expected


@pytest.mark.parametrize(("lost", "is_answered"), [("ContextCollector", True), ("SystemPrompt", False)])
def test_an_invocation_that_dies_is_left_out_only_if_its_stages_are_optional(
    shop, model, monkeypatch, lost, is_answered
):
    def run(runner, event, run=StageRunner.run):
        if lost in event["stages"]:
            raise MemoryError
        return run(runner, event)

    monkeypatch.setattr(StageRunner, "run", run)
    model.will(says("From the model."))
    result = shop.say(RETURNS, agent="default")

    assert "failed" in statuses(result).values()
    assert (result.text == "From the model.") == bool(model.requests) == is_answered


def test_what_stages_and_providers_log_carries_the_messages_id(deploy, serve, log_records, monkeypatch):
    def fail(*_):
        raise KeyError

    monkeypatch.setattr("xiaoer.chain.handlers.rag.Rag.handle", fail)
    monkeypatch.setattr("xiaoer.llm.providers.openai.OpenAiCompatible._open", lambda *_: 1 / 0)
    deploy(MCP_URL=serve(refuses(500)).url).say(RETURNS, agent="default")

    ids = {record.getMessage(): record.correlation_id for record in log_records}
    assert ids["stage failed"] == ids["MCP server did not answer"] == ids["provider raised"] == ids["answered"]
    assert ids["answered"]


def test_what_a_vendor_attaches_to_a_tool_call_goes_back_unchanged(shop, model):
    signature, call = {"google": {"thought_signature": "c2ln"}}, tool_part(0, "{}", "any_tool", "call_1")
    call["choices"][0]["delta"]["tool_calls"][0]["extra_content"] = signature
    model.will(streamed(call, *ending("tool_calls")), says("Done."))

    assert shop.say(RETURNS, agent="default").text == "Done."
    assert model.requests[1]["messages"][-2]["tool_calls"][0]["extra_content"] == signature
