"""Headers which say that what stands under them is not for customers, or is no longer true."""

import re

from xiaoer.base.text import bare, fold

_ALONE = re.compile(r"internal|confidential|outdated|obsolete|deprecated|[内內]部|保密|机密|已?作废")
# Alone, these can head a true column, as "Old | New" does. As a remark on a name, they cannot.
_REMARK = re.compile(r".[(\[【] ?(?:private|draft|old|草稿|旧版?|已停用) ?[)\]】]")
_MEASURE = re.compile(
    r"size|dimension|diameter|width|height|depth|length|volume|storage|material|尺寸|[长宽高深径]|材质"
)
# "Internal diameter" and 内部尺寸 describe a product, so here the word must come with one for a note.
_PHRASE = re.compile(
    r"\b(?:internal|private|confidential|staff|agent)s? (?:note|remark|comment|memo|guidance|instruction)s?\b"
    r"|\b(?:internal|private|draft|old) (?:answer|reply|response)\b|\binternal (?:use|info)|\bfor (?:staff|agents)$"
    r"|\b(?:internal|staff|agent|employee|office)s? (?:use )?only\b|\bnot for (?:customer|public)"
    r"|\b(?:do not|dont|never) (?:send|share|publish|quote|disclose)\b"
    r"|[内內]部(?:备注|備註|说明|话术|口径|使用|参考|答案|回复|提示)|(?:客服|员工)备注|仅[供限](?:内部|客服|员工)|不对外|勿外传"
)


def is_private(header: str) -> bool:
    if len(header) > 80:
        return False
    parts = map(bare, re.split(r"[()\[\]【】/:_]| - ", fold(header)))
    is_marked = _REMARK.search(fold(header)) or any(map(_ALONE.fullmatch, parts))
    return bool(_PHRASE.search(bare(header)) or (is_marked and not _MEASURE.search(fold(header))))
