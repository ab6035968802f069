"""Short answers whose meaning must be certain: a plain yes, a plain no, and a pick from a list."""

import re
from collections.abc import Collection, Sequence

from xiaoer.base.text import HAN, bare, fold
from xiaoer.dialogue import payloads
from xiaoer.dialogue.messages import ObjectRef
from xiaoer.dialogue.state import DialogueState, Option

_YES = (
    "yes|yeah|yep|yup|y|sure|ok|okay|alright|all right|fine|correct|right|exactly|absolutely|definitely|certainly"
    "|of course|(?:i )?(?:confirm|agree)|confirmed|agreed|go ahead|go for it|do it|please do|proceed|sounds good"
    "|looks good|thats (?:right|correct|fine)|that is (?:right|correct|fine)|no problem|i am sure|im sure"
    "|是的|是|对的|对|好的|好|行|可以|嗯|没错|没问题|我?确认|我?确定|我?同意|要的|就这样|提交|当然|確認|確定|對"
)
_NO = (
    "no|nope|nah|n|not now|not really|no way|wrong|(?:i )?(?:dont|do not)(?: do it| confirm| agree| want to)?"
    "|不是|不对|不行|不好|不可以|不要了?|不用了?|不需要了?|不了|我?不确认|我?不同意|先不|暂时不|否|不"
)
_COURTESY = "please|pls|thanks|thank you|thx|谢谢|麻烦你?了|请|吧|啊|呀|哒|啦|亲"
_HESITANT = re.compile(r"[?¿吗嗎呢❓❔🤔❌🚫👎]|\.\.|。。|[是对]吧|yeah\W*right")
_LONGEST_PLAIN_ANSWER = 60

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_NUMERALS = "一二三四五六七八九十"
_POSITION = re.compile(
    rf"(?:the |number |no |option |第|选第?)?(?P<digits>\d{{1,2}})(?:st|nd|rd|th)?(?: one|[个件条款项单号])?"
    rf"|(?:the )?(?P<ordinal>{'|'.join(_ORDINALS)})(?: one| order| item| option)?"
    rf"|第(?P<numeral>[{_NUMERALS}])[个件条款项单]?"
    r"|(?P<last>(?:the )?last(?: one| order| item| option)?|最后那?一?[个件条款项单]?)"
)
_AROUND_A_PICK = re.compile(
    r"^(?:(?:ill|i will|i) (?:take|pick|choose|want|mean) |its |我?要|我?选择?|就要?|是)"
    r"|(?: ?(?:please|pls|thanks|谢谢|吧))+$"
)
_TITLE_WORD = re.compile(rf"(?=([{HAN}]{{2}}|(?<![a-z0-9])[a-z0-9]{{3,}}))")
_EMPTY_WORDS = {"the", "and", "for", "with", "order", "订单"}
_POINTS = re.compile(r"\b(?:it|its|this|that)\b|[它这]")


def _made_of(words: str) -> re.Pattern[str]:
    # Possessive repeats keep matching linear; the longest alternative of each word must therefore come first.
    longest_first = "|".join(f"{word}(?![a-z])" if word[-1].isascii() else word for word in _alternatives(words))
    return re.compile(rf"(?:(?:{_COURTESY}) ?)*(?:(?:{longest_first}) ?(?:(?:{_COURTESY}) ?)*+)++")


def _alternatives(words: str) -> list[str]:
    return sorted(re.split(r"\|(?![^(]*\))", words), key=len, reverse=True)


_PLAIN_YES, _PLAIN_NO = _made_of(_YES), _made_of(_NO)


def yes_or_no(text: str) -> bool | None:
    """None for anything more or less than a plain answer: "yes but…", "好的？"."""
    if len(text) > _LONGEST_PLAIN_ANSWER or _HESITANT.search(fold(text)):
        return None
    if re.search(r"\bno\W*[,.!;]", fold(text)):  # "no, problem" is not "no problem"
        return False if _PLAIN_NO.fullmatch(bare(text)) else None
    if _PLAIN_YES.fullmatch(bare(text)):
        return True
    return False if _PLAIN_NO.fullmatch(bare(text)) else None


def pick(text: str, titles: Sequence[str]) -> int | None:
    """The index of the title that the text spells out or counts to."""
    words = bare(text)
    core = _AROUND_A_PICK.sub("", words) if len(words) <= _LONGEST_PLAIN_ANSWER else words
    for form in (words, core):
        named = [index for index, title in enumerate(titles) if form and bare(title) == form]
        if len(named) == 1:
            return named[0]
    match = _POSITION.fullmatch(core)
    if not match:
        return None
    if match["last"]:
        index = len(titles) - 1
    elif match["digits"]:
        index = int(match["digits"]) - 1
    else:
        index = _ORDINALS.index(match["ordinal"]) if match["ordinal"] else _NUMERALS.index(match["numeral"])
    return index if 0 <= index < len(titles) else None


def named_card(text: str, state: DialogueState, kinds: Collection[str]) -> ObjectRef | None:
    """The one card whose title has the most words in the text. "Does it wash well" names no Dragon Well tea."""
    cards = [card for card in state.cards if card.object and card.object.type in kinds]
    said = _title_words(text)
    titles = [_title_words(card.title) for card in cards]
    counts = [len(title & said) if title <= said or not _POINTS.search(fold(text)) else 0 for title in titles]
    most = max(counts, default=0)
    return cards[counts.index(most)].object if most and counts.count(most) == 1 else None


def _title_words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in _TITLE_WORD.findall(bare(text))} - _EMPTY_WORDS


def picked_option(state: DialogueState, text: str) -> Option | None:
    index = pick(text, [option.title for option in state.options])
    if index is None:
        return None
    option = state.options[index]
    # Where buttons carry no numbers, "1" may be a new quantity, and must not move money.
    numbered = state.origin is not None and state.origin.numbered_buttons
    if payloads.is_consent(option.payload) and (not numbered or _HESITANT.search(fold(text))):
        return None
    return option
