"""A number as its cell's format shows it. Excel stores 10% as 0.1, ¥8.50 as 8.5 and "6 months" as 6."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

# A quoted text, an escaped character, a currency, a colour or locale, padding, digits, or any other character.
_PART = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<digits>General|G/通用格式|@|[#0?][#0?,.]*)|(?P<plain>.)",
    re.IGNORECASE,
)
_FIRST_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')


def formatted(value: float, pattern: str) -> str:
    """Fractions, scaled numbers and formats with conditions give the plain value."""
    section = _FIRST_SECTION.findall(pattern)[0]
    parts = [(part.lastgroup, part[part.lastgroup]) for part in _PART.finditer(section) if part.lastgroup]
    digits = [text for kind, text in parts if kind == "digits"]
    number = Decimal(f"{value:.15g}")
    if len(digits) != 1 or digits[0].endswith(",") or re.search(r"\[[<=>]", section):
        return f"{number:f}"
    size = abs(number).scaleb(2 if ("plain", "%") in parts else 0)
    shown = "".join(_digits(size, text) if kind == "digits" else text for kind, text in parts)
    return "-" * (number < 0) + shown.strip()


def _digits(number: Decimal, pattern: str) -> str:
    if pattern[0] not in "#0?":
        return f"{number:f}"
    wholes, _, decimals = pattern.partition(".")
    with localcontext(rounding=ROUND_HALF_UP):
        whole, _, fraction = f"{number:{',' * (',' in wholes)}.{len(decimals)}f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    return whole.zfill(wholes.count("0")) + (f".{fraction}" if fraction else "")
