"""What to say of words that were not understood. None are dropped in silence."""

from collections.abc import Sequence

from xiaoer.dialogue import plans
from xiaoer.dialogue.clarify import MAX_GUESSES
from xiaoer.dialogue.plans import Doubt, TurnPlan
from xiaoer.flows import values
from xiaoer.language.normal import tokens
from xiaoer.planning.buttons import doing, doubting
from xiaoer.planning.chosen import Chosen
from xiaoer.planning.labels import is_own
from xiaoer.planning.open_task import asking_again
from xiaoer.planning.readings import Reading
from xiaoer.planning.situation import Situation

_OFFERED_FROM = 0.2  # of the likeliest's confidence


def asking(situation: Situation, reason: plans.Reason, readings: Sequence[Reading]) -> TurnPlan:
    """Each button carries on with the words that it is for."""
    whole = situation.utterance.whole
    held = {each.label: (situation.stretch(each.clauses) if reason == "several" else whole).words for each in readings}
    topics = {each.label: each.topic for each in reversed(readings) if each.topic}
    doubt = Doubt(reason=reason, candidates=held, topics=topics)
    return TurnPlan(doubt=doubt, confidence=readings[0].confidence, planner="classifier")


def left_over(chosen: Chosen) -> list[TurnPlan]:
    """For a question that nothing answers, beside others that are served."""
    places = [place for place in chosen.places_of("unanswerable") if not chosen.says_it_again(place)]
    if all(len(tokens(chosen.situation.clauses[place].text)) <= 3 for place in places):  # "can you help?"
        return []
    return [TurnPlan(doubt=Doubt(reason="left_over"), words=chosen.longest_run(places))]


def left_out(chosen: Chosen) -> list[TurnPlan]:
    """For a phone number that comes with an address, in a task that asks for nothing else but its object."""
    situation, run = chosen.situation, chosen.situation.run
    slots = run.program.slots if run else {}
    types = {values.read_as(name, slot).type for name, slot in slots.items() if not slot.object} - {"email"}
    phones = [span for span in situation.utterance.spans if span.kind == "digits"]
    if not phones or types != {"address"} or chosen.of("request", "question", "text"):
        return []
    words = situation.utterance.words_of(phones[0])
    is_taken = any(words in value for each in chosen.of("answer") for value in each.values.values())
    return [] if is_taken else [TurnPlan(doubt=Doubt(reason="left_out"), words=words)]


def with_nothing_to_do(chosen: Chosen) -> list[TurnPlan]:
    situation, is_in_a_task = chosen.situation, chosen.situation.context.state.active_task is not None
    talk, whole = chosen.of("small_talk"), situation.utterance.whole
    if talk and all(len(tokens(situation.clauses[place].text)) < 3 for place in chosen.choice.unexplained):
        return [chosen.plan_of(next((each for each in talk if each.label == "bye"), talk[-1]))]
    if chosen.of("refusal", "withdrawal") and not is_in_a_task:
        return [doubting("declined")]
    requests = sorted((each for each in chosen.proposed if each.kind == "request"), key=lambda each: -each.confidence)
    is_likely = bool(requests) and requests[0].confidence >= situation.classifier().thresholds.ask
    if is_in_a_task and not (is_likely and chosen.of("unanswerable")):
        unanswered = left_over(chosen) if whole.is_question else []
        return [*unanswered, doing(plans.ResumeFlow())] if unanswered else [asking_again(situation)]
    if is_likely:
        offered = [each for each in requests if each.topic or each.confidence >= requests[0].confidence * _OFFERED_FROM]
        return [asking(situation, "unsure", offered)]
    guesses = [guess for guess in situation.rank(whole.masked).guesses if is_own(guess.label)][:MAX_GUESSES]
    topics = {guess.label: guess.topic for guess in guesses if guess.topic}
    doubt = Doubt(reason="unclear", candidates={guess.label: whole.words for guess in guesses}, topics=topics)
    return [TurnPlan(doubt=doubt, confidence=guesses[0].confidence if guesses else 0, planner="classifier")]
