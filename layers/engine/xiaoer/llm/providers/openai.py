"""Chat completions, as OpenAI, DeepSeek, Qwen, Ollama and llama.cpp speak them, and when to use Responses instead."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from xiaoer.base import exact_json
from xiaoer.llm.config import ModelConfig
from xiaoer.llm.messages import Ending, Message, ModelFailed, ModelRequest, Piece, ToolCall, Usage
from xiaoer.llm.providers import openai_responses
from xiaoer.llm.providers.inline_thinking import InlineThinking

_OPENAI = "https://api.openai.com/v1"
_QUIRKS_AT = {"openai.com": {"max_completion_tokens"}, "deepseek.com": {"response_format", "reasoning_content"}}
_NO_THINKING_AT: dict[str, dict[str, Any]] = {
    "deepseek.com": {"thinking": {"type": "disabled"}},
    "aliyuncs.com": {"enable_thinking": False},
}
# Each quirk is named for the field that a server's refusal mentions, which is how an unknown server's are learnt.
_QUIRKS = ("max_completion_tokens", "reasoning_content", "stream_options", "temperature")
_RESPONSES = "v1/responses"  # the quirk of a model that chat completions do not serve
_CUT_OFF = ("content_filter", "insufficient_system_resource", "aborted", "error")

_Reader = Callable[[Iterable[dict[str, Any]]], Iterator[Piece | Ending]]


class OpenAiCompatible:
    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        endpoint = (config.endpoint or _OPENAI).rstrip("/").removesuffix("/chat/completions")
        self._domain = ".".join((urlsplit(endpoint).hostname or "").split(".")[-2:])
        self._quirks = set(_QUIRKS_AT.get(self._domain, ()))
        self._client = openai.OpenAI(
            base_url=endpoint, api_key=config.api_key or "none", timeout=config.timeout, max_retries=0
        )

    def stream(self, request: ModelRequest) -> Generator[Piece | Ending]:
        try:
            chunks, read = self._open(request)
            with chunks:
                yield from read(chunk.to_dict(warnings=False) for chunk in chunks)
        except openai.APIStatusError as error:
            raise ModelFailed(f"HTTP {error.status_code}", retry_after=_retry_after(error)) from None
        except (openai.APITimeoutError, httpx2.TimeoutException):
            raise ModelFailed("timeout") from None
        except (openai.APIConnectionError, httpx2.HTTPError):
            raise ModelFailed("no connection", retry_after=0) from None
        except openai.APIError:
            raise ModelFailed("an error in the stream") from None
        except (ValueError, TypeError, AttributeError, KeyError):
            raise ModelFailed("not a chat completion") from None

    def _open(self, request: ModelRequest) -> tuple[Any, _Reader]:
        """A refusal may mention a field for another reason, so a quirk is kept only once it has helped."""
        known = frozenset(self._quirks)
        while True:
            try:
                opened = self._send(request, known)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as refusal:
                named = {quirk for quirk in _QUIRKS if quirk in refusal.message}
                if request.schema and any(word in refusal.message for word in ("response_format", "schema")):
                    named.add("response_format")
                if request.tools and "reasoning_effort" in refusal.message:
                    named.add("reasoning_effort")
                named |= {name for name in self._no_thinking(request) if name in refusal.message}
                if named <= known and ("reasoning_effort" in named or _RESPONSES in refusal.message):
                    named.add(_RESPONSES)  # the last resort, as fewer servers have it
                if named <= known:
                    raise
                known |= named
            else:
                self._quirks |= known
                return opened

    def _send(self, request: ModelRequest, quirks: frozenset[str]) -> tuple[Any, _Reader]:
        options = {name: value for name, value in self._no_thinking(request).items() if name not in quirks}
        options = json.loads(exact_json.dumps(options | self._config.options))
        common: dict[str, Any] = {"model": self._config.name, "stream": True}
        if request.temperature is not None and "temperature" not in quirks:
            common["temperature"] = request.temperature
        if _RESPONSES in quirks:
            body = openai_responses.body(request, options)
            return self._client.responses.create(**common, **body), openai_responses.read
        return self._client.chat.completions.create(**common, **_body(request, options, quirks)), _read

    def _no_thinking(self, request: ModelRequest) -> dict[str, Any]:
        return _NO_THINKING_AT.get(self._domain, {}) if request.quick else {}


def _body(request: ModelRequest, options: dict[str, Any], quirks: frozenset[str]) -> dict[str, Any]:
    wants_reasoning = "reasoning_content" in quirks and bool(request.tools)
    messages = [_message(message, wants_reasoning) for message in request.messages]
    if request.tools and "reasoning_effort" in quirks:  # chat completions take tools only with thinking off
        options = options | {"reasoning_effort": "none"}
    body: dict[str, Any] = {
        "messages": [{"role": "system", "content": request.system}, *messages],
        "max_completion_tokens" if "max_completion_tokens" in quirks else "max_tokens": request.max_tokens,
        "extra_body": options,
    }
    if "stream_options" not in quirks:
        body["stream_options"] = {"include_usage": True}
    if request.tools:
        body["tools"] = [{"type": "function", "function": vars(tool)} for tool in request.tools]
    if request.schema and "response_format" in quirks:
        body["response_format"] = {"type": "json_object"}
    elif request.schema:
        schema = {"name": "result", "strict": True, "schema": request.schema}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    return body


def _message(message: Message, wants_reasoning: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.role == "tool":
        entry["tool_call_id"] = message.tool_call_id
    if message.tool_calls:
        entry["tool_calls"] = list(map(_tool_call, message.tool_calls))
    if message.reasoning or (wants_reasoning and message.role == "assistant"):
        entry["reasoning_content"] = message.reasoning or ""
    return entry


def _tool_call(call: ToolCall) -> dict[str, Any]:
    entry = {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments or "{}"}}
    return {**entry, "extra_content": json.loads(call.extra)} if call.extra else entry


def _read(chunks: Iterable[dict[str, Any]]) -> Iterator[Piece | Ending]:
    calls: list[tuple[object, ToolCall]] = []
    content, reasoning = InlineThinking(), []
    usage = finish = None
    for chunk in chunks:
        if counted := chunk.get("usage"):
            usage = Usage(int(counted.get("prompt_tokens") or 0), int(counted.get("completion_tokens") or 0))
        choice = (chunk.get("choices") or [{}])[0]
        delta, finish = choice.get("delta") or {}, choice.get("finish_reason") or finish
        reasoning.append(delta.get("reasoning_content") or "")
        yield Piece("thinking", "".join((reasoning[-1], "" if reasoning[-1] else delta.get("reasoning") or "")))
        yield from content.feed(delta.get("content") or delta.get("refusal") or "")
        for part in delta.get("tool_calls") or ():
            _join(calls, part)
    if finish is None or finish in _CUT_OFF:
        raise ModelFailed(f"the stream was cut off ({finish or 'no reason given'})")
    yield from content.finish()
    yield Ending([call for _, call in calls], usage, "".join(reasoning) or None, truncated=finish == "length")


def _join(calls: list[tuple[object, ToolCall]], part: dict[str, Any]) -> None:
    """Parts are joined by index. Some servers give none, or always 0, so a new id with a name starts a new call."""
    index, call_id, function = part.get("index"), str(part.get("id") or ""), part.get("function") or {}
    begun = [call for key, call in calls if index in (key, None)]
    call = next((call for call in begun if call_id and call.id == call_id), begun[-1] if begun else None)
    if call is None or (function.get("name") and call_id and call.id not in ("", call_id)):
        calls.append((index, call := ToolCall()))
    arguments = function.get("arguments") or ""
    call.id = call.id or call_id
    call.name = call.name or str(function.get("name") or "")
    call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)
    if extra := part.get("extra_content"):
        call.extra = json.dumps(extra)


def _retry_after(error: openai.APIStatusError) -> float | None:
    if error.code == "insufficient_quota" or not (error.status_code in (408, 409, 429) or error.status_code >= 500):
        return None
    headers = error.response.headers
    try:
        return float(headers.get("retry-after-ms", 0)) / 1000 or float(headers.get("retry-after", 0.2))
    except ValueError:  # a date, which is always too far off to wait for
        return None
