"""A table of questions and answers: each row is a passage."""

import re
from collections.abc import Iterator
from pathlib import Path

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.knowledge.entries import Entry
from xiaoer.language.terms import is_chinese
from xiaoer.tooling.compiler.tables import Column, Row, read_table

COLUMNS = {
    "question": Column(
        ["question", "q", "问题", "问", "标准问题", "标准问", "标准问法", "常见问题", "提问", "客户问题", "用户问题",
         "买家问题", "问题描述", "问题标题", "問題", "問", "faq", "query", "customer question", "question text"],
        many=True,
    ),
    "answer": Column(
        ["answer", "a", "答案", "答", "回答", "回复", "答复", "解答", "标准答案", "标准回复", "回复内容", "答案内容",
         "客服回复", "话术", "回覆", "reply", "response", "answer text"],
        many=True,
    ),
    "similar": Column(
        ["similar question", "alternative question", "variant", "相似问", "相似问题", "相似问法", "扩展问", "其他问法"],
        required=False,
        many=True,
    ),
    "product": Column(["product", "product id", "handle", "sku", "商品", "商品编号", "商品名称"], required=False),
}  # fmt: skip
MAX_ANSWER = 4000  # characters: it is sent whole
_MAX_MISTAKES = 20


def read_faq(path: Path, source: str) -> list[Entry]:
    found = [each for row in read_table(path, COLUMNS) for each in _entries(row, source)]
    if mistakes := [each for each in found if isinstance(each, Mistake)]:
        raise Mistakes(*mistakes[:_MAX_MISTAKES])
    return [each for each in found if isinstance(each, Entry)]


def _entries(row: Row, source: str) -> Iterator[Entry | Mistake]:
    """Several question columns share one answer column, or else each has its own, as in a table in two languages."""
    questions, answers = row.cells["question"], row.cells["answer"]
    if len(answers) not in (1, len(questions)):
        questions = questions * len(answers) if len(questions) == 1 else []
    if not questions:
        yield row.mistake(
            "the question and answer columns do not pair up", "Give each answer column a question column."
        )
        return
    similar = [each.strip() for cell in row.cells["similar"] for each in re.split(r"[\n|;；]|##", cell)]
    groups = [questions] if len(answers) == 1 else [[question] for question in questions]
    for group, answer in zip(groups, answers, strict=True):
        asked = [" ".join(question.split()) for question in group if question]
        if asked and not any(answers):
            yield row.mistake(f"`{asked[0][:40]}` has no answer", "Write one beside it, or delete the row.")
        elif answer and not asked:
            yield row.mistake(f"`{answer[:40]}` has no question", "Write one beside it, or delete the row.")
        elif len(answer) > MAX_ANSWER:
            yield row.mistake(f"this answer is over the limit of {MAX_ANSWER:,} characters", "Put it in a document.")
        elif answer:
            # In a table in two languages, a wording belongs to the answer in its own language.
            others = {is_chinese(other) for other in answers if other} - {is_chinese(answer)}
            own = [each for each in similar if is_chinese(each) not in others]
            every = tuple(dict.fromkeys(filter(None, [*asked, *own])))
            yield Entry(source, answer, questions=every, product=row["product"])
