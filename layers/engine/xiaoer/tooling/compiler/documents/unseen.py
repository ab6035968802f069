"""Takes out of a web page what a reader does not see, or sees struck out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

from xiaoer.tooling.compiler.raised_text import END, START
from xiaoer.tooling.compiler.text_files import mention_each, quoted


def _declares(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{pattern})", re.IGNORECASE)


_ZERO = r"\s*:\s*0(?:\.0+)?(?:px|pt|r?em|%)?\s*(?:[;!]|$)"
_GONE = _declares(r"display\s*:\s*none|mso-hide\s*:\s*all")
_BLANK = _declares(rf"visibility\s*:\s*(?:hidden|collapse)|opacity{_ZERO}")
_TINY = _declares(f"font-size{_ZERO}")
_SHOWN = _declares(r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible|opacity\s*:\s*1")
_STRUCK = _declares(r"text-decoration(?:-line)?\s*:[^;]*line-through")
_RAISED = _declares(r"vertical-align\s*:\s*(?:super|sub)")
_NAME = re.compile(r"[.#][\w-]+")


def remove_unseen(path: Path, page: BeautifulSoup, style_sheets: list[str]) -> None:
    rules = list(_rules(style_sheets))
    styled = [(tag, str(tag["style"])) for tag in page.select("[style]")]
    styled += [(tag, "display: none") for tag in page.select("[hidden]:not([hidden=until-found])")]
    styled += [(tag, "text-decoration: line-through") for tag in page.find_all(["del", "s", "strike"])]
    styled += [(tag, "vertical-align: super") for tag in page.find_all(["sup", "sub"])]
    for selector, style, applies in rules:
        if applies and any(each.search(style) for each in (_GONE, _BLANK, _TINY, _STRUCK, _RAISED)):
            styled += [(tag, style) for tag in _selected(page, selector)]
    openable = _openable(page, rules)
    hidden = []
    for tag, style in styled:
        # Pages set a size of 0 on a box, to close the gaps between children that have sizes of their own.
        is_hidden = _GONE.search(style) or _BLANK.search(style) or (_TINY.search(style) and not tag.find())
        if is_hidden and not _names(tag) & openable and tag.name not in ("html", "body"):
            hidden += [quoted(text)] if (text := tag.get_text(" ", strip=True)) else []
            tag.clear()  # to remove a tag, as to replace one, searches all its siblings
            tag.name = "span" if _GONE.search(style) else tag.name  # such a cell or row takes no place in its table
        elif _STRUCK.search(style):
            _empty(tag)
        elif _RAISED.search(style) and tag.name not in ("td", "th") and tag.contents:
            tag.insert(0, START)
            tag.append(END)
    mention_each(path, "this text is hidden, and is left out", hidden)


def _empty(tag: Tag) -> None:
    """The cells of a struck row keep their places, as one of them may span the rows below."""
    for part in tag.find_all(["td", "th"]) if tag.name == "tr" else [tag]:
        part.clear()


def _rules(sheets: list[str]) -> Iterator[tuple[str, str, bool]]:
    """The page's own style rules, each with whether it always applies: one under @media may not."""
    for sheet in sheets:
        opened: list[str] = []
        text = ""
        for token in re.findall(r"/\*.*?(?:\*/|\Z)|[{}]|[^{}/]+|/", sheet, re.DOTALL):
            if token == "{":
                opened.append(text.rpartition(";")[2].strip())
            elif token == "}" and opened:
                yield opened.pop(), text, not opened
            text = "" if token in "{}" else text if token.startswith("/*") else text + token


def _selected(page: BeautifulSoup, selector: str) -> list[Tag]:
    with suppress(SelectorSyntaxError, NotImplementedError):  # such as ::before, which holds none of the text
        return list(page.select(selector))
    return []


def _openable(page: BeautifulSoup, rules: list[tuple[str, str, bool]]) -> set[str]:
    """The names of what is folded away until it is clicked, as an FAQ's answers and a page's tabs are."""
    found = {f"#{name}" for tag in page.select("[aria-controls]") for name in str(tag["aria-controls"]).split()}
    shown = (part.split() for selector, style, _ in rules if _SHOWN.search(style) for part in selector.split(","))
    return {"tabpanel", *found, *(name for words in shown if words for name in _NAME.findall(words[-1]))}


def _names(tag: Tag) -> set[str]:
    return {f"#{tag.get('id')}", str(tag.get("role")), *(f".{name}" for name in tag.get_attribute_list("class"))}
