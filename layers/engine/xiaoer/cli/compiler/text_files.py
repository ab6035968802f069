from pathlib import Path

from charset_normalizer import from_bytes

from xiaoer.base.mistakes import Mistake, Mistakes

# What editors and Excel save in, in China and the West. A short list keeps a short file from being misread.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def read_text(path: Path) -> str:
    decoded = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=1.0).best()
    if decoded is None:
        raise Mistakes(Mistake(shown(path), 0, "this is not a text file", "Save it as UTF-8."))
    return str(decoded)
