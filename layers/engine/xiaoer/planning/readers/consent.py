"""A yes or a no, to whatever the bot asked last."""

from collections.abc import Iterator

from xiaoer.dialogue import plans
from xiaoer.dialogue.plans import TurnPlan
from xiaoer.flows.filling import matter_of
from xiaoer.flows.questions import DONE, SKIP, token_for
from xiaoer.language import grammar
from xiaoer.language.consent import Matter, assent
from xiaoer.planning.buttons import Buttons, doing, doubting
from xiaoer.planning.readings import CERTAIN, Reading
from xiaoer.planning.situation import Situation


def read(situation: Situation) -> Iterator[Reading]:
    run, state = situation.run, situation.context.state
    at_confirmation = run is not None and run.task.asking is None
    answer = assent(situation.utterance, matter_of(run) if run and at_confirmation else Matter())
    if answer is None:
        question, wants = state.active_system_flow, grammar.is_only("wants_it", situation.utterance.text)
        if question and question.accept and wants and (plan := _without_consent(situation, granted=True)):
            yield Reading(
                "control", situation.everything, CERTAIN, "yes", plan
            )  # enough for an offer, which writes nothing
        return
    places = situation.everything[: len(situation.clauses) - len(answer.asides)]
    if state.consent_on_screen and not state.active_system_flow:
        plan = doing(plans.AnswerConsent(granted=answer.granted))
        yield Reading("consent", places, CERTAIN, "yes" if answer.granted else "no", plan)
    elif not (answer.asides or answer.is_parting) and (other := _without_consent(situation, granted=answer.granted)):
        # "Great" and "fine" may answer a free-text question, and "thanks, perfect" is also small talk.
        is_plain = state.active_system_flow or at_confirmation or len(grammar.core(situation.utterance.text)) <= 4
        is_boolean = run and run.task.asking and run.program.slots[run.task.asking].type == "boolean"
        yield Reading(
            "control", places, CERTAIN if is_plain or is_boolean else 0.6, "yes" if answer.granted else "no", other
        )


def _without_consent(situation: Situation, *, granted: bool) -> TurnPlan | None:
    state, run = situation.context.state, situation.run
    question = state.active_system_flow
    if question and (question.accept or (not granted and (question.decline or not run))):
        payload = question.accept if granted else question.decline
        return Buttons(situation.requests).for_button(situation.context, payload) if payload else doubting("declined")
    if granted and state.lapsed_flow:
        return doing(plans.AnswerConsent(granted=True))
    if run is None:
        return TurnPlan(chitchat="acknowledge") if granted else doubting("declined")
    asked = run.task.asking
    if asked is None:  # it waits at a confirmation that is no longer the last thing said
        return doing(plans.ResumeFlow() if granted else plans.CancelFlow())
    if run.program.slots[asked].type == "boolean":
        return doing(plans.SetSlots(values={asked: situation.utterance.whole.words}))
    if not granted and (run.task.picked or run.question_for(asked).optional):
        return doing(plans.Choose(token=token_for(run, asked, DONE if run.task.picked else SKIP)))
    if run.task.offered and not state.active_task:  # "ok" to the last answer, long after the task was left
        return TurnPlan(chitchat="acknowledge")
    return doing(plans.AskAgain() if state.active_task else plans.ResumeFlow())
