"""A turn's time with 2,000 long live answers, beside its time with none: python -m tests.bench.live_answers"""

import random
import time

from tests.bench.casual_questions import questions
from tests.support.shop import DEMO
from xiaoer import bootstrap
from xiaoer.aws.answers import Expecting
from xiaoer.base import clock
from xiaoer.base.ids import new_id
from xiaoer.dialogue.messages import UserMessage
from xiaoer.knowledge.digests import digest_of
from xiaoer.knowledge.live import LiveAnswers
from xiaoer.knowledge.live_answers import MAX_ANSWERS, Wording
from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.offline.bot import offline

ENCODERS = []  # each remembers recent texts, and every text is asked twice
DISTINCT = 200  # answers that are encoded; the others copy them


def fill():
    dice, words = random.Random(0), [word for text, _ in questions() for word in text.split()]
    for number in range(DISTINCT):
        asked = [" ".join(dice.sample(words, 5)) for _ in range(2)]
        wording = Wording(questions=asked, answer=". ".join(" ".join(dice.sample(words, 12)) for _ in range(99))[:4000])
        digest = digest_of("", wording, bootstrap.encoder())
        for copy in range(MAX_ANSWERS // DISTINCT):
            bootstrap.answer_shelf().save(
                wording, digest.model_copy(update={"id": f"{number}-{copy}"}), "", Expecting()
            )


def milliseconds(bot, text, live):
    """The table is in memory, so the time that a real turn waits for DynamoDB is on neither side."""
    bootstrap.index()._live = live
    for encoder in ENCODERS:
        encoder.read.cache_clear()
    started = time.process_time()
    bot.turns.run(UserMessage(sender_id=new_id(), message_id=new_id(), received_at=clock.now(), text=text))
    return (time.process_time() - started) * 1000


def both(bot, text, live, live_first):
    """The sides take turns to go first, as a text is cheaper the second time."""
    times = {each: milliseconds(bot, text, each) for each in ((live, None) if live_first else (None, live))}
    return times[None], times[live]


def main():
    load = Encoder.__init__
    Encoder.__init__ = lambda encoder, folder: (load(encoder, folder), ENCODERS.append(encoder))[0]
    with offline(compiled(DEMO, exact=True)) as bot:
        texts = [text for text, _ in questions()][::4]
        for text in (texts[0], texts[-1], "两百块"):  # so that neither side pays for an import
            milliseconds(bot, text, None)
        fill()
        live = LiveAnswers(bootstrap.answer_shelf())
        first = milliseconds(bot, "do you have a shop that I can visit?", live)
        pairs = [both(bot, text, live, live_first=bool(number % 2)) for number, text in enumerate(texts)]
    without, full = (sum(times) / len(times) for times in zip(*pairs, strict=True))
    print(f"A question: {without:.1f} ms with no live answers, {full:.1f} ms with {MAX_ANSWERS:,}")
    print(f"Ratio {full / without:.2f} (target: at most 1.2). The first, which indexes them: {first:.0f} ms")


if __name__ == "__main__":
    main()
