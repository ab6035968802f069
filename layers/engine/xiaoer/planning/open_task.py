"""What a message does to the task that is open: drops it, or carries it on."""

from collections.abc import Sequence

from xiaoer.dialogue import plans
from xiaoer.dialogue.plans import TurnPlan
from xiaoer.flows.filling import value_of
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.language.consent import yes_or_no
from xiaoer.planning.buttons import doing
from xiaoer.planning.chosen import Chosen
from xiaoer.planning.extraction import Extraction
from xiaoer.planning.readings import ABOUT_THE_TASK, ONLY_ACCOMPANY
from xiaoer.planning.situation import Situation
from xiaoer.planning.wishes import same_task_as_well


def dropping(chosen: Chosen, requested: Sequence[TurnPlan]) -> list[TurnPlan]:
    situation, run = chosen.situation, chosen.situation.run
    if run is None or chosen.of(*ABOUT_THE_TASK, "consent"):
        return []
    # After a bare no, words that are not understood may be what is wrong, so the question is put again.
    says_more = chosen.choice.unexplained or chosen.of("context", "unanswerable")
    withdraws = any(each.label != "no" or not says_more for each in chosen.of("withdrawal"))
    refuses = any(each.label == run.task.flow for each in chosen.of("refusal"))
    flows = [name for plan in requested if plan.commands for name in plan.targets]
    says_no = run.task.asking is None and yes_or_no(situation.clauses[0].words) is False
    instead = any(map(situation.requests.writes, flows)) and grammar.finds("instead", situation.utterance.text)
    return (
        [doing(plans.CancelFlow(flow=run.task.flow))] if withdraws or refuses or (flows and says_no) or instead else []
    )


def going_on(chosen: Chosen, *, is_alone: bool) -> list[TurnPlan]:
    """`is_alone` if the message asks for nothing else."""
    run = chosen.situation.run
    if run is None or not chosen.of(*ABOUT_THE_TASK):
        controls = [each for each in chosen.of("control") if is_alone or each.label not in ("wait", "repeat")]
        return list(map(chosen.plan_of, controls[-1:]))
    if same_task_as_well(chosen):
        return [doing(plans.ResumeFlow(flow=run.task.flow))]
    if ready := [each for each in chosen.of("answer") if each.plan]:
        return [chosen.plan_of(ready[0])]
    if given := _values(chosen, run, is_alone=is_alone):
        words = None if is_alone else chosen.situation.stretch(chosen.places_of(*ABOUT_THE_TASK)).words
        return [TurnPlan(commands=[plans.SetSlots(values=given, flow=run.task.flow)], words=words)]
    if objections := chosen.of("objection"):
        return [next((chosen.plan_of(each) for each in objections if each.plan), asking_again(chosen.situation))]
    return [doing(plans.ResumeFlow(flow=run.task.flow))]


def asking_again(situation: Situation) -> TurnPlan:
    """Given to the slot that was asked for, the words get the flow's own reason why they will not do."""
    run, asked, words = situation.run, situation.asked, situation.utterance.whole.words
    is_no_value = run and asked and not situation.free_text and value_of(run, asked, words) is None
    return doing(plans.SetSlots(values={str(asked): words}) if is_no_value else plans.AskAgain())


def _values(chosen: Chosen, run: Run, *, is_alone: bool) -> dict[str, str]:
    situation, asked = chosen.situation, run.task.asking
    given = {name: words for each in chosen.of("answer") for name, words in each.values.items()}
    if restated := [situation.clauses[place] for place in chosen.places_of("restated")]:
        extraction = Extraction(run.program, situation.utterance, run.locale, asked, run.task.values)
        given = {**extraction.share_out(restated).given, **given}
        words = situation.utterance.stretch(restated).words
        if asked and run.choices_for(asked) and value_of(run, asked, words) is not None:
            given.setdefault(asked, words)
    told, beside = chosen.places_of("text"), chosen.places_of("restated", *ONLY_ACCOMPANY)
    if told and asked and asked not in given:
        is_everything = len(told) + len(beside) == len(situation.clauses) and not given
        within = sorted([*told, *(place for place in beside if told[0] < place < told[-1])])
        given[asked] = situation.utterance.whole.words if is_everything else chosen.longest_run(within)
    elif given and is_alone and not situation.free_text:
        unasked = chosen.trouble(run.program, chosen.remarks())
        given |= {name: words for name, words in unasked.items() if name not in run.task.values}
    return given
