import json

import pytest
import yaml

from tests.support.shop import Shop
from xiaoer.base.mistakes import Mistakes
from xiaoer.cli.commands.eval import command as evaluate
from xiaoer.language.packs import LANGUAGES, folder_of
from xiaoer.language.topics import NO_TOPIC, TITLES
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.compiler.review.everything import notes, review
from xiaoer.tooling.compiler.training.topics import library

FILES = {
    "bot.yaml": "name: Cycles\nunderstanding: {topics: shop}\n",
    "flows/fix.yaml": "topics: [faulty_item, warranty]\nsteps: [{say: Bring it to the workshop.}]\n",
    "knowledge/intents.yaml": """
gift_wrap:
  examples: [do you gift wrap, wrap it as a present, add a gift note, is gift packaging available, 能包装成礼物吗]
  answer: We wrap for free.
trade_in:
  examples: [can I trade in my old bike, do you buy used bikes, part exchange value, what is my bike worth, 以旧换新]
  answer: We take old bikes.
""",
    "knowledge/faq.csv": "question,answer\nDo you issue VAT invoices?,Every order comes with a VAT invoice.\n",
}
OWN_INTENTS = {
    "gift_wrap": [
        "could you gift wrap my order",
        "is there a gift wrapping option",
        "I'd like it wrapped, it's a present",
        "can I put a note in with the gift",
        "do you do gift boxes",
        "how much is gift wrapping",
        "可以做礼品包装吗",
    ],
    "trade_in": [
        "do you take trade ins",
        "I have an old bike to trade in",
        "would you buy my second hand bike",
        "how much for my used bike in part exchange",
        "can I swap my old bike towards a new one",
        "is there a trade-in scheme",
        "旧车可以换新吗",
    ],
}


def written(folder, **changed):
    for name, text in {**FILES, **changed}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return written(tmp_path_factory.mktemp("cycles"))


@pytest.fixture
def cycles(stack, folder, needs_encoder):
    return Shop(stack).deploy(folder)


def test_each_topic_has_twenty_examples_in_each_language_and_no_message_has_two_topics():
    messages = library()
    assert {topic for topic, _ in messages} == {*TITLES, NO_TOPIC}
    assert len({text for _, text in messages}) == len(set(messages))
    for language in LANGUAGES:
        pack = yaml.safe_load((folder_of(language) / "topics.yaml").read_bytes())
        assert min(map(len, pack.values())) >= 20


@pytest.mark.parametrize(
    ("words", "topic"), [("the frame arrived with a crack in it", "faulty_item"), ("这车保修几年啊", "warranty")]
)
def test_a_topic_starts_the_flow_that_declares_it(cycles, words, topic):
    reply = cycles.say(words)
    assert (reply.text, reply.debug["topic"], reply.debug["offered"]) == ("Bring it to the workshop.", topic, [])


def test_a_topic_that_nothing_declares_is_answered_from_the_files(cycles):
    reply = cycles.say("my company needs an invoice for this")
    assert (reply.text, reply.debug["topic"]) == ("Every order comes with a VAT invoice.", "invoice")


def test_else_it_is_named_and_a_person_is_offered(cycles):
    reply = cycles.say("I can't remember my password")
    assert (reply.debug["topic"], "“My account”" in reply.text) == ("account", True)
    assert cycles.say("yes please").debug["track"] == "human"


def test_a_remark_before_the_point_is_not_taken_for_the_topic(cycles):
    debug = cycles.say("I want to buy a helmet, but my card is declined every time").debug
    assert (debug["topic"] or debug["offered"][0]) == "payment_problem"


def test_words_of_no_topic_are_not_acted_on(cycles):
    assert cycles.say("who won the football last night").debug["topic"] is None


def test_an_intent_with_five_examples_keeps_its_messages_beside_the_library(folder, tmp_path, needs_encoder):
    rows = [(text, intent) for intent, texts in OWN_INTENTS.items() for text in texts]
    (tmp_path / "in.csv").write_text("text,label\n" + "".join(f'"{a}",{b}\n' for a, b in rows), encoding="utf-8")
    evaluate(folder, tmp_path / "in.csv", tmp_path / "out.jsonl")
    lines = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text("utf-8").splitlines()]
    missed = [line for line, (_, intent) in zip(lines, rows, strict=True) if line["predicted"] != intent]
    assert len(missed) <= 0.15 * len(rows), missed


def test_eval_takes_topics_as_labels_and_either_of_two(folder, tmp_path, capsys, needs_encoder):
    (tmp_path / "in.csv").write_text("text,label\nI can't log in,site_problem|account\nmy bike came bent,fix\n")
    evaluate(folder, tmp_path / "in.csv", tmp_path / "out.jsonl")
    first = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])
    assert (first["topic"], first["offered"], first["predicted"]) == ("account", [], None)
    assert "Accuracy 100.0% (2 of 2)" in " ".join(capsys.readouterr().out.split())


def test_check_lists_the_topics_that_nothing_serves(folder):
    (note,) = notes(folder)
    assert set(note.problem.rpartition(": ")[2].split(", ")) == TITLES.keys() - {"faulty_item", "warranty"}


def test_check_finds_a_topic_in_two_places_and_topics_that_are_off(tmp_path):
    second = {"flows/mend.yaml": FILES["flows/fix.yaml"], "bot.yaml": "name: Cycles\n"}
    errors, warnings = review(written(tmp_path, **second))
    assert any("shares the topic `warranty`" in each.problem for each in errors)
    assert any("has them off" in each.problem for each in warnings)


def test_a_misspelt_topic_is_refused_with_the_right_name(tmp_path):
    with pytest.raises(Mistakes, match="`warranty`"):
        compiled(written(tmp_path, **{"flows/fix.yaml": "topics: [warrenty]\nsteps: [{say: Hi}]\n"}))
