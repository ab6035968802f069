"""Words that ask nothing of the bot: a remark on its last answer, or a wish for a person in place of it."""

from collections.abc import Iterator

from xiaoer.dialogue.plans import TurnPlan
from xiaoer.language import grammar
from xiaoer.planning.readings import Reading
from xiaoer.planning.situation import Situation

_REMARK_FROM, _PERSON_FROM = 0.5, 0.6


def read(situation: Situation) -> Iterator[Reading]:
    """A remark may be the answer to an open question, so it is read as one only when nothing is asked."""
    state = situation.context.state
    for places in dict.fromkeys([situation.everything, *((place,) for place in situation.everything)]):
        stretch = situation.stretch(places)
        if situation.free_text or not grammar.core(stretch.masked):
            continue
        subjects, is_whole = situation.subjects_of(stretch), places == situation.everything
        if subjects["person"] > _PERSON_FROM and is_whole:
            yield Reading("control", places, 0.3 + 0.55 * subjects["person"], "human", TurnPlan(handoff=True))
        if subjects["remark"] <= _REMARK_FROM or stretch.is_question or state.active_task:
            continue
        if not is_whole:
            yield Reading("filler", places, 0.3 + 0.4 * subjects["remark"])
        else:
            yield Reading(
                "small_talk", places, 0.3 + 0.36 * subjects["remark"], "acknowledge", TurnPlan(chitchat="acknowledge")
            )
