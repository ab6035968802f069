"""What a catalogue answers rightly, and how a search grows with it: python -m tests.bench.catalogue [--scale]"""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support import catalogues
from tests.support.shop import write_bot
from xiaoer.base import clock
from xiaoer.dialogue.messages import UserMessage
from xiaoer.products.catalogue import Catalogue
from xiaoer.products.view import View
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.offline.bot import offline
from xiaoer.tooling.packaging.sizes import megabytes

EACH = 50
SIZES = (5_000, 50_000)
_IN_A_FILE = 10_000


def built(language, stocked, settings="", files=None):
    with tempfile.TemporaryDirectory() as scratch:
        write_bot(Path(scratch), {"bot.yaml": f"name: Bench\n{settings}", **(files or {})})
        for start in range(0, len(stocked), _IN_A_FILE):
            catalogues.write(Path(scratch) / f"catalog/{start}.csv", language, stocked[start : start + _IN_A_FILE])
        return compiled(Path(scratch), exact=True)


def replies(bot, sender, turns):
    for number, text in enumerate(turns):
        message = UserMessage(sender_id=sender, message_id=str(number), text=text, received_at=clock.now())
        messages = bot.turns.run(message).turn.messages
        yield "\n".join(each.text for each in messages), [each.card.object.id for each in messages if each.card]


def quality(language, settings):
    stocked, right = list(catalogues.items(language, 400)), Counter()
    with offline(built(language, stocked, settings)) as bot:
        for number, question in enumerate(catalogues.questions(language, stocked, EACH)):
            answered = list(replies(bot, f"u{number}", question.turns))
            right[question.skill] += (is_right := bool(question.is_right(*answered)))
            if not is_right:
                print(f"  missed: {question.turns} -> {answered[-1]}")
    print(language, ", ".join(f"{skill} {count / EACH:.0%}" for skill, count in right.items()), flush=True)


def scale(language):
    """CPU time to read and answer a search. The sizes take turns, so noise falls on both."""
    builds = [
        built(language, list(catalogues.items(language, size)), "understanding: {encoder: none}") for size in SIZES
    ]
    asked = catalogues.questions(language, list(catalogues.items(language, 400)), 100)
    searches = [question.turns[0] for question in asked if question.skill in ("find", "cheapest", "not sold")]
    opened, spent = [Catalogue.of_bot(build) for build in builds], [0.0, 0.0]
    for words in searches:
        for number, catalogue in enumerate(opened):
            catalogue.answer(f"{words} ", View(), language)  # or the first size would pay for what the words compile
            start = time.process_time()
            catalogue.answer(words, View(), language)
            spent[number] += (time.process_time() - start) * 1000 / len(searches)
    disk = megabytes(builds[1] / "catalogue")
    print(f"{language}: {spent[0]:.1f} and {spent[1]:.1f} ms, ratio {spent[1] / spent[0]:.2f}, {disk:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true", help="time 5,000 against 50,000 products")
    parser.add_argument("--settings", default="", help="more lines for bot.yaml")
    options = parser.parse_args()
    for language in ("en", "zh"):
        scale(language) if options.scale else quality(language, options.settings)


if __name__ == "__main__":
    main()
