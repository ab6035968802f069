from collections.abc import Mapping


def in_language(text: str | Mapping[str, str], language: str) -> str:
    """A text that lacks the customer's language is given in English, or else in the first that it has."""
    if isinstance(text, str):
        return text
    return text.get(language) or text.get(language.split("-")[0]) or text.get("en") or next(iter(text.values()))
