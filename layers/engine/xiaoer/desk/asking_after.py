"""The words by which a customer asks after a request that awaits approval. They are looked for only while one does."""

import re
from collections.abc import Sequence

_BEFORE = r"(please |i (want|would like|'d like) to |i'd like to |just )*"
_AFTER = r"( please| thanks)?"
_WITHDRAWS = re.compile(
    rf"(never ?mind )?{_BEFORE}"
    r"(withdraw( it| that|( my| the| that)( \w+)? (request|refund))?|cancel (my|the|that)( \w+)? (request|refund))"
    rf"{_AFTER}"
    r"|(算了|请|帮我|我要|我想| )*((撤回|撤销|取消)(我的|这个)?(退款|申请|退款申请)|撤回|不退了)[吧了]?"
)
_VAGUE = re.compile(rf"{_BEFORE}(cancel (it|that)|never ?mind){_AFTER}|(算了[吧了]? ?)+")
_ITS_ID = "\ufffc"  # stands for the id of the order that the request is about
_ID = re.compile(r"(?=[a-z-]*\d)[a-z\d-]{4,}")
_IT = rf"(refund|request|return|approval|{_ITS_ID})"
_ASKS = re.compile(
    rf"(^|\b(it|that|this) |{_IT} )((is|was|has|been|be|get|gets|got|getting|not) )*approved\b(?! (for|in|on|to)\b)"
    rf"|\bapprove (it|that|(my|the) {_IT})|\b(my|the|for|need|needs|awaiting) approval\b(?! (for|to|of)\b)"
    r"|withdraw(?!.*order)|supervisor (say|said|decide|approve)|\b(my|the)( refund)? request\b"
    rf"|(any (news|updates?)|still waiting)\b((?! (on|about|for|of)\b)| \w+ (it|that|this)\W*$|.*{_IT})"
    r"|\bhow\b.*\b(refund|it)\b.*\b(going|coming|stand)|(status of|where is|where's) (my|the) refund"
    rf"|((申请|退款|主管|{_ITS_ID}).{{0,6}}|^(请问|你好|那|现在|还[没在要]?|有没有|什么时候|多久|能|已经|我的|\W)*)"
    r"(审批|审核|批准|批了|通过了[吗没]|有(消息|结果)了?[吗没])"
    r"|撤回|(申请|退款).{0,4}(进度|怎么样|怎样|如何了|结果|消息)"
)
_LONGEST = 200


def withdraws_it(words: str) -> bool:
    return _is_all(_WITHDRAWS, words)


def may_withdraw_it(words: str) -> bool:
    """Words that could as well be about anything else that was said in the last week."""
    return _is_all(_VAGUE, words)


def says_withdraw(words: str) -> bool:
    return any(word in words for word in ("withdraw", "撤回", "撤销"))


def says_refund(words: str) -> bool:
    return "refund" in words or "退" in words


def asks_after_it(words: str, abouts: Sequence[str]) -> bool:
    """`abouts` name the orders of the requests. Words that name another order are about that one."""
    if len(words) > _LONGEST:
        return False
    own = {found for about in abouts for found in _ID.findall(about)}
    words = _ID.sub(lambda found: _ITS_ID if found[0] in own else found[0], words)
    return not _ID.search(words) and bool(_ASKS.search(words))


def _is_all(pattern: re.Pattern[str], words: str) -> bool:
    return len(words) <= _LONGEST and bool(pattern.fullmatch(" ".join(re.sub(r"[.,!。]", " ", words).split())))
