"""The conversation that every bot is given, and how its turns are timed. It runs in each bot's own environment."""

import time
from statistics import median

# What the customer says, over and over, and what the answer must hold.
SCRIPT = (("hello", ""), ("where is my order", "order number"), ("A1001", "on its way"), ("thanks", ""))
# One message of three clauses, and what an answer to each holds.
CLAUSES = (
    ("where has order A1001 got to,", "on its way"),
    ("which payment methods do you take,", "Alipay"),
    ("and how long do I have to return an item?", "30 days"),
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


def three_clauses(new_conversation, *, samples=15):
    """CPU milliseconds for that message, and how many of its clauses were answered: skipping one would be quicker."""
    times = []
    for _ in range(samples):
        say = new_conversation()
        play_round(say)
        started = time.process_time()
        answer = say(" ".join(clause for clause, _ in CLAUSES))
        times.append((time.process_time() - started) * 1000)
    return {"three_clauses": median(times), "clauses_answered": float(sum(wanted in answer for _, wanted in CLAUSES))}


def usage():
    """Of this process so far. The kernel's own peak, unlike getrusage's, leaves out the parent's before the exec."""
    with open("/proc/self/status") as status:  # noqa: PTH123
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return {"cpu_ms": time.process_time() * 1000, "mib": peak / 1024}
