"""Each vendor's wire format and quirks, against scripted servers."""

import pytest

from tests.support.models import ScriptedModel, bedrock_stream, chunk, refuses, says, streamed, tool_part
from tests.support.servers import HANG_UP, Response
from xiaoer.base import clock
from xiaoer.llm.advisors import Occasion
from xiaoer.llm.config import ModelConfig
from xiaoer.llm.messages import Message, ModelFailed, ModelRequest, ToolCall, ToolSpec, Usage
from xiaoer.llm.models import Models
from xiaoer.llm.providers.openai import _NO_THINKING_AT

TOOL = ToolSpec("get_order", "", {"type": "object"})
HELLO = [Message("user", "Hello")]


@pytest.fixture
def model(serve):
    return ScriptedModel(serve)


@pytest.fixture
def connect(model):
    def connect(secrets=None, **config):
        configs = {"main": ModelConfig(**{"name": "scripted", "endpoint": model.url, **config})}
        models = Models(configs, ({} if secrets is None else secrets).get, list)
        occasion = Occasion("answer", "u1", {}, clock.now(), lambda: 60)
        return lambda messages=HELLO, **more: models.call("main", ModelRequest("Be kind.", messages, **more), occasion)

    return connect


@pytest.mark.parametrize(
    "pieces",
    [
        [chunk(reasoning_content="Hm."), "Hi <b>"],
        [chunk(reasoning="Hm."), "Hi <b>"],
        ["<think>Hm.</think>Hi <b>"],
        list("\n<think>Hm.</think>Hi <b>"),
    ],
)
def test_thinking_is_told_from_the_answer_wherever_a_server_puts_it(connect, model, pieces):
    model.will(says(b": a comment\n\n", *pieces))
    response = connect()()

    assert (response.thinking, response.text, response.usage) == ("Hm.", "Hi <b>", Usage(100, 20))


def test_usage_is_read_from_the_finishing_chunk_or_else_estimated(connect, model):
    counted = {**chunk("stop", content="Hi"), "usage": {"prompt_tokens": 5, "completion_tokens": 1}}
    zeros = {**counted, "usage": {"prompt_tokens": 0, "completion_tokens": 0}}
    model.will(streamed(counted), streamed(chunk("stop", content="Hi")), streamed(zeros))
    call = connect()

    assert [call().usage for _ in range(3)] == [Usage(5, 1), *[Usage(4, 1, estimated=True)] * 2]


@pytest.mark.parametrize("index", [None, 0])
@pytest.mark.parametrize("later", [(), ("one", "c1"), (None, "a fresh id")])
def test_calls_with_no_index_of_their_own_are_told_apart_by_id(connect, model, index, later):
    first = tool_part(index, '{"a"', "one", "c1"), tool_part(index, ":1}", *later)
    model.will(says(*first, tool_part(index, "{}", "two", "c2")))

    assert connect()().tool_calls == [ToolCall("c1", "one", '{"a":1}'), ToolCall("c2", "two", "{}")]


def test_a_server_that_refuses_a_schema_is_asked_for_json_from_then_on(connect, model):
    model.will(refuses(400, "This response_format type is unavailable now"), says("{}"))
    call = connect()
    call(schema={"type": "object"})
    call(schema={"type": "object"})

    assert [r["response_format"]["type"] for r in model.requests] == ["json_schema", "json_object", "json_object"]


def test_fields_that_a_model_refuses_are_changed(connect, model):
    model.will(
        refuses(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
        refuses(400, "'temperature' does not support 0.7"),
        refuses(400, "The `reasoning_content` in the thinking mode must be passed back"),
        says("Hi"),
    )
    history = [*HELLO, Message("assistant", "Hi"), *HELLO, Message("assistant", "Hi", reasoning="Hm."), *HELLO]
    connect(options={"top_k": 20})(history, temperature=0.7, tools=[TOOL])

    sent = model.requests[-1]
    assert (sent["max_completion_tokens"], sent["top_k"]) == (4096, 20)
    assert not sent.keys() & {"max_tokens", "temperature"}
    assert [m["reasoning_content"] for m in sent["messages"] if m["role"] == "assistant"] == ["", "Hm."]


@pytest.mark.parametrize(
    ("refusal", "tries"),
    [
        (refuses(503), 2),
        (refuses(429, headers={"retry-after-ms": "10"}), 2),
        (refuses(429, headers={"retry-after": "30"}), 1),
        (refuses(429, code="insufficient_quota"), 1),
        (refuses(402), 1),
        (refuses(400, "temperature"), 2),
    ],
)
def test_it_asks_again_only_where_that_can_help_and_never_quotes_the_vendor(connect, model, refusal, tries):
    model.will(refusal)
    with pytest.raises(ModelFailed, match=r"^HTTP \d+$"):
        connect()()

    assert len(model.requests) == tries


def test_a_changed_key_is_used_by_the_next_call(connect, model):
    model.will(says("Hi"))
    secrets = {"KEY": "old"}
    call = connect(secrets, api_key="${KEY}", endpoint=f"{model.url}/v1/chat/completions")
    call()
    secrets["KEY"] = "new"
    call()

    assert [(r.path, r.headers["authorization"]) for r in model.server.requests] == [
        ("/v1/chat/completions", "Bearer old"),
        ("/v1/chat/completions", "Bearer new"),
    ]


def delta(index, **delta):
    return "contentBlockDelta", {"contentBlockIndex": index, "delta": delta}


def stop(reason="end_turn"):
    usage = {"inputTokens": 10, "cacheReadInputTokens": 90, "outputTokens": 20, "totalTokens": 120}
    return ("messageStop", {"stopReason": reason}), ("metadata", {"usage": usage})


def test_bedrock_gets_its_reasoning_and_tool_calls_back_in_alternating_turns(connect, model):
    model.will(
        bedrock_stream(
            delta(0, reasoningContent={"text": "H"}),
            delta(0, reasoningContent={"text": "m."}),
            delta(0, reasoningContent={"signature": "signed"}),
            delta(1, text="One moment."),
            (
                "contentBlockStart",
                {"contentBlockIndex": 2, "start": {"toolUse": {"toolUseId": "t", "name": "get_order"}}},
            ),
            delta(2, toolUse={"input": '{"id":'}),
            delta(2, toolUse={"input": '"A1"}'}),
            *stop("tool_use"),
        )
    )
    call = connect(provider="bedrock", api_key="key")
    first = call(tools=[TOOL])
    assert (first.thinking, first.text, first.usage) == ("Hm.", "One moment.", Usage(100, 20))

    asked = Message("assistant", first.text, first.tool_calls, reasoning=first.reasoning)
    history = [Message("assistant", "Welcome"), *HELLO, *HELLO, asked, Message("tool", "paid", tool_call_id="t")]
    call(history, tools=[TOOL])
    assert model.server.requests[-1].headers["authorization"] == "Bearer key"
    assert model.requests[-1]["messages"] == [
        {"role": "user", "content": [{"text": "Hello"}, {"text": "Hello"}]},
        {
            "role": "assistant",
            "content": [
                {"reasoningContent": {"reasoningText": {"text": "Hm.", "signature": "signed"}}},
                {"text": "One moment."},
                {"toolUse": {"toolUseId": "t", "name": "get_order", "input": {"id": "A1"}}},
            ],
        },
        {"role": "user", "content": [{"toolResult": {"toolUseId": "t", "content": [{"text": "paid"}]}}]},
    ]

    call(history)
    assert {key for turn in model.requests[-1]["messages"] for block in turn["content"] for key in block} == {"text"}


def test_a_bedrock_model_that_takes_no_schema_is_asked_without_one(connect, model):
    refusal = Response(400, {"message": "outputConfig is not supported"}, {"x-amzn-ErrorType": "ValidationException"})
    model.will(lambda request: refusal, bedrock_stream(delta(0, text="{}"), *stop()))

    assert connect(provider="bedrock")(schema={"type": "object"}).text == "{}"
    assert ["outputConfig" in request for request in model.requests] == [True, False]


@pytest.mark.parametrize(
    ("provider", "field", "answer"),
    [("openai", "json_schema", says("{}")), ("bedrock", "outputConfig", bedrock_stream(delta(0, text="{}"), *stop()))],
)
def test_a_change_that_did_not_help_is_not_kept(connect, model, provider, field, answer):
    refusal = Response(400, {"message": "too long, with its schema"}, {"x-amzn-ErrorType": "ValidationException"})
    model.will(lambda request: refusal)
    call = connect(provider=provider)
    with pytest.raises(ModelFailed):
        call(schema={"type": "object"})
    model.will(answer)
    call(schema={"type": "object"})

    assert field in str(model.requests)


@pytest.mark.parametrize("fault", [lambda request: HANG_UP, refuses(502)])
def test_bedrock_is_asked_again_after_a_passing_fault(connect, model, fault):
    model.will(fault, bedrock_stream(delta(0, text="Hi"), *stop()))

    assert connect(provider="bedrock")().text == "Hi"


@pytest.mark.parametrize("end", [[], [("throttlingException", {"message": "slow down"})], stop("malformed_tool_use")])
def test_a_bedrock_stream_that_breaks_off_fails(connect, model, end):
    model.will(bedrock_stream(delta(0, text="Hi"), *end))

    with pytest.raises(ModelFailed, match=r"cut off|throttlingException"):
        connect(provider="bedrock")()


@pytest.mark.parametrize(("reason", "truncated"), [("end_turn", False), ("max_tokens", True)])
def test_bedrock_says_when_it_stopped_at_max_tokens(connect, model, reason, truncated):
    model.will(bedrock_stream(delta(0, text="Hi"), *stop(reason)))

    assert connect(provider="bedrock")().truncated is truncated


def test_a_model_that_takes_tools_only_without_thinking_is_asked_so_when_it_has_tools(connect, model):
    model.will(refuses(400, "Function tools with reasoning_effort are not supported"), says("Hi"))
    call = connect()
    call(tools=[TOOL])
    call(tools=[TOOL])
    call()

    assert [request.get("reasoning_effort") for request in model.requests] == [None, "none", "none", None]


def test_a_model_that_always_thinks_is_no_longer_told_not_to(connect, model, monkeypatch):
    monkeypatch.setitem(_NO_THINKING_AT, "0.1", _NO_THINKING_AT["aliyuncs.com"])  # 127.0.0.1's last two labels
    model.will(refuses(400, "The value of the enable_thinking parameter is restricted to True."), says("Hi"))
    call = connect()
    call(quick=True)
    call(quick=True)
    connect(options={"enable_thinking": True})(quick=True)

    assert [request.get("enable_thinking") for request in model.requests] == [False, None, None, True]
