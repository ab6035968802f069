import re
from collections.abc import Sequence

from xiaoer.base.text import HAN, fold

_NOT_PROSE = re.compile(r"[a-z0-9_.+-]{0,64}[@/\d][a-z0-9_.@/:+-]*|(?<![a-z])(?:ok(?:ay)?|x*[sml]|[a-z])(?![a-z])")
_HAN = re.compile(f"[{HAN}]")
_WORD = re.compile(r"[^\W\d_" + HAN + "]+")


def language_of(text: str, languages: Sequence[str], current: str | None, *, answering: bool) -> str:
    """Ids, addresses and "ok" say nothing about the language. Nor does a name given in answer to a question."""
    prose = _NOT_PROSE.sub(" ", fold(text[:500]))
    characters, words = len(_HAN.findall(prose)), len(_WORD.findall(prose))
    chinese = [language for language in languages if language.startswith("zh")]
    others = [language for language in languages if language not in chinese]
    if characters and characters >= words:
        fitting = chinese
    elif words >= (3 if answering and current else 1):
        fitting = others
    else:
        fitting = []
    if current in (fitting or languages):
        return str(current)
    return (fitting or languages)[0]
