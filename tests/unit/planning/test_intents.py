"""The classifier and the reader over it. No message here is among the examples that it is tested on."""

from functools import cache

import numpy as np
import pytest
import yaml

from tests.support.shop import BOTS, DEMO, write_bot
from xiaoer.base.mistakes import Mistakes
from xiaoer.bot.compiled import CompiledBot
from xiaoer.dialogue.context import TurnContext, Unwatched
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn
from xiaoer.flows.handler import TaskHandler
from xiaoer.flows.program import Programs
from xiaoer.knowledge.index import Index
from xiaoer.nlp.classifier import Classifier
from xiaoer.nlp.typos import Typos
from xiaoer.planning.planner import Planner
from xiaoer.planning.requests import Requests
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.compiler.training import discriminant, examples

PARCEL = {"parcel": ["where is my parcel", "track my order"]}
TWO = {**PARCEL, "refund": ["I want a refund", "return my money"]}


class Reader:
    """The shipped planner, on a message that opens a conversation."""

    def __init__(self, folder):
        bot = CompiledBot(compiled(folder))
        self.classifier = cache(lambda: Classifier(bot.folder))
        programs = Programs(bot.definition.flows, bot.definition.config, None)
        self._planner = Planner(
            requests=Requests(bot.definition.abilities, TaskHandler(programs, None, None, None, bot.definition.config)),
            classifier=self.classifier,
            index=lambda: Index(bot.folder / "no files"),
            documents={},
            understanding=bot.definition.config.understanding,
            languages=["en", "zh"],
        )

    def plans(self, text):
        message = UserMessage(sender_id="u", message_id="m", received_at=0, text=text)
        state, turn = DialogueState(sender_id="u"), Turn(message_id="m", at=0)
        return self._planner.plan(TurnContext(state, turn, message, 0, "en", Unwatched(), str, text))


VERDICTS = {"unsure": "ask", "unclear": "decline", "language": "decline", "declined": "negated"}


def outcome(reader, text):
    plan, *others = reader.plans(text)
    if others:
        return "several"
    if plan.doubt:
        return VERDICTS[plan.doubt.reason]
    return ":human" if plan.handoff else f"chitchat:{plan.chitchat}" if plan.chitchat else plan.targets[0]


@pytest.fixture
def small_bot(tmp_path):
    def make(intents, files=None, **understanding):
        entries = {name: {"examples": texts, "answer": "Yes."} for name, texts in intents.items()}
        config = {"name": "Shop", "understanding": {"encoder": "none", **understanding}}
        own = {"bot.yaml": yaml.safe_dump(config), "knowledge/intents.yaml": yaml.safe_dump(entries)}
        return Reader(write_bot(tmp_path, {**own, **(files or {})}))

    return make


@pytest.fixture(params=["none", "multilingual"])
def either_encoder(request):
    if request.param != "none":
        request.getfixturevalue("needs_encoder")
    return request.param


@pytest.fixture(scope="module")
def demo_reader(needs_encoder):
    return Reader(DEMO)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("yo where my package at", "track_parcel"),
        ("wher is my ordr", "track_parcel"),
        ("my 快递 where", "track_parcel"),
        ("我那个件到哪了呀", "track_parcel"),
        ("这个杯子碎了我要退货", "refund"),
        ("cancell order", "cancel_order"),
        ("wrong adress sorry", "change_address"),
        ("想买个杯子送人", "recommend"),
        ("退款咋还要等，一般几天", "refund_policy"),
        ("包不包邮", "shipping_policy"),
        ("hellooo", "chitchat:greet"),
        ("can i talk to an actual person please", ":human"),
        ("track my parcel and refund order A1002", "several"),
        ("查一下物流，顺便申请退款", "several"),
        ("I don't want a refund", "negated"),
        ("how do i store green tea", "topic.how_to_use"),
    ],
)
def test_the_demo_understands_customers_as_they_write(demo_reader, text, expected):
    assert outcome(demo_reader, text) == expected


@pytest.mark.parametrize("text", ["where is the eiffel tower", "我要吃火锅", "sdkfjhsdf", "привет как дела"])
def test_the_demo_does_not_act_on_what_it_has_no_intent_for(demo_reader, text):
    assert outcome(demo_reader, text) in ("decline", "ask")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("where's my package", "track_parcel"),
        ("我的快递呢", "track_parcel"),
        ("refnud please", "refund"),
        ("please, where is my parcel", "track_parcel"),
        ("我想，查物流", "track_parcel"),
        ("我要吃火锅", "decline"),
    ],
)
def test_spelling_alone_serves_a_small_bot(text, expected):
    assert outcome(Reader(BOTS / "store"), text) == expected


@pytest.mark.parametrize("intents", [{"parcel": ["track my parcel"]}, PARCEL, TWO])
def test_a_bot_of_few_examples_acts_on_a_clear_message(small_bot, either_encoder, intents):
    reader = small_bot(intents, encoder=either_encoder)
    assert outcome(reader, "could you track my parcel") == "parcel"
    assert outcome(reader, "how deep is the ocean") == "decline"


def test_a_bot_with_no_examples_still_makes_small_talk(small_bot, either_encoder):
    reader = small_bot({}, encoder=either_encoder)
    assert [outcome(reader, text) for text in ("thank you very much", "how deep is the ocean")] == [
        "chitchat:thanks",
        "decline",
    ]


def test_english_examples_serve_chinese_messages(small_bot, needs_encoder):
    reader = small_bot(TWO, encoder="multilingual")
    assert [outcome(reader, text) for text in ("我的包裹在哪里", "我想退款")] == ["parcel", "refund"]


def test_the_bots_own_intent_displaces_built_in_ones(small_bot, either_encoder):
    own = {"gratitude": ["thanks", "thank you", "thanks so much"], "weather": ["what's the weather like"]}
    reader = small_bot(own, encoder=either_encoder)
    assert [outcome(reader, text) for text in ("many thanks", "what's the weather like today")] == list(own)


def test_a_message_that_fits_two_intents_equally_is_asked_about(small_bot):
    (plan,) = small_bot({"first": ["gift box", "gift wrap"], "other": ["gift box", "gift card"]}).plans("gift box")
    assert (plan.doubt.reason, set(plan.doubt.candidates)) == ("unsure", {"first", "other"})


def test_and_between_nouns_is_not_two_requests(small_bot, either_encoder):
    teas = {"oolong": ["oolong", "about oolong"], "puer": ["puer", "about puer"]}
    reader = small_bot({**teas, "compare": ["the difference between oolong and puer"]}, encoder=either_encoder)
    assert outcome(reader, "what is the difference between puer and oolong") == "compare"


def test_a_question_of_the_faq_is_left_to_the_search(small_bot):
    question = "Where is my parcel locker key?"
    assert outcome(small_bot(TWO), question) == "parcel"
    assert outcome(small_bot(TWO, {"knowledge/faq.csv": f"Q,A\n{question},By the door."}), question) != "parcel"


@pytest.mark.parametrize(
    ("thresholds", "expected"), [({}, "parcel"), ({"act": 0.95}, "ask"), ({"ask": 0.95}, "decline")]
)
def test_thresholds_can_be_overridden(small_bot, thresholds, expected):
    assert outcome(small_bot(TWO, thresholds=thresholds), "could you track my parcel") == expected


def test_thresholds_out_of_order_are_a_mistake(small_bot):
    with pytest.raises(Mistakes, match="`ask` is above `act`"):
        small_bot(TWO, thresholds={"act": 0.1, "ask": 0.3})


def test_a_bot_whose_intents_resemble_each_other_needs_more_confidence(small_bot):
    things, tails = ["kettle", "saucer", "voucher", "whisk"], ["now", "today", "soon", "again", "there", "fast", "here"]
    apart = small_bot({thing: [f"{thing} {thing}s {number}" for number in "abcdefg"] for thing in things})
    alike = small_bot({f"{a}_{b}": [f"{a} {b} {tail}" for tail in tails] for a in things for b in things if a < b})
    assert alike.classifier().thresholds.act > apart.classifier().thresholds.act + 0.02


def test_past_the_limit_the_largest_intents_are_thinned_and_it_is_said(small_bot, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("XIAOER_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setattr(examples, "MAX_EXAMPLES", 12)
    reader = small_bot({**PARCEL, "refund": [f"refund the {letter} kettle" for letter in "abcdefghijklmnopq"]})
    assert "up to 10 of each" in capsys.readouterr().err
    assert outcome(reader, "track my order") == "parcel"


def test_the_discriminant_is_the_one_that_the_textbook_formula_gives():
    random = np.random.default_rng(0)
    classes = np.repeat(range(3), [2, 5, 9])
    points, message = random.normal(size=(16, 6)) + np.eye(6)[classes], random.normal(size=6)
    means = np.array([points[classes == each].mean(axis=0) for each in range(3)])
    within = (points - means[classes]).T @ (points - means[classes]) + discriminant._CAUTION * np.eye(6)
    directions = np.linalg.solve(within, means.T)
    expected = message @ directions / np.sqrt((means.T * directions).sum(axis=0))
    expected -= expected.mean()
    fits = points @ message @ discriminant.fit((points @ points.T).astype(np.float32), classes)
    assert fits / np.linalg.norm(fits) == pytest.approx(expected / np.linalg.norm(expected), abs=1e-3)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("my ordr", "my order"), ("odrer", "order"), ("orderr", "order"), ("ordar", "order")]
    + [(same, same) for same in ("older", "border", "a1ordr", "ordr@example.com", "teapot")],
)
def test_only_slips_are_mended(typed, meant):
    assert Typos(["order"], is_word="older".__eq__).mended(typed) == meant
