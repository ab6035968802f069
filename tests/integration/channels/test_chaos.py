"""Many conversations on every two-way channel, while sends fail and workers die."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.support.aws_calls import intercepted
from tests.support.platforms import TWO_WAY
from xiaoer.base import clock
from xiaoer.bootstrap import committer, engine, outbox

FAILING, DYING = 0.3, 0.02  # of sends; of the moments before and after each of a worker's calls to AWS
WORKERS, MOST_ROUNDS, IN_A_TURN = 4, 80, 5


class Killed(BaseException):
    """Nothing catches it or cleans up after it."""


class Chaos:
    def __init__(self, shop, monkeypatch):
        self.shop, self.random, self.tally = shop, random.Random(6), Counter()
        self._worker, self._skipped = threading.local(), 0
        # A claim lapses by the wall clock, which moves on here between rounds, when no worker is alive.
        moving = SimpleNamespace(now=clock.now, wall=lambda: clock.wall() + self._skipped)
        for module in ("aws.outbox", "service.deliver_replies"):
            monkeypatch.setattr(f"xiaoer.{module}.clock", moving)

    def spoil(self, platform):
        def answer(request):
            fails = self.random.random() < FAILING
            self.tally["failed sends" if fails else "good sends"] += 1
            return self.random.choice([platform.outage, platform.busy])(request) if fails else platform.accept(request)

        platform.rate = None  # several workers move the clock, so a send's time means nothing here
        platform.always = answer
        platform.sent.clear()

    def round(self):
        with intercepted(self._call), ThreadPoolExecutor(WORKERS) as workers:
            list(workers.map(self._work, range(WORKERS)))
        self._skipped += 60
        self.shop.stack.advance_clock(60)

    def _work(self, _):
        self._worker.is_mortal = True
        for trigger in self.shop.stack.template.triggers("SQS"):
            while self._poll(trigger):
                pass

    def _poll(self, trigger):
        try:
            return self.shop.stack.pollers.poll(trigger)
        except Killed:
            self.tally["workers killed"] += 1
            return True

    def _call(self, operation, parameters, proceed):
        self._maybe_die(operation)
        result = proceed()
        self._maybe_die(operation)
        return result

    def _maybe_die(self, operation):
        if operation != "ReceiveMessage" and hasattr(self._worker, "is_mortal") and self.random.random() < DYING:
            raise Killed


def commit_turn(conversation_id, texts):
    with committer().holding(committer().leases.acquire(conversation_id, wait=0)) as held:
        context = engine().begin_turn(held.state, None)
        for text in texts:
            context.say(text)
        committer().commit(held, engine().commit_turn(context).turn)


@pytest.mark.parametrize(("conversations", "each"), [(6, 10), pytest.param(100, 20, marks=pytest.mark.exhaustive)])
def test_every_reply_arrives_in_order(shop, connect, monkeypatch, conversations, each):
    platforms = [connect(kind) for kind in TWO_WAY]
    users = [(platforms[number % len(platforms)], str(number + 1)) for number in range(conversations)]
    for platform, user in users:
        platform.write(shop, "hello", user)
    shop.drain()
    chaos = Chaos(shop, monkeypatch)
    for platform in platforms:
        chaos.spoil(platform)

    for first in range(0, each, IN_A_TURN):
        for platform, user in users:
            commit_turn(platform.conversation(user), [f"{user}:{first + n}" for n in range(IN_A_TURN)])
        chaos.round()
    for _ in range(MOST_ROUNDS):
        if not any(outbox().head(platform.conversation(user), platform.name) for platform, user in users):
            break
        chaos.round()

    for platform, user in users:
        # A platform that joins a turn's replies into one message repeats them together.
        messages = [sent.text.split("\n\n") for sent in platform.sent if sent.text.startswith(f"{user}:")]
        arrived = [[int(text.partition(":")[2]) for text in message] for message in messages]
        assert arrived == sorted(arrived)
        assert list(dict.fromkeys(number for message in arrived for number in message)) == list(range(each))
        assert {reply["status"] for reply in shop.replies(platform.conversation(user))} == {"sent"}
    for platform in platforms:
        assert len({(text, sent.key) for sent in platform.sent for text in sent.text.split("\n\n")}) == len(
            set(platform.texts)
        )
    twice = {p.name: sum(count > 1 for count in Counter(p.texts).values()) for p in platforms}
    print(f"{conversations * each} replies; {dict(chaos.tally)}; {sum(twice.values())} arrived more than once: {twice}")
    assert chaos.tally["failed sends"]
    assert shop.queued("OutboxDeadLetters") == 0
