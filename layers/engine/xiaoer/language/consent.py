"""
Whether a message is a yes. This is a grammar and nothing learnt, because a wrong yes moves money.

It is a yes when some clause affirms, and every other is courtesy, a restatement of what was asked, or a separate
question or request that puts no condition on it. One word that is none of these makes it no yes.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from xiaoer.language import grammar
from xiaoer.language.normal import normal, tokens
from xiaoer.language.packs import languages_in
from xiaoer.language.spans import TAKEN, Span
from xiaoer.language.utterance import Clause, Utterance, utterance_of

_LISTS: tuple[grammar.WordList, ...] = ("glue", "courtesy", "farewell", "mild_affirm", "affirm", "refuse", "no_answer")
_LONGEST = 300
_HESITANT = re.compile(r"\.\.|。。|[¿:;]-?[(/\\|]|¿")
_FRIENDLY = frozenset("👍👌✅✔☑🙏😊🙂😀😁😄😃☺❤♥💯🎉🌹🤝🥰😘🆗~^+$£€¥🏻🏼🏽🏾🏿")


@dataclass(frozen=True)
class Matter:
    """What a confirmation asks, and so what a yes may repeat."""

    question: str = ""
    titles: Sequence[str] = ()  # of the task
    rivals: Sequence[str] = ()  # the labels of the choices that were passed over
    kinds: Collection[str] = ()  # of span, that the task's slots hold


@dataclass(frozen=True)
class Assent:
    granted: bool
    asides: Sequence[Clause] = ()  # what else the message asks, and is to be answered
    is_parting: bool = False  # it also says goodbye


def yes_or_no(text: str) -> bool | None:
    """None for anything more or less than a plain answer: "yes but…", "好的？"."""
    answer = assent(utterance_of(text), Matter()) if len(text) <= _LONGEST else None
    return answer.granted if answer and not answer.asides else None


def hesitates(text: str) -> bool:
    """An ellipsis, or any emoji but a friendly one."""
    symbols = (each for each in text if unicodedata.category(each) in ("So", "Sk", "Cn", "Cs"))
    return bool(_HESITANT.search(text)) or any(each not in _FRIENDLY for each in symbols)


def assent(utterance: Utterance, matter: Matter) -> Assent | None:
    if len(utterance.text) > _LONGEST or not utterance.clauses or hesitates(utterance.text):
        return None
    terms = _Terms(utterance, matter)
    kinds: set[str] = set()
    for place, clause in enumerate(utterance.clauses):
        found = None if clause.is_question or grammar.finds("hedge", clause.joiner) else terms.kinds_in(clause)
        if found is None:
            asides, before = utterance.clauses[place:], utterance.clauses[place - 1]
            # In "ok what is the fee", the ok only opens the question.
            is_set_apart = "affirm" in kinds or before.closer or clause.joiner or not clause.text.isascii()
            is_yes = _verdict(kinds) and is_set_apart and terms.are_separate(asides)
            return Assent(True, asides) if is_yes else None
        kinds |= found
    verdict = _verdict(kinds)
    if (
        verdict is False
        and grammar.finds("is_wrong", utterance.text)
        and len(tokens(utterance.text)) > 1 + (not utterance.text.isascii())
    ):
        return None  # "wrong order" wants it put right, and not called off
    return None if verdict is None else Assent(verdict, is_parting="farewell" in kinds)


def _verdict(kinds: set[str]) -> bool | None:
    if "no_answer" in kinds:
        return None
    if "refuse" in kinds:
        return None if kinds & {"affirm", "restated"} else False
    return True if "affirm" in kinds or ("mild_affirm" in kinds and "farewell" not in kinds) else None


class _Terms:
    def __init__(self, utterance: Utterance, matter: Matter) -> None:
        self._utterance, self._matter = utterance, matter
        self._languages = languages_in(utterance.text)
        self._asked = utterance_of(matter.question, utterance.today)
        # A question ends with the customer's own reason, whose verbs are not the task's.
        head = normal(" ".join([*matter.titles, re.split("[?？]", matter.question)[0]]))
        deeds = grammar.deeds_of(head)
        self._deeds = grammar.Phrases({tokens(word): "deed" for word in deeds})
        self._deed_words = sorted(deeds, key=len, reverse=True)
        self._rivals = {word for label in matter.rivals for word in tokens(normal(label))}
        self._restating = set(tokens(head))

    def kinds_in(self, clause: Clause) -> set[str] | None:
        """The lists that its words are on. None if one of them is on none."""
        if not all(map(self._was_asked, clause.spans)):
            return None
        words, lists = tokens(clause.rest), grammar.phrases(_LISTS, self._languages)
        kinds, place = {"restated"} if clause.spans else set(), 0
        while place < len(words):
            listed, deed = lists.at(words, place) or _drawn_out(lists, words[place]), self._deeds.at(words, place)
            found = deed if deed and (not listed or deed[1] >= listed[1]) else listed
            if found is None and not self._restates(words[place]):
                return None
            kind, length = found or ("restated", 1)
            kinds.add("restated" if kind == "deed" else kind)
            place += length
        return kinds | {"affirm"} if grammar.finds("deed_alone", self._marking_deeds(clause.text)) else kinds

    def are_separate(self, asides: Sequence[Clause]) -> bool:
        for place, clause in enumerate(asides):
            goes_on = place and not asides[place - 1].closer.strip(",")  # "…the price and the address?"
            is_courtesy = place and not clause.is_question and (self.kinds_in(clause) or {"?"}) <= {"courtesy", "glue"}
            if grammar.finds("hedge", f"{clause.joiner} {clause.text}") or self._names_a_value(clause):
                return False
            if not (is_courtesy or self._asks_apart(clause) or (goes_on and not self._alters(clause))):
                return False
        return True

    def _asks_apart(self, clause: Clause) -> bool:
        if grammar.finds("open_question", clause.text):
            return len(tokens(clause.text)) > 1 + (not clause.text.isascii())  # "yes, what?" has not understood
        if grammar.finds("question", clause.text):
            return not (grammar.finds("modal", clause.text) and self._alters(clause))
        is_added = clause.joiner or grammar.finds("as_well", clause.text)
        is_another = any(span.kind == "id" for span in clause.spans) and grammar.finds("as_well", clause.text)
        return bool(is_added and grammar.finds("request", clause.text) and (is_another or not self._alters(clause)))

    def _alters(self, clause: Clause) -> bool:
        """Whether it may be about how this very deed is done."""
        is_about_it = grammar.finds("pronoun", clause.text) and not clause.is_question
        return bool(is_about_it or grammar.finds("alters", clause.text)) or TAKEN in self._marking_deeds(clause.text)

    def _names_a_value(self, clause: Clause) -> bool:
        """Whether it may hold another value for one of the task's slots, or another amount."""
        others = [span for span in clause.spans if not self._was_asked(span)]
        if any(span.kind in self._matter.kinds or span.unit == "money" for span in others):
            return True
        if any(span.kind == "id" for span in others) and len(tokens(clause.rest)) <= 3 and clause.is_question:
            return not grammar.finds("open_question", clause.text)  # "is it A1002?"
        named = self._rivals.intersection(tokens(clause.text)) - self._restating
        return any(not grammar.is_common(word) for word in named)

    def _restates(self, word: str) -> bool:
        is_plain = not grammar.finds("hedge", word) and word not in ("不", "没", "否", "or")
        return is_plain and (word in self._restating or f"{word}s" in self._restating)

    def _was_asked(self, span: Span) -> bool:
        return span.value is not None and any(_is_same(span, other) for other in self._asked.spans)

    def _marking_deeds(self, text: str) -> str:
        for word in self._deed_words:
            text = re.sub(rf"(?<![a-z]){word}(?![a-z])", TAKEN, text) if word in text else text
        return text


def _is_same(said: Span, asked: Span) -> bool:
    values: tuple[Any, Any] = said.value, asked.value
    if said.kind != asked.kind:
        return False
    return bool(values[0] & values[1]) if said.kind == "time" else bool(values[0] == values[1])


def _drawn_out(lists: grammar.Phrases, word: str) -> tuple[str, int] | None:
    """As "yesss" and "okk" are."""
    forms = (re.sub(r"(.)\1+$", r"\1", word), re.sub(r"(.)\1{2,}", r"\1", word), re.sub(r"(.)\1+", r"\1", word))
    return next(filter(None, (lists.at([form], 0) for form in forms)), None)
