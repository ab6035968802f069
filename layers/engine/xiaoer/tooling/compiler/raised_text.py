"""Small raised or lowered digits must not run into the number beside them: $19 with a raised 99 is not $1999."""

import re

OFF_THE_LINE = ("superscript", "subscript")
START, END = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
_SMALL = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_CENTS = re.compile(rf"([$¥￥£€]{END}? ?\d[\d,]{{0,12}}){START}(\d\d){END}")
_TOUCHING = re.compile(rf"(?<=\d){START}(\d+){END}|{START}(\d+){END}(?=\d)")


def raised(text: str) -> str:
    """Marks it, until the text around it is known."""
    return f"{START}{text}{END}"


def resolved(text: str) -> str:
    if START not in text and END not in text:
        return text
    text = _CENTS.sub(r"\1.\2", text.replace(END + START, ""))
    text = _TOUCHING.sub(lambda found: (found[1] or found[2]).translate(_SMALL), text)
    return text.replace(START, "").replace(END, "")
