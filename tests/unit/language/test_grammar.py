"""The packs' closed classes, and where a message is cut."""

from typing import get_args

import pytest

from xiaoer.language import grammar
from xiaoer.language.detection import foreign_language, language_of
from xiaoer.language.normal import Normal
from xiaoer.language.packs import LANGUAGES, pack
from xiaoer.language.utterance import MAX_CLAUSES, utterance_of


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_pack_has_every_cue_and_list_and_no_other(language):
    assert set(pack(language).cues) == set(get_args(grammar.Cue))
    assert set(pack(language).words) == set(get_args(grammar.WordList))
    assert not any(grammar.finds(cue, "\ue000卍") for cue in get_args(grammar.Cue) if cue not in ("tail", "lead"))


@pytest.mark.parametrize(
    ("clause", "turned_down"),
    [
        ("i don't want a refund", "a refund"),
        ("don't cancel it", "cancel it"),
        ("not a refund", "a refund"),
        ("我不要退款", "退款"),
        ("别取消订单", "取消订单"),
        ("don't know my order number", None),
        ("not received my parcel", None),
        ("not sure about the refund", None),
        ("别的订单退款", None),
        ("不要了帮我退款", None),
    ],
)
def test_only_a_wish_can_be_negated(clause, turned_down):
    negation = grammar.finds("negated", clause)
    assert (negation and clause[negation.end() :]) == turned_down


@pytest.mark.parametrize(
    ("message", "clauses"),
    [
        ("It leaks. Who pays for postage?", ["It leaks", "Who pays for postage"]),
        ("refund A1001 it came cracked", ["refund A1001", "it came cracked"]),
        ("send it to 9 Elm Road, Leeds LS1 4AB, thanks", ["send it to 9 Elm Road, Leeds LS1 4AB", "thanks"]),
        ("Dr. Patel at 4 p.m. for 1,200.50", ["Dr. Patel at 4 p.m. for 1,200.50"]),
        ("let me know if it is late", ["let me know if it is late"]),
        ("杯子裂了 想退款", ["杯子裂了", "想退款"]),
        ("查下物流顺便问问发票", ["查下物流", "问问发票"]),
        ("帮我 refund 这单", ["帮我 refund 这单"]),
        ("茶壶还有货吗", ["茶壶还有货吗"]),
        ("運費多少？幾點關門？", ["運費多少", "幾點關門"]),
    ],
)
def test_a_message_is_cut_into_clauses_in_the_customers_own_characters(message, clauses):
    assert [clause.words for clause in utterance_of(message).clauses] == clauses


def test_many_clauses_are_joined_and_no_word_is_lost():
    message = ", ".join(f"word{'x' * n}" for n in range(20))
    clauses = utterance_of(message).clauses
    assert len(clauses) == MAX_CLAUSES
    assert ", ".join(clause.words for clause in clauses) == message


@pytest.mark.parametrize(
    ("message", "spans"),
    [
        ("4 of us at 7pm on Friday", [("number", "4"), ("time", "7pm"), ("date", "Friday")]),
        ("ａ１００１ 下午兩點 3個人", [("id", "ａ１００１"), ("time", "下午兩點"), ("number", "3個人")]),
        ("寄到宁波市荷花路3号吧", [("address", "宁波市荷花路3号")]),
        (
            "see https://x.example/p?id=22, or mail a1@x.example",
            [("link", "https://x.example/p?id=22"), ("email", "a1@x.example")],
        ),
    ],
)
def test_a_character_belongs_to_one_span(message, spans):
    said = utterance_of(message)
    assert [(span.kind, said.words_of(span)) for span in said.spans] == spans


def test_the_classifier_sees_neither_long_ids_nor_links():
    assert utterance_of("https://x.example/a?b=1 SF1234567890123 where is A1001").whole.masked == "where is a100"


def test_a_character_that_unfolds_still_leads_back_to_what_was_typed():
    form = Normal.of("…ＯＫ後天")
    assert (form.text, form.as_typed(3, 7)) == ("...ok后天", "ＯＫ後天")


@pytest.mark.parametrize(
    ("text", "current", "answering", "language"),
    [
        *(
            (text, "zh", False, "zh")
            for text in ("okk", "A1001", "Galaxy S24 Ultra", "https://x.example/how-to", "thx")
        ),
        ("4 Mill Lane, the Old Town, York", "zh", True, "zh"),
        ("Maria Lopez", "zh", True, "zh"),
        ("where is my parcel", "zh", False, "en"),
        ("track order A1001", "zh", False, "en"),
        ("do you have 铁观音", "en", False, "en"),
        ("王芳", "en", True, "en"),
        ("我的 order 到哪了", "en", False, "zh"),
        ("退款", "en", False, "zh"),
        ("refund", None, False, "en"),
        ("荷物はどこですか", None, False, "en"),
    ],
)
def test_the_language_holds_through_what_says_nothing_of_it(text, current, answering, language):
    assert language_of(text, ["zh", "en"], current, answering=answering) == language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("荷物はどこですか", "ja"),
        ("где мой заказ", "ru"),
        ("¿dónde está mi pedido?", "es"),
        ("wo ist meine Bestellung", "de"),
        ("la la land poster, is it in stock", None),
        ("奈雪の茶有吗", None),
    ],
)
def test_a_language_with_no_pack_is_known_for_one(text, language):
    assert foreign_language(text) == language
