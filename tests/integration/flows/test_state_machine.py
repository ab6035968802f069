"""Hypothesis plays a customer, a flaky backend, the clock, deploys and staff against the refund flow."""

import re

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from tests.support.servers import HANG_UP, Response
from tests.support.shop import BOTS, changed_store, empty

YES = ["yes", "确认"]
WORDS = ["refund A1001", "A1002申请退款", "it is broken", "太小了", "no, it's A1002", "不对，是A1001", "track it first"]
WORDS += ["continue", "never mind", "no", "thanks", "yes but wait", "say that again", "refund A2001", "转人工", *YES]
QUESTION = re.compile(r"Refund (?P<amount>\S+) for (?P<order>\w+) \((?P<reason>.*)\)\?")
QUESTION_ZH = re.compile(r"为 (?P<order>\w+) 退 (?P<amount>\S+) 元（(?P<reason>.*)）？")


class Shopping(RuleBasedStateMachine):
    def __init__(self, store, backend, versions, refunds_seen):
        super().__init__()
        self.store, self.backend, self.versions, self.refunds_seen = store, backend, versions, refunds_seen
        empty(self.store.stack)
        self.backend.reset()
        self.sent = [({"message_id": "m0", "text": "hello"}, self.store.say("hello", message_id="m0").messages)]
        self.offers = {}  # a yes button's payload, and the values that its question showed
        self.on_screen = None
        self.agreed = set()
        self.keys = {}
        self.with_staff = False

    def send(self, agreeing_to=None, **content):
        body = {"message_id": f"m{len(self.sent)}", **content}
        messages = self.store.send(**body).messages
        self.sent.append((body, messages))
        self.check_new_writes(agreeing_to)
        assert not any("went wrong on my side" in message["text"] for message in messages)
        self.on_screen = None
        for message in messages:
            if shown := QUESTION.fullmatch(message["text"]) or QUESTION_ZH.fullmatch(message["text"]):
                self.on_screen = message["buttons"][0]["payload"]
                self.offers[self.on_screen] = shown.groupdict()

    def check_new_writes(self, agreeing_to=None):
        for write in self.backend.writes:
            key = write.headers["idempotency-key"]
            if key not in self.keys:
                assert agreeing_to is not None
                assert agreeing_to not in self.agreed
                assert not self.with_staff
                sent = {
                    "order": write.json["order_id"],
                    "amount": str(write.json["amount"]),
                    "reason": write.json["reason"],
                }
                assert sent == self.offers[agreeing_to]
                self.agreed.add(agreeing_to)
            assert self.keys.setdefault(key, (write.path, write.body)) == (write.path, write.body)

    @rule(text=st.sampled_from(WORDS))
    def say(self, text):
        self.send(self.on_screen if text in YES else None, text=text)

    @rule(order=st.sampled_from(["A1001", "A1002"]))
    def ask_for_a_refund(self, order):
        self.say(f"refund {order}")
        self.say("it is broken")

    @precondition(lambda self: self.on_screen)
    @rule(text=st.sampled_from(YES), fault=st.sampled_from([None, None, "taken", "dropped", "refused", "busy"]))
    def agree(self, text, fault):
        answers = {
            "taken": [lambda request: self.backend.refund(request) and Response(500)],
            "dropped": [lambda _: HANG_UP],
            "refused": [lambda _: Response(422)],
            "busy": [lambda request: self.backend.refund(request) and HANG_UP, lambda _: Response(429)],
        }
        if not self.store.conversation()["checking"]:
            self.backend.faults = answers.get(fault, [])
        self.say(text)

    @precondition(lambda self: self.offers)
    @rule(data=st.data())
    def press_any_yes_ever_shown(self, data):
        payload = list(self.offers)[data.draw(st.integers(0, len(self.offers) - 1))]
        self.send(payload, payload=payload)

    @rule(data=st.data())
    def repeat_a_message(self, data):
        body, messages = self.sent[-1 - data.draw(st.integers(0, min(len(self.sent) - 1, 5)))]
        assert self.store.send(**body).messages == messages

    @rule(seconds=st.sampled_from([5, 60, 1900, 3700]))
    def wait(self, seconds):
        self.store.wait(seconds)
        self.with_staff = self.store.conversation()["handled_by"] == "human"

    @rule(version=st.sampled_from([0, 1]))
    def deploy(self, version):
        self.store.deploy(self.versions[version])

    @rule(to=st.sampled_from(["human", "bot", "bot"]))
    def hand(self, to):
        assert self.store.request("PATCH", "/v1/conversations/u1", {"handled_by": to}).status == 200
        self.with_staff = to == "human"

    @invariant()
    def nothing_is_written_unasked(self):
        self.check_new_writes()

    def teardown(self):
        for _ in range(3):
            self.store.wait(1800)
        history = " ".join(message["text"] for turn in self.store.turns() for message in turn["messages"])
        assert set(re.findall(r"R\d+", history)) == {f"R{n + 1}" for n in range(len(self.backend.refunds))}
        assert self.store.conversation()["checking"] is None
        self.refunds_seen.append(len(self.backend.refunds))


def test_money_moves_only_once_for_each_consent_and_as_agreed(store, backend, tmp_path):
    changed_store(tmp_path, "flows/refund.yaml", "steps:\n", "steps:\n  - set: {version: 2}\n")
    versions = [BOTS / "store", changed_store(tmp_path, "bot.yaml", "post: /refunds", "post: /v2/refunds")]
    refunds_seen = []

    effort = settings(
        max_examples=40, stateful_step_count=25, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(20)(lambda: Shopping(store, backend, versions, refunds_seen)), settings=effort)
    assert sum(refunds_seen) >= 10
