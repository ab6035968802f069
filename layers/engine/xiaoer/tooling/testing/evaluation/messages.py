from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from xiaoer.base.mistakes import Mistakes
from xiaoer.base.text import bare
from xiaoer.dialogue.messages import MAX_TEXT
from xiaoer.tooling.compiler.tables import Column, read_table

_COLUMNS = {
    "text": Column(
        ["text", "message", "文本", "消息", "sentence", "utterance", "query", "question", "问题", "句子", "内容"]
    ),
    "label": Column(["label", "intent", "标签", "意图", "flow", "category", "class", "类别", "分类"]),
}
_MISTAKES_SHOWN = 10


@dataclass(frozen=True)
class LabelledMessage:
    text: str
    written_label: str
    labels: tuple[str, ...]  # any of them is right; none is out of scope


def read_messages(path: Path, names: Collection[str]) -> list[LabelledMessage]:
    """`Track parcel` and `TRACK_PARCEL` stand for `track_parcel`, and `a|b` accepts either."""
    rows = read_table(path, _COLUMNS)
    mistakes = [
        row.mistake("this row has no text", "Fill it in, or remove the row.") for row in rows if not row["text"]
    ]
    too_long = f"this text is over {MAX_TEXT:,} characters, which the bot refuses"
    mistakes += [row.mistake(too_long, "Shorten it.") for row in rows if len(row["text"]) > MAX_TEXT]
    if mistakes:
        raise Mistakes(*sorted(mistakes)[:_MISTAKES_SHOWN])
    loosely = {bare(name): name for name in names}

    def labels(written: str) -> tuple[str, ...]:
        return tuple(filter(None, (each if each in names else loosely.get(bare(each)) for each in written.split("|"))))

    return [LabelledMessage(row["text"], row["label"], labels(row["label"])) for row in rows]
