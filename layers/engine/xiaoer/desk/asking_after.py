"""The words by which a customer asks after a request that awaits approval. They are looked for only while one does."""

import re

_WITHDRAWS = re.compile(
    r"(please |i (want|would like|'d like) to |i'd like to |just )*"
    r"(withdraw( it| that|( my| the| that)( \w+)? (request|refund))?"
    r"|cancel (it|that|(my|the|that)( \w+)? (request|refund))"
    r"|never ?mind)( please| thanks)?"
    r"|(算了|请|帮我|我要|我想| )*((撤回|撤销|取消)(我的|这个)?(退款|申请|退款申请)|撤回|不退了|算了)[吧了]?"
)
_ASKS = re.compile(
    r"approv|withdraw(?!.*order)|supervisor (say|said|decide)|\b(my|the)( refund)? request\b"
    r"|any (news|update)|still waiting"
    r"|\bhow\b.*\b(refund|it)\b.*\b(going|coming|stand)|(status of|where is|where's) (my|the) refund"
    r"|审批|审核|批准|批了|撤回|通过了[吗没]|(申请|退款).{0,4}(进度|怎么样|怎样|如何了|结果|消息)|有(消息|结果)了?[吗没]"
)
_LONGEST = 200


def withdraws_it(words: str) -> bool:
    """Only if that is all that they say."""
    return len(words) <= _LONGEST and bool(_WITHDRAWS.fullmatch(" ".join(re.sub(r"[.,!。]", " ", words).split())))


def asks_after_it(words: str) -> bool:
    return len(words) <= _LONGEST and bool(_ASKS.search(words))
