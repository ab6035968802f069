"""Writes live answers into an FAQ table in the bot's folder."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from xiaoer.base import http
from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.base.spreadsheets import as_text
from xiaoer.knowledge.live_answers import LiveAnswer
from xiaoer.tooling.compiler.documents.faq import COLUMNS
from xiaoer.tooling.compiler.tables import Column, read_table

FILE = "knowledge/live-answers.csv"
_NOTED = ("id", "updated_by", "updated_at")


def write_answers(answers: list[LiveAnswer], path: Path) -> list[str]:
    """Rows of earlier pulls stay, as their answers may have been deleted to make room. Returns their ids."""
    rows = _rows_in(path) if path.exists() else []
    live = {answer.id for answer in answers}
    rows = [row for row in rows if row[0] not in live]
    kept = [row[0] for row in rows]
    rows += [[each.id, each.updated_by, each.updated_at.isoformat(), each.answer, *each.questions] for each in answers]
    width = max(map(len, rows))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*_NOTED, "answer", *(f"question {number}" for number in range(1, width - len(_NOTED)))])
    writer.writerows([*map(as_text, row), *[""] * (width - len(row))] for row in sorted(rows))
    path.parent.mkdir(exist_ok=True)
    scratch = path.with_name(f".{path.name}")
    scratch.write_text(text.getvalue(), encoding="utf-8-sig")  # Excel needs the BOM to read it as UTF-8
    scratch.replace(path)
    return kept


def _rows_in(path: Path) -> list[list[str]]:
    noted = {name: Column([name], required=name == "id") for name in _NOTED}
    rows = read_table(path, {**noted, "answer": COLUMNS["answer"], "question": COLUMNS["question"]})
    return [[*(row[name] for name in (*_NOTED, "answer")), *filter(None, row.cells["question"])] for row in rows]


def answers_at(url: str, key: str) -> Iterator[LiveAnswer]:
    cursor = ""
    while cursor is not None:
        address = f"{url.rstrip('/')}/v1/answers?after={quote(cursor)}"
        try:
            response = http.request(
                "GET", address, headers={"Authorization": f"Bearer {key}"}, timeout=30, max_bytes=6_000_000
            )
            if not response.ok:
                mend = (
                    "Set XIAOER_API_KEY to its API key, or to a supervisor's." if response.status in (401, 403) else ""
                )
                raise Mistakes(Mistake(url, 0, f"it answered {response.status}", mend))
            page = response.json()
            yield from map(LiveAnswer.model_validate, page["answers"])
            cursor = page["cursor"]
        except (http.NoAnswer, ValueError, LookupError, TypeError):
            raise Mistakes(Mistake(url, 0, "no xiaoer answered there", "Check the address.")) from None
