"""The model asks for tools until it can answer, or until a bound says that it must."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from xiaoer.base import clock, exact_json
from xiaoer.base.ids import digest
from xiaoer.base.logs import log_failure
from xiaoer.base.text import clip
from xiaoer.llm.advisors import Occasion
from xiaoer.llm.messages import Message, ModelFailed, ModelRequest, ModelResponse, ToolCall, ToolSpec

MAX_CALLS_IN_A_ROUND = 8
MAX_RESULT_BYTES = 24_000
MAX_ARGUMENT_BYTES = 8000  # an action's are stored with the turn
_KEPT_FOR_ANSWER = 4  # seconds
_ANSWER_NOW = "No more tools can be used. Answer the customer now from what you have, and say so if it is not enough."


class ToolRefused(Exception):
    """Its message is for the model, which may do better next time."""


class ToolFailed(Exception):
    """The tool was tried, and did not work. Its message is for the model."""


@dataclass(frozen=True)
class Tool:
    spec: ToolSpec
    run: Callable[[dict[str, Any], float], str]  # given its arguments and the seconds that it may take


@dataclass
class ToolLoop:
    ask: Callable[[ModelRequest], ModelResponse]
    tools: Mapping[str, Tool]
    occasion: Occasion
    emit: Callable[[str, Mapping[str, Any]], None]
    max_rounds: int
    max_tokens: int
    _made: set[str] = field(default_factory=set)
    _repeats: int = 0

    def run(self, request: ModelRequest) -> str | None:
        """Returns the bound that ended it, if one did. Raises ModelFailed."""
        request = replace(request, messages=list(request.messages), tools=[tool.spec for tool in self.tools.values()])
        rounds = tokens = 0
        while (bound := self._bound(rounds, tokens)) is None:
            response = self.ask(request)
            if not response.tool_calls:
                return None
            rounds += 1
            tokens += response.usage.input_tokens + response.usage.output_tokens if response.usage else 0
            calls = _well_formed(response.tool_calls[:MAX_CALLS_IN_A_ROUND], rounds)
            results = [Message("tool", self._use(call), tool_call_id=call.id) for call in calls]
            request.messages += [Message("assistant", response.text, calls, reasoning=response.reasoning), *results]
        last = self.ask(replace(request, tools=[], system=f"{request.system}\n\n{_ANSWER_NOW}"))
        if last.tool_calls or not last.text.strip():  # what it said on the way, such as "One moment", is no answer
            raise ModelFailed(f"it gave no answer after the tool loop's bound on {bound}")
        return bound

    def _bound(self, rounds: int, tokens: int) -> str | None:
        reached = {
            "repeats": self._repeats >= 2,
            "rounds": rounds >= self.max_rounds,
            "tokens": tokens >= self.max_tokens,
            "time": rounds > 0 and self.occasion.seconds_left() <= _KEPT_FOR_ANSWER,
        }
        return next((name for name, is_reached in reached.items() if is_reached), None)

    def _use(self, call: ToolCall) -> str:
        # A name that the model made up is its own text, which no filter has seen.
        about = {"id": digest([call.id, len(self.occasion.details.get("spans", ()))], 8)}
        about["name"] = call.name if call.name in self.tools else "unknown"
        self.emit("tool_call", {**about, "status": "running"})
        started, seconds = clock.now(), self.occasion.seconds_left() - _KEPT_FOR_ANSWER
        try:
            status, result = "ok", self._run(call, seconds)
        except ToolRefused as refusal:
            status, result = "refused", f"Refused: {refusal}"
        except ToolFailed as failure:
            status, result = "failed", f"Failed: {failure}"
        except Exception as error:
            log_failure("tool raised", error, tool=call.name)
            status, result = "failed", "Failed: the tool is not available."
        self.occasion.record_span("tool", about["name"], status, started)
        self.emit("tool_call", {**about, "status": status})
        return clip(result.encode(errors="replace").decode(), MAX_RESULT_BYTES)

    def _run(self, call: ToolCall, seconds: float) -> str:
        arguments = _arguments(call)
        signature = digest([call.name, call.arguments if arguments is None else arguments])
        if arguments is None or not call.arguments.strip():
            call.arguments = "{}"  # some servers refuse a history that holds anything but JSON here
        if signature in self._made:
            self._repeats += 1
            raise ToolRefused("you have made this very call already, and its result is above.")
        self._made.add(signature)
        if call.name not in self.tools:
            raise ToolRefused("there is no such tool.")
        if arguments is None:
            raise ToolRefused("the arguments are not a JSON object.")
        if len(exact_json.dumps(arguments).encode()) > MAX_ARGUMENT_BYTES:
            raise ToolRefused(f"the arguments are over {MAX_ARGUMENT_BYTES} bytes.")
        if seconds <= 0:
            raise ToolRefused("no time is left.")
        return self.tools[call.name].run(arguments, seconds)


def _arguments(call: ToolCall) -> dict[str, Any] | None:
    try:
        arguments = exact_json.loads(call.arguments.strip() or "{}")
        exact_json.dumps(arguments).encode()  # half of a surrogate pair could not be stored
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


def _well_formed(calls: Sequence[ToolCall], round_number: int) -> list[ToolCall]:
    """The calls go back to the vendor as history, where each needs a valid name and an id of its own."""
    ids = [call.id for call in calls]
    return [
        replace(
            call,
            id=call.id if call.id and ids.count(call.id) == 1 else f"call_{round_number}_{place}",
            name=tool_name(call.name),
        )
        for place, call in enumerate(calls)
    ]


def tool_name(name: str) -> str:
    """Vendors take up to 64 letters, digits, _ and -. Any other name gets a digest, so that it stays its own."""
    safe = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    return safe if safe == name and 0 < len(name) <= 64 else f"{safe[:57]}_{digest(ascii(name), 6)}"
