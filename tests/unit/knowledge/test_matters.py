"""With topics on, the search knows what a question and a passage are about."""

import numpy as np
import pytest

from tests.bench import casual_questions
from tests.bench.retrieval import build_bot, index_of
from xiaoer.knowledge.matters import NO_MATTER, OF_GOODS, Matters, agreement
from xiaoer.knowledge.store import Store
from xiaoer.language.packs import LANGUAGES, folder_of
from xiaoer.planning.readers import files
from xiaoer.tooling.compiler import matters
from xiaoer.tooling.compiler.training.topics import library

FAQ = """question,answer
Do you offer instalments?,"Yes, over three months."
Which carriers do you use?,Royal Mail.
Is there a loyalty scheme?,Members earn a point for each pound.
Can I collect my order?,"Yes, from the depot."
Do you give a student discount?,"Yes, 10% with a valid card."
"""
IN_OTHER_WORDS = {
    "could i spread the cost a bit": "three months",
    "does it come with evri or dpd": "Royal Mail",
    "i'd rather swing by and grab it myself": "depot",
    "我想分几个月慢慢还行不": "three months",
}


@pytest.fixture
def search(needs_encoder):
    return lambda settings: index_of(build_bot({"faq.csv": FAQ}, settings)).search


def test_a_question_finds_its_row_with_no_word_in_common(search):
    def answered(settings):
        found = search(settings)
        return [words in found(question).answer for question, words in IN_OTHER_WORDS.items()]

    assert all(answered(casual_questions.TOPICS))
    assert not all(answered(""))


@pytest.mark.parametrize(
    "question", ["can i use my discount code twice", "can i cancel my order", "do you offer repairs"]
)
def test_a_matter_that_no_row_has_is_declined_though_it_shares_words_with_one(search, question):
    assert not search(casual_questions.TOPICS)(question).answered


def test_too_many_passages_are_indexed_without_their_matters(needs_encoder, monkeypatch):
    monkeypatch.setattr(matters, "MOST_PASSAGES", 5)
    build = build_bot({"faq.csv": f"{FAQ}Are your tents waterproof?,All of them are.\n"}, casual_questions.TOPICS)
    assert Store.open(build / "index").matters is None
    assert index_of(build).search("is the tent waterproof").answer == "All of them are."


def test_an_index_from_another_release_is_matched_by_the_names_of_its_matters():
    published = Matters([NO_MATTER, "retired", "carrier"], np.array([[0, 1, 0], [0, 0, 1]], np.float16))
    found = agreement(published, {"carrier": 0.9, "new": 0.1}, np.ones(2, bool))
    assert found.signs[0].tolist() == pytest.approx([0, 0], abs=1e-6)
    assert (found.signs[1] > 0.9).all()
    assert found.unheld == 0


def test_each_language_has_every_matter_that_the_code_names():
    for language in LANGUAGES:
        text = (folder_of(language) / "matters.yaml").read_text(encoding="utf-8")
        assert [name for name in (NO_MATTER, *OF_GOODS, *files.ONLY_RULES) if f"\n{name}: [" not in text] == []


def test_the_library_holds_no_question_that_the_search_is_measured_on():
    shops = (casual_questions.read_shop(path)[1] for path in casual_questions.UNSEEN_SHOPS)
    asked = [
        *casual_questions.read(casual_questions.FOLDER / "unseen/demo.yaml"),
        *(each for shop in shops for each in shop),
    ]
    assert {question.lower() for question, _ in asked} & {text for _, text in library("matters")} == set()
