import logging
import re
import unicodedata
from collections import Counter
from pathlib import Path

from pypdf import PdfReader

from xiaoer.cli.compiler.documents.blocks import Block
from xiaoer.cli.compiler.documents.plain import from_lines
from xiaoer.cli.compiler.text_files import mention, reading, refusal
from xiaoer.knowledge.sentences import size

MAX_PAGES = 1000
_STAMP = 30  # a scan may carry this much text: a page number, or the scanner's name
_OCR = "Run it through OCR, or add the document that it was made from."
_LOOKALIKES = re.compile("[\u2e80-\u2fdf\ufb00-\ufb06]")  # fonts give radicals for characters, and ligatures
_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page|第)? ?\d{1,4} ?页?(?: ?(?:/|of|，?共) ?\d{1,4} ?页?)?[-–— ]*", re.IGNORECASE)


def read_pdf(path: Path) -> list[Block]:
    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it reports each flaw that it mends
    with reading(path, "a PDF"):
        pages = PdfReader(path).pages
        if len(pages) > MAX_PAGES:
            raise refusal(path, f"this PDF is over the limit of {MAX_PAGES:,} pages", "Split it.")
        texts = [page.extract_text().strip() for page in pages]
        scans = [number + 1 for number, text in enumerate(texts) if size(text) <= _STAMP and len(pages[number].images)]
    whole = "".join(texts)
    if not whole or len(scans) > len(texts) / 2:
        raise refusal(path, "this PDF is scanned or blank: it has no text to read", _OCR)
    if len(_UNREADABLE.findall(whole)) > len(whole) / 5:
        raise refusal(path, "this PDF's fonts do not say which letters they show", _OCR)
    if scans:
        mention(path, f"these pages are scans or pictures, and are left out: {', '.join(map(str, scans))}")
    return from_lines(_without_margins([_cleaned(text).splitlines() for text in texts]))


def _cleaned(text: str) -> str:
    text = re.sub("^[\uf0a7\uf0b7\uf06c\x7f]", "•", text, flags=re.MULTILINE)  # Word's bullets
    return _LOOKALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _UNREADABLE.sub("", text))


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Page numbers and running heads would land in the middle of a sentence."""
    edges = Counter(line for lines in pages for line in {*lines[:2], *lines[-2:]})
    running = {line for line, times in edges.items() if times > max(len(pages) / 2, 1) and line.strip()}
    kept = []
    for page, lines in enumerate(pages):
        for number, line in enumerate(lines):
            at_edge = number < 2 or number >= len(lines) - 2
            is_title = page == 0 and number < 2
            if not (at_edge and (_PAGE_NUMBER.fullmatch(line) or (line in running and not is_title))):
                kept.append(line)
    return kept
