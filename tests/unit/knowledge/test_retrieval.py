"""Retrieval from compiled indexes: what is answered, what is declined, and what a rebuild embeds."""

import json
import random
import subprocess
import sys

import numpy as np
import pytest

from tests.support.documents import write_files
from tests.support.shop import DEMO
from xiaoer.base.mistakes import Mistakes
from xiaoer.knowledge.index import Index
from xiaoer.knowledge.pieces import Pieces, marks_of
from xiaoer.language.terms import is_chinese
from xiaoer.nlp.features import Encoders
from xiaoer.tooling.compiler import embeddings
from xiaoer.tooling.compiler.indexing import index_knowledge
from xiaoer.tooling.compiler.source import BotSource

TINY = {
    "help.md": "# Returns\nYou may return anything within 30 days.\n# Warranty\nKettles have a warranty of two years.\n"
    "# 发票\n电子发票在发货后三天内发到您的邮箱。"
}
IDLE_TALK = [
    "hello", "ok", "thanks a lot", "how are you today", "tell me a joke", "who won the world cup",
    "what time is it", "can you", "😀", "?", "", "你好",
    "好的", "可以吗", "在吗", "今天天气怎么样", "给我讲个笑话", "\ud83d",
]  # fmt: skip
CARE = (
    "Our cast iron pans leave the foundry with a coat of flaxseed oil. Each is poured in sand that is used "
    "once. The handle is long, so that it stays cool. The lids are made of glass from another factory. "
    "We began making them in a village workshop, where three generations have worked. The maker's mark is "
    "stamped underneath. If rust appears, scrub it away with steel wool. Then oil the pan and bake it for an hour. "
    "The largest model weighs four kilograms. Many restaurants in the province cook with nothing else. A museum beside "
    "the foundry shows the oldest moulds, and is open in summer."
)


@pytest.fixture
def build(tmp_path_factory):
    def index(files, encoder):
        folder = write_files(tmp_path_factory.mktemp("bot"), {"bot.yaml": "name: Shop"})
        write_files(folder / "knowledge", files)
        out = tmp_path_factory.mktemp("out")
        index_knowledge(folder, BotSource.read(folder).definition, out, encoder and Encoders(encoder))
        return Index(out, lambda: encoder)

    return index


@pytest.fixture(params=["lexical", "encoder"])
def either(request):
    return request.getfixturevalue("encoder") if request.param == "encoder" else None


@pytest.fixture
def demo_index(either, tmp_path):
    """By words and meaning. test_matters.py has the search with topics on."""
    definition = BotSource.read(DEMO).definition
    understanding = definition.config.understanding.model_copy(update={"topics": None})
    definition = definition.model_copy(
        update={"config": definition.config.model_copy(update={"understanding": understanding})}
    )
    index_knowledge(DEMO, definition, tmp_path, either and Encoders(either))
    return Index(tmp_path, lambda: either)


def answered(index, questions, **options):
    return [question for question in questions if index.search(question, **options).answered]


def test_three_passages_answer_what_they_cover_and_nothing_else(build, either):
    index = build(TINY, either)
    assert index.search("how long is the warranty on kettles").answer == "Kettles have a warranty of two years."
    assert "30 days" in index.search("Can I return this?").answer
    assert "邮箱" in index.search("请问发票什么时候发").answer
    assert answered(index, [*IDLE_TALK, "do you sell coffee", "how do I reset my password", "你们招人吗"]) == []


def test_one_passage_answers_what_it_covers_and_nothing_else(build, either):
    index = build({"a.txt": "Shipping is free for orders over $50."}, either)
    assert answered(index, ["is shipping free?", *IDLE_TALK, "do you sell coffee"]) == ["is shipping free?"]


def test_a_long_message_about_something_else_is_declined(demo_index):
    assert (
        answered(demo_index, [CARE, "昨天下午我和朋友去公园散步，看见很多孩子放风筝，后来我们又去看了一场电影。" * 3])
        == []
    )


def test_a_shops_own_synonyms_join_its_words_with_its_customers(build, either):
    files = {**TINY, "care.md": "# Yixing\nRinse a Yixing with hot water, and never use soap."}
    asked = ["how to rinse a zisha", "紫砂", "is there a pinky promise on kettles"]
    synonyms = "- [Yixing, zisha, 紫砂]\n- pinky promise，guarantee"
    assert answered(build(files, either), asked[1:2]) == []
    index = build({**files, "synonyms.yaml": synonyms}, either)
    assert [index.search(question).answer[:12] for question in asked] == ["Rinse a Yixi"] * 2 + ["Kettles have"]


@pytest.mark.parametrize("text", ["pot: teapot", "- [pot]", "- {pot: teapot}"])
def test_synonyms_of_another_shape_are_refused_with_the_line(build, text):
    with pytest.raises(Mistakes, match=r"synonyms.yaml:1: .* `- \[pot, teapot"):
        build({**TINY, "synonyms.yaml": text}, None)


def test_a_bot_with_no_files_declines_and_loads_no_encoder(tmp_path):
    assert not Index(tmp_path, lambda: pytest.fail("loaded")).search("is shipping free?").answered


def test_files_with_no_words_answer_nothing(build, either):
    assert answered(build({"a.txt": "😀"}, either), ["is shipping free?", ""]) == []
    assert answered(build({**TINY, "logo.png": b""}, either), ["kettle warranty"], documents=["logo.png"]) == []


def test_the_demo_answers_from_its_faq_and_its_policies(demo_index):
    expected = {
        "can I pay with alipay": "You can pay by Alipay",
        "I need an invoice for my company": "Yes. Enter the company name",
        "is gift wrapping free?": "Gift wrapping and a handwritten card are free",
        "能用微信付吗": "可以用支付宝",
        "茶叶如何存放": "密封",
        "可以寄到日本吗": "可以寄往新加坡",
    }
    assert {
        question: demo_index.search(question).answer[: len(start)] for question, start in expected.items()
    } == expected
    assert answered(demo_index, IDLE_TALK) == []


def test_a_question_as_the_shop_wrote_it_gets_its_own_row(build, either):
    rows = {
        "Who are you?": "A tea shop.",
        "Where are you?": "In Hangzhou.",
        "在吗": "在的。",
        "K2 warranty": "Two years.",
    }
    table = "\n".join(map(",".join, [("Q", "A"), ("K1 warranty", "One year."), *rows.items()]))
    index = build({"faq.csv": table}, either)
    assert {question: index.search(question.upper() + "？").answer for question in rows} == rows


def test_a_copy_of_a_passage_does_not_make_it_doubtful(build, either):
    index = build({**TINY, "copy.md": TINY["help.md"]}, either)
    assert "30 days" in index.search("Can I return this?").answer


def test_a_question_finds_a_document_in_the_other_language(build, encoder):
    index = build(
        {"en.txt": "Pets are welcome in our garden café.", "zh.txt": "停车场在大楼后面，顾客可以免费停车两小时。"},
        encoder,
    )
    assert "Pets" in index.search("可以带宠物去咖啡馆吗").answer
    assert "停车场" in index.search("where can I park my car").answer
    assert answered(index, ["地球离太阳多远", "who wrote Hamlet"]) == []


def test_the_customers_language_wins_when_both_have_the_answer(demo_index):
    for language, source in [("en", "policies/refunds.md"), ("zh", "policies/refunds.zh.md")]:
        assert demo_index.search("refund 多久到账 how long", language=language).passages[0].source == source


@pytest.mark.parametrize("either", ["encoder"], indirect=True)
def test_a_passage_is_not_given_in_the_other_language_if_it_has_a_translation(demo_index):
    asked = ["东西寄来就是坏的", "收到货再给钱行吗", "能退到另一张卡上吗", "what's your best seller", "any deals"]
    for question in answered(demo_index, asked):
        assert is_chinese(demo_index.search(question).answer) == is_chinese(question), question


def test_a_passage_with_no_translation_is_given_in_the_other_language(build, encoder):
    index = build({**TINY, "pets.txt": "Pets are welcome in our garden café."}, encoder)
    assert "Pets" in index.search("可以带宠物去咖啡馆吗").answer


@pytest.mark.parametrize("either", ["encoder"], indirect=True)
def test_a_special_case_answers_only_a_question_that_brings_it_up(demo_index):
    expected = {
        "how much is postage": "Shipping fees",
        "how much is postage for a return": "Return postage",
        "运费怎么收": "运费",
        "退回去运费怎么收": "退货运费",
    }
    assert {question: demo_index.search(question).passages[0].title for question in expected} == expected


def test_sharing_a_manner_of_asking_is_not_enough(demo_index):
    assert answered(demo_index, ["do you sell bread", "你们卖面包吗"]) == []


def test_traditional_characters_meet_simplified_ones_either_way(build, either):
    index = build({**TINY, "faq.csv": "Q,A\n門市幾點開門？,早上九點。"}, either)
    assert "邮箱" in index.search("請問發票什麼時候發").answer
    assert index.search("门市几点开门").odds > 20  # as if asked word for word


def test_a_large_index_keeps_shorter_marks_and_still_crosses_languages(build, encoder, monkeypatch):
    files = {"a.txt": CARE, **TINY}
    whole = build(files, encoder)
    monkeypatch.setattr(embeddings, "_ROOM_FOR_MARKS", whole._store.marks.nbytes // 3)
    short = build(files, encoder)
    assert short._store.marks.nbytes == whole._store.marks.nbytes // 3
    assert all("steel wool" in index.search("铁锅生锈了怎么办").answer for index in (whole, short))


def test_a_word_is_found_in_a_sentence_of_the_other_language(encoder):
    marks = [marks_of(encoder.read(text)) for text in ("我的狗喜欢在花园里睡觉", "我的哥哥喜欢在银行里工作")]
    starts = np.cumsum([0, *map(len, marks)])
    likeness = Pieces(encoder.read("the dog")).likeness(np.concatenate(marks), starts)
    assert likeness[-1, 0] > 0.2 > likeness[-1, 1]


def test_an_intent_narrows_the_search_and_lowers_the_bar(demo_index):
    returns = {"documents": ["policies/returns.md", "policies/returns.zh.md"]}
    assert "7 days" in demo_index.search("what's the return window", **returns).answer
    assert {passage.source for passage in demo_index.search("shipping fee", **returns).passages} <= {
        *returns["documents"]
    }
    assert answered(demo_index, ["who won the world cup", "do you sell bicycles", "今天天气怎么样"], **returns) == []


def test_every_example_of_an_intent_is_answered_in_its_language(demo_index):
    for intent in BotSource.read(DEMO).definition.intents.values():
        for example in intent.examples if intent.documents else ():
            language = "en" if example.isascii() else "zh"
            result = demo_index.search(example, documents=intent.documents, language=language)
            assert result.answered, example
            assert (".zh." in result.passages[0].source) == (language == "zh"), example


def test_an_example_is_answered_though_it_shares_no_word_with_the_file(build):
    intents = "about: {examples: [who founded the firm, 老板是谁], documents: [a.txt]}"
    index = build({"intents.yaml": intents, "a.txt": "Mei Lin opened this teahouse in 1998."}, None)
    for question in ("老板是谁", "when was your firm founded"):
        assert "Mei Lin" in index.search(question, documents=["a.txt"]).answer


def test_the_reply_is_the_few_sentences_that_answer(build, either):
    result = build({"care.txt": CARE}, either).search("how do I get rust off my pan")
    assert result.passages[0].text == CARE
    assert "scrub it away with steel wool. Then oil the pan" in result.answer
    assert len(result.answer) < 0.6 * len(CARE)


def test_a_large_index_finds_a_passage_by_words_or_by_meaning_alone(build, either):
    dice = random.Random(0)
    stock = [f"Shelf {number} holds spare bolts and washers." for number in range(30)]
    filler = [" ".join(dice.sample(stock, 2)) for _ in range(600)]
    index = build({"a.txt": "\n\n".join(filler), "b.txt": "Dogs may come into the garden.", **TINY}, either)
    result = index.search("kettle warranty", limit=3)
    assert result.answer == "Kettles have a warranty of two years."
    assert [each.score for each in result.passages] == sorted((each.score for each in result.passages), reverse=True)
    assert [each.source for each in index.search("狗能进花园吗", limit=1).passages] == (["b.txt"] if either else [])


def test_a_rebuild_embeds_only_what_changed(build, encoder, monkeypatch, tmp_path):
    monkeypatch.setenv("XIAOER_CACHE", str(tmp_path))
    embedded, encode = [], encoder.encode
    first = build({"care.txt": CARE}, encoder).search("rust")
    monkeypatch.setattr(encoder, "encode", lambda texts: embedded.extend(texts) or encode(texts))
    again = build({"care.txt": CARE}, encoder)
    build({"moved.txt": CARE.replace("four kilograms", "five kilograms")}, encoder)
    assert embedded == ["The largest model weighs five kilograms."]
    assert again.search("rust") == first


def test_a_damaged_cache_is_named(build, encoder, monkeypatch, tmp_path):
    monkeypatch.setenv("XIAOER_CACHE", str(write_files(tmp_path, {f"embeddings/{encoder.id}.sqlite": "x" * 999})))
    with pytest.raises(Mistakes, match=r"\.sqlite: the cache of embeddings cannot be used.*Delete this file"):
        build(TINY, encoder)


def test_importing_the_index_loads_no_numpy():
    code = "import sys, xiaoer.knowledge.index; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_command_prints_a_json_line_for_each_question(tmp_path):
    write_files(
        tmp_path, {"bot.yaml": "name: Shop\nunderstanding: {encoder: none}", "knowledge/help.md": TINY["help.md"]}
    )
    questions = "\ufeff发票什么时候发\r\n\r\nwho won the world cup".encode()
    command = [sys.executable, "-m", "xiaoer.cli", "search", tmp_path, "--json"]
    found, declined = map(json.loads, subprocess.check_output(command, input=questions).splitlines())
    assert found["answered"] is True
    assert found["passages"][0].pop("score") > 0
    assert found["passages"][0] == {"source": "help.md", "text": "电子发票在发货后三天内发到您的邮箱。"}
    assert declined == {"answered": False, "passages": []}
