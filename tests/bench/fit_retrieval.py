"""
Fits knowledge/weights.json: python -m tests.bench.fit_retrieval DATA

First a passage's score, by a softmax over each question's candidates. Then the odds that the best passage answers, by
logistic regression. It sees half of XQuAD's articles, and the casual questions that are not under casual/unseen.
"""

import argparse
import csv
import json
import random
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax

from tests.bench import casual_questions
from tests.bench.retrieval import RememberingEncoder, build_bot, read_xquad
from tests.support.shop import DEMO
from xiaoer.base.text import fold
from xiaoer.knowledge import retrieval
from xiaoer.knowledge.entries import Entry
from xiaoer.knowledge.matching import SIGNS, Question
from xiaoer.knowledge.store import Store
from xiaoer.language import terms
from xiaoer.language.glossary import trade_meanings
from xiaoer.language.utterance import masked
from xiaoer.nlp.classifier import Classifier
from xiaoer.tooling.compiler.documents.folder import read_knowledge
from xiaoer.tooling.compiler.embeddings import embedded
from xiaoer.tooling.compiler.matters import matters_of

SHRINKING = 0.0003
LEANING = {"matters": 1.5, "hybrid": 1.5, "lexical": 2.2}
NOT_SHOPS = 0.3  # what the other FAQs weigh for a bot with topics, which is a shop's
# Too few questions show these for the fit to find them, and they cost the others nothing.
LEAST_SPECIAL = 4.5  # it outweighs a shared word: "how much is postage" is not about "Return postage"
MOST_ASTRAY = -3.5  # it outweighs a shared manner: "do you sell coffee" is not about "we only sell online"


@dataclass
class Folder:
    """`asked` has each question with the numbers of the entries that answer it. `share` is its weight in the fit."""

    entries: list
    asked: list
    share: float
    unanswerable: float = 1  # how much more a question weighs that it does not answer
    ranking: float = 1  # how much more it weighs in fitting the scores than in fitting the odds
    glossary: float = 1  # the share of its phrases that are known


def numbered(entries, asked):
    return [
        (question, {n for n, entry in enumerate(entries) if any(words in entry.text for words in wanted)})
        for question, wanted in asked
    ]


def other_shops():
    for rows, asked in map(casual_questions.read_shop, casual_questions.SHOPS):
        entries = [Entry("faq", answer, questions=(question,)) for question, answer in rows]
        yield Folder(entries, numbered(entries, asked), 0.6)


def shop():
    entries = read_knowledge(DEMO / "knowledge")
    asked = numbered(entries, casual_questions.questions())
    yield Folder(entries, asked, 1.5)
    # The glossary was written with these questions in view, and will know fewer words of any others.
    yield from (Folder(entries, asked, 0.75, glossary=share) for share in (0.6, 0.7))
    # Files in one language, and folders of three passages.
    dice = random.Random(0)
    for kept in [*(dice.sample(range(len(entries)), 3) for _ in range(3)), *by_language(entries)]:
        own = [(question, {kept.index(n) for n in right if n in kept}) for question, right in asked]
        yield Folder([entries[n] for n in kept], own, 0.2 if len(kept) == 3 else 0.7)


def by_language(entries):
    return [[n for n, entry in enumerate(entries) if retrieval.is_chinese(entry.text) == zh] for zh in (False, True)]


def articles(data):
    """A quarter of those that it sees are withheld from the index."""
    languages = [read_xquad(data, language) for language in ("en", "zh")]
    for documents in languages:
        places = [(a, p) for a, article in enumerate(documents) if a % 8 for p in range(len(article))]
        entries = [Entry(str(a), " ".join(documents[a][p]["context"].split())) for a, p in places]
        for questions in languages:
            asked = [
                (each["question"], {places.index((a, p))} if a % 8 else set())
                for a, article in enumerate(questions)
                for p, paragraph in enumerate(article if a % 2 == 0 else ())
                for each in paragraph["qas"]
            ]
            # They are the only questions across languages that people wrote.
            yield Folder(entries, asked, 0.6, unanswerable=3.4, ranking=1 if questions is documents else 10)


def faqs(data):
    """Two wordings of each intent, with a third of the intents left out."""
    for name in ("hint3-sofmattress", "clinc150", "massive-zh"):
        examples, messages = (
            list(csv.DictReader((data / name / f"{part}.csv").read_text(encoding="utf-8").splitlines()))
            for part in ("examples", "messages")
        )
        labels = [label for n, label in enumerate(dict.fromkeys(row["label"] for row in examples)) if n % 3]
        wordings = [[row["text"] for row in examples if row["label"] == label] for label in labels]
        entries = [Entry("faq", each[-1], questions=(each[0],)) for each in wordings]
        rows = random.Random(0).sample(messages, 390)
        yield Folder(
            entries, [(r["text"], {labels.index(r["label"])} if r["label"] in labels else set()) for r in rows], 0.4
        )


def searches(folder, encoder, classifier):
    dice, texts = (
        random.Random(folder.glossary),
        fold(" ".join(unit for entry in folder.entries for unit in entry.units)),
    )
    known = {
        word: names for word, names in trade_meanings().items() if dice.random() < folder.glossary or word in texts
    }
    with patch.object(terms, "_TRADE_WORDS", terms.Glossary(known)):
        return list(searches_as_it_stands(folder, encoder, classifier))


def searches_as_it_stands(folder, encoder, classifier):
    units = [unit for entry in folder.entries for unit in entry.units]
    matters = classifier and matters_of(folder.entries, classifier.encoders)
    store = Store.in_memory(folder.entries, embedded(units, encoder) if encoder else None, None, matters)
    for text, right in folder.asked:
        search = retrieval.Search(
            store, Question(text, encoder, classifier.matters(masked(text)) if matters else {}), ()
        )
        if not search.matches.exact.any():
            share = folder.share * (1 if right else folder.unanswerable) / len(folder.asked)
            yield search, np.isin(search.matches.passages, list(right)), share, folder.ranking


def fitted(loss, start, bounds=None):
    def shrunk(weights):
        value, slope = loss(weights)
        return value + SHRINKING * weights @ weights, slope + 2 * SHRINKING * weights

    return minimize(shrunk, start, jac=True, method="L-BFGS-B", bounds=bounds).x


def score_weights(cases, across):
    signs, targets, shares = [], [], []
    for search, right, share, ranking in cases:
        among = search.across == across
        if right[among].any():
            best = np.argsort(-search.matches.signs[among].sum(axis=1) - 99 * right[among])[:12]
            padding = ((0, 12 - len(best)), (0, 0))
            signs.append(np.pad(search.matches.signs[among][best], padding))
            targets.append(np.pad(right[among][best], padding[0]))
            shares.append(share * ranking)
    signs, targets, shares = np.array(signs), np.array(targets), np.array(shares)

    def loss(weights):
        chances = softmax(signs @ weights, axis=1)
        found = (chances * targets).sum(axis=1, keepdims=True) + 1e-12
        return -shares @ np.log(found[:, 0]), np.einsum(
            "q,qp,qps->s", shares, chances - chances * targets / found, signs
        )

    return fitted(loss, np.zeros(len(SIGNS)), [(LEAST_SPECIAL if name == "special" else 0, None) for name in SIGNS])


def odds_weights(cases, across, mode):
    """The odds lean to answering, as real customers ask more of what the files cover than this mix does."""
    rows = []
    for search, right, share, _ in cases:
        if (among := search.across == across).any():
            best, evidence = search.evidence(among)
            rows.append([*evidence, right[best], share * (LEANING[mode] if right[best] else 1)])
    evidence, answers, shares = np.array(rows)[:, :-2], *np.array(rows).T[-2:]

    def loss(weights):
        odds = evidence @ weights
        return shares @ (np.logaddexp(0, odds) - answers * odds), (shares * (expit(odds) - answers)) @ evidence

    ways = dict.fromkeys(retrieval.AGAINST, (None, 0)) | {"bias": (None, None)}
    if not across and mode != "lexical":
        ways["astray"] = None, MOST_ASTRAY
    return fitted(
        loss, np.zeros(evidence.shape[1]), [ways.get(name, (0, None)) for name in (*SIGNS, *retrieval.EVIDENCE)]
    )


def named(names, weights):
    return dict(zip(names, np.round(weights, 2).tolist(), strict=True))


def fit(folders, encoder=None, classifier=None):
    mode = "matters" if classifier else "hybrid" if encoder else "lexical"
    cases = [case for folder in folders for case in searches(folder, encoder, classifier)]
    scores = [np.round(score_weights(cases, across), 2) for across in (False, True)]
    for search, *_ in cases:
        search.scores = np.where(search.across, search.matches.signs @ scores[1], search.matches.signs @ scores[0])
    return {
        way: {
            "score": named(SIGNS, scores[across]),
            "odds": named([*SIGNS, *retrieval.EVIDENCE], odds_weights(cases, across, mode)),
        }
        for way, across in (("same", False), ("across", True))
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of data sets, as docs/understanding.md describes it")
    data = parser.parse_args().data
    folders, others = [*shop(), *other_shops(), *articles(data)], list(faqs(data))
    build = build_bot({}, casual_questions.TOPICS)
    encoder = RememberingEncoder.of_bot(build)
    classifier = Classifier(build, encoder)
    classifier.matters = cache(classifier.matters)
    weights = {
        "matters": fit(
            [*folders, *(replace(each, share=each.share * NOT_SHOPS) for each in others)], encoder, classifier
        ),
        "hybrid": fit([*folders, *others], encoder),
        "lexical": fit([*folders, *others]),
    }
    retrieval.WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
