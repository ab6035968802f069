"""Words that steer the conversation and are about nothing: stop, go on, wait, say that again, a person."""

from collections.abc import Iterator

from xiaoer.dialogue import plans
from xiaoer.dialogue.plans import TurnPlan
from xiaoer.flows import values
from xiaoer.flows.questions import SKIP, token_for
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.language.consent import yes_or_no
from xiaoer.language.normal import normal, tokens
from xiaoer.language.utterance import Clause
from xiaoer.planning.buttons import doing, doubting
from xiaoer.planning.readings import CERTAIN, Reading
from xiaoer.planning.situation import Situation
from xiaoer.templating.texts import strings_in

_WAIT = TurnPlan(chitchat="wait")


def by_grammar(situation: Situation) -> Iterator[Reading]:
    clauses, everything = situation.clauses, situation.everything
    if any(grammar.is_only("human", each.text) or grammar.finds("for_a_person", each.text) for each in clauses):
        yield Reading("control", everything, CERTAIN, "human", TurnPlan(handoff=True))
    for place, clause in enumerate(clauses):
        if not (grammar.core(clause.rest) or clause.spans):
            yield Reading("filler", (place,), CERTAIN)
        yield from _control_word(situation, place, clause)


def _control_word(situation: Situation, place: int, clause: Clause) -> Iterator[Reading]:
    run, is_alone = situation.run, len(situation.clauses) == 1
    if grammar.is_only("repeat", clause.text):
        yield Reading("control", (place,), CERTAIN, "repeat", TurnPlan(repeat=True))
    elif grammar.is_only("stall", clause.text):
        if not situation.utterance.spans:  # "wait, it's 503" does not ask for time
            yield Reading("control", (place,), CERTAIN if is_alone else 0.9, "wait", _WAIT)
        yield Reading("filler", (place,), CERTAIN)
    elif grammar.is_only("resume", clause.text) and (run or situation.context.state.lapsed_flow):
        is_consent = situation.context.state.consent_on_screen and not is_alone
        yield Reading("control", (place,), 0.9 if is_consent else 0.99, "resume", doing(plans.ResumeFlow()))
    elif run and run.task.asking and _skips(run, run.task.asking, clause):
        skip = doing(plans.Choose(token=token_for(run, run.task.asking, SKIP)))
        yield Reading("control", (place,), CERTAIN if is_alone else 0.5, "skip", skip)
    elif grammar.is_only("cancel", clause.text):
        if run:
            yield Reading("withdrawal", (place,), 0.99)
        elif not grammar.names_the_deed(clause.text, "cancel 取消"):  # with nothing to drop, that is about an order
            yield Reading("withdrawal", (place,), 0.99 if is_alone else 0.7, plan=doubting("declined"))


def _skips(run: Run, name: str, clause: Clause) -> bool:
    """As in "none", or "no tax number"."""
    titles = values.titles_of(name, run.program.slots[name])
    forms = [clause.text, *(clause.text.replace(title, " ") for title in titles if title in clause.text)]
    return run.question_for(name).optional and any(grammar.is_only("skip", form) for form in forms)


def learnt(situation: Situation) -> Iterator[Reading]:
    run = situation.run
    asks_why = bool(
        run
        and situation.asked
        and situation.free_text
        and values.holds("slot_reason", situation.asked, situation.free_text)
    )
    if asks_why and _explains_a_wait(situation):
        yield Reading("control", situation.everything, 0.96, "wait", _WAIT)
    for place, clause in enumerate(situation.clauses):
        if (stalls := situation.does(place, "stall")) > (
            0.45 if run else 0.8 if len(situation.clauses) == 1 else 1
        ) and not situation.utterance.spans:
            yield Reading("control", (place,), 0.3 + 0.55 * stalls, "wait", _WAIT)
        if run and (is_lost := situation.does(place, "unsure")) > 0.4:
            yield Reading("objection", (place,), 0.3 + 0.55 * is_lost, "unsure")
        withdraws = situation.does(place, "withdraw")
        if grammar.finds("mind_changed", clause.text) and run and run.program.writes and not situation.asked:
            withdraws = max(withdraws, 0.6)
        if asks_why and _is_of_the_goods(clause):
            continue
        if run is None:
            if (
                withdraws > 0.6 and situation.subjects_of(clause)["order"] < 0.8
            ):  # else it is the order that is unwanted
                yield Reading("withdrawal", (place,), 0.55 * withdraws, plan=doubting("declined"))
        elif _calls_off(situation, clause):
            yield Reading("withdrawal", (place,), 0.95)
        elif withdraws > (0.6 if asks_why else 0.5) and not _names_another_deed(situation, clause):
            yield Reading("withdrawal", (place,), 0.25 + 0.6 * withdraws)
        elif situation.asked is None and yes_or_no(clause.words) is False:
            yield Reading("withdrawal", (place,), 0.6, "no")


def _explains_a_wait(situation: Situation) -> bool:
    """After "hang on", a remark is why they keep the bot waiting, unless it tells of trouble or gives a value."""
    first, *rest = situation.everything
    if not (rest and grammar.is_only("stall", situation.clauses[first].text)) or situation.utterance.spans:
        return False
    is_a_remark = all(situation.does(place, "statement", "stall", "request", "courtesy") > 0.5 for place in rest)
    return is_a_remark and not grammar.names_any_deed(situation.utterance.text)


def _is_of_the_goods(clause: Clause) -> bool:
    """ "I don't want it any more" is why they are asking, and does not take the request back."""
    negated = grammar.finds("negated", clause.masked)
    rest = clause.masked[negated.end() :].strip() if negated else ""
    return bool(grammar.opens_with("unwanted_goods", rest)) and not grammar.names_any_deed(rest)


def _calls_off(situation: Situation, clause: Clause) -> bool:
    """ "Cancel the refund" and "don't refund it" are about this task, and not about a flow that cancels."""
    own = _titles(situation)
    keeps_it = (
        grammar.finds("keeping", clause.text)
        and grammar.finds("correction", situation.utterance.text)
        and not clause.spans
    )
    if (keeps_it or grammar.finds("only_asked", clause.text)) and not (situation.asked or clause.is_question):
        return True
    words = grammar.finds("calling_off", clause.text)
    if words and not grammar.names_the_deed(own, "cancel 取消"):
        return grammar.names_the_deed(clause.text[words.end() :], own)
    words = grammar.finds("negated", clause.masked)
    rest = clause.masked[words.end() :] if words else ""
    return len(tokens(rest)) <= 5 and grammar.names_the_deed(rest, own) and not clause.spans


def _names_another_deed(situation: Situation, clause: Clause) -> bool:
    """ "I won't bother exchanging it" withdraws no refund."""
    every_deed = " ".join(grammar.entries("deeds", clause.text))
    return grammar.names_the_deed(clause.text, every_deed) and not grammar.names_the_deed(
        clause.text, _titles(situation)
    )


def _titles(situation: Situation) -> str:
    assert situation.run is not None
    flow = situation.run.task.flow
    return normal(" ".join([flow.replace("_", " "), *strings_in(situation.run.program.flows[flow].title)]))
