"""Opens a shop's files: their text, their size, and their name in a message."""

import json
import math
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from charset_normalizer import from_bytes

from xiaoer.base.mistakes import Mistake, Mistakes

MAX_FILE_MB = 20
MAX_UNPACKED_MB = 100  # xlsx and docx are zip files
# What editors and Excel save in, in China and the West. A short list keeps a short file from being misread.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
_GUESSED = {"gb18030": "GBK", "cp1252": "Windows-1252"}
_PLACES_NAMED = 8
_REMARKS = "remarks.json"  # in a build

Remark = tuple[Path, str]
_kept: ContextVar[list[Remark] | None] = ContextVar("remarks", default=None)


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def refusal(path: Path, problem: str, mend: str = "", line: int = 0) -> Mistakes:
    return Mistakes(Mistake(shown(path), line, problem, mend))


def mention(path: Path, remark: str) -> None:
    """For what is left out, or unclear, in a build that goes on."""
    print(f"{shown(path)}: {remark}.", file=sys.stderr)
    if (kept := _kept.get()) is not None:
        kept.append((path, remark))


def mention_each(path: Path, remark: str, places: Iterable[object]) -> None:
    """One line for all the places, and none if there are none."""
    if named := [str(place) for place in dict.fromkeys(places)]:
        more = f" and {len(named) - _PLACES_NAMED} more" if len(named) > _PLACES_NAMED else ""
        mention(path, f"{remark}: {', '.join(named[:_PLACES_NAMED])}{more}")


def quoted(text: str) -> str:
    """Enough of a text to find it by."""
    words = " ".join(text[:400].split())
    return f"`{words[:30]}{'…' * (len(words) > 30)}`"


@contextmanager
def keeping_remarks() -> Iterator[list[Remark]]:
    kept: list[Remark] = []
    token = _kept.set(kept)
    try:
        yield kept
    finally:
        _kept.reset(token)


def store_remarks(remarks: list[Remark], folder: Path, build: Path) -> None:
    if remarks:
        kept = [(path.relative_to(folder).as_posix(), remark) for path, remark in remarks]
        (build / _REMARKS).write_text(json.dumps(kept), encoding="utf-8")


def repeat_remarks(folder: Path, build: Path) -> None:
    """A build that is used again reads no documents, but what was said of them still holds."""
    for name, remark in json.loads((build / _REMARKS).read_bytes()) if (build / _REMARKS).exists() else ():
        mention(folder / name, remark)


def read_text(path: Path) -> str:
    _check_size(path)
    readings = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # Not `best()`, which takes the UTF-8 of "Shipping costs €6." for another encoding.
    decoded = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise refusal(path, "this is not text in UTF-8, UTF-16 with a BOM, GBK or Windows-1252", "Save it as UTF-8.")
    if "utf_8" not in decoded.could_be_from_charset and decoded.encoding in _GUESSED:
        mend = 'If that is wrong, save it as UTF-8: in Excel, choose "CSV UTF-8"; in Notepad, set Encoding in Save As'
        mention(path, f"this file is not Unicode, and was read as {_GUESSED[decoded.encoding]}. {mend}")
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
