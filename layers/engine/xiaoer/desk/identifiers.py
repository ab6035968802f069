"""Addresses, phone numbers and ids in a customer's words: how staff reach them, and what staff search by."""

import re
from collections.abc import Iterator

from xiaoer.base.text import narrow

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,5}", re.ASCII | re.IGNORECASE)
_PHONE = re.compile(r"(?<![\w+-])\+?\(?\d(?:[ ()-]{0,2}\d){8,14}(?!\w)", re.ASCII)
_WORD = re.compile(r"[\w-]+", re.ASCII)
_PHONE_DIGITS = 9  # what is left of a number without its country's code and its trunk prefix


def email_in(text: str) -> str | None:
    return next(reversed(_EMAIL.findall(narrow(text))), None)


def phone_in(text: str) -> str | None:
    return next(reversed(_PHONE.findall(_EMAIL.sub(" ", narrow(text)))), None)


def without_contacts(text: str) -> str:
    return _PHONE.sub("", _EMAIL.sub("", narrow(text))).strip()


def identifiers_in(text: str) -> Iterator[str]:
    """An id is a word of four characters or more, of which three are digits."""
    yield from _EMAIL.findall(narrow(text))
    yield from _PHONE.findall(_EMAIL.sub(" ", narrow(text)))
    words = _WORD.findall(without_contacts(text))
    yield from (word for word in words if 4 <= len(word) <= 64 and sum(map(str.isdigit, word)) >= 3)


def search_term(identifier: str) -> str:
    """The same for every way of writing it."""
    term = narrow(identifier).strip().removeprefix("#").casefold()
    return re.sub(r"\D", "", term)[-_PHONE_DIGITS:] if _PHONE.fullmatch(term) else term
