import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

from tests.support.shop import STAFF_KEY
from xiaoer.dialogue.plans import AnswerConsent, SetSlots, StartFlow, TurnPlan
from xiaoer.planning.planner import Planner


def staff(store, method, path, body=None):
    return store.request(method, f"/v1/conversations{path}", body, key=STAFF_KEY)


def scripted(plan):
    return patch.object(Planner, "plan", lambda *_: [plan() if callable(plan) else plan])


@pytest.mark.parametrize(
    "text",
    [
        "转人工",
        "I want to talk to a human",
        "这不对，我要找人工客服",
        "转人工，你们太差了",
        "我要找人工客服投诉",
        "can I talk to a human about this",
    ],
)
def test_asking_for_a_person_hands_over_with_a_summary(store, crm, text):
    assert store.say("refund A1001", text).debug["track"] == "human"
    store.stack.pollers.drain()
    (waiting,) = staff(store, "GET", "?handled_by=human").json["conversations"]
    assert all(part in waiting["summary"] for part in ("u1", "refund", "A1001", text))
    assert crm.accepted[0].json["content"] == waiting["summary"]


@pytest.mark.parametrize("nonsense", [["qwx", "zzkp", "vvbn"], ["啊啊", "呃呃", "噢噢噢"]])
@pytest.mark.parametrize("before", [[], ["I'd like a refund"]])
def test_three_failures_in_a_row_offer_a_person(store, before, nonsense):
    assert "/human" not in store.say(*before, *nonsense[:2]).buttons.values()
    assert "/human" in store.say(nonsense[2]).buttons.values()
    assert store.say("yes").debug["track"] == "human"


def test_staff_reply_and_hand_back_while_the_bot_is_silent(store):
    store.say("refund A1001", "talk to a person")
    cursor = staff(store, "GET", "/u1/turns").json["cursor"]
    assert store.say("hello?").messages == []
    for _ in range(2):
        assert staff(store, "POST", "/u1/messages", {"text": "I am here", "message_id": "s1"}).status == 200
    later = staff(store, "GET", f"/u1/turns?after={cursor}").json["turns"]
    assert [(turn["author"], len(turn["messages"])) for turn in later] == [("bot", 0), ("staff", 1)]
    assert staff(store, "PATCH", "/u1", {"handled_by": "bot"}).json["handled_by"] == "bot"
    assert staff(store, "GET", "?handled_by=human").json["conversations"] == []
    assert store.say("continue").text.endswith("What went wrong?")


def test_a_staff_reply_goes_out_the_way_that_the_customer_came(store, crm):
    store.webhook({"sender_id": "u1", "text": "hello"})
    store.stack.pollers.drain()
    staff(store, "POST", "/crm:u1/messages", {"text": "I am here"})
    store.stack.pollers.drain()
    assert (crm.texts[-1], store.conversation("crm:u1")["handled_by"]) == ("I am here", "human")


def test_the_bot_returns_when_staff_have_been_quiet_for_long(store):
    store.say("talk to a person")
    store.wait(25 * 60)
    staff(store, "POST", "/u1/messages", {"text": "One moment"})
    store.wait(25 * 60)
    assert store.conversation()["handled_by"] == "human"
    store.wait(6 * 60)
    assert store.conversation()["handled_by"] == "bot"
    assert "is back" in store.turns()[-1]["messages"][0]["text"]


def test_a_takeover_silences_a_turn_in_flight(store):
    store.say("hello")
    planning, taken_over = threading.Event(), threading.Event()

    def slow_plan():
        planning.set()
        taken_over.wait(30)
        return TurnPlan(chitchat="greet")

    with scripted(slow_plan), ThreadPoolExecutor() as workers:
        in_flight = workers.submit(store.say, "something hard")
        assert planning.wait(30)
        assert staff(store, "PATCH", "/u1", {"handled_by": "human"}).status == 200
        taken_over.set()
        assert in_flight.result().messages == []
    assert [len(turn["messages"]) for turn in store.turns()] == [1, 0]
    staff(store, "PATCH", "/u1", {"handled_by": "bot"})
    assert store.say("hello").messages


def test_a_takeover_voids_the_consent_on_screen(store, backend):
    button = store.say("refund A1001", "it is broken").buttons["Yes"]
    staff(store, "PATCH", "/u1", {"handled_by": "human"})
    staff(store, "PATCH", "/u1", {"handled_by": "bot"})
    store.press(button)
    assert backend.refunds == []


@pytest.mark.parametrize(
    "plan",
    [
        TurnPlan(commands=[StartFlow(flow="empty_the_till")]),
        TurnPlan(knowledge="no_such_intent"),
        TurnPlan(commands=[SetSlots(values={"order_id": "A1002"})]),
        TurnPlan(commands=[SetSlots(values={"order": "hmm"})]),
        TurnPlan(commands=[StartFlow(flow="refund", slots={"customer": "hmm"})]),
        TurnPlan(commands=[AnswerConsent(granted=True)]),
        TurnPlan(commands=[SetSlots(values={"reason": "hmm"}), AnswerConsent(granted=True)]),
        TurnPlan(commands=[StartFlow(flow="track_parcel")], knowledge="opening_hours"),
        TurnPlan(knowledge="opening_hours", words="words that nobody said"),
        TurnPlan(commands=[StartFlow(flow="track_parcel")], confidence=0.01),
        TurnPlan(),
    ],
    ids=lambda plan: plan.model_dump_json(exclude_defaults=True),
)
def test_the_validator_rejects_a_plan_that_the_message_does_not_bear_out(store, backend, plan):
    store.say("refund A1001", "it is broken")
    before = store.conversation()["active_task"]
    with scripted(plan):
        assert store.say("hmm let me think").debug["track"] == "clarify"
    assert (backend.writes, store.conversation()["active_task"]) == ([], before)


@pytest.mark.parametrize(
    "payload", ["/do:empty_the_till", "/yes:", "/yes:000000000000", "/choose:abc", "/nonsense", "yes"]
)
def test_a_forged_payload_moves_no_money(store, backend, payload):
    store.say("refund A1001", "it is broken")
    assert store.press(payload).messages
    assert backend.writes == []
