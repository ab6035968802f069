"""Which language a message is in. Ids, links, names of goods and "ok" say nothing about it."""

import re
from collections.abc import Sequence

from xiaoer.language import grammar
from xiaoer.language.normal import has_chinese, tokens
from xiaoer.language.utterance import utterance_of

_SCRIPTS = {
    "ja": ("\u3041", "\u30fa"),
    "ko": ("\uac00", "\ud7a3"),
    "ru": ("\u0410", "\u044f"),
    "ar": ("\u0621", "\u064a"),
    "he": ("\u05d0", "\u05ea"),
    "hi": ("\u0905", "\u094d"),
    "th": ("\u0e01", "\u0e4e"),
    "el": ("\u0391", "\u03c9"),
}
# Words that only hold a sentence together, and that English lacks.
_SMALL_WORDS = {
    "es": "el los las una mi por para que dónde donde está quiero hola gracias pedido cuándo cómo es favor "
    "necesito puedo",
    "fr": "le les une mon ma je est où pour pas vous bonjour merci commande veux voudrais suis avec et ne il ai",
    "de": "der das ein eine mein meine ich ist wo nicht und bitte danke möchte bestellung wie wann kann habe",
    "pt": "o os uma meu minha eu não onde está quero olá obrigado obrigada pedido você para por favor gostaria",
    "it": "il gli una mio mia io non dove è voglio vorrei ciao grazie ordine sono che per",
    "nl": "het een mijn ik niet waar wil bestelling graag hoe kan",
    "id": "saya tidak mau pesanan di mana bisa dan yang terima kasih ingin",
    "vi": "tôi của không muốn đơn hàng ở đâu cho và",
}
_SAID_ANYWHERE = frozenset(
    ["ok", "okay", "k", "no", "yes", "hi", "bye", "thx", "pls", "a", "i", "lol", "sorry", "order", "check"]
)
_ENGLISH_FROM = 3  # words, of which one at least is common, to turn a conversation that is in another language


def foreign_language(text: str) -> str | None:
    """The language, if it is plainly one that has no pack."""
    sample = text[:300].lower()
    if not sample.isascii():
        letters = sum(map(str.isalpha, sample))
        for language, (first, last) in _SCRIPTS.items():
            count = sum(first <= letter <= last for letter in sample)
            if count >= 2 and count * 4 >= letters:
                return language
    words = set(re.findall(r"[^\W\d_]+", sample))
    english = sum(map(grammar.is_common, words)) if len(words) > 1 else 0
    counts = {language: len(words.intersection(small.split())) for language, small in _SMALL_WORDS.items()}
    likeliest = max(counts, key=counts.__getitem__)
    return likeliest if counts[likeliest] >= max(2, english + 1) else None


def language_of(text: str, languages: Sequence[str], current: str | None, *, answering: bool) -> str:
    """`answering` is true while a question is open, whose answer may be a name or an address in any script."""
    chinese = [language for language in languages if language.startswith("zh")]
    others = [language for language in languages if language not in chinese]
    if foreign := foreign_language(text):
        own = [language for language in languages if language.split("-")[0] == foreign]
        fitting = own or ([] if current else others)
    else:
        whole = utterance_of(text[:500]).whole
        is_an_answer = answering and current and any(span.kind == "address" for span in whole.spans)
        shown = None if is_an_answer else _shown_by(whole.rest, current, answering=answering)
        fitting = (
            chinese if shown == "zh" else sorted(others, key=lambda each: not each.startswith("en")) if shown else []
        )
    if current in (fitting or languages):
        return str(current)
    return (fitting or languages)[0]


def _shown_by(prose: str, current: str | None, *, answering: bool) -> str | None:
    words = [word for word in tokens(prose) if word.isalpha()]
    latin = [word for word in words if not has_chinese(word)]
    characters = len(words) - len(latin)
    english = [word for word in latin if grammar.is_common(word) and word not in _SAID_ANYWHERE]
    holds_together = any(grammar.is_common(word) for word in words if has_chinese(word)) or (
        grammar.finds("question", prose) and not english
    )
    if (
        characters
        and (holds_together or not english)
        and (holds_together or not (answering and current) or characters > 4)
    ):
        return "zh"
    is_shop_talk = grammar.finds("own_order", prose) or grammar.names_any_deed(prose)
    if len(latin) > 1 and is_shop_talk and not (characters or answering):  # "track order" has no small word to go by
        return "en"
    if current is None:
        return "en" if english or (len(latin) > characters and set(latin) - {"ok", "okay", "k"}) else None
    return "en" if english and len(latin) >= (_ENGLISH_FROM if answering or len(english) < len(latin) else 1) else None
