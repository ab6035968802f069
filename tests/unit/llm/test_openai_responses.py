"""A model that takes tools only through the Responses API. Both directions are checked against the SDK's own types."""

import pytest
from openai.types.responses import FunctionToolParam, ResponseInputItem, ResponseOutputItem, ResponseTextConfigParam
from pydantic import TypeAdapter

from tests.support.models import ScriptedModel, refuses, says, streamed
from xiaoer.base import clock
from xiaoer.llm.advisors import Occasion
from xiaoer.llm.config import ModelConfig
from xiaoer.llm.messages import Message, ModelFailed, ModelRequest, ToolSpec, Usage
from xiaoer.llm.models import Models
from xiaoer.llm.tool_loop import MAX_CALLS_IN_A_ROUND, Tool, ToolLoop

TOOL = ToolSpec("get_order", "", {"type": "object"})
NO_TOOLS = refuses(400, "No tools with reasoning_effort here. Use /v1/responses or set reasoning_effort to 'none'.")
NO_NONE = refuses(400, "Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}
ASIDE = {"type": "message", "id": "m_1", "role": "assistant", "status": "completed", "phase": "commentary"}
ASIDE["content"] = [{"type": "output_text", "text": "One moment.", "annotations": []}]


def call_item(number):
    arguments = f'{{"id":{number}}}'
    return {
        "type": "function_call",
        "id": f"f{number}",
        "call_id": f"c{number}",
        "name": TOOL.name,
        "arguments": arguments,
    }


def done(item):
    TypeAdapter(ResponseOutputItem).validate_python(item)
    return {"type": "response.output_item.done", "item": item}


def text(delta):
    return {"type": "response.output_text.delta", "delta": delta}


def end(reason=None):
    status = "incomplete" if reason else "completed"
    response = {"status": status, "incomplete_details": reason and {"reason": reason}}
    return {"type": f"response.{status}", "response": response | {"usage": {"input_tokens": 9, "output_tokens": 2}}}


class Caller:
    def __init__(self, model, **config):
        self.models = Models({"main": ModelConfig(name="scripted", endpoint=model.url, **config)}, {}.get, list)
        self.occasion = Occasion("answer", "u1", {}, clock.now(), lambda: 60)

    def ask(self, request):
        return self.models.call("main", request, self.occasion)


def hello(**more):
    return ModelRequest("Be kind.", [Message("user", "Hello")], **more)


def paths(model):
    return [request.path for request in model.server.requests]


@pytest.fixture
def model(serve):
    return ScriptedModel(serve)


def test_a_tool_loop_runs_through_responses_once_none_is_refused_too(model):
    calls = [call_item(number) for number in range(MAX_CALLS_IN_A_ROUND + 1)]
    model.will(NO_TOOLS, NO_NONE, streamed(*map(done, [THOUGHT, ASIDE, *calls]), end()), streamed(text("Hi"), end()))
    caller, tool = Caller(model), Tool(TOOL, lambda arguments, _: f"order {arguments['id']}")
    assert ToolLoop(caller.ask, {TOOL.name: tool}, caller.occasion, lambda *_: None, 6, 1000).run(hello()) is None

    last, made = model.requests[-1], calls[:-1]
    results = [{"type": "function_call_output", "call_id": f"c{n}", "output": f"order {n}"} for n in range(len(made))]
    assert paths(model) == [*["/chat/completions"] * 2, *["/responses"] * 2]
    assert last["input"] == [{"role": "user", "content": "Hello"}, THOUGHT, ASIDE, *made, *results]
    assert (last["instructions"], last["store"], "reasoning_effort" in last) == ("Be kind.", False, False)
    TypeAdapter(list[ResponseInputItem]).validate_python(last["input"])
    TypeAdapter(list[FunctionToolParam]).validate_python(last["tools"])


def test_a_model_that_takes_none_stays_with_chat_completions(model):
    model.will(NO_TOOLS, says("Hi"))

    assert Caller(model).ask(hello(tools=[TOOL])).text == "Hi"
    assert set(paths(model)) == {"/chat/completions"}


def test_responses_is_not_kept_where_it_did_not_help(model):
    model.will(NO_TOOLS, NO_NONE, refuses(404), says("Hi"))
    caller = Caller(model)
    with pytest.raises(ModelFailed, match="404"):
        caller.ask(hello(tools=[TOOL]))

    assert (caller.ask(hello()).text, paths(model)[-1]) == ("Hi", "/chat/completions")


def test_settings_and_a_schema_are_put_in_its_terms(model):
    answer = streamed({"type": "response.reasoning_summary_text.delta", "delta": "Hm."}, text("{"), text("}"), end())
    model.will(refuses(400, "Only in v1/responses."), refuses(400, "Unsupported parameter: 'temperature'"), answer)
    caller = Caller(model, options={"reasoning_effort": "low"})
    response = caller.ask(hello(schema={"type": "object"}, temperature=0.7, max_tokens=99))

    last = model.requests[-1]
    assert (response.thinking, response.text, response.usage) == ("Hm.", "{}", Usage(9, 2))
    assert (last["reasoning"], last["max_output_tokens"], "temperature" in last) == ({"effort": "low"}, 99, False)
    assert TypeAdapter(ResponseTextConfigParam).validate_python(last["text"])["format"]["schema"] == {"type": "object"}


@pytest.mark.parametrize(
    "last", [[], [end("content_filter")], [{"type": "response.failed"}], [{"type": "error", "message": "no"}]]
)
def test_a_stream_that_breaks_off_fails(model, last):
    model.will(NO_TOOLS, NO_NONE, streamed(text("Hi"), *last))

    with pytest.raises(ModelFailed, match=r"cut off|an error in the stream"):
        Caller(model).ask(hello(tools=[TOOL]))


def test_it_says_when_it_stopped_at_max_tokens(model):
    model.will(NO_TOOLS, NO_NONE, streamed(text("Hi"), end("max_output_tokens")))

    assert Caller(model).ask(hello(tools=[TOOL])).truncated
