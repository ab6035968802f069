import json
from unittest.mock import patch

import pytest
from botocore.exceptions import ClientError, ReadTimeoutError

from tests.support.aws_calls import intercepted, recorded
from tests.support.races import at_once
from tests.support.shop import Shop, write_bot
from xiaoer.aws.leases import Leases
from xiaoer.aws.table import conversation_key
from xiaoer.base import clock
from xiaoer.bootstrap import conversations
from xiaoer.dialogue.engine import DialogueEngine
from xiaoer.service import progress


def item_bytes(item):
    return sum(len(name) + len(str(value).encode()) for name, value in item.items())


@pytest.fixture
def still_clock():
    with patch.object(clock, "wall", return_value=clock.wall()):
        yield


@pytest.mark.parametrize("swept", [True, False])
def test_a_session_ends_only_after_more_than_the_timeout(store, still_clock, swept):
    wait = store.wait if swept else clock.advance
    first = store.say("refund A1001").debug["session_id"]
    for seconds in (3000, 3000, 3600):
        wait(seconds)
        assert store.say("thanks").debug["session_id"] == first
    store.say("where is my parcel")
    store.click("order", "A1002")
    wait(3601)
    assert store.say("hello").debug["session_id"] != first
    state = conversations().state("u1")
    assert (state.active_task, state.paused_tasks, state.active_system_flow, state.focused_object) == (
        None,
        [],
        None,
        None,
    )
    assert len(store.turns()) == 7
    assert store.stack.table.get(conversation_key("u1", f"SESSION#{first}"))


@pytest.mark.parametrize(("answer", "lapsed"), [("确认", "已失效"), ("yes", "lapsed"), (None, "lapsed")])
def test_consent_lapses_with_the_session(store, backend, answer, lapsed):
    asked = store.say("refund A1001", "it is broken")
    store.wait(61 * 60)
    store.say("hello")
    result = store.say(answer) if answer else store.press(asked.buttons["Yes"])
    assert lapsed in result.text
    assert store.press(*result.buttons.values()).debug["intent"] == "refund"
    assert backend.refunds == []


def test_a_fresh_message_wins_over_the_sweep(store):
    session = store.say("refund A1001").debug["session_id"]
    clock.advance(3500)
    acquire, raced = Leases.acquire, []

    def message_comes_first(leases, conversation_id, **options):
        if not options.get("create"):  # the sweep, which has already read the index
            clock.advance(-200)
            raced.append(store.say("it is broken"))
            clock.advance(200)
        return acquire(leases, conversation_id, **options)

    with patch.object(Leases, "acquire", message_comes_first):
        store.wait(200)
    assert len(raced) == 1
    assert store.conversation()["session_id"] == session
    assert store.conversation()["active_task"]["slots"]["reason"] == "it is broken"


def test_the_sweep_leaves_a_conversation_whose_turn_is_running(store):
    store.say("hello")
    lease = Leases(store.stack.table).acquire("u1", wait=0)
    store.wait(4000)
    assert conversations().state("u1").session
    lease.release()
    store.wait(0)
    assert conversations().state("u1").session is None
    assert not any("due_at" in item for item in store.stack.table.scan())


def test_messages_at_once_are_taken_in_turn_and_none_is_lost(on_moto, store):
    store.say("hello", sender="warm-up")
    process, seen = DialogueEngine.process_message, []

    def note_last_heard(engine, state, message, *rest):
        seen.append((state.recent[-1].user if state.recent else None, message.text))
        return process(engine, state, message, *rest)

    def send(number):
        while (result := store.say(f"hello {number}", message_id=f"m{number}")).status == 503:
            pass
        return result

    with patch.object(DialogueEngine, "process_message", note_last_heard):
        assert {result.status for result in at_once(send, range(20))} == {200}
    texts = [turn["input"]["text"] for turn in store.turns()]
    assert sorted(texts) == sorted(f"hello {number}" for number in range(20))
    assert seen == list(zip([None, *texts], texts, strict=False))


def test_a_message_id_is_answered_once(store, backend):
    results = at_once(lambda _: store.say("track A1001", message_id="m1"), range(4))
    results.append(store.say("track A1001", message_id="m1"))
    assert {result.text for result in results} == {"A1001: in Shanghai"}
    assert (len(store.turns()), len(backend.server.requests)) == (1, 1)
    other = store.say("hello", message_id="m1")
    assert (other.status, "message_id" in other.json["detail"]) == (409, True)


def test_a_message_id_is_remembered_for_eight_days(store):
    store.say("hello", message_id="m1")
    store.wait(8 * 86400 - 60)
    assert store.say("thanks", message_id="m1").status == 409
    store.wait(120)
    assert store.say("thanks", message_id="m1").status == 200


def test_a_waiter_gives_up_with_retry_after(store):
    store.say("hello")
    Leases(store.stack.table).acquire("u1", wait=0)
    with patch.dict(vars(progress.AT_ONCE), wait=0.1):
        result = store.say("hello")
    assert (result.status, result.headers["retry-after"]) == (503, "2")


@pytest.mark.parametrize("fault", ["conflict", "lost response"])
def test_a_failed_commit_is_checked_and_retried_but_the_turn_is_not(store, backend, fault):
    failed = []

    def fail_once(operation, parameters, proceed):
        if operation != "TransactWriteItems" or failed:
            return proceed()
        failed.append(operation)
        if fault == "lost response":
            proceed()
            raise ReadTimeoutError(endpoint_url="dynamodb")
        reasons = [{"Code": "TransactionConflict"}]
        raise ClientError(
            {"Error": {"Code": "TransactionCanceledException"}, "CancellationReasons": reasons}, operation
        )

    with intercepted(fail_once):
        assert store.say("track A1001").text == "A1001: in Shanghai"
    assert (len(failed), len(store.turns()), len(backend.server.requests)) == (1, 1, 1)


def cost_of(store, text):
    """Every item written, counting the state twice: taking the lease rewrites it too."""
    with recorded() as calls:
        store.say(text)
    calls = [call for call in calls if call[0] != "GetSecretValue"]
    state = item_bytes(store.stack.table.get(conversation_key("u1")))
    puts = [write["Put"]["Item"] for write in calls[-1][1]["TransactItems"] if "Put" in write]
    others = sum(item_bytes({name: next(iter(value.values())) for name, value in item.items()}) for item in puts)
    return [operation for operation, _ in calls], 2 * state + 60 + others


def test_a_turn_costs_the_same_after_a_thousand_long_ones(store):
    plain = ["hello", "where is my parcel", "A1001", "thanks"]
    long_text = "这个东西到底应该是什么样子的" * 35 + "请你再仔细说说看好吗"
    assert len(long_text) == 500
    store.say(*plain, *plain)
    early = [cost_of(store, text) for text in plain]
    store.say(*[long_text] * 3)
    long_early = cost_of(store, long_text)
    store.say(*[long_text] * 984)
    long_late = cost_of(store, long_text)
    late = [cost_of(store, text) for text in plain]
    for calls, written in (*early, *late):
        assert calls == ["UpdateItem", "GetItem", "TransactWriteItems"]
        assert written < 4096
    assert long_late[1] <= long_early[1] + 32
    assert max(map(item_bytes, store.stack.table.scan())) < 4096


@pytest.mark.parametrize(
    ("slot", "typed", "stored", "shown"),
    [
        ("{type: integer}", "2", "2", "2"),
        ("{type: integer}", "0", "0", "0"),
        ("{type: decimal}", "19.90", "19.90", "19.90"),
        ("{type: text}", "007", '"007"', "007"),
        ("{type: boolean}", "no", "false", "false"),
    ],
)
def test_values_keep_their_types(stack, tmp_path, slot, typed, stored, shown):
    flow = f"""
examples: [begin the form]
slots: {{value: {slot}, more: {{type: text}}}}
steps:
  - {{collect: value, ask: Value?}}
  - {{collect: more, ask: More?}}
  - say: "<{{{{ value }}}}>"
"""
    bot = write_bot(tmp_path, {"bot.yaml": "name: x\nunderstanding: {encoder: none}", "flows/form.yaml": flow})
    shop = Shop(stack).deploy(bot)
    assert shop.say("begin the form", typed).text == "More?"
    assert f'"slots":{{"value":{stored}}}'.encode() in shop.request("GET", "/v1/conversations/u1").body
    assert shop.say("that is all of it").text == f"<{shown}>"


def test_erasing_leaves_nothing_of_the_conversation(demo):
    demo.say("refund A1002", "secret reason", "yes", sender="alice")
    demo.wait(4000)
    demo.webhook({"sender_id": "alice", "text": "track A1001"})
    demo.stack.pollers.drain()
    demo.say("hello", sender="bob")
    for conversation in ("alice", "crm:alice"):
        assert demo.request("DELETE", f"/v1/conversations/{conversation}").status == 204
        assert demo.request("GET", f"/v1/conversations/{conversation}").status == 404
    left = json.dumps(list(demo.stack.table.scan()))
    assert ("alice" in left, "secret reason" in left, "bob" in left) == (False, False, True)


def test_a_newer_format_is_refused_and_left_as_it_is(store):
    store.say("hello")
    table = store.stack.table
    table.write(table.put({**table.get(conversation_key("u1")), "format": 99}))
    before = list(table.scan())
    result = store.say("hello")
    assert (result.status, "format 99" in result.json["detail"]) == (503, True)
    assert list(table.scan()) == before


def test_a_bug_commits_an_apology_over_the_last_good_state(store, capfd):
    store.say("refund A1001")

    def spoil_and_raise(engine, state, message, *_):
        state.active_task = None
        raise KeyError(message.text)

    with patch.object(DialogueEngine, "process_message", spoil_and_raise):
        assert "something went wrong" in store.say("my private words").text
    assert "19.90" in store.say("it is broken").text
    assert "my private words" not in "".join(capfd.readouterr())
