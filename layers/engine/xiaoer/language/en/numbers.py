"""Counts and amounts: 2k, a dozen, twenty one, $19.90, me and two friends."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from xiaoer.language.spans import Span, without

_SMALL = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen"
    "|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|zero"
)
SMALL = rf"(?:\d{{1,3}}|(?:{_SMALL})(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?)\b"
MAY_HOLD_ONE = re.compile(rf"\d|\b(?:{_SMALL}|hundred|thousand|dozen|couple|pair|grand|few|several|me|myself|i)\b")
_SPELLED = (
    rf"(?:an? (?=hundred|thousand))?(?:(?:{_SMALL}|hundred|thousand|million)\b(?:[ -]|(?<=[dn]) and )?){{1,8}}(?<![ -])"
)
_NUMBER = (
    r"(?P<sign>[$£€¥] ?|\b(?:rmb|usd|cny) ?)?"
    r"(?:(?:(?<![a-z\d.#])|(?<=(?<![a-z\d])x)|(?<=rmb)|(?<=usd))(?<![a-z]-)"
    r"(?P<figures>(?:(?<![\w-])-)?(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.\d{1,6})?)(?!\d|\.\d|st\b|nd\b|rd\b|th\b)"
    rf"|\b(?P<spelled>{_SPELLED})|\b(?P<loose>half an?|an? couple(?: of)?|an?(?= dozen| grand| pair))\b)"
    r"(?: ?(?P<scale>k|w(?=\W*$)|grand|hundred|thousand|million|dozen)\b)?"
    r"(?P<range> ?(?:-|~|or) ?(?:\d+|two|three|four|five|six|seven|eight|nine|ten)\b)?"
    r"(?=(?: (?:more|extra|of (?:my|our|the)))? ?(?P<unit>[a-z%]+(?: us)?)?)"
)
_SCALES = {"k": 1000, "w": 10000, "grand": 1000, "hundred": 100, "thousand": 1000, "million": 10**6, "dozen": 12}
_PEOPLE = (
    "people|ppl|persons?|guests?|adults?|child|children|kids?|pax|friends?|men|man|women|woman|colleagues?|others"
    "|buddies|mates|pals|of us|diners?|seats?|heads|members?|bab(?:y|ies)|boys?|girls?|coworkers?|sons?"
    "|daughters?|teens?|seniors?"
)
_UNITS = {
    "people": _PEOPLE,
    "money": "dollars?|bucks|yuan|rmb|usd|euros?|pounds?|quid|kuai|cents?",
    "duration": "days?|nights?|weeks?|months?|years?|hours?|hrs?|minutes?|mins?",
    "measure": "%|percent|kg|g|grams?|ml|l|cm|mm|inch(?:es)?|oz|lbs?|x+l|stars?|times",
}
_COMPANION = (
    "(?:my|the|a|our|his|her) (?:wife|husband|partner|mom|mum|mother|dad|father|friend|son|daughter|sister|brother"
    "|girlfriend|boyfriend|boss|date|baby|child|kid|colleague|spouse|guest)"
)
_MEMBER = (
    rf"\b(?:me|myself|i|{_COMPANION}|(?:my |our |the )?(?P<count>{SMALL})(?: of my| other| more)? (?:{_PEOPLE}))\b"
)
_NO_COUNT = r"\b(?:the|this|that|which|other|another|no|any|some|each|every|day|new|wrong|right)(?: [a-z]+){0,2} $"


def value_of(words: str) -> int:
    """Raises ValueError for words that are no number, such as "two three"."""
    if words.isdecimal():
        return int(words)
    from text_to_num import text2num

    return int(text2num(re.sub(r"^an? ", "one ", words), "en"))


def find(text: str, today: date) -> Iterator[Span]:
    if not re.search(r"\d", text) and not MAY_HOLD_ONE.search(
        re.sub(r"\b(?:i|me)\b(?! and| plus|,)(?<!and .)(?<!and ..)", "", text)
    ):
        return
    parties = list(_parties(text)) if re.search(r" and | plus | ?[+&]", text) else []
    yield from parties
    for match in re.finditer(_NUMBER, without(text, parties), re.ASCII):
        is_pronoun = match[0] == "one" and (
            re.search(_NO_COUNT, text[max(match.start() - 40, 0) : match.start()]) or match["unit"] == "of"
        )
        if not is_pronoun:
            yield Span("number", *match.span(), None if match["range"] else _amount(match), _unit(match))


def _amount(match: re.Match[str]) -> Decimal | None:
    try:
        if match["figures"]:
            number = Decimal(match["figures"].replace(",", ""))
        elif match["spelled"]:
            number = Decimal(value_of(match["spelled"]))
        else:
            is_two = "couple" in match["loose"] or match["unit"] == "pair"
            number = Decimal(2 if is_two else "0.5" if "half" in match["loose"] else 1)
    except ValueError:
        return None
    if not match["scale"]:
        return None if number == Decimal("0.5") and match["loose"] else number
    scaled = number * _SCALES[match["scale"]]
    return Decimal(int(scaled)) if scaled == int(scaled) else scaled


def _unit(match: re.Match[str]) -> str:
    word = match["unit"] or ""
    if match["sign"] or match["scale"] == "grand":
        return "money"
    return next((unit for unit, words in _UNITS.items() if re.fullmatch(words, word)), word)


def _parties(text: str) -> Iterator[Span]:
    """ "2 adults and 3 children" is one count."""
    member = _MEMBER.replace("?P<count>", "?:")
    for party in re.finditer(rf"{member}(?:(?:,| ?[+&]|,? and|,? plus) ?{member}){{1,6}}", text, re.ASCII):
        counts = [each["count"] for each in re.finditer(_MEMBER, party[0], re.ASCII)]
        try:
            total = Decimal(sum(value_of(count) if count else 1 for count in counts))
        except ValueError:
            continue
        if any(counts) or re.search(_COMPANION, party[0]):
            yield Span("number", *party.span(), total, "people")
