"""
What some words are about, whatever their topic: an order of the customer's, the goods on sale, or the shop's rules.

"How much was the lamp?", "how much is the lamp?" and "how much is postage?" are nearly the same words, and a flow, the
catalogue and the files would each claim them. The subject says which of the three has the right to.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from xiaoer.dialogue.abilities import UNDECLARED, Abilities
from xiaoer.dialogue.plans import CATALOG, SEARCH
from xiaoer.dialogue.state import DialogueState
from xiaoer.language import grammar
from xiaoer.language.topics import ABOUT_GOODS, ABOUT_THE_SHOP
from xiaoer.products.view import OBJECT_TYPE

Subject = Literal["order", "goods", "shop"]
# How well what serves one subject (the rows) can answer words on each. A rule may answer for one order too.
_SUITS: Mapping[Subject, Mapping[str, float]] = {
    "order": {"order": 1, "goods": 0.15, "shop": 0.15},
    "goods": {"order": 0.1, "goods": 1, "shop": 0.2},
    "shop": {"order": 0.5, "goods": 0.4, "shop": 1},
}
_ASKS_FOR_NOTHING = 0.2  # how well anything answers a remark, or a call for a person
_SOFTENED = 0.7  # the model is surer than it is right
_BY_MOOD = 100  # how much less likely the grammar makes a subject
_APART = 0.02  # the chance that a clause has a subject that the whole message shows no sign of
_STAYING, _IN_A_TASK = 2.5, 8  # how much likelier the last turn's subject is than the words alone say


@dataclass(frozen=True)
class Subjects:
    chances: Mapping[str, float]  # of the subjects, `remark` and `person`. Empty if nothing is known
    leaning: float = 0  # the chance that the words have no subject of their own

    @classmethod
    def after(cls, last: Subject | None, alone: Mapping[str, float], *, is_in_a_task: bool) -> "Subjects":
        """Words that lean on the turn before take its subject."""
        chances = {name: each**_SOFTENED for name, each in alone.items()}
        leaning = chances.pop("leaning", 0)
        for subject in _SUITS if chances else ():
            chances[subject] *= (_IN_A_TASK if is_in_a_task else _STAYING) if subject == last else 1
            chances[subject] += leaning * (subject == last if last else 1 / len(_SUITS))
        total = sum(chances.values())
        return cls({name: each / total for name, each in chances.items()}, leaning / total if last and total else 0)

    def within(self, whole: "Subjects") -> "Subjects":
        """For a clause that runs on from the others, and so is likely to share the subject of the whole."""
        chances = {name: each * (whole[name] + _APART) ** 0.5 for name, each in self.chances.items()}
        return Subjects({name: each / sum(chances.values()) for name, each in chances.items()}, self.leaning)

    def __getitem__(self, name: str) -> float:
        return self.chances.get(name, 0)

    def suit(self, served: Subject | None) -> float:
        """From 0 to 1: what to multiply the claim of something that serves this subject by."""
        if not self.chances:
            return 1
        asks = sum(self[subject] for subject in _SUITS)
        fits = {row: sum(self[subject] * each for subject, each in suits.items()) for row, suits in _SUITS.items()}
        relative = fits[served] / max(*fits.values(), 1e-9) if served else 1
        return relative * min(_ASKS_FOR_NOTHING + 1.25 * asks, 1)


def by_mood(chances: Mapping[str, float], text: str, message: str) -> dict[str, float]:
    """A question or a request is no remark, and asking what would or usually does happen is asking for the rule."""
    is_a_question, weighed = grammar.finds("question", text), dict(chances)
    if is_a_question or grammar.finds("request", text):
        weighed["remark"] /= _BY_MOOD
    is_usual = grammar.finds("in_general", message) and grammar.finds("question", message)
    if is_usual or grammar.finds("asks_to_know", text) or (is_a_question and grammar.finds("condition", text)):
        weighed["shop"], weighed["order"] = weighed["shop"] + weighed["order"], weighed["order"] / _BY_MOOD
    elif grammar.finds("in_place_of", message):
        weighed["order"], weighed["shop"] = weighed["shop"] + weighed["order"], weighed["shop"] / _BY_MOOD
    return weighed


def served_by(name: str | None, abilities: Abilities) -> Subject | None:
    """None for a flow or an intent that shows no sign of any."""
    ability = abilities.named.get(name or "")
    if ability is None:
        return "goods" if name == CATALOG else "shop" if name == SEARCH else None
    if "order" in ability.objects:
        return "order"
    if OBJECT_TYPE in ability.objects or (ability.topics and ABOUT_GOODS.issuperset(ability.topics)):
        return "goods"
    is_a_rule = ability.kind == "intent" and ability.topics and not str(name).startswith(UNDECLARED)
    return "shop" if is_a_rule or (ability.topics and ABOUT_THE_SHOP.issuperset(ability.topics)) else None


def last_served(state: DialogueState) -> str | None:
    """The flow or intent that the talk is about. Small talk and a clarification leave it as it was."""
    earlier = (exchange.intent for exchange in reversed(state.recent))
    return next(filter(None, earlier), state.open_task.flow if state.open_task else None)
