"""Questions that the shop's files answer, and what remains of a clause when nothing serves it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from xiaoer.dialogue.abilities import UNDECLARED
from xiaoer.dialogue.plans import CATALOG, SEARCH, TurnPlan
from xiaoer.knowledge.passages import Retrieval
from xiaoer.language import grammar
from xiaoer.language.normal import has_chinese
from xiaoer.language.utterance import Clause, masked
from xiaoer.planning.choosing import clause_by_clause
from xiaoer.planning.readings import ONLY_ACCOMPANY, Reading
from xiaoer.planning.situation import Situation

_ALONE, _LEAST = 0.56, 0.3
_BESIDE_A_REQUEST = 0.49  # just under what one scores at the bot's threshold
_BEATS_A_WEAK_FLOW = 0.665  # what one scores at twice the threshold
_BEATS_A_GUESS = 0.73  # for a passage that plainly answers. Only words like an example score more
_IN_ANOTHER_LANGUAGE = 0.4  # beside a request that can be served in their own
PLAINLY_ANSWERS, _ANSWERS_OFF_TOPIC = 1.5, 3  # log-odds
_MAY_BE_ON_TOPIC, _ON_TOPIC = 0.08, 0.5  # the topic's chance, for the passage
_OPENING = 200  # characters
# Matters that sound like a task, but that no flow about an order would settle: who pays the postage is only a rule.
ONLY_RULES = (
    "carrier",
    "customs",
    "refund_amount",
    "refund_method",
    "return_exclusions",
    "return_postage",
    "wholesale",
)
_SURELY_A_RULE, _BEATS_A_TOPIC = 0.6, 0.88  # their chance, and the score then
_MAY_BE_NEAR = -1.5  # log-odds


def read(situation: Situation, others: Sequence[Reading]) -> Iterator[Reading]:
    sure = [each for each in others if each.is_sure_enough and each.kind not in ONLY_ACCOMPANY]
    for places in dict.fromkeys([situation.everything, *((place,) for place in situation.everything)]):
        stretch, is_part = situation.stretch(places), len(places) < len(situation.clauses)
        asks = stretch.is_question or any(situation.does(place, "question") > 0.4 for place in places)
        is_served = not is_part and (situation.is_a_list or clause_by_clause(sure, len(places)) > _BEATS_A_WEAK_FLOW)
        if not is_served and (asks or not (is_part or situation.run)):
            yield from _answered(situation, places, sure)
    for place in situation.everything:
        yield from _unserved(situation, place)


def _answered(situation: Situation, places: tuple[int, ...], sure: Sequence[Reading]) -> Iterator[Reading]:
    """A search costs a pass of the encoder, so words that are already better explained are not searched for."""
    stretch = situation.stretch(places)
    rival = max((each for each in sure if set(places) <= set(each.clauses)), key=lambda each: each.score, default=None)
    has_a_better_part = len(places) > 1 and any(each.kind == "request" for each in sure)
    may_be_about_it = rival is None or situation.abilities.has("flow", rival.label) or rival.kind == "text"
    if may_be_about_it and _is_general_question(stretch) and not has_a_better_part:
        score = _BEATS_A_WEAK_FLOW
    else:
        score = _BESIDE_A_REQUEST if rival or has_a_better_part else _ALONE
    subjects = situation.subjects_of(stretch)
    # The search knows nothing of what came before, so words that lean on that may match by chance.
    leaning = 1 if subjects.chances and situation.runs_on(stretch) else subjects.leaning
    score *= subjects.suit("shop") * (1 - leaning / 2)
    if_plain = max(score, _BEATS_A_GUESS * (1 - leaning) * _may_be_of_the_rules(situation, places, sure))
    if rival and not has_a_better_part and _asks_only_for_a_rule(situation, places, rival):
        if_plain = _BEATS_A_TOPIC
    if (rival is None or rival.score < if_plain) and (plan := _search(situation, stretch)):
        is_the_rivals = rival and plan.retrieval.passages[0].source in situation.documents.get(rival.label, ())
        may_be_off_topic = rival and rival.label.startswith(UNDECLARED) and not plan.retrieval.by_matters
        least = _ANSWERS_OFF_TOPIC if may_be_off_topic else PLAINLY_ANSWERS
        score = if_plain if plan.retrieval.odds >= least and not is_the_rivals else score
        is_foreign = has_chinese(plan.retrieval.answer) != situation.context.language.startswith("zh")
        score = min(score, _IN_ANOTHER_LANGUAGE) if is_foreign and (rival or has_a_better_part) else score
        yield Reading("question", places, score, plan.knowledge or SEARCH, plan, is_sure_enough=score >= _LEAST)


def _asks_only_for_a_rule(situation: Situation, places: tuple[int, ...], rival: Reading) -> bool:
    stretch = situation.stretch(places)
    is_a_guess = rival.label == CATALOG or rival.topic
    asks = stretch.is_question or any(situation.does(place, "question") > 0.4 for place in places)
    is_of_an_order = any(grammar.finds(cue, stretch.text) for cue in ("own_order", "whereabouts", "in_place_of"))
    is_of_an_order |= len(places) < len(situation.clauses) and situation.names_goods(situation.utterance.whole)
    if not (is_a_guess and asks) or is_of_an_order or _has_an_id(stretch) or _asks_for_a_deed(situation, stretch):
        return False
    chances = situation.classifier().matters(stretch.masked)
    return sum(chances.get(name, 0) for name in ONLY_RULES) >= _SURELY_A_RULE


def _has_an_id(stretch: Clause) -> bool:
    return any(span.kind == "id" for span in stretch.spans)


def _asks_for_a_deed(situation: Situation, stretch: Clause) -> bool:
    """Once a task or an order is in hand, "can you…" is a request and no question."""
    return bool((situation.run or situation.context.state.latest("order")) and grammar.finds("request", stretch.text))


def _is_told_of_their_goods(situation: Situation, sure: Sequence[Reading]) -> bool:
    """In "the mug is a bit small, can I swap it?" the question alone could be anyone's, but the message is not."""
    whole = situation.utterance.whole
    has_a_flow = any(each.kind == "request" and situation.abilities.has("flow", each.label) for each in sure)
    is_told = len(situation.clauses) > 1 and not all(each.is_question for each in situation.clauses)
    return has_a_flow and is_told and situation.names_goods(whole) and situation.subjects_of(whole)["shop"] < 0.5


def _may_be_of_the_rules(situation: Situation, places: tuple[int, ...], sure: Sequence[Reading]) -> bool:
    """It asks something, and nothing in it or before it points at an order. Topics alone would often start a flow."""
    stretch, state = situation.stretch(places), situation.context.state
    subjects = situation.subjects_of(stretch)
    others = [each for each in sure if each.kind == "request" and set(each.clauses) < set(places)]
    was_answered = state.recent and any(each.label == state.recent[-1].intent for each in sure)
    is_pointed_at = any(grammar.finds(cue, stretch.text) for cue in ("whereabouts", "own_order")) or stretch.spans
    is_of_an_order = is_pointed_at or (state.latest("order") and not was_answered) or situation.names_goods(stretch)
    asks = [place for place in places if situation.clauses[place].is_question or situation.asks(place) > 0.5]
    if _asks_for_a_deed(situation, stretch) or _is_told_of_their_goods(situation, sure):
        return False
    if not subjects.chances or (is_of_an_order and subjects["order"] > 0.5) or (others and len(asks) > 1):
        return False
    return any(situation.clauses[place].is_question or situation.does(place, "question") > 0.4 for place in places)


def _search(situation: Situation, stretch: Clause) -> TurnPlan | None:
    language, documents = situation.context.language, situation.documents
    found = situation.index().search(stretch.gist, language=language)
    if found.answered:
        return TurnPlan(knowledge=SEARCH, planner="search", retrieval=found)
    # An intent that is only likely, and a passage of its files that only nearly answers, are together enough.
    least = situation.classifier().thresholds.ask
    likely = (guess.label for guess in situation.rank(stretch.masked).guesses[:2] if guess.confidence >= least)
    intent = next((label for label in likely if label in documents), None)
    if not (intent and stretch.is_question):
        return None
    found = search_in(situation, intent, stretch.gist)
    return TurnPlan(knowledge=intent, planner="search", retrieval=found) if found.answered else None


def search_in(situation: Situation, intent: str, words: str) -> Retrieval:
    return situation.index().search(words, documents=situation.documents[intent], language=situation.context.language)


def search_on_topic(situation: Situation, intent: str, words: str) -> Retrieval:
    """The topic's title may have the word that the files use. A passage that is only near gets even odds."""
    language, topic = situation.context.language, str(situation.abilities.topic_of(intent))

    def on_topic(found: Retrieval) -> float:
        opening = masked(f"{found.passages[0].title} {found.answer}"[:_OPENING])
        return situation.classifier().topics(opening)[topic]

    found = situation.index().search(words, language=language)
    if found.answered and found.by_matters:  # which tell more than its topic would
        return found
    if found.answered and (found.odds >= _ANSWERS_OFF_TOPIC or on_topic(found) >= _ON_TOPIC):
        return found
    if found.answered and on_topic(found) >= _MAY_BE_ON_TOPIC:
        return replace(found, odds=0)
    if found.by_matters and found.odds < _MAY_BE_NEAR:
        return found
    helped = situation.index().search(f"{situation.abilities.title(intent, language)} {words}", language=language)
    is_near = helped.answered and on_topic(helped) >= _ON_TOPIC
    return replace(helped, odds=0) if is_near else Retrieval(False, found.passages)


def _is_general_question(stretch: Clause) -> bool:
    """About how things are, and not about the customer's own case."""
    is_personal = grammar.finds("personal", stretch.text) and not grammar.finds("condition", stretch.text)
    is_of_an_order = grammar.finds("whereabouts", stretch.text) or _has_an_id(stretch)
    return stretch.is_question and not (is_personal or is_of_an_order)


def _unserved(situation: Situation, place: int) -> Iterator[Reading]:
    if len(situation.clauses) == 1 and situation.run is None:
        return
    yield Reading("context", (place,), 0.2 + 0.4 * situation.does(place, "statement", "trouble", "stall"))
    yield Reading("filler", (place,), 0.15 + 0.6 * situation.does(place, "courtesy"))
    asks = situation.does(place, "question") if situation.clauses[place].is_question else situation.asks(place) * 0.8
    if asks > 0.5 and (situation.clauses[place].is_question or not situation.free_text):
        yield Reading("unanswerable", (place,), 0.1 + 0.34 * asks)
