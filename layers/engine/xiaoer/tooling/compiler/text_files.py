"""Opens a shop's files: their text, their size, and their name in a message."""

import math
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from xiaoer.base.mistakes import Mistake, Mistakes

MAX_FILE_MB = 20
MAX_UNPACKED_MB = 100  # xlsx and docx are zip files
# What editors and Excel save in, in China and the West. A short list keeps a short file from being misread.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def refusal(path: Path, problem: str, mend: str = "", line: int = 0) -> Mistakes:
    return Mistakes(Mistake(shown(path), line, problem, mend))


def mention(path: Path, remark: str) -> None:
    """For what is left out of a build that goes on."""
    print(f"{shown(path)}: {remark}.", file=sys.stderr)


def read_text(path: Path) -> str:
    _check_size(path)
    readings = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # They come likeliest first, but by a guess that can take a short UTF-8 file for GBK.
    decoded = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise refusal(path, "this is not text in UTF-8, UTF-16 with a BOM, GBK or Windows-1252", "Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """Around a library that reads a binary file: each has many errors of its own for a damaged one."""
    _check_size(path)
    try:
        if zipfile.is_zipfile(path):
            _check_unpacked_size(path)
        yield
    except Mistakes:
        raise
    except Exception as error:
        problem = f"this cannot be read as {kind} ({type(error).__name__})"
        raise refusal(path, problem, f"Open it, remove any password, and save it again as {path.suffix}.") from error


def _check_size(path: Path) -> None:
    if path.stat().st_size > MAX_FILE_MB * 2**20:
        raise refusal(path, f"this file is over the limit of {MAX_FILE_MB} MB", "Split it, or take out its pictures.")


def _check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MB * 2**20:
            raise refusal(path, f"this file unpacks to over the limit of {MAX_UNPACKED_MB} MB", "Split it.")
