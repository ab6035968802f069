"""Finds values of a slot's type in text, as people type them. Each library is imported by the type that needs it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from xiaoer.base.text import bare, narrow
from xiaoer.dialogue.answers import yes_or_no
from xiaoer.flows.definitions import Slot

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+'-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)+", re.ASCII | re.IGNORECASE)
_DIGITS = re.compile(
    r"(?:(?<![A-Za-z\d.#])|(?<=(?<![A-Za-z\d])[xX]))(?<![A-Za-z]-)-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?!\d|\.\d|st|nd|rd|th)"
)
_NUMERAL = "零〇一二两三四五六七八九十百千万"
_MEASURES = "件个只双条套台本瓶盒包箱张份位人支把袋罐次天晚元块"
_CHINESE_NUMBER = re.compile(
    rf"(?<![第周期拜\d{_NUMERAL}])(?:\d+[百千万]|[{_NUMERAL}])[\d{_NUMERAL}]{{0,15}}(?:点[{_NUMERAL}]+)?"
)
_LONGEST_NUMBER = 18


@dataclass(frozen=True)
class Locale:
    today: date
    region: str  # for phone numbers typed without a country code


@dataclass(frozen=True)
class Found:
    value: Any
    words: str  # as they stand in the narrowed text


def is_free_text(slot: Slot) -> bool:
    return slot.type == "text" and not slot.pattern and not slot.choices


def find(slot: Slot, text: str, locale: Locale, *, asked: bool) -> list[Found]:
    """A slot that was not asked for takes only words that could hardly mean anything else."""
    text = narrow(text)
    if slot.pattern:
        matches = _matches(slot.pattern, text)
        if slot.type == "text":
            return list(matches)
        plain = slot.model_copy(update={"pattern": None})
        return [found for match in matches for found in find(plain, match.words, locale, asked=True)]
    match slot.type:
        case "email":
            return [Found(match[0].lower(), match[0]) for match in _EMAIL.finditer(text)]
        case "phone":
            return list(_phones(text, locale.region))
        case "date":
            from xiaoer.language.dates import find_dates

            return [Found(day.isoformat(), words) for day, words in find_dates(text, locale.today)]
        case "integer" | "decimal":
            return _numbers(text, whole=slot.type == "integer", asked=asked)
        case "boolean" if asked and (answer := yes_or_no(text)) is not None:
            return [Found(answer, text)]
    return []


def read(slot: Slot, words: str, locale: Locale, *, many: bool = False) -> Any:
    """The value that the words stand for; None if they hold none, or several where one is wanted."""
    if is_free_text(slot):
        values: list[Any] = [
            part.strip() for part in (re.split("[,，、;；\n]", words) if many else [words]) if bare(part)
        ]
    else:
        values = list(dict.fromkeys(found.value for found in find(slot, words, locale, asked=True)))
    if many:
        return values or None
    return values[0] if len(values) == 1 else None


def _matches(pattern: str, text: str) -> Iterator[Found]:
    # \b sees no edge between 单 and A, so the edges are spelled out.
    body = pattern.removeprefix("^").removesuffix("$")
    edged = rf"(?<![A-Za-z0-9])(?!(?<=\d\.)\d)(?:{body})(?![A-Za-z0-9]|\.\d)"
    for match in re.finditer(edged, text, re.ASCII | re.IGNORECASE):
        spellings = (match[0], match[0].upper(), match[0].lower())
        yield Found(next((form for form in spellings if re.fullmatch(body, form, re.ASCII)), match[0]), match[0])


def _phones(text: str, region: str) -> Iterator[Found]:
    import phonenumbers

    for candidate in re.finditer(r"(?<![A-Za-z\d])\+?\(?\d[\d ().-]{5,22}\d(?!\d)", text):
        written_as = ["US"] if re.fullmatch(r"\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}", candidate[0]) else []
        for home in dict.fromkeys((*written_as, region, "CN", "US")):
            if match := next(iter(phonenumbers.PhoneNumberMatcher(candidate[0], home)), None):
                yield Found(phonenumbers.format_number(match.number, phonenumbers.PhoneNumberFormat.E164), candidate[0])
                break


def _numbers(text: str, *, whole: bool, asked: bool) -> list[Found]:
    spelled = [*_chinese_numbers(text, asked), *_english_numbers(text, asked)]
    rest = text
    for found in spelled:
        rest = rest.replace(found.words, " ")
    typed = [match[0] for match in _DIGITS.finditer(rest) if len(match[0]) <= _LONGEST_NUMBER]
    numbers = [*(Found(Decimal(words.replace(",", "")), words) for words in typed), *spelled]
    numbers.sort(key=lambda found: text.find(found.words))
    if not whole:
        return numbers
    return [Found(int(found.value), found.words) for found in numbers if found.value == int(found.value)]


def _chinese_numbers(text: str, asked: bool) -> Iterator[Found]:
    for match in _CHINESE_NUMBER.finditer(text):
        import cn2an

        following = text[match.end() : match.end() + 1]
        measured = bool(following) and following in _MEASURES
        # 一 is also the start of 一下, 一共 and 一起.
        if measured or (asked and (match[0] != "一" or not following.isalpha())):
            try:
                value = Decimal(str(cn2an.cn2an(match[0], "smart")))
            except ValueError:
                continue
            yield Found(value.to_integral() if value == int(value) else value, match[0] + following * measured)


def _english_numbers(text: str, asked: bool) -> Iterator[Found]:
    if not re.search("[A-Za-z]{3}", text):
        return
    from text_to_num import text2num

    words = list(re.finditer("[A-Za-z]+", text))
    start = 0
    while start < len(words):
        length, value = 0, 0
        for end in range(start + 1, min(start + 8, len(words)) + 1):
            phrase = text[words[start].start() : words[end - 1].end()]
            try:
                value, length = text2num(phrase.lower(), "en"), end - start
            except ValueError:
                if words[end - 1][0].lower() != "and" or not length:
                    break
        phrase = text[words[start].start() : words[start + length - 1].end()] if length else ""
        is_pronoun = phrase.lower() == "one" and (not asked or re.search(r"\b(the|this|that)\b", text, re.IGNORECASE))
        if length and len(phrase) > 2 and not is_pronoun:
            yield Found(Decimal(value), phrase)
        start += length or 1
