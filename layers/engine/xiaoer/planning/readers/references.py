"""Words that only point at a thing: a button's title, a card, an id, or "and the other one?"."""

from collections.abc import Iterator

from xiaoer.dialogue import answers
from xiaoer.dialogue.plans import Doubt, TurnPlan
from xiaoer.language import grammar
from xiaoer.language.goods import without_items
from xiaoer.language.normal import tokens
from xiaoer.language.spans import TAKEN
from xiaoer.planning.buttons import Buttons, doubting
from xiaoer.planning.readings import CERTAIN, Reading
from xiaoer.planning.situation import Situation

_BARE_FOLLOW_UP = 4
_LONGEST_FOLLOW_UP = 13  # words or characters


def by_grammar(situation: Situation) -> Iterator[Reading]:
    context, buttons = situation.context, Buttons(situation.requests)
    if plan := _option_on_screen(situation, buttons):
        yield Reading("control", situation.everything, CERTAIN, "pick", plan)
    if context.state.active_task:
        return
    whole, question = situation.utterance.whole, context.state.active_system_flow
    if grammar.is_only("pointing", whole.text):
        yield Reading("control", situation.everything, CERTAIN, "pointing", doubting("object"))
    typed = situation.requests.typed_objects(context, situation.utterance, situation.clauses) if whole.spans else []
    is_awaited = (question and question.name == "which_object") or not situation.run
    if len(typed) == 1 and is_awaited and grammar.is_made_of("frame", whole.rest) and not _follows_up(situation):
        yield Reading("control", situation.everything, CERTAIN, "pick", buttons.for_card(context, typed[0]))


def learnt(situation: Situation) -> Iterator[Reading]:
    context, requests, everything = situation.context, situation.requests, situation.everything
    question = context.state.active_system_flow
    if context.state.active_task or len(tokens(grammar.core(situation.utterance.whole.rest))) > _LONGEST_FOLLOW_UP:
        return
    is_short = len(tokens(grammar.core(situation.utterance.text))) <= _BARE_FOLLOW_UP
    if last := _follows_up(situation):
        said = [
            place
            for place in everything
            if grammar.core(situation.clauses[place].rest) or situation.clauses[place].spans
        ]
        yield Reading(
            "request",
            tuple(said) or everything,
            0.8
            if TAKEN in situation.utterance.whole.rest or _only_names_goods(situation)
            else 0.68
            if is_short
            else 0.56,
            last,
        )
    recent = context.state.recent
    if (
        recent
        and situation.abilities.has("flow", recent[-1].intent or "")
        and grammar.finds("at_a_loss", situation.utterance.text)
        and not grammar.names_any_deed(situation.utterance.text)
    ):
        yield Reading("control", everything, 0.85, "at_a_loss", doubting("at_a_loss"))
    thing = requests.thing_in_view(context, situation.utterance, situation.clauses, asked=True)
    if thing and not situation.utterance.whole.is_question:
        waiting = (
            [name for name in question.held if name in requests.abilities.taking(thing.type)]
            if question and question.name == "which_object"
            else []
        )
        plan = (
            TurnPlan(knowledge=waiting[0], object=thing)
            if waiting
            else TurnPlan(doubt=Doubt(reason="object"), object=thing)
        )
        yield Reading("control", everything, 0.8 if waiting else 0.55, "pick", plan)


def _only_names_goods(situation: Situation) -> bool:
    whole = situation.utterance.whole
    words = situation.without_goods(whole)
    is_bare = grammar.is_made_of("frame", without_items(grammar.core(words)))
    return situation.names_goods(whole) and is_bare and not grammar.names_any_deed(words)


def _option_on_screen(situation: Situation, buttons: Buttons) -> TurnPlan | None:
    context, run, words = situation.context, situation.run, situation.utterance.whole.words
    option = answers.picked_option(context.state, words)
    if option is None:
        return None
    if run and (asked := run.task.asking):
        offered = run.choices_for(asked)
        is_a_value = situation.utterance.spans and offered is None and run.program.slots[asked].type != "boolean"
        names_choices = (
            run.question_for(asked).many and not run.task.picked and option.title in [c.label for c in offered or []]
        )
        if (
            is_a_value
            and not (
                context.state.origin and context.state.origin.numbered_buttons and context.state.active_system_flow
            )
        ) or names_choices:
            return None
    if option.object:
        return buttons.for_card(context, option.object)
    return buttons.for_button(context, option.payload or "")


def _follows_up(situation: Situation) -> str | None:
    """The flow or intent that was just served, if the words ask the same of another thing."""
    recent, text = situation.context.state.recent, situation.utterance.text
    last = recent[-1].intent if recent else None
    ability = situation.abilities.named.get(last or "")
    if not (ability and ability.objects):
        return None
    if _takes_back_the_thing(situation):
        return last
    if not (grammar.finds("follow_up", text) or ("order" in ability.objects and _only_names_goods(situation))):
        return None
    return last if grammar.finds("as_well", text) or not situation.requests.writes(str(last)) else None


def _takes_back_the_thing(situation: Situation) -> bool:
    """As in "not that one, the other", and "sorry, I meant the lamp"."""
    whole, text = situation.utterance.whole, situation.utterance.text
    is_taken_back = (
        grammar.opens_with("retort", text)
        or any(grammar.opens_with("taking_back", clause.text) for clause in situation.clauses[:1])
        or (grammar.opens_with("another", grammar.core(text)) and grammar.finds("is_wrong", text))
    )
    if not is_taken_back or grammar.names_any_deed(text):
        return False
    has_an_id = any(span.kind == "id" for span in whole.spans)
    return bool(grammar.finds("another", text) or has_an_id or _only_names_goods(situation))
