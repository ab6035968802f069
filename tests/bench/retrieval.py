"""Retrieval on XQuAD, through the shipped compiler and retriever: python -m tests.bench.retrieval DATA"""

import argparse
import json
import random
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean

from tqdm import tqdm

from tests.bench.bm25 import Bm25
from xiaoer.knowledge.index import Index
from xiaoer.nlp.classifier import Classifier
from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.build import compiled

WITHHELD, DRAWS = 10, 4  # articles; no article is in two draws
LEXICAL = "understanding: {encoder: none}\n"


@dataclass(frozen=True)
class Outcome:
    article: int
    answered: bool
    found: bool  # the first passage is from the question's paragraph
    quoted: bool  # and the reply holds the labelled answer


class RememberingEncoder(Encoder):
    """Each question is asked of several bots, and embedded once."""

    def __init__(self, folder):
        super().__init__(folder)
        self.read = cache(self.read)


remembering = {}


def read_xquad(data, language):
    articles = json.loads((data / "xquad" / f"xquad.{language}.json").read_bytes())["data"]
    return [article["paragraphs"] for article in articles]


def build_bot(files, settings=""):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "bot.yaml").write_text(f"name: Bench\nlanguages: [en, zh]\n{settings}", encoding="utf-8")
        (folder / "knowledge").mkdir()
        for name, text in files.items():
            (folder / "knowledge" / name).write_text(text, encoding="utf-8")
        return compiled(folder, exact=True)


def index_of(build):
    encoder = Encoder.of_bot(build)
    if encoder and encoder.id not in remembering:
        remembering[encoder.id] = RememberingEncoder(encoder.folder)
    encoder = encoder and remembering[encoder.id]
    return Index(build, lambda: encoder, classifier=cache(lambda: Classifier(build, encoder)))


def letters(text):
    return "".join(filter(str.isalnum, text))


def outcomes(documents, questions, withheld=(), settings=""):
    """An article is a Markdown file of its paragraphs, with no title."""
    files = {
        f"{number:02}.md": "\n\n".join(" ".join(paragraph["context"].split()) for paragraph in article)
        for number, article in enumerate(documents)
        if number not in withheld
    }
    index = index_of(build_bot(files, settings))
    for number, article in enumerate(tqdm(documents, leave=False, disable=None)):
        for paragraph, translated in zip(article, questions[number], strict=True):
            for labelled, asked in zip(paragraph["qas"], translated["qas"], strict=True):
                result = index.search(asked["question"], limit=1)
                found = any(letters(best.text) in letters(paragraph["context"]) for best in result.passages)
                quoted = found and letters(labelled["answers"][0]["text"]) in letters(result.answer)
                yield Outcome(number, result.answered, found, quoted)


def with_some_withheld(documents, questions, settings):
    """For each draw, the shares that are declined, answered from the right paragraph, and answered in so many words."""
    order = random.Random(0).sample(range(len(documents)), len(documents))
    for draw in range(DRAWS):
        withheld = order[draw * WITHHELD : (draw + 1) * WITHHELD]
        results = list(outcomes(documents, questions, withheld, settings))
        rest = [each for each in results if each.article not in withheld]
        yield (
            mean(not each.answered for each in results if each.article in withheld),
            mean(each.answered and each.found for each in rest),
            mean(each.answered and each.quoted for each in rest),
        )


def report(name, documents, questions, settings=""):
    recall = mean(each.found for each in outcomes(documents, questions, settings=settings))
    columns = zip(*with_some_withheld(documents, questions, settings), strict=True)
    cells = [f"{100 * mean(shares):.1f} ({100 * min(shares):.1f})" for shares in columns]
    print(f"| {name} | {100 * recall:.1f} | {' | '.join(cells)} |", flush=True)


def bm25_recall(documents):
    paragraphs = [paragraph for article in documents for paragraph in article]
    baseline = Bm25(paragraph["context"] for paragraph in paragraphs)
    return mean(
        baseline.best(asked["question"]) == number for number, each in enumerate(paragraphs) for asked in each["qas"]
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds xquad/xquad.en.json and xquad/xquad.zh.json")
    parser.add_argument("--all", action="store_true", help="also across languages, and with `encoder: none`")
    arguments = parser.parse_args()
    english, chinese = read_xquad(arguments.data, "en"), read_xquad(arguments.data, "zh")
    print(f"XQuAD, in percent. With {WITHHELD} articles withheld: the mean of {DRAWS} draws, and (the worst).\n")
    print(
        "| | Recall at 1 | Withheld: declined | The rest: answered from the right paragraph | and quoting the answer |"
    )
    print("|---|---|---|---|---|\n| Target | 95 | 85 | 85 | |")
    report("English", english, english)
    report("Chinese", chinese, chinese)
    for name, documents in (("English", english), ("Chinese", chinese)):
        print(f"| {name}, BM25 alone | {100 * bm25_recall(documents):.1f} | | | |", flush=True)
    if arguments.all:
        report("Chinese questions, English files", english, chinese)
        report("English questions, Chinese files", chinese, english)
        report("English, `encoder: none`", english, english, LEXICAL)
        report("Chinese, `encoder: none`", chinese, chinese, LEXICAL)


if __name__ == "__main__":
    main()
