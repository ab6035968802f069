"""The terms by which a question meets a passage."""

import re
from collections.abc import Iterator
from functools import lru_cache

from Stemmer import Stemmer

from xiaoer.base.text import HAN, bare, fold
from xiaoer.language.glossary import MEANINGS

_RUN = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+)")
_HAN = re.compile(f"[{HAN}]")
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)\b|\b[a-z]{2,6}n't\b")
# Words that say how a thing is asked, not what. A few passages are too few to show that they are common.
_FILLER_WORDS = frozenset(
    """a about after all also am an and another any anyone anything are as at be been before being both but by bye
    can cannot cant could dear did do does doing done dont during each else fine for from get gets getting good got
    great had has have having he hello help her here hers hey hi him his how i if im in into is it its just kind
    kindly know let like many may me might mine more much must my need no nor not now of off oh ok okay on one onto
    or other our ours out over please pls possible question really shall she should so some someone something sorry
    such sure tell than thank thanks that the their theirs them then there these they thing this those time to today
    too u up ur us very want wanna was we well were what whats when where whether which while who whom whose why
    will with wonder wondering would yes yet you your yours
    actually anyway ask btw hang hmm q quick sec stuff til till um wait""".split()  # noqa: SIM905
)
_FILLER_CHINESE = re.compile(
    "请问|麻烦|谢谢|你好|您好|好的|再见|为什么|什么时候|什么样|什么|怎么样|怎么办|怎么|怎样|如何|多少|哪里|哪儿|哪些|哪个|哪一|哪种|"
    "是不是|有没有|能不能|可不可以|可以|是否|能否|我们|你们|他们|它们|这个|那个|这些|那些|一下|一个|一些|知道|告诉|我想|我要|"
    "等等|等一下|稍等|对了|顺便|[先想]?问一?下|了解一?下|咋办|如果|要是|万一|的话|[不没]$|"
    "帮我|帮忙|问题|今天|现在|[的了吗呢吧啊呀哦嘛啦么哈嗯我你您他她它是在有和与或这那哪谁啥咋也都就还很把被能个好亲]"
)
# Words that any shop's questions are full of, whatever they are about.
_LIGHT_WORDS = """accept allow buy come day find give go goods item keep long look make new offer old order product
    provide put see sell send shop support take try use way work
    买 卖 用 做 要 想 会 给 去 来 到 多 久 几 天 多久 几天 需 需要 支 持 支持 商品 品 东西 产品 提供 使用"""
_TRADE = 1.5  # a meaning outweighs a word, since the word that it was said in seldom matches
_FILLER, _MEANING, _WHOLE = "~", "=", "?"  # how such a term starts


def terms(text: str) -> list[str]:
    """English words by their stems, Chinese as characters and pairs, and the meanings of the shop trade's words."""
    found: list[str] = []
    stems: list[str] = []
    for chinese, word in _RUN.findall(_CLITIC.sub(" ", fold(text))):
        if word:
            stems.append(_stem(word))
            found.append(_FILLER + word if word in _FILLER_WORDS else stems[-1])
        else:
            found += _chinese_terms(chinese)
    return [*found, *_english_meanings(stems)]


def whole(question: str) -> str:
    """The term that only this very question has."""
    return _WHOLE + bare(question).replace(" ", "")


def is_filler(term: str) -> bool:
    return term.startswith(_FILLER)


def worth(term: str) -> float:
    """In English words. A Chinese word is found three times over: as two characters and as a pair."""
    share = (
        _TRADE
        if term.startswith(_MEANING)
        else 1
        if not _HAN.match(term[-1])
        else 0.5
        if len(term.removeprefix(_FILLER)) == 2
        else 0.3
    )
    return share * (0.1 if is_filler(term) else 0.4 if term in _LIGHT else 1)


def is_chinese(text: str) -> bool:
    """Chinese quotes English names freely, and English seldom does the reverse."""
    runs = _RUN.findall(text)
    return sum(len(chinese) for chinese, _ in runs) > sum(word.isalpha() for _, word in runs) / 2


def _chinese_terms(run: str) -> Iterator[str]:
    filler = {place for each in _FILLER_CHINESE.finditer(run) for place in range(*each.span())}
    for place, character in enumerate(run):
        yield _FILLER + character if place in filler else character
        if place:
            yield _FILLER * (place in filler or place - 1 in filler) + run[place - 1 : place + 1]
    yield from (_MEANING + meaning for word in _CHINESE_TRADE.findall(run) for meaning in MEANINGS[word])


def _english_meanings(stems: list[str]) -> Iterator[str]:
    """The longest phrase wins: a discount code is a coupon, and no discount."""
    place = 0
    while place < len(stems):
        phrases = _ENGLISH_TRADE.get(stems[place], ())
        phrase, meanings = next(
            (each for each in phrases if stems[place : place + len(each[0])] == each[0]), ([""], [])
        )
        yield from (_MEANING + meaning for meaning in meanings)
        place += len(phrase)


@lru_cache(50_000)
def _stem(word: str) -> str:
    return str(Stemmer("english", 0).stemWord(word))  # a stemmer of its own, as threads may not share one


def _by_first_stem(phrases: list[str]) -> dict[str, list[tuple[list[str], list[str]]]]:
    found: dict[str, list[tuple[list[str], list[str]]]] = {}
    for phrase in phrases:
        stems = [_stem(word) for word in phrase.split()]
        found.setdefault(stems[0], []).append((stems, MEANINGS[phrase]))
    return found


_LIGHT = {*map(_stem, _LIGHT_WORDS.split()), _MEANING + "duration", _MEANING + "order"}
_LONGEST_FIRST = sorted(MEANINGS, key=len, reverse=True)
_ENGLISH_TRADE = _by_first_stem([phrase for phrase in _LONGEST_FIRST if phrase.isascii()])
_CHINESE_TRADE = re.compile("|".join(word for word in _LONGEST_FIRST if not word.isascii()))
