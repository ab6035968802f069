"""Questions that the shop's files answer, and what remains of a clause when nothing serves it."""

from collections.abc import Iterator, Sequence

from xiaoer.dialogue.plans import SEARCH, TurnPlan
from xiaoer.knowledge.passages import Retrieval
from xiaoer.language import grammar
from xiaoer.language.normal import has_chinese
from xiaoer.language.utterance import Clause, masked
from xiaoer.planning.readings import ONLY_ACCOMPANY, Reading
from xiaoer.planning.situation import Situation

_ALONE = 0.56
_BESIDE_A_REQUEST = 0.49  # just under what one scores at the bot's threshold
_BEATS_A_WEAK_FLOW = 0.665  # what one scores at twice the threshold
_IN_ANOTHER_LANGUAGE = 0.4  # beside a request that can be served in their own
_PLAINLY_ANSWERS = 2  # log-odds
_MAY_BE_ON_TOPIC, _ON_TOPIC = 0.08, 0.5  # the topic's chance, for the passage
_OPENING = 200  # characters


def read(situation: Situation, others: Sequence[Reading]) -> Iterator[Reading]:
    """A search costs a pass of the encoder, so words that are already better explained are not searched for."""
    sure = [each for each in others if each.is_sure_enough and each.kind not in ONLY_ACCOMPANY]
    for places in dict.fromkeys([situation.everything, *((place,) for place in situation.everything)]):
        stretch, is_part = situation.stretch(places), len(places) < len(situation.clauses)
        if (is_part or situation.run) and not (
            stretch.is_question or any(situation.does(p, "question") > 0.4 for p in places)
        ):
            continue
        rival = max(
            (each for each in sure if set(places) <= set(each.clauses)), key=lambda each: each.score, default=None
        )
        has_a_better_part = len(places) > 1 and any(each.kind == "request" for each in sure)
        may_be_about_it = rival is None or situation.abilities.has("flow", rival.label) or rival.kind == "text"
        if may_be_about_it and _is_general_question(stretch) and not has_a_better_part:
            score = _BEATS_A_WEAK_FLOW
        else:
            score = _BESIDE_A_REQUEST if rival or has_a_better_part else _ALONE
        if (rival is None or rival.score < score) and (plan := _search(situation, stretch)):
            is_foreign = has_chinese(plan.retrieval.answer) != situation.context.language.startswith("zh")
            score = min(score, _IN_ANOTHER_LANGUAGE) if is_foreign and (rival or has_a_better_part) else score
            yield Reading("question", places, score, plan.knowledge or SEARCH, plan)
    for place in situation.everything:
        yield from _unserved(situation, place)


def _search(situation: Situation, stretch: Clause) -> TurnPlan | None:
    language, documents = situation.context.language, situation.documents
    found = situation.index().search(stretch.words, language=language)
    if found.answered:
        return TurnPlan(knowledge=SEARCH, planner="search", retrieval=found)
    # An intent that is only likely, and a passage of its files that only nearly answers, are together enough.
    least = situation.classifier().thresholds.ask
    likely = (guess.label for guess in situation.rank(stretch.masked).guesses[:2] if guess.confidence >= least)
    intent = next((label for label in likely if label in documents), None)
    if not (intent and stretch.is_question):
        return None
    found = situation.index().search(stretch.words, documents=documents[intent], language=language)
    return TurnPlan(knowledge=intent, planner="search", retrieval=found) if found.answered else None


def search_on_topic(situation: Situation, intent: str, words: str) -> Retrieval:
    """The topic's title may have the word that the files use. A passage on another topic is no answer."""
    language, topic = situation.context.language, str(situation.abilities.topic_of(intent))

    def is_on_topic(found: Retrieval, least: float) -> bool:
        opening = masked(f"{found.passages[0].title} {found.answer}"[:_OPENING])
        return situation.classifier().topics(opening)[topic] >= least

    found = situation.index().search(words, language=language)
    if found.answered and (found.odds >= _PLAINLY_ANSWERS or is_on_topic(found, _MAY_BE_ON_TOPIC)):
        return found
    helped = situation.index().search(f"{situation.abilities.title(intent, language)} {words}", language=language)
    return helped if helped.answered and is_on_topic(helped, _ON_TOPIC) else Retrieval(False, found.passages)


def _is_general_question(stretch: Clause) -> bool:
    """About how things are, and not about the customer's own case."""
    is_personal = grammar.finds("personal", stretch.text) and not grammar.finds("condition", stretch.text)
    is_of_an_order = grammar.finds("whereabouts", stretch.text) or any(span.kind == "id" for span in stretch.spans)
    return stretch.is_question and not (is_personal or is_of_an_order)


def _unserved(situation: Situation, place: int) -> Iterator[Reading]:
    if len(situation.clauses) == 1 and situation.run is None:
        return
    yield Reading("context", (place,), 0.2 + 0.4 * situation.does(place, "statement", "trouble", "stall"))
    yield Reading("filler", (place,), 0.15 + 0.6 * situation.does(place, "courtesy"))
    asks = situation.does(place, "question") if situation.clauses[place].is_question else situation.asks(place) * 0.8
    if asks > 0.5 and (situation.clauses[place].is_question or not situation.free_text):
        yield Reading("unanswerable", (place,), 0.1 + 0.34 * asks)
