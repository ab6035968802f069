"""The wire format of OpenAI's Responses API, for the models that take tools in no other way."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from xiaoer.llm.messages import Ending, Message, ModelFailed, ModelRequest, Piece, ToolCall, Usage

_TEXT = ("response.output_text.delta", "response.refusal.delta")
_THINKING = ("response.reasoning_text.delta", "response.reasoning_summary_text.delta")
_ENDS = ("response.completed", "response.incomplete")


def body(request: ModelRequest, options: Mapping[str, Any]) -> dict[str, Any]:
    """The vendor is asked to keep nothing, so the model's reasoning comes encrypted and is sent back."""
    extra = dict(options)
    if effort := extra.pop("reasoning_effort", None):
        extra.setdefault("reasoning", {"effort": effort})
    fields: dict[str, Any] = {
        "instructions": request.system,
        "input": [item for message in request.messages for item in _items(message)],
        "max_output_tokens": request.max_tokens,
        "store": False,
        "include": ["reasoning.encrypted_content"],
        "extra_body": extra,
    }
    if request.tools:  # strict is the default here, and would make every optional argument required
        fields["tools"] = [{"type": "function", **vars(tool), "strict": False} for tool in request.tools]
    if request.schema:
        fields["text"] = {"format": {"type": "json_schema", "name": "result", "strict": True, "schema": request.schema}}
    return fields


def _items(message: Message) -> Iterator[dict[str, Any]]:
    """The model's own items go back in their order, but with only those calls that the tool loop made."""
    if message.role == "tool":
        yield {"type": "function_call_output", "call_id": message.tool_call_id, "output": message.content}
        return
    calls = map(_call, message.tool_calls)
    if isinstance(message.reasoning, list):
        for item in message.reasoning:
            if item["type"] != "function_call":
                yield item
            elif call := next(calls, None):
                yield item | call
    elif message.content:
        yield {"role": message.role, "content": message.content}
    yield from calls


def _call(call: ToolCall) -> dict[str, Any]:
    return {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": call.arguments or "{}"}


def read(events: Iterable[dict[str, Any]]) -> Iterator[Piece | Ending]:
    items: list[dict[str, Any]] = []
    for event in events:
        kind = event["type"]
        if kind in _ENDS:
            yield _ending(event["response"], items)
            return
        if kind in ("error", "response.failed"):
            raise ModelFailed("an error in the stream")
        if kind == "response.output_item.done":
            items.append(event["item"])
        yield Piece("text" if kind in _TEXT else "thinking", event["delta"] if kind in _TEXT + _THINKING else "")
    raise ModelFailed("the stream was cut off (no reason given)")


def _ending(response: dict[str, Any], items: list[dict[str, Any]]) -> Ending:
    truncated = (response.get("incomplete_details") or {}).get("reason") == "max_output_tokens"
    if response.get("status") == "incomplete" and not truncated:
        raise ModelFailed("the stream was cut off (incomplete)")
    made = (item for item in items if item["type"] == "function_call")
    calls = [ToolCall(item["call_id"], item["name"], item["arguments"]) for item in made]
    counted = response.get("usage")
    usage = Usage(int(counted["input_tokens"]), int(counted["output_tokens"])) if counted else None
    return Ending(calls, usage, items, truncated)
