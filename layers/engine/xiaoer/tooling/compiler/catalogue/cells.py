"""Prices, stock and descriptions, as shops write them in a cell. A cell that cannot be read raises BadCell."""

import re
from decimal import Decimal

from xiaoer.base.text import narrow
from xiaoer.knowledge.sentences import sentences, size
from xiaoer.products.words import cue

_SIGNS = {"元": "¥", "块": "¥", "RMB": "¥", "CNY": "¥", "人民币": "¥"}
_CURRENCY = r"[A-Z]{0,2}[$£€¥₹₩]|(?:USD|EUR|GBP|CNY|RMB|JPY|AUD|CAD|HKD|SGD|NZD|CHF|SEK|INR)|元|块|人民币"
_PRICE = re.compile(
    rf"(?P<before>{_CURRENCY})? ?(?P<figure>[\d.][\d.,' ]{{0,18}}?) ?(?P<after>{_CURRENCY})?(?: ?/ ?\w+| EACH)?"
)
_GROUPED = r"\d{1,3}(?:[,.' ]\d{3})+"
_NOT_GIVEN = {"", "-", "—", "n/a", "na", "null"}
_TAG = re.compile(
    r"</?(?:p|br|div|span|ul|ol|li|b|i|strong|em|h\d|table|meta|img|a)\b[^<>]*>|&(?:\w+|#\d+);", re.IGNORECASE
)
_BLOCKS = ["p", "div", "li", "br", "tr", "h1", "h2", "h3", "h4", "h5", "h6"]
_LONGEST_PARAGRAPH = 600  # in `size`


class BadCell(Exception):
    def __init__(self, problem: str, mend: str) -> None:
        self.problem, self.mend = problem, mend


def currency_in(header: str) -> str:
    found = re.search(_CURRENCY, narrow(header).upper())
    return _SIGNS.get(found[0], found[0]) if found else ""


def price(cell: str) -> tuple[Decimal | None, str]:
    """With its currency, if the cell names one."""
    text = narrow(cell).upper().lstrip("'")
    if text.lower() in _NOT_GIVEN:
        return None, ""
    match = _PRICE.fullmatch(text)
    figure = match["figure"] if match else ""
    parts = re.fullmatch(rf"(?P<whole>{_GROUPED}|\d*)(?:[.,](?P<cents>\d\d?)0*)?", figure)
    if not (match and parts):
        raise BadCell(f"`{cell[:30]}` is not a price", "Write one number, such as 19.90, or leave it empty.")
    if re.fullmatch(r"\d{1,3}\.\d{3}", figure):
        raise BadCell(f"the price `{cell}` can be read in two ways", "Write it with two decimals or with none.")
    whole = re.sub(r"\D", "", parts["whole"]) or "0"
    return Decimal(f"{whole}.{parts['cents']}" if parts["cents"] else whole), currency_in(text)


def stock(cell: str) -> tuple[int | None, bool | None]:
    """How many there are, and whether it can be had."""
    text = narrow(cell).lower().lstrip("'")
    if text in _NOT_GIVEN:
        return None, None
    if cue("yes").fullmatch(text) or cue("no").fullmatch(text):
        return None, bool(cue("yes").fullmatch(text))
    match = re.fullmatch(rf"(?P<minus>-)?(?P<count>{_GROUPED}|\d{{1,12}})(?:[.,]0+)? ?(?:[^\W\d]{{1,6}}|\+)?", text)
    if not match:
        raise BadCell(f"`{cell[:30]}` is not a count of stock", "Write a whole number, yes or no, or leave it empty.")
    count = 0 if match["minus"] else int(re.sub(r"\D", "", match["count"]))  # below zero, it has been oversold
    return count, count > 0


def one_line(cell: str) -> str:
    return " ".join(paragraphs(cell))


def paragraphs(cell: str) -> list[str]:
    """Of plain text or HTML. A long one is cut between sentences."""
    if _TAG.search(cell):
        from bs4 import BeautifulSoup

        page = BeautifulSoup(f"<div>{cell}</div>", "lxml")
        for tag in page.find_all(["script", "style"]):
            tag.clear()
        for tag in page.find_all([*_BLOCKS, "td", "th"]):
            tag.insert(0, "\n" if tag.name in _BLOCKS else " ")
            tag.append("\n" if tag.name in _BLOCKS else " ")
        cell = page.get_text()
    found: list[str] = []
    for line in filter(None, (" ".join(line.split()) for line in cell.split("\n"))):
        found.append("")
        for sentence in sentences(line) if size(line) > _LONGEST_PARAGRAPH else [line]:
            if found[-1] and size(found[-1] + sentence) > _LONGEST_PARAGRAPH:
                found.append("")
            found[-1] += sentence
    return [paragraph.strip() for paragraph in found]
