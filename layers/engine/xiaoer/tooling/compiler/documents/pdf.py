import logging
import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median_low
from typing import Any

from pypdf import PageObject, PdfReader, mult

from xiaoer.knowledge.sentences import size
from xiaoer.tooling.compiler.documents.blocks import STOPS, Block, could_head
from xiaoer.tooling.compiler.documents.plain import from_lines
from xiaoer.tooling.compiler.raised_text import raised, resolved
from xiaoer.tooling.compiler.text_files import mention, reading, refusal

MAX_PAGES = 1000
_STAMP = 30  # a scan may carry this much text: a page number, or the scanner's name
_OCR = "Run it through OCR, or add the document that it was made from."
_LOOKALIKES = re.compile("[\u2e80-\u2fdf\ufb00-\ufb06]")  # fonts give radicals for characters, and ligatures
_SIMPLIFIED_RADICALS = str.maketrans(  # which NFKC leaves alone
    "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰", "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙"
)
_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_MARGIN = 0.17  # of a page's height, at its top and at its foot
_IN_A_MARGIN = 3  # lines
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page|第)? ?\d{1,4} ?页?(?: ?(?:/|of|，?共) ?\d{1,4} ?页?)?[-–— ]*", re.IGNORECASE)


@dataclass
class _Line:
    text: str = ""
    height: float = 0  # on the page
    style: tuple[int, bool] = (1000, True)  # the least of its letters' sizes, and whether they are bold
    in_margin: bool = False


def read_pdf(path: Path) -> list[Block]:
    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it reports each flaw that it mends
    with reading(path, "a PDF"):
        pages = PdfReader(path).pages
        if len(pages) > MAX_PAGES:
            raise refusal(path, f"this PDF is over the limit of {MAX_PAGES:,} pages", "Split it.")
        lines = [_lines(page) for page in pages]
        texts = ["".join(line.text for line in own).strip() for own in lines]
        scans = [number + 1 for number, text in enumerate(texts) if size(text) <= _STAMP and len(pages[number].images)]
    whole = "".join(texts)
    if not whole or len(scans) > len(texts) / 2:
        raise refusal(path, "this PDF is scanned or blank: it has no text to read", _OCR)
    if len(_UNREADABLE.findall(whole)) > len(whole) / 5:
        raise refusal(path, "this PDF's fonts do not say which letters they show", _OCR)
    if scans:
        mention(path, f"these pages are scans or pictures, and are left out: {', '.join(map(str, scans))}")
    return _blocks(_without_margins(lines))


def _lines(page: PageObject) -> list[_Line]:
    lines = [_Line()]
    if page.rotation:
        page.transfer_rotation_to_content()

    def visit(text: str, frame: list[float], place: list[float], font: Any, points: float) -> None:
        matrix = mult(place, frame)
        style = round(points * math.hypot(*matrix[2:4])), "bold" in str((font or {}).get("/BaseFont")).lower()
        for number, part in enumerate(text.split("\n")):
            lines.extend([_Line()] if number else [])
            if part.strip().isdecimal() and lines[-1].text[-1:].isdecimal() and style[0] < lines[-1].style[0]:
                part = raised(part)
            elif part.strip():
                lines[-1].height, lines[-1].style = matrix[5], min(style, lines[-1].style)
            lines[-1].text += part

    page.extract_text(visitor_text=visit)
    lines = [line for line in lines if line.text.strip()]
    _mark_margins(lines, float(page.mediabox.bottom), float(page.mediabox.top))
    return lines


def _mark_margins(lines: list[_Line], foot: float, top: float) -> None:
    """A line is in a margin if it is near the edge and stands apart from the text, by a gap or by smaller type."""
    upwards = sorted(lines, key=lambda line: line.height)
    size = median_low([line.style[0] for line in lines] or [0])
    steps = (above.height - below.height for below, above in pairwise(upwards))
    pitch = min(median_low([step for step in steps if step >= size] or [math.inf]), 2 * size)
    for edge, inwards in ((foot, upwards), (top, upwards[::-1])):
        for number, line in enumerate(inwards[:_IN_A_MARGIN]):
            if abs(line.height - edge) > _MARGIN * (top - foot):
                break
            gap = abs(inwards[number + 1].height - line.height) if number + 1 < len(inwards) else 0
            if gap > 1.5 * pitch or line.style[0] < size or len(lines) == 1:
                for outer in inwards[: number + 1]:
                    outer.in_margin = True


def _without_margins(pages: list[list[_Line]]) -> list[_Line]:
    """Page numbers and running heads would land in the middle of a sentence."""
    edges = Counter(text for lines in pages for text in {line.text.strip() for line in lines if line.in_margin})
    running = {text for text, times in edges.items() if times > max(len(pages) / 2, 1) and not STOPS.search(text)}
    kept = []
    for page, lines in enumerate(pages):
        for number, line in enumerate(lines):
            text, is_title = line.text.strip(), page == 0 and number < 2
            # A bare number may be a price, but "Page 2 of 5" is a page number wherever it is.
            is_number = _PAGE_NUMBER.fullmatch(text) and (line.in_margin or re.search("page|页", text, re.IGNORECASE))
            if not (is_number or (line.in_margin and text in running and not is_title)):
                kept.append(line)
    return kept


def _blocks(lines: list[_Line]) -> list[Block]:
    """Larger or bolder type makes a heading, and a wider gap a paragraph. Without them, it is plain text."""
    letters: Counter[tuple[int, bool]] = Counter()
    for line in lines:
        letters[line.style] += len(line.text)
    body = max(letters, key=letters.__getitem__, default=(0, False))
    headings = sorted((style for style in letters if style > body), reverse=True)
    steps = [above.height - below.height for above, below in pairwise(lines)]
    pitch = min((step for step in steps if step >= body[0]), default=math.inf)
    texts: list[str] = []
    for line, step in zip(lines, [0, *steps], strict=False):
        text = _cleaned(line.text)
        if step > 1.4 * pitch and STOPS.search(texts[-1]):
            texts.append("")
        heads = line.style in headings and not text[:1].islower() and (could_head(text) or text.endswith(("?", "？")))
        texts.append(f"{'#' * min(headings.index(line.style) + 1, 6)} {text}" if heads else text)
    return from_lines(texts, guess_headings=sum(line.style > body for line in lines) < 2)


def _cleaned(text: str) -> str:
    text = re.sub("^[\uf0a7\uf0b7\uf06c\x7f]", "•", resolved(text).strip())  # Word's bullets
    text = _UNREADABLE.sub("", text).translate(_SIMPLIFIED_RADICALS)
    return _LOOKALIKES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
