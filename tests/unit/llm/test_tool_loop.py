import itertools

import pytest

from xiaoer.llm.advisors import Occasion
from xiaoer.llm.messages import Message, ModelRequest, ModelResponse, ToolCall, ToolSpec, Usage
from xiaoer.llm.tool_loop import MAX_CALLS_IN_A_ROUND, MAX_RESULT_BYTES, Tool, ToolLoop


def run_loop(*, tokens=10, seconds_a_call=0, calls=1):
    """With a model that always wants more, gives its calls no ids, and gets long results."""
    asked, numbers, left = [], itertools.count(), [20]

    def ask(request):
        asked.append(request)
        wanted = [ToolCall("", "look", f'{{"n": {next(numbers)}}}') for _ in range(calls)]
        return ModelResponse(wanted, Usage(tokens, 0)) if request.tools else ModelResponse(text="I looked.")

    def look(arguments, seconds):
        left[0] -= seconds_a_call
        return "茶" * MAX_RESULT_BYTES

    occasion = Occasion("answer", "u1", {}, 0, lambda: left[0])
    loop = ToolLoop(ask, {"look": Tool(ToolSpec("look", "", {}), look)}, occasion, lambda *_: None, 6, 1000)
    return loop.run(ModelRequest("", [Message("user", "Hi")])), asked


@pytest.mark.parametrize(
    ("costs", "bound", "calls"), [({}, "rounds", 7), ({"tokens": 500}, "tokens", 3), ({"seconds_a_call": 6}, "time", 4)]
)
def test_each_bound_ends_the_loop_with_one_call_that_has_no_tools(costs, bound, calls):
    reached, asked = run_loop(**costs)

    assert (reached, [bool(request.tools) for request in asked]) == (bound, [True] * (calls - 1) + [False])


def test_a_rounds_calls_and_results_are_bounded_and_each_has_its_own_id():
    _, asked = run_loop(tokens=1000, calls=50)

    results = [message for message in asked[-1].messages if message.role == "tool"]
    assert len({message.tool_call_id for message in results}) == len(results) == MAX_CALLS_IN_A_ROUND
    assert all(len(message.content.encode()) <= MAX_RESULT_BYTES for message in results)
