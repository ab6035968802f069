"""
The closed classes of words that steer a conversation: stop, go on, not that, and also. What a message is about is
never decided here; that is learnt from the bot's examples.
"""

import re
from typing import Literal

from xiaoer.base.text import bare, fold, narrow

Control = Literal["cancel", "resume", "repeat", "human", "skip"]

_BEFORE = (
    r"(?:(?:ok|okay|oh|well|actually|no|yes|sorry|please|pls|just|lets|can we|can you|could you"
    r"|那就?|好的?|还是|请|麻烦|帮我|给我|我们|你) ?){0,5}"
)
_AFTER = r"(?: ?(?:please|pls|thanks|thank you|then|now|for now|吧|啊|呀|了|啦|一下|谢谢))*"
_PERSON = (
    r"(?:(?:a|an|the|your) )?(?:(?:real|live|human) )?"
    r"(?:human|person|agent|operator|representative|someone|staff|customer service)"
)
_CONTROLS: dict[Control, str] = {
    "cancel": r"never ?mind|nvm|forget (?:about )?(?:it|that)|(?:cancel|stop|drop|leave)(?: that| this)?"
    r"|(?:drop|leave|stop) it|abort|quit"
    r"|(?:算了 ?)+(?:不[退办查弄改换要用]了)?|我?先?不(?:想?[退办查弄改换]|用)了|取消(?:操作)?|退出|停止?",
    "resume": r"continue|go on|carry on|resume|keep going|go back|back to (?:it|that)|where were we"
    r"|继续(?:刚才的|之前的|办理)?|接着[来办说]|回到刚才的?",
    "repeat": r"repeat(?: that| it)?|say (?:that|it) again|come again|pardon(?: me)?|what did you (?:just )?say"
    r"|(?:再|重新)[说讲发]一?[遍次]|重复一?[遍次]?|刚才?说的?什么|没[听看]清",
    "human": rf"(?:(?:i (?:want|need|would like)|id like|can i|let me|get me|give me) )?(?:to )?"
    rf"(?:(?:talk|speak|chat|transfer me|connect me) (?:to|with) )?{_PERSON}"
    r"|(?:我想?要?)?(?:转接?到?|找|接|叫|换|联系)?个?(?:人工(?:客服|服务)?|真人(?:客服)?)|(?:我要)?(?:转|找)客服",
    "skip": r"skip(?: it| this)?|none|nothing|no|nope|no thanks|跳过|没有|没|无|不填",
}
_CONTROL_PATTERNS = {name: re.compile(f"{_BEFORE}(?:{words}){_AFTER}") for name, words in _CONTROLS.items()}

_FOR_A_PERSON = re.compile(  # plain enough that anything may follow
    rf"{_BEFORE}(?:(?:i (?:want|need|would like) to|id like to|can i|let me) "
    rf"(?:talk|speak|chat) (?:to|with) {_PERSON}\b|(?:我想?要?)?(?:转接?到?|找|接)个?(?:人工|真人))"
)
_MAX_CLAUSES = 6
_JOINING = (
    r"\b(?:and also|and then|and|also|then|plus)\b|顺便|另外|然后|并且"
    r"|(?<=[^\W暖柔温缓])和|以及|同时|(?<![咋么啥])还[要想有]|再(?=[帮给查看问申退改取])"
)
_CLAUSE_BREAK = re.compile(rf"[,;!?。\n]+|\.(?:\s|$)|\b(?:but|instead)\b|但是|而是|{_JOINING}", re.IGNORECASE)
_NEGATION = re.compile(
    r"^(?:no )?(?:i )?(?:(?:dont|do not|didnt|never) (?:want|need|ask for|mean)(?: to)?"
    r"|(?:dont|do not)(?! (?:know|have|see|understand|remember|like|think)\b)|no need (?:to|for)"
    r"|not(?! (?:sure|yet|[a-z]+(?:ed|ing))\b)) (?P<en>.+)"
    r"|^我?(?:先|并)?(?:不是[要想]?|不想要?|不需要|不要(?![紧了])|不用(?!了)|别(?![的人处])|没说要?)(?P<zh>..+)"
)
_CALLING_OFF = re.compile(
    rf"{_BEFORE}(?:(?:i (?:want|need) to )?(?:cancel|stop|drop|forget(?: about)?|never ?mind) (?:the|my|this|that) "
    rf"|(?:我想?要?)?(?:取消|撤销|放弃)(?:这个|这次|我的)?)(?P<thing>.+?){_AFTER}"
)
_QUESTION = re.compile(
    r"\?|^(?:(?:and|but|so|wait|btw|also|ok|oh)\W+)*(?:what|where|when|how|which|who|why|can|could|do|does|is|are|will|would|may)(?:'?s)?\b"
    r"(?!'| not\b)|\b(?:tell me|explain|(?:want|like) to know)\b|想问|问一?下|想知道|了解一?下|咨询|说说|介绍"
    r"|[吗么呢]\W*$|(?:能|可以|有|给).{1,8}[不没]\W*$|咋(?![也都还又就])|怎么(?!也|都)|怎样|多少|多久|几[天点]|哪[里儿个些了]|到哪|什么(?!都|也)|如何|请问|能不能|可不可以|有没有|是否"
)
_REQUEST = re.compile(
    r"^(?:(?:and|but|so|wait|btw|also|ok|oh|no|actually|first|just|now|hold on|hang on)\W+)*"
    r"(?:please|pls|let me|let's|help|track|check|show|tell|find|look|give|get"
    r"|cancel|change|update|recommend|suggest|book)\b"
    r"|\b(?:i want|i wanna|i need|i'd like|i would like|can you|could you)\b|\b(?:first|instead|please|pls)\W*$"
    r"|^(?:等等|等一?下|对了|那)?\W*(?:先|再|请|查|看[看下一]|推荐|取消|修?改|申请)|帮我|给我(?!发|寄)|麻烦|我要|我想(?!要的)|顺便"
)
_CORRECTION_WORDS = re.compile(
    r"\b(?:no|nope|not|sorry|oops|wait|actually|wrong|i|meant?|its|it|is|was|should|be|make|change|that|the|to|use"
    r"|instead|please|order|number|one|rather)\b|不对|不是|[搞说打写弄输]?错了|抱歉|不好意思|等等|应该|其实|[改换][成为到]|订单号?|单号|我?说的|是|吧|的"
)
_QUALIFIED_ANSWER = re.compile(
    r"(?:yes|yeah|ok|okay|sure|好的?|可以|行|是的?|对|确认)\W*(?:but\b|though\b|if\b|但|不过|可是)"
)
_ANOTHER = re.compile(r"\b(?:another|other|different)\b|别的|其[他它]|另一|另外一|换一")
_POINTING = re.compile(
    r"(?:(?:what|how) about |and )?(?:this|that|it)(?: one)?|[这那它][个件款单]?(?:要|该)?(?:怎么办|咋办|呢|怎么弄)?"
)
_PERSONAL = re.compile(
    r"(?<!tell )\b(?:i|me|my|you)\b(?! tell| want to know|'d like to know)|我(?!想?(?:问|了解|知道|咨询))"
)
_SUPPOSING = re.compile(r"\b(?:if|in case)\b(?! (?:possible|you (?:can|could))\b)|如果|要是|万一|假如")
_LONGEST_CONTROL = 80


def control(text: str) -> Control | None:
    words = bare(text) if len(text) <= _LONGEST_CONTROL else ""
    return next((name for name, pattern in _CONTROL_PATTERNS.items() if pattern.fullmatch(words)), None)


def asks_for_person(text: str) -> bool:
    parts = [text, *clauses(text)[:_MAX_CLAUSES]]
    return any(control(part) == "human" or _FOR_A_PERSON.match(bare(part[:_LONGEST_CONTROL])) for part in parts)


def clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_BREAK.split(narrow(text)) if bare(clause)]


def joins_clauses(text: str) -> bool:
    return bool(re.search(_JOINING, fold(text)))


def negated(clause: str) -> str | None:
    """What the clause turns down."""
    match = _NEGATION.match(bare(clause))
    return match["en"] or match["zh"] if match else None


def called_off(text: str) -> str | None:
    """The X of "cancel my X" and "取消X"."""
    match = _CALLING_OFF.fullmatch(bare(text)) if len(text) <= _LONGEST_CONTROL else None
    return match["thing"] if match else None


def is_about_cancelling(name: str) -> bool:
    return bool(re.search("cancel|stop|取消|撤销|退订", fold(name)))


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(fold(text)))


def is_general_question(text: str) -> bool:
    """About how things are, and not about the customer's own case."""
    is_personal = _PERSONAL.search(fold(text)) and not _SUPPOSING.search(fold(text))
    return is_question(text) and not (ids_in(text) or is_personal)


def is_request(text: str) -> bool:
    """It asks for something, where an answer would state something."""
    return is_question(text) or bool(_REQUEST.search(fold(text)))


def only_corrects(rest: str) -> bool:
    """Whether what is left of a message, once its values are taken out, is no more than "no, it's…"."""
    return not _CORRECTION_WORDS.sub("", bare(rest)).strip()


def is_qualified_answer(text: str) -> bool:
    return bool(_QUALIFIED_ANSWER.match(fold(text)))


def wants_another(text: str) -> bool:
    return bool(_ANOTHER.search(fold(text)))


def ids_in(text: str) -> list[str]:
    return re.findall(r"(?<![A-Za-z\d])(?:[A-Za-z]{1,3}\d{3,}|\d{6,})", narrow(text))


def only_points(text: str) -> bool:
    """ "What about this one?" names a thing and no wish."""
    return bool(_POINTING.fullmatch(bare(text)))


def new_value_for(names: list[str], text: str) -> str | None:
    """The X of "change the reason to X" and "原因改成X"."""
    name = "|".join(re.escape(name) for name in names)
    change = rf"(?:change|make|set|update) (?:the |my )?(?:{name}) (?:to|into)"
    change += rf"|(?:the|my) (?:{name}) (?:should be|is actually)"
    match = re.search(
        rf"(?:{change}|(?:{name})(?:[改换][成为到]|应该是))[\s:：]*(\S.*)", text, re.IGNORECASE | re.DOTALL
    )
    return match[1] if match else None
