"""Amazon Bedrock's ConverseStream, under the function's role or with a Bedrock API key."""

import json
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Any

import boto3
import urllib3
from botocore import UNSIGNED
from botocore.config import Config
from botocore.eventstream import ParserError
from botocore.exceptions import (
    BotoCoreError,
    ClientError,
    ConnectionClosedError,
    EndpointConnectionError,
    ReadTimeoutError,
)

from xiaoer.base import exact_json
from xiaoer.llm.config import ModelConfig
from xiaoer.llm.messages import Ending, Message, ModelFailed, ModelRequest, Piece, ToolCall, Usage

_RETRIED = (408, 409, 429, *range(500, 600))
_CUT_OFF = ("content_filtered", "malformed_model_output", "malformed_tool_use", "model_context_window_exceeded")


class Bedrock:
    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self._refused: set[str] = set()  # fields that this model has turned out not to take
        settings = Config(
            connect_timeout=2,
            read_timeout=config.timeout,
            retries={"total_max_attempts": 1},
            signature_version=UNSIGNED if config.api_key else None,
        )
        self._client = boto3.Session().client(
            "bedrock-runtime", region_name=config.region or None, endpoint_url=config.endpoint or None, config=settings
        )
        if config.api_key:  # botocore would read a key only from the environment, which all models share
            self._client.meta.events.register("before-send.bedrock-runtime", self._authorize)

    def stream(self, request: ModelRequest) -> Generator[Piece | Ending]:
        try:
            with closing(self._open(request)) as events:
                yield from _read(events)
        except ClientError as error:
            status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode")
            code = error.response["Error"].get("Code") or f"HTTP {status}"
            raise ModelFailed(code, retry_after=0.2 if status in _RETRIED else None) from None
        except (ReadTimeoutError, urllib3.exceptions.TimeoutError):
            raise ModelFailed("timeout") from None
        except (ConnectionClosedError, EndpointConnectionError):  # a kept connection can die while the function sleeps
            raise ModelFailed("no connection", retry_after=0) from None
        except (BotoCoreError, ParserError, urllib3.exceptions.HTTPError) as error:
            raise ModelFailed(type(error).__name__) from None

    def _authorize(self, request: Any, **_: Any) -> None:
        request.headers["Authorization"] = f"Bearer {self._config.api_key}"

    def _open(self, request: ModelRequest) -> Any:
        """Only some models take a schema or a temperature, and only asking again without it tells which."""
        known = frozenset(self._refused)
        while True:
            try:
                events = self._client.converse_stream(**self._body(request, known))["stream"]
            except self._client.exceptions.ValidationException as refusal:
                said = str(refusal).lower()
                named = {"temperature"} if "temperature" in said else {"schema"} if request.schema else set()
                if named <= known:
                    raise
                known |= named
            else:
                self._refused |= known
                return events

    def _body(self, request: ModelRequest, refused: frozenset[str]) -> dict[str, Any]:
        body: dict[str, Any] = {
            "modelId": self._config.name,
            "system": [{"text": request.system}],
            "messages": _alternating(request.messages, with_tools=bool(request.tools)),
            "inferenceConfig": {"maxTokens": request.max_tokens},
        }
        if request.temperature is not None and "temperature" not in refused:
            body["inferenceConfig"]["temperature"] = min(request.temperature, 1)
        if self._config.options:
            body["additionalModelRequestFields"] = json.loads(exact_json.dumps(self._config.options))
        if request.tools:
            specs = [
                {
                    "name": tool.name,
                    "description": tool.description or tool.name,
                    "inputSchema": {"json": tool.parameters},
                }
                for tool in request.tools
            ]
            body["toolConfig"] = {"tools": [{"toolSpec": spec} for spec in specs]}
        if request.schema and "schema" not in refused:
            structure = {"jsonSchema": {"name": "result", "schema": json.dumps(request.schema)}}
            body["outputConfig"] = {"textFormat": {"type": "json_schema", "structure": structure}}
        return body


def _alternating(messages: Iterable[Message], *, with_tools: bool) -> list[dict[str, Any]]:
    """Bedrock wants the user first, and then each role in turn."""
    turns: list[dict[str, Any]] = []
    for message in messages:
        role = "assistant" if message.role == "assistant" else "user"
        blocks = _blocks(message) if with_tools else _as_text(message)
        if turns and turns[-1]["role"] == role:
            turns[-1]["content"] += blocks
        elif blocks and (turns or role == "user"):
            turns.append({"role": role, "content": blocks})
    return turns


def _blocks(message: Message) -> list[dict[str, Any]]:
    if message.role == "tool":
        return [{"toolResult": {"toolUseId": message.tool_call_id, "content": [{"text": message.content or "-"}]}}]
    uses = [{"toolUseId": call.id, "name": call.name, "input": _input(call)} for call in message.tool_calls]
    text = [{"text": message.content}] if message.content.strip() else []
    return [*(message.reasoning or ()), *text, *({"toolUse": use} for use in uses)]


def _as_text(message: Message) -> list[dict[str, Any]]:
    """Tool blocks are refused in a request that offers no tools, and there is no way to offer but forbid them."""
    lines = [f"Result of the tool: {message.content}" if message.role == "tool" else message.content]
    lines += [f"(I used {call.name} with {call.arguments})" for call in message.tool_calls]
    return [{"text": line} for line in lines if line.strip()]


def _input(call: ToolCall) -> Any:
    try:
        arguments = json.loads(call.arguments)
    except ValueError:
        return {}
    return arguments if isinstance(arguments, dict) else {}


def _read(events: Iterable[dict[str, Any]]) -> Iterator[Piece | Ending]:
    calls: dict[int, ToolCall] = defaultdict(ToolCall)
    thoughts: dict[int, dict[str, Any]] = defaultdict(dict)
    usage = finish = None
    for event in events:
        block = event.get("contentBlockStart") or event.get("contentBlockDelta") or {}
        index, delta = block.get("contentBlockIndex", 0), block.get("delta", {})
        if started := block.get("start", {}).get("toolUse"):
            calls[index] = ToolCall(started["toolUseId"], started["name"])
        if "toolUse" in delta:
            calls[index].arguments += delta["toolUse"]["input"]
        for key, part in delta.get("reasoningContent", {}).items():
            thoughts[index][key] = thoughts[index].get(key, part[:0]) + part
        thought = delta.get("reasoningContent", {}).get("text")
        yield Piece("thinking", thought) if thought else Piece("text", delta.get("text", ""))
        finish = event.get("messageStop", {}).get("stopReason") or finish
        if counted := event.get("metadata", {}).get("usage"):
            read = sum(counted.get(key, 0) for key in ("inputTokens", "cacheReadInputTokens", "cacheWriteInputTokens"))
            usage = Usage(read, counted.get("outputTokens", 0))
    if finish is None or finish in _CUT_OFF:
        raise ModelFailed(f"the stream was cut off ({finish or 'no reason given'})")
    reasoning = [
        {"reasoningContent": parts if "redactedContent" in parts else {"reasoningText": {"text": "", **parts}}}
        for parts in thoughts.values()
    ]
    yield Ending(list(calls.values()), usage, reasoning or None, truncated=finish == "max_tokens")
