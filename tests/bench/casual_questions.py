"""Casual questions to the files of the demo and of invented shops: python -m tests.bench.casual_questions [--show]"""

import argparse
import csv
import io
from functools import partial
from pathlib import Path
from statistics import mean

import yaml

from tests.bench.retrieval import build_bot, index_of
from tests.support.shop import DEMO
from xiaoer.base import clock
from xiaoer.base.ids import new_id
from xiaoer.dialogue.messages import UserMessage
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.offline.bot import offline

FOLDER = Path(__file__).parent / "casual"
SHOPS = sorted((FOLDER / "shops").glob("*.yaml"))
UNSEEN_SHOPS = [FOLDER / "unseen/furniture.yaml", FOLDER / "unseen/babies.yaml"]
TOPICS = "understanding: {topics: shop}\n"


def read(path):
    """Each question to the demo, with the words that its answer holds in any language; none if it has no answer."""
    languages = yaml.safe_load(path.read_bytes())
    for lists in languages.values():
        for place, (words, asked) in enumerate(lists.items()):
            wanted = [] if words == "decline" else [str(list(each)[place]) for each in languages.values()]
            yield from ((question, wanted) for question in asked)


def questions():
    """Those for fitting."""
    for path in sorted(FOLDER.glob("*.yaml")):
        yield from read(path)


def read_shop(path):
    """Its rows, and its questions as `read` gives them."""
    shop = yaml.safe_load(path.read_bytes())
    asked = [(question, [row["a"]]) for row in shop["rows"] for question in row["asked"]]
    return [(row["q"], row["a"]) for row in shop["rows"]], asked + [(question, []) for question in shop["decline"]]


def built_shop(path, settings):
    rows, asked = read_shop(path)
    csv.writer(table := io.StringIO()).writerows([("question", "answer"), *rows])
    return build_bot({"faq.csv": table.getvalue()}, settings), asked, [answer for _, answer in rows]


def built_demo(asked):
    asked = list(asked)
    return compiled(DEMO, exact=True), asked, {words for _, wanted in asked for words in wanted}


def by_search(build, asked, _):
    index = index_of(build)
    for question, wanted in asked:
        found = index.search(question)
        yield question, wanted, found.answer, found.answered


def by_bot(build, asked, answers):
    """Each opens a conversation. Any quotation from the files counts as an answer, even one with a doubt."""
    with offline(build) as bot:
        bot.start_afresh(bot.python)
        for question, wanted in asked:
            message = UserMessage(
                sender_id=new_id(), message_id="m", customer_id="u1", text=question, received_at=clock.now()
            )
            said = bot.turns.run(message).turn.messages
            reply = "\n".join(each.text for each in said)
            yield question, wanted, reply, any(each.sources for each in said) or any(map(reply.__contains__, answers))


def shares(way, bots, show):
    right = {True: [], False: []}
    for question, wanted, reply, answered in (each for bot in bots for each in way(*bot)):
        right[bool(wanted)].append(any(words in reply for words in wanted) if wanted else not answered)
        if show and not right[bool(wanted)][-1]:
            print(f"{way.__name__}: {question} | {''.join(wanted)[:30]} | {reply[:70]!r}")
    return [f"{100 * mean(each):.1f} of {len(each)}" for each in right.values()]


def report(name, bots, show=False):
    print(f"| {name} | {' | '.join(shares(by_search, bots, show) + shares(by_bot, bots, show))} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="only the questions for fitting, with their misses")
    show, with_topics = parser.parse_args().show, partial(built_shop, settings=TOPICS)
    print("| Percent | Search: answered | declined | Whole bot: answered | declined |\n|---|---|---|---|---|")
    report("The demo, fitted on", [built_demo(questions())], show)
    report("Six shops, fitted on", list(map(with_topics, SHOPS)), show)
    if not show:
        report("The demo, unseen", [built_demo(read(FOLDER / "unseen/demo.yaml"))])
        report("Two shops, unseen", list(map(with_topics, UNSEEN_SHOPS)))
        report("The same, with topics off", [built_shop(path, "") for path in UNSEEN_SHOPS])
