"""Names of people, and postal addresses, without the chat around them."""

import re
from collections.abc import Iterator
from datetime import date

from xiaoer.language.grammar import is_common
from xiaoer.language.spans import Span

_STREETS = (
    "street|st|road|rd|lane|ln|avenue|ave|drive|dr|way|close|court|ct|place|pl|square|sq|crescent|terrace|grove|gardens"
    "|boulevard|blvd|parkway|pkwy|highway|hwy|hill|walk|row|yard|mews|park|circle|trail|loop|plaza|quay|wharf|rise"
    "|view|parade|broadway|alley|gate|green|vale|meadows?|heights|strasse"
)
_POSTCODE = r"[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]{2},? \d{5}(?:-\d{4})?|[a-z]\d[a-z] ?\d[a-z]\d"
_UNIT = r"(?:flat|apt|apartment|unit|suite|ste|room|floor|building|block)\.? ?#?[a-z]?\d{0,5}[a-z]?\b|#\d+[a-z]?"
_HOUSE = r"\d{1,5}[a-z]?(?:[-/]\d{1,4})?"
_OPENING = (
    rf"(?<![\w$£€¥:.])(?:(?:{_UNIT}),? (?:[a-z]+ [a-z]+, )?)?(?:no\.? ?)?{_HOUSE},? "
    rf"(?P<street>(?:(?:[a-z][a-z'.-]*|\d+(?:st|nd|rd|th)) ){{0,4}}?)(?:(?:{_STREETS})\b"
    rf"|(?:[a-z]+,? ){{1,4}}(?:{_POSTCODE})\b)"
    r"|\bp\.? ?o\.? box \d+"
)
_MAY_HOLD_ONE = re.compile(r"\d[a-z]?,? [a-z\d]|box \d")
_NEXT_PART = re.compile(r"(?P<gap>\.?,? *\n? *)(?P<word>#?[a-z0-9][a-z0-9'/-]*)", re.ASCII)
_IN_PLACE_NAMES = frozenset(["new", "old", "upon", "in", "on", "or", "me", "ok", "oh", "hi", "first", "second"])
_NOT_IN_A_STREET = re.compile(r"\b(?:[ap]\.?m|people|guests?|days?|weeks?|hours?|minutes?|items?|orders?|times)\b")

_WORD = re.compile(r"[^\W\d_⺀-鿿]+(?:['-][^\W\d_]+)*\.?")
_SURE = (
    r"\b(?:(?:my|the|his|her|first|last|full|sur) ?name(?:'?s| is| will be| would be| should be| to)?|name(?:'?s| is|:)"
    r"|under(?: the name(?: of)?)?|name of|call me|i(?: a|')?m called|i go by|known as|recipient(?: is)?|attn)[ :,]+"
)
_LIKELY = r"\b(?:i(?: a|')?m|this is|as)[ ,]+"
_IF_ASKED = r"\b(?:it(?: i|')?s|for|put|use|make it|to|be|meant?|try|that(?: i|')?s)[ :,]+"
_AFTER = r" (?:is (?:my|the) (?:first |last |full )?name|here|speaking)\b"
_TITLES = frozenset(["mr", "mrs", "ms", "miss", "dr", "prof"])
_PARTICLES = frozenset(["de", "van", "von", "der", "la", "le", "da", "di", "del", "bin", "al"])
_ALSO_NAMES = frozenset(["will", "may", "mark", "bill", "hope", "an", "so", "he", "do", "long", "good", "day", "best"])
_LONGEST_NAME = 4


def addresses(text: str, today: date) -> Iterator[Span]:
    if not _MAY_HOLD_ONE.search(text):
        return
    place = 0
    while match := re.compile(_OPENING, re.ASCII).search(text, place):
        street = (match["street"] or "").split()
        is_chat = any(is_common(word) and word not in (*_IN_PLACE_NAMES, "the", "high") for word in street)
        if (
            is_chat
            or _NOT_IN_A_STREET.search(match[0])
            or not (street or match[0].count(" ") > 1 or "broadway" in match[0])
        ):
            place = match.start() + 1
            continue
        place = _end_of_address(text, match.end())
        yield Span("address", match.start(), place)


def _end_of_address(text: str, end: int) -> int:
    """It runs on through the town and the postcode, up to the first word of chat."""
    for _ in range(14):
        part = _NEXT_PART.match(text, end)
        if part is None or (part["gap"].startswith(".") and not re.search(r"\b(?:st|rd|ave|dr|apt|blvd)$", text[:end])):
            break
        if is_common(part["word"].replace("'", "")) and not re.match(_UNIT, text[part.start("word") :]):
            following = _NEXT_PART.match(text, part.end())
            is_in_a_name = following and following["gap"] == " " and not is_common(following["word"].replace("'", ""))
            if not (part["word"] in _IN_PLACE_NAMES and is_in_a_name):
                break
        end = part.end()
    return end


def names(text: str, cased: str) -> Iterator[Span]:
    """Each with how sure it is: `sure` after "my name is", `likely` after "I'm", and else only `if_asked`."""
    for sureness, cue in (("sure", _SURE), ("likely", _LIKELY), ("if_asked", _IF_ASKED)):
        for match in re.finditer(cue, text):
            if end := _end_of_name(text, cased, match.end()):
                is_capitalised = cased[match.end()].isupper()
                is_sure = sureness == "sure" and (is_capitalised or not match[0].startswith(("under ", "the", "call")))
                unit = "sure" if is_sure else "likely" if is_capitalised and sureness == "likely" else "if_asked"
                if unit != "if_asked" or is_capitalised or _stands_alone(text, end):
                    yield Span("name", match.end(), end, unit=unit)
    opening = (
        r"(?:^|[,.!?;\n\x00])\W*(?:(?:hi|hello|hey|yes|yeah|sure|ok|okay|um|uh|oh|no|just|sorry|and|actually)\b\W*)*"
    )
    for match in re.finditer(opening, text):
        if end := _end_of_name(text, cased, match.end()):
            if re.match(_AFTER, text[end:]):
                yield Span("name", match.end(), end, unit="sure" if "name" in text[end : end + 20] else "if_asked")
            elif _stands_alone(text, end):
                yield Span("name", match.end(), end, unit="bare")


def _stands_alone(text: str, end: int) -> bool:
    rounding_off = (
        r" *(?:$|[,.!;\n\x00]|(?:please|pls|thanks|thank you|thx|not|and|for|at|on|instead|is fine|will do)\b|[^ -~])"
    )
    return bool(re.match(rounding_off, text[end:]))


def _end_of_name(text: str, cased: str, start: int) -> int | None:
    end, place, is_capitalised = None, start, cased[start : start + 1].isupper() and not cased.isupper()
    for _ in range(_LONGEST_NAME):
        match = _WORD.match(text, place)
        if match is None:
            break
        word, has_capital = match[0].rstrip("."), cased[place].isupper()
        is_initial = len(word) == 1 and match[0].endswith(".")
        is_name = (
            word in _ALSO_NAMES and has_capital and (place > start or _is_followed_by_a_name(text, cased, match.end()))
        )
        if (is_common(word.replace("'", "")) and not (is_name or is_initial)) or (
            is_capitalised and not has_capital and word not in _PARTICLES and not _stands_alone(text, match.end())
        ):
            break
        if word not in _TITLES:
            end = place + len(word)
        if text[match.end() : match.end() + 1] != " " or (
            match[0].endswith(".") and not is_initial and word not in _TITLES
        ):
            break
        place = match.end() + 1
    return end


def _is_followed_by_a_name(text: str, cased: str, end: int) -> bool:
    """ "Will Smith" and a lone "Will" are names, and "Will it fit" is not."""
    following = _WORD.match(text, end + 1)
    if following is None or text[end - 1] == "." or text[end] != " ":
        return True
    return (cased[end + 1].isupper() and not is_common(following[0])) or bool(
        re.match(r" (?:and|is|here|please|i)\b", text[end:]) and text[:end][-4:] == "mark"
    )
