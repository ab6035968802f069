"""The conversation that every bot is given, and how its turns are timed. It runs in each bot's own environment."""

import time
from collections import defaultdict
from itertools import product
from statistics import median

# What the customer says, over and over, and what the answer must hold.
SCRIPT = (("hello", ""), ("where is my order", "order number"), ("A1001", "on its way"), ("thanks", ""))
# One message of three clauses, and what an answer to each holds.
CLAUSES = (
    ("where has order A1001 got to,", "on its way"),
    ("which payment methods do you take,", "Alipay"),
    ("and how long do I have to return an item?", "30 days"),
)
# Messages of one sentence, none of which is among the demo's examples.
ORDINARY = (
    "where is my order right now",
    "which ways of paying do you take",
    "how long do I have to return an item",
    "我上周买的东西现在到哪里了",
    "你们一般用哪家快递发货",
)


def play_round(say):
    """CPU milliseconds a turn, over one round of the script."""
    started = time.process_time()
    answers = [say(text) for text, _ in SCRIPT]
    spent = time.process_time() - started
    assert all(answer and wanted in answer for answer, (_, wanted) in zip(answers, SCRIPT, strict=True)), answers
    return spent * 1000 / len(SCRIPT)


def turn_times(new_conversation, *, long_too=True, samples=15):
    """Turns 9 to 12 of new conversations, alternating with the turns around 1,000 of one long one."""
    long = new_conversation()
    for _ in range(1000 // len(SCRIPT) - samples // 2 if long_too else 3):
        play_round(long)
    early, late = [], []
    for _ in range(samples):
        young = new_conversation()
        early.append([play_round(young) for _ in range(3)][-1])
        late += [play_round(long)] if long_too else []
    return {"turn_10": median(early), "turn_1000": median(late) if late else None}


def _timed(new_conversation, before, text):
    say = new_conversation()
    for said in before:
        say(said)
    started = time.process_time()
    answer = say(text)
    return (time.process_time() - started) * 1000, answer


def one_sample(new_conversation, clauses):
    """CPU milliseconds for a message of so many clauses, or with 0 for turn 10, and how many clauses were answered."""
    if not clauses:
        say = new_conversation()
        return [play_round(say) for _ in range(3)][-1], 0
    text = " ".join(clause for clause, _ in CLAUSES[:clauses])
    took, answer = _timed(new_conversation, [said for said, _ in SCRIPT], text)
    return took, sum(wanted in answer for _, wanted in CLAUSES)


def long_times(new_conversation, long_messages, *, samples=5):
    """CPU milliseconds for an ordinary message, and for each long one: as a first message or a reply, the slower."""
    times = defaultdict(list)
    for sample in range(samples + 1):
        texts = {text: text for text in ORDINARY} | long_messages(sample)
        for (name, text), before in product(texts.items(), ((), (SCRIPT[1][0],))):
            times[name, before].append(_timed(new_conversation, before, text)[0])
    each = {key: median(spent[1:]) for key, spent in times.items()}  # the first loads what is loaded on first use
    slower = {name: max(took for (key, _), took in each.items() if key == name) for name in long_messages(0)}
    return {"ordinary": median(each[text, ()] for text in ORDINARY), **slower}


def usage():
    """Of this process so far. The kernel's own peak, unlike getrusage's, leaves out the parent's before the exec."""
    with open("/proc/self/status") as status:  # noqa: PTH123
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return {"cpu_ms": time.process_time() * 1000, "mib": peak / 1024}
