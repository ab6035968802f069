"""Weighs the classifier's guesses by what it cannot see: ids, the mood, and what came before."""

from dataclasses import replace
from typing import TYPE_CHECKING

from xiaoer.dialogue.abilities import UNDECLARED, Ability
from xiaoer.language import grammar
from xiaoer.language.goods import without_the_unwanted
from xiaoer.language.normal import normal, tokens
from xiaoer.language.utterance import Clause
from xiaoer.planning.situation import VAGUE_WITHIN, Ranking, Situation
from xiaoer.planning.subjects import last_served, served_by

if TYPE_CHECKING:
    from xiaoer.nlp.classifier import Guess

# What a confidence is multiplied by.
_WRONG_OBJECT, _NAMED, _AT_HAND = 0.3, 1.25, 1.8
_ASKED_ABOUT, _ASKED_ABOUT_POLITELY = 0.7, 0.9  # "can I…" may also ask for it
_ASKED_AFTER = 0.3  # "was it cancelled?"
_ANSWERING_BACK, _ONLY_LOOKS = 0.5, 0.6


class Cues:
    def __init__(self, situation: Situation, stretch: Clause) -> None:
        self._situation, self._stretch = situation, stretch
        self._subjects, self._last = situation.subjects_of(stretch), last_served(situation.context.state)
        self._requests = bool(grammar.finds("request", stretch.text))
        self._asks_about_it = stretch.is_question and not self._requests
        self._deeds = set() if self._asks_about_it else set(grammar.deeds_of(without_the_unwanted(stretch.text)))
        has_an_id = any(span.kind in ("id", "digits", "link") for span in stretch.spans)
        typed = situation.requests.typed_objects(situation.context, situation.utterance, [stretch]) if has_an_id else []
        self.types = {each.type for each in typed}  # of the objects whose ids it holds

    def weigh(self, ranking: Ranking) -> Ranking:
        weights = [
            self._weight(each.label) * _borne_out(self._situation, self._stretch, each) for each in ranking.guesses
        ]
        if all(each == 1 for each in weights):
            return ranking
        weighed = [
            replace(guess, confidence=min(guess.confidence * each, 0.99))
            for guess, each in zip(ranking.guesses, weights, strict=True)
        ]
        return Ranking(sorted(weighed, key=lambda guess: -guess.confidence), ranking.stranger)

    def _weight(self, label: str) -> float:
        ability = self._situation.abilities.named.get(label)
        if ability is None:
            return 1
        if ability.objects and self.types and not self.types & ability.objects:
            return _WRONG_OBJECT
        if ability.kind == "intent":
            return self._of_an_intent(label)
        return self._after_the_last_turn(label, ability) or self._by_mood(label, ability)

    def _of_an_intent(self, label: str) -> float:
        """In a refund, "how long does it take?" is about the refund."""
        situation, stretch, recent = self._situation, self._stretch, self._situation.context.state.recent
        if recent and recent[-1].intent == label:
            return _AT_HAND if label.startswith(UNDECLARED) else 1 + self._subjects.leaning * _AT_HAND
        is_vague = len(tokens(stretch.text)) <= VAGUE_WITHIN and not grammar.names_any_deed(stretch.text)
        if not (self._asks_about_it and is_vague):
            return 1
        last = situation.run.task.flow if situation.run else self._last
        at_hand = set(grammar.deeds_of(situation.before(stretch)) or _deeds_of(situation, last or ""))
        if at_hand.intersection(_deeds_of(situation, label)):
            return _AT_HAND
        return 1 / _AT_HAND if situation.runs_on(stretch) else 1

    def _after_the_last_turn(self, label: str, ability: Ability) -> float | None:
        """A correction of a search is not about an order, and a grumble is about the answer that was just given."""
        situation = self._situation
        if self._deeds or self.types or not self._subjects.chances:
            return None
        is_shopping = "order" in ability.objects and served_by(self._last, situation.abilities) == "goods"
        if is_shopping and grammar.finds("correction", situation.utterance.text):
            return _ANSWERING_BACK
        only_grumbles = not (self._stretch.is_question or self._requests or situation.run)
        return _AT_HAND if label == self._last and only_grumbles and not situation.requests.writes(label) else None

    def _by_mood(self, label: str, ability: Ability) -> float:
        """The word "refund" speaks for the flow of that name, unless it is only asked about."""
        text = self._stretch.text
        if ability.objects and self._asks_about_it and grammar.finds("in_general", text):
            return _ASKED_ABOUT
        if self._asks_about_it and self._situation.requests.writes(label):
            if grammar.finds("asks_after", text):
                return _ASKED_AFTER
            return _ASKED_ABOUT_POLITELY if grammar.finds("modal", text) else _ASKED_ABOUT
        if not self._deeds:
            return 1
        own = _deeds_of(self._situation, label)
        if self._deeds.intersection(own):
            return _NAMED
        return (
            _ONLY_LOOKS
            if ability.topics and ability.objects and not own and self._requests and self._is_offered()
            else 1
        )

    def _is_offered(self) -> bool:
        """Whether some flow does the deed, so that one which only looks at the order is not what is asked for."""
        flows = filter(self._situation.requests.writes, self._situation.abilities.taking("order"))
        return any(self._deeds.intersection(_deeds_of(self._situation, name)) for name in flows)


def _borne_out(situation: Situation, stretch: Clause, guess: "Guess") -> float:
    """Every remark is on some topic: "I'm trying to order" counts only if the whole message is about that too."""
    whole = situation.utterance.whole
    if guess.label.startswith(UNDECLARED) and _answers_back(situation):
        return _ANSWERING_BACK
    if guess.topic is None or stretch is whole or stretch.is_question or situation.run:
        return 1
    is_asked_for = grammar.names_any_deed(stretch.text) or grammar.finds("request", stretch.text) or stretch.spans
    is_added = any(each.start == stretch.start and grammar.finds("as_well", each.joiner) for each in situation.clauses)
    if is_added or (is_asked_for and situation.abilities.has("flow", guess.label)):
        return 1
    overall = next((each.confidence for each in situation.rank(whole.masked).guesses if each.label == guess.label), 0)
    return min(overall / max(guess.confidence, 1e-9), 1)


def _answers_back(situation: Situation) -> bool:
    """ "No, the other one" is about what the bot has just said, and opens no topic."""
    first = situation.clauses[0]
    is_a_retort = grammar.opens_with("retort", first.text) and not situation.utterance.whole.is_question
    return bool(is_a_retort and situation.context.state.recent)


def _deeds_of(situation: Situation, name: str) -> list[str]:
    ability = situation.abilities.named.get(name)
    return grammar.deeds_of(normal(" ".join([name.replace("_", " "), *(ability.titles.values() if ability else ())])))
