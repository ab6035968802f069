"""Sessions with known outcomes give exactly the right report, whatever is repeated or crashes."""

import csv
import io
import random
from collections import Counter
from contextlib import suppress
from decimal import Decimal

import pytest
from botocore.exceptions import ReadTimeoutError

from tests.support.aws_calls import intercepted, recorded
from tests.support.servers import HANG_UP
from tests.support.shop import STAFF_KEY
from xiaoer import bootstrap
from xiaoer.aws.table import conversation_key
from xiaoer.base import clock
from xiaoer.base.ids import new_id
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.state import DialogueState, Session
from xiaoer.dialogue.turns import Turn
from xiaoer.reports.tally import counted

MISS, POLICY, REFUND = "do you sell bicycles?", "what is your return policy", ["refund order A1001", "too small"]
CLOSING = 3700
# What the customer says, the outcome, and what else it counts as.
KINDS = [
    ([POLICY], "resolved", []),
    ([MISS, POLICY], "resolved", ["miss"]),
    ([POLICY, MISS, "thanks"], "unresolved", ["miss"]),
    ([*REFUND, "yes"], "resolved", ["started", "finished", "write"]),
    ([REFUND[0], "never mind"], "resolved", ["started", "cancelled"]),
    ([REFUND[0]], "unresolved", ["started", "reason"]),
    (REFUND, "unresolved", ["started", "confirm"]),
    (["I want to talk to a human"], "handed_over", []),
    (["hello"], "resolved", []),
]


class Killed(BaseException):
    pass


def report(shop, query=""):
    return shop.request("GET", f"/v1/reports{query}").json


def get(shop, path):
    return shop.request("GET", f"/v1/reports/{path}")


def rate(shop, sender, score, key=..., **more):
    return shop.request("POST", f"/v1/conversations/{sender}/rating", {"score": score, **more}, key=key)


def faulty(dice, table):
    """One commit in ten is killed before it or after it, or loses its response."""

    def around(operation, parameters, proceed):
        fault = dice.randrange(30) if operation == "TransactWriteItems" else None
        result = None if fault == 0 else proceed()
        if fault == 2:
            raise ReadTimeoutError(endpoint_url="table")
        if fault in (0, 1):
            raise Killed
        return result

    return intercepted(around)


def end_lease(table, sender):
    table.write(table.update(conversation_key(sender), {"lease_until": 0}, "attribute_exists(pk)"))


@pytest.mark.parametrize("sessions", [70, pytest.param(2002, marks=pytest.mark.exhaustive)])
def test_a_week_of_sessions_gives_exactly_the_right_report(store, backend, sessions):
    dice, table, wanted, scores, by_day = random.Random(0), store.stack.table, Counter(), [], []
    clock.advance(86400 - clock.now() % 86400 + 3600)
    for _ in range(7):
        senders = [f"c{number}" for number in dice.sample(range(sessions // 3), sessions // 7)]  # many come back
        for sender in senders:
            texts, outcome, more = dice.choice(KINDS)
            wanted.update([outcome, *more])
            backend.reset()
            for text in texts:
                clock.advance(0.01)
                said = UserMessage(
                    sender_id=sender, customer_id="u1", message_id=new_id(), received_at=clock.now(), text=text
                )
                with suppress(Killed), faulty(dice, table):
                    bootstrap.turns().run(said)
                end_lease(table, sender)
                bootstrap.turns().run(said)
            if dice.random() < 0.1:
                scores.append(dice.randint(1, 5))
                assert [rate(store, sender, score).status for score in (3, scores[-1], scores[-1])] == [200] * 3
        clock.advance(CLOSING)
        for _ in range(3):
            with suppress(Killed), faulty(dice, table):
                bootstrap.sweep().run(600)
            for sender in senders:
                end_lease(table, sender)
        store.wait(0)
        store.wait(86400 - CLOSING - 100)
        by_day.append(len(senders))

    found = report(store)
    outcomes = ("resolved", "handed_over", "unresolved")
    assert [found[name] for name in ("sessions", *outcomes)] == [sessions, *(wanted[name] for name in outcomes)]
    assert [day["sessions"] for day in found["days"] if day["sessions"]] == by_day
    assert found["rating"] == {"count": len(scores), "mean": Decimal(str(round(sum(scores) / len(scores), 2)))}
    assert found["tasks"]["refund"] == {
        **{name: wanted[name] for name in ("started", "finished", "cancelled")},
        "left_at": {name: wanted[name] for name in ("reason", "confirm")},
    }
    assert (found["topics"]["refund"], found["writes"]["done"]) == (wanted["started"], wanted["write"])
    assert [(each["count"], each["questions"]) for each in get(store, "unanswered").json["groups"]] == [
        (wanted["miss"], [MISS])
    ]
    with recorded() as calls:
        report(store)
    assert [operation for operation, _ in calls] == ["Query"] * 4


def test_a_session_counts_once_closed_also_if_the_next_message_closes_it(store, on_moto):
    store.say(POLICY)
    store.say(POLICY, sender="console-1")
    assert report(store)["sessions"] == 0
    clock.advance(CLOSING)
    store.say(MISS)
    assert (report(store)["sessions"], report(store)["resolved"]) == (1, 1)
    store.wait(CLOSING)
    assert (report(store)["sessions"], report(store)["unresolved"]) == (2, 1)


def test_a_write_and_a_staff_reply_count_though_they_come_after_the_session(store, backend):
    store.say(*REFUND)
    backend.faults.extend([lambda _: HANG_UP] * 2)
    store.say("yes")
    store.say("I want to talk to a human", sender="u2")
    store.wait(CLOSING)
    store.wait(CLOSING)
    for _ in range(2):
        store.request("POST", "/v1/conversations/u2/messages", {"text": "Hello."})
    found = report(store)
    assert (found["sessions"], found["handed_over"], found["writes"]["done"]) == (2, 1, 1)
    assert found["first_staff_reply"]["count"] == 1
    assert 2 * CLOSING <= found["first_staff_reply"]["mean_seconds"] < 2 * CLOSING + 60


def test_a_models_cost_counts_once_though_its_turn_is_amended():
    state = DialogueState(sender_id="u1", session=Session(id="s", started_at=0, last_activity_at=0))
    usage = {"calls": 1, "input_tokens": 10, "output_tokens": 5, "cost": Decimal("0.0001")}
    turn = Turn(message_id="m", at=0, input={"text": "yes"}, provisional=True, details={"usage": usage})
    tally = counted(None, state, turn, "2026-01-01", amends=False).tally
    turn.provisional, turn.details["usage"] = False, {**usage, "calls": 2, "cost": Decimal("0.0003")}
    tally = counted(tally, state, turn, "2026-01-01", amends=True).tally
    assert tally.counts == {"model_calls": 2, "model_tokens": 15, "model_cost": 300}


def test_figures_lead_to_conversations_and_erasing_one_leaves_only_its_counts(store, stack):
    store.say("do you sell BICYCLES", REFUND[0])
    store.say("could you sell me a bicycle?", sender="u2")
    store.say("how tall is Everest?", sender="u3")
    rate(store, "u1", 2, comment="Slow.")
    store.wait(CLOSING)
    assert [each["count"] for each in get(store, "unanswered").json["groups"]] == [2, 1]
    for figure in ("left:refund", "left:refund:reason", "topic:refund", "ratings"):
        assert [each["conversation_id"] for each in get(store, f"examples?figure={figure}").json["examples"]] == ["u1"]
    store.request("DELETE", "/v1/conversations/u1")
    assert (report(store)["unresolved"], report(store)["rating"]["count"]) == (3, 1)
    assert not [item for item in stack.table.scan() if any(word in str(item) for word in ("BICYCLES", "Slow.", "C#u1"))]


def test_exports_keep_customers_text_as_text(store):
    store.say('=HYPERLINK("x","bicycles")', sender="@u")
    rate(store, "@u", 5, comment="+1, 很好")
    store.wait(CLOSING)

    def rows(table):
        return list(csv.DictReader(io.StringIO(get(store, f"{table}.csv").body.decode("utf-8-sig"))))

    assert [row["question"] for row in rows("unanswered")] == ['\u200b=HYPERLINK("x","bicycles")']
    assert [(row["conversation_id"], row["comment"]) for row in rows("ratings")] == [("\u200b@u", "\u200b+1, 很好")]
    assert (len(rows("days")), sum(int(row["sessions"]) for row in rows("days"))) == (30, 1)


def test_days_are_those_of_the_bots_time_zone(store):
    bootstrap.reports().timezone = "Asia/Shanghai"
    clock.advance(86400 - clock.now() % 86400 + 17 * 3600)  # 01:00 there, on the next day
    store.say(MISS)
    store.wait(CLOSING)
    *_, yesterday, today = (day["date"] for day in report(store)["days"])
    assert [report(store, f"?from={day}&to={day}")["sessions"] for day in (yesterday, today)] == [0, 1]
    assert [len(get(store, f"unanswered?from={day}&to={day}").json["groups"]) for day in (yesterday, today)] == [0, 1]


def test_who_may_read_and_rate_and_what_is_refused(store):
    store.say(POLICY)
    own, other = (store.request("POST", "/v1/tokens", {"sender_id": name}).json["token"] for name in ("u1", "u2"))
    assert [rate(store, "u1", 4, key).status for key in (own, other, STAFF_KEY, None)] == [200, 403, 403, 401]
    assert [rate(store, "u1", score).status for score in (0, 6, 2.5, True)] == [422] * 4
    assert rate(store, "nobody", 4).status == 404
    assert [store.request("GET", "/v1/reports", key=key).status for key in (own, STAFF_KEY)] == [403, 403]
    wrong = ("?from=2026-02-02&to=2026-02-01", "?from=2020-01-01&to=2026-01-01", "?to=0001-01-01", "?from=soon")
    assert [store.request("GET", f"/v1/reports{query}").status for query in wrong] == [422] * 4
