import re
import unicodedata

HAN = "\u3400-\u9fff\uf900-\ufaff"
_PUNCTUATION = re.compile(r"[\W_]+")


def narrow(text: str) -> str:
    """Full-width letters, digits and punctuation become the ordinary ones."""
    return unicodedata.normalize("NFKC", text).replace("’", "'")


def fold(text: str) -> str:
    """The form in which two texts are compared: widths, case and spacing make no difference."""
    return " ".join(narrow(text).casefold().split())


def bare(text: str) -> str:
    """Folded words alone, without punctuation or emoji."""
    return _PUNCTUATION.sub(" ", fold(text).replace("'", "")).strip()


def clip(text: str, max_bytes: int) -> str:
    encoded = text.encode()
    return text if len(encoded) <= max_bytes else encoded[: max_bytes - 3].decode(errors="ignore") + "…"
