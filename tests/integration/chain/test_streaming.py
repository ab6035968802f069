"""The stream, over a real connection to the local stack."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.asgi import listening, serving
from tests.support.models import buffered_events, chunk, ending, joined, says, streamed, tool_part
from xiaoer.service import progress
from xiaoer.tooling.local.server import LocalServer

QUESTION = {"text": "Can unopened goods be returned?", "agent": "default", "message_id": "m1"}


@pytest.fixture
def listen(shop, stack):
    with serving(LocalServer(stack)) as url:
        yield lambda: listening(url, stack.api_key, **QUESTION)


def hand_to(shop, whom):
    assert shop.request("PATCH", "/v1/conversations/u1", {"handled_by": whom}).status == 200


def test_text_leaves_while_the_model_is_still_writing(listen, model, gate):
    model.will(says(chunk(reasoning_content="Let me see."), "Yes", gate, ", within 30 days."))

    with listen() as events:
        assert [next(events), next(events)] == [("thinking", {"text": "Let me see."}), ("text", {"text": "Yes"})]
        gate.open()
        rest = list(events)

    assert joined(rest, "text") == ", within 30 days."
    assert rest[-1][1]["messages"][0]["text"] == "Yes, within 30 days."


def test_the_turn_is_committed_once_though_the_client_leaves(listen, shop, model, gate):
    model.will(says("Yes", gate, ", within 30 days."))
    with listen() as events:
        next(events)
    gate.open()

    assert shop.send(**QUESTION).text == "Yes, within 30 days."
    assert len(shop.turns()) == len(model.requests) == 1


@pytest.mark.parametrize("end", [[], [{"error": {"message": "overloaded"}}], [b"data: {\n\n"], ending("aborted")])
def test_a_stream_that_breaks_off_gives_error_then_done_and_keeps_what_it_held(shop, model, end):
    model.will(streamed(chunk(content="Call 1381234"), *end))
    events = buffered_events(shop, QUESTION["text"])

    assert [name for name, _ in events] == ["text", "error", "done"]
    assert joined(events, "text") == "Call "
    assert "30 days" in events[-1][1]["messages"][0]["text"]
    assert [turn["messages"] for turn in shop.turns()] == [events[-1][1]["messages"]]
    assert len(model.requests) == 1


def test_after_a_takeover_the_bot_is_silent_until_it_is_handed_back(listen, shop, model, gate):
    shop.say("hello")
    model.will(says(gate, "The bot speaks."))

    def hear():
        with listen() as events:
            return list(events)

    with ThreadPoolExecutor() as pool:
        heard = pool.submit(hear)
        gate.wait_until_reached()
        hand_to(shop, "human")
        gate.open()
        assert [(name, data["messages"]) for name, data in heard.result()] == [("done", [])]

    assert (shop.turns()[-1]["input"]["text"], shop.turns()[-1]["messages"]) == (QUESTION["text"], [])
    hand_to(shop, "bot")
    assert shop.say(QUESTION["text"], agent="default").text == "The bot speaks."


def test_a_stream_that_has_begun_stops_after_a_takeover(listen, shop, model, gate, monkeypatch):
    monkeypatch.setattr(progress, "_CHECK_EVERY", 0)
    shop.say("hello")
    model.will(says("Yes", gate, ", and more."))

    with listen() as events:
        next(events)
        hand_to(shop, "human")
        gate.open()
        assert [(name, data["messages"]) for name, data in events] == [("done", [])]


def test_no_tool_runs_after_a_takeover(shop, model, gate, backend):
    shop.say("hello")
    model.will(streamed(gate, tool_part(0, '{"order_id": "A1001"}', "get_order", "c1"), *ending()))

    with ThreadPoolExecutor() as pool:
        result = pool.submit(shop.send, **QUESTION)
        gate.wait_until_reached()
        hand_to(shop, "human")
        gate.open()
        assert result.result().messages == []

    assert backend.server.requests == []


def test_a_turn_with_no_model_streams_its_messages_whole(shop):
    events = buffered_events(shop, "I want a refund", agent=None)

    assert joined(events, "text") == "\n\n".join(message["text"] for message in events[-1][1]["messages"])
