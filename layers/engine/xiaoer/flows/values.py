"""Finds values of a slot's type among a message's spans. Each library is imported by the type that needs it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any

from xiaoer.flows.definitions import Slot
from xiaoer.language import days, grammar
from xiaoer.language.consent import yes_or_no
from xiaoer.language.normal import normal, tokens
from xiaoer.language.spans import Span
from xiaoer.language.utterance import Utterance, has_words, utterance_of
from xiaoer.templating.texts import strings_in

_MOST_MATCHES = 24
_SURENESS = ("sure", "likely", "if_asked", "bare")


@dataclass(frozen=True)
class Locale:
    today: date
    region: str  # for phone numbers typed without a country code


@dataclass(frozen=True)
class Found:
    value: Any  # None if the words are of the right kind, but unclear
    words: str  # as typed. Read alone, they give the same value
    span: Span


def is_free_text(slot: Slot) -> bool:
    return slot.type == "text" and not slot.pattern and not slot.choices


def titles_of(name: str, slot: Slot) -> list[str]:
    """What customers may call the slot, as normal text."""
    return list(dict.fromkeys(map(normal, [*strings_in(slot.title), name.replace("_", " ")])))


def holds(cue: grammar.Cue, name: str, slot: Slot) -> bool:
    """Whether its name or title says that it is a reason, a sum of money, and so on."""
    return any(grammar.finds(cue, title) for title in titles_of(name, slot))


def read_as(name: str, slot: Slot) -> Slot:
    """Free text that is called an address or a name is looked for as one."""
    if is_free_text(slot) and holds("slot_address", name, slot):
        return slot.model_copy(update={"type": "address"})
    if is_free_text(slot) and holds("slot_name", name, slot):
        return slot.model_copy(update={"type": "name"})
    return slot


def find(slot: Slot, utterance: Utterance, locale: Locale, *, asked: bool) -> list[Found]:
    """Less those that are turned down. A slot that was not asked for takes only what is unmistakable."""
    if slot.pattern:
        found = list(_matches(slot, utterance, locale))
    elif slot.type == "name":
        return _names(utterance, asked=asked)
    elif slot.type == "boolean":
        answer = yes_or_no(utterance.whole.words) if asked else None
        return [] if answer is None else [Found(answer, utterance.whole.words, Span("id", 0, len(utterance.text)))]
    else:
        found = [each for span in utterance.spans if (each := _of_type(slot, utterance, span, locale, asked=asked))]
    return [each for each in found if not utterance.is_refused(each.span)]


def read(slot: Slot, words: str, locale: Locale, *, many: bool = False, after: date | None = None) -> Any:
    """
    The value that the words stand for; None if they hold none, or several where one is wanted.

    "The 21st" and "Friday" count from `after`, so that a departure follows its arrival.
    """
    if is_free_text(slot):
        parts = re.split("[,，、;；\n]", words) if many else [words]
        values: list[Any] = [part.strip() for part in parts if has_words(part)]
    elif slot.type == "address":
        values = [grammar.without_field_names(words.strip())] if is_an_address(words) else []
    else:
        found = find(slot, utterance_of(words, locale.today), locale, asked=True)
        if after and found and all(each.span.unit == "floating" for each in found):
            found = find(slot, utterance_of(words, after), replace(locale, today=after), asked=True)
        values = list(dict.fromkeys(each.value for each in found))
    if None in values:
        return None
    if many:
        return values or None
    return values[0] if len(values) == 1 else None


def is_an_address(words: str) -> bool:
    """Not every country's addresses have a known shape, so a few uncommon words with a number will do."""
    utterance = utterance_of(words)
    if any(span.kind == "address" for span in utterance.spans):
        return True
    plain = tokens(utterance.whole.rest)
    has_a_number = any(
        span.kind == "number" and span.unit not in ("money", "people", "duration") for span in utterance.spans
    )
    is_place = has_a_number or (len(utterance.clauses) >= 3 and utterance.text.isascii())
    return (
        is_place
        and len(plain) >= (2 if utterance.text.isascii() else 4)
        and sum(map(grammar.is_common, plain)) * 4 <= len(plain)
    )


def _of_type(slot: Slot, utterance: Utterance, span: Span, locale: Locale, *, asked: bool) -> Found | None:
    words = utterance.words_of(span)
    is_alone = asked and span.kind == "number" and utterance.core.removeprefix("at ") == tokens(normal(words))[0]
    match slot.type, span.kind:
        case "email", "email":
            return Found(span.value, words, span)
        case "address", "address":
            return Found(words, words, span)
        case "phone", "digits":
            number = _phone(span.value, locale.region)
            return Found(number, words, span) if number else None
        case "date", "date":
            return Found(span.value and span.value.isoformat(), words, span)
        case "date", "number" if is_alone and words.isdecimal():
            day = days.on(locale.today, int(words))
            return Found(day and day.isoformat(), words, replace(span, unit="floating"))
        case "time", "time":
            return _time(utterance, span, span.value)
        case "time", "number" if asked and span.value is not None and (is_alone or utterance.part_of_day(span)):
            is_an_hour = span.value == int(span.value) and span.unit not in ("people", "money", "duration")
            return _time(utterance, span, days.clock(int(span.value), 0, None)) if is_an_hour else None
        case "integer" | "decimal", "number":
            is_whole = span.value is not None and span.value == int(span.value)
            value = span.value if slot.type == "decimal" else int(span.value) if is_whole else None
            return Found(value, utterance.words_around(span), span)
        case "integer" | "decimal", "digits" if asked and span.value.isdecimal() and len(span.value) <= 18:
            return Found(int(span.value) if slot.type == "integer" else Decimal(span.value), words, span)
    return None


def _time(utterance: Utterance, span: Span, minutes: days.Minutes) -> Found:
    """A plain 7 may be morning or evening, so it is asked again, unless the message says which."""
    start, end = span.start, span.end
    if len(minutes) > 1 and (part := utterance.part_of_day(span)):
        is_morning, first, last = part
        minutes, start, end = (
            days.Minutes([min(minutes) if is_morning else max(minutes)]),
            min(start, first),
            max(end, last),
        )
    elif len(minutes) > 1 and min(minutes) >= 10 * 60 and not re.fullmatch(r"[a-z\d]+", utterance.text[start:end]):
        minutes = days.Minutes([min(minutes)])  # nobody writes 10:30 for half past ten at night
    is_clear = len(minutes) == 1 and not utterance.is_bound(span)
    value = f"{min(minutes) // 60:02}:{min(minutes) % 60:02}" if is_clear else None
    return Found(value, utterance.normal.as_typed(start, end), span)


def _names(utterance: Utterance, *, asked: bool) -> list[Found]:
    """Those with the surest introduction. "First name Ada, last name Lin" is two, so it is asked again."""
    names = [span for span in utterance.names if not utterance.is_refused(span)]
    for sureness in _SURENESS if asked else _SURENESS[:2]:
        if alike := [span for span in names if span.unit == sureness]:
            return [Found(utterance.words_of(span), utterance.words_of(span), span) for span in alike]
    return []


def _matches(slot: Slot, utterance: Utterance, locale: Locale) -> Iterator[Found]:
    # \b sees no edge between 单 and A, so the edges are spelled out.
    body = str(slot.pattern).removeprefix("^").removesuffix("$")
    edged = rf"(?<![A-Za-z0-9])(?!(?<=\d\.)\d)(?:{body})(?![A-Za-z0-9]|\.\d)"
    others = [
        span for span in utterance.spans if span.kind in ("date", "time", "address", "email") and span.kind != slot.type
    ]
    for count, match in enumerate(re.finditer(edged, utterance.cased, re.ASCII | re.IGNORECASE)):
        if count == _MOST_MATCHES:
            return
        if any(
            span.start <= match.start() and match.end() <= span.end and len(match[0]) < span.end - span.start
            for span in others
        ):
            continue
        span = Span("id", *match.span())
        if slot.type == "text":
            spellings = (match[0], match[0].upper(), match[0].lower())
            value = next((form for form in spellings if re.fullmatch(body, form, re.ASCII)), match[0])
        else:
            value = read(slot.model_copy(update={"pattern": None}), match[0], locale)
        yield Found(value, utterance.words_of(span), span)


def _phone(digits: str, region: str) -> str | None:
    import phonenumbers

    written_as = ["US"] if re.fullmatch(r"\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}", digits) else []
    for home in dict.fromkeys((*written_as, region, "CN", "US")):
        if match := next(iter(phonenumbers.PhoneNumberMatcher(digits, home)), None):
            return phonenumbers.format_number(match.number, phonenumbers.PhoneNumberFormat.E164)
    return None
