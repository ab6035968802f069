"""From the chosen readings to plans: consent first, then what only reads, then the task, then tasks that must wait."""

from xiaoer.dialogue import plans
from xiaoer.dialogue.plans import TurnPlan
from xiaoer.planning import doubts, open_task
from xiaoer.planning.buttons import doing
from xiaoer.planning.chosen import Chosen
from xiaoer.planning.wishes import plans_for, wishes_in

_MOST_PLANS = 6


def in_order(chosen: Chosen, *, asks_which_first: bool) -> list[TurnPlan]:
    situation, rivals = chosen.situation, chosen.choice.rivals
    if rivals:
        tied = [each for each in chosen.of("request") if each.clauses == rivals[0].clauses]
        return [doubts.asking(situation, "unsure", [*tied, *rivals])]
    if person := [each for each in chosen.of("control") if each.label == "human"]:
        return [chosen.plan_of(person[0])]
    wishes = wishes_in(chosen)
    if asks_which_first and len({each.label for each in wishes}) > 1:
        return [doubts.asking(situation, "several", wishes)]
    requested = [plan for wish in wishes for plan in plans_for(chosen, wish, wishes)]
    answers = [*map(chosen.plan_of, chosen.of("question")), *(plan for plan in requested if not plan.commands)]
    tasks = [plan for plan in requested if plan.commands]
    writing = [plan for plan in tasks if any(map(situation.requests.writes, plan.targets))]
    reading = [plan for plan in tasks if plan not in writing]
    first = [*map(chosen.plan_of, chosen.of("consent")), *open_task.dropping(chosen, tasks), *answers]
    last = [*reading, *open_task.going_on(chosen, is_alone=not (answers or tasks)), *writing]
    if not (first or last):
        left_out = doubts.left_out(chosen)
        return [*left_out, doing(plans.ResumeFlow())] if left_out else doubts.with_nothing_to_do(chosen)
    return [*first, *doubts.left_out(chosen), *doubts.left_over(chosen), *last][:_MOST_PLANS]
