"""Any conversation that is saved as a test passes on the same bot, and fails once a write's argument changes."""

import itertools
import shutil
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.shop import changed_store, write_bot
from xiaoer.actions.calls import NOT_FOUND, Outcome
from xiaoer.base import clock
from xiaoer.base.ids import new_id
from xiaoer.dialogue.messages import ObjectRef, UserMessage
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.local.offline.bot import offline
from xiaoer.tooling.testing.files import read_tests
from xiaoer.tooling.testing.player import Player
from xiaoer.web.saved_tests import as_test, last_session

WORDS = ["refund order A1001", "申请退款", "A1002", "yes", "no", "确认", "007", 'odd: "{{ 7*7 }}" #1 🍵',
         "what is your return policy", "where is my parcel", "never mind", "talk to a human", "hello"]  # fmt: skip
REFUND = [("text", "refund order A1001"), ("text", "too small"), ("text", "yes")]
EVENTS = st.one_of(
    st.just(REFUND),
    st.sampled_from(WORDS).map(lambda words: [("text", words)]),
    st.integers(0, 5).map(lambda back: [("press", back)]),
    st.sampled_from([("card", "A1002"), ("wait", 200), ("wait", 2000), ("wait", 4000), ("staff", "Hi.")]).map(
        lambda e: [e]
    ),
)
FAULTS = [
    Outcome("failed"),
    Outcome("unknown"),
    NOT_FOUND,
    Outcome("refused", code="no", message="Late", status=422),
]
ANSWERS = st.lists(st.sampled_from([*FAULTS, *["19.90"] * 8, "250"]), min_size=1, max_size=8)


@pytest.fixture(scope="module")
def bots(tmp_path_factory):
    """The store, whose refusal quotes the shop, and the same with 1 more refunded."""
    folder = changed_store(
        tmp_path_factory.mktemp("same"),
        "flows/refund.yaml",
        "The refund was refused.",
        '"No: {{ error.message }} {{ error.status }}"',
    )
    scratch = tmp_path_factory.mktemp("other")
    shutil.copytree(folder, scratch / "bot")
    other = changed_store(
        scratch, "flows/refund.yaml", 'amount: "{{ order.total }}"', 'amount: "{{ order.total + 1 }}"'
    )
    shutil.rmtree(folder / "tests", ignore_errors=True)
    return BotSource.read(folder), compiled(folder), compiled(other)


def recorded(build, events, answers, language):
    answers = itertools.cycle(answers)

    def shop(call, *, key, seconds_left):
        answer = next(answers)
        if isinstance(answer, Outcome):
            return answer if call.action.writes or answer.kind != "unknown" else Outcome("failed")
        return Outcome("done", {"id": "R1", "customer_id": "u1", "status": "paid", "total": Decimal(answer)})

    with offline(build) as bot:
        bot.start_afresh(shop)
        for kind, value in [("card", "A1001"), *events]:
            happen(bot, kind, value, language)
        return as_test(bot.conversations.state("u1"), last_session(bot.conversations.latest("u1", 200)), bot.definition)


def happen(bot, kind, value, language):
    if kind == "staff":
        bot.staff_desk.reply("u1", value, None)
    elif kind == "wait":
        for _ in range(value // 200):
            clock.advance(200)
            bot.sweep.run(60)
    else:
        shown = [b.payload for turn in bot.conversations.latest("u1", 200) for m in turn.messages for b in m.buttons]
        if kind == "press":
            content = {"payload": shown[-1 - value % len(shown)] if shown else "/cancel"}
        else:
            content = {"text": value} if kind == "text" else {"object": ObjectRef(type="order", id=value)}
        clock.advance(2)
        envelope = {"sender_id": "u1", "customer_id": "u1", "message_id": new_id(), "received_at": clock.now()}
        bot.turns.run(UserMessage(**envelope, **content, language=language))


def differences(source, build, saved):
    write_bot(source.folder, {"tests/saved.yaml": saved})
    (test,), mistakes = read_tests(source)
    assert mistakes == []
    with offline(build) as bot:
        return Player(bot, test).play().differences


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.lists(EVENTS, min_size=1, max_size=8), ANSWERS, st.sampled_from([None, "zh"]))
def test_a_saved_conversation_passes_until_the_amount_changes(bots, events, answers, language):
    source, same, other = bots
    saved = recorded(same, itertools.chain(*events), answers, language)
    assert differences(source, same, saved) == [], saved
    assert bool(differences(source, other, saved)) == ("create_refund" in saved), saved


def test_a_saved_conversation_fails_when_what_is_sent_to_staff_changes(bots, tmp_path):
    source, same, _ = bots
    saved = recorded(same, REFUND, ["19.90"], None)
    other = changed_store(tmp_path, "flows/refund.yaml", "for {{ order_id }}: {{ reason }}", "for {{ order_id }}")
    assert [line[:6] for line in differences(source, compiled(other), saved)] == ["sends:"]
