"""Runs a task's steps until it must wait for the customer, a write or a case, or until it ends."""

from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.base.logs import BotFault, logger
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.handoff import HandoffDesk
from xiaoer.dialogue.tasks import Frame
from xiaoer.flows import definitions as steps
from xiaoer.flows import photos
from xiaoer.flows.journal import noting
from xiaoer.flows.program import reachable
from xiaoer.flows.questions import Questions
from xiaoer.flows.run import Run
from xiaoer.flows.shop_calls import ShopCalls
from xiaoer.flows.speech import messages_of
from xiaoer.replies.tools import ReplyTools
from xiaoer.templating.templates import TemplateFault, evaluate, render, render_value

MAX_STEPS_IN_A_TURN = 2000
Rephraser = Callable[[TurnContext, str], str]


@dataclass(eq=False, repr=False)
class Interpreter:
    questions: Questions
    shop: ShopCalls
    replies: ReplyTools
    desk: HandoffDesk
    rephrase: Rephraser | None = None

    def run(self, run: Run) -> None:
        for _ in range(MAX_STEPS_IN_A_TURN):
            if not run.task.stack:
                return
            place, run.said_before_step = run.place, len(run.context.turn.messages)
            try:
                goes_on = noting(run, run.step, self._take) if run.step else _leave_block(run)
            except TemplateFault as fault:
                raise BotFault(f"{place}: {fault}") from fault
            if not goes_on:
                return
        raise BotFault(f"the flow `{run.task.flow}` loops: it took {MAX_STEPS_IN_A_TURN} steps in one turn")

    def _take(self, run: Run, step: steps.Step) -> bool:
        if run.place not in run.context.turn.trace.get("steps", ()):
            run.context.turn.trace.setdefault("steps", []).append(run.place)
        match step:
            case steps.Collect():
                photos.offer(run, step)
                return self.questions.collect(run, step)
            case steps.RunAction():
                return self.shop.act(run, step)
            case steps.Identify():
                return self.shop.identify(run, step)
            case steps.Confirm():
                return self.shop.writes.confirm(run, step)
            case steps.Wait():
                return self.shop.writes.parking.wait(run, step)
            case steps.Say():
                self._say(run, step)
            case steps.Reply():
                self._reply(run, step)
            case steps.Handoff():
                self._hand_over(run, step)
            case _:
                _steer(run, step)
        return True

    def _say(self, run: Run, step: steps.Say) -> None:
        messages = messages_of(step, run.context.language, run.scope())
        if messages and run.is_new(messages):
            if step.rephrase and self.rephrase and messages[0].text:
                messages[0].text = self.rephrase(run.context, messages[0].text)
            run.context.turn.messages += messages
        run.advance()

    def _reply(self, run: Run, step: steps.Reply) -> None:
        arguments = render_value(step.arguments, run.scope())
        if run.is_new(arguments) and not run.earlier:
            result = self.replies.call(run.context, step.reply, arguments, "flow")
            if not result.success:
                logger.error("reply step failed", extra={"step": run.place, "cause": result.reason})
                run.context.turn.trace.setdefault("failed_replies", []).append(
                    {"tool": step.reply, "reason": result.reason}
                )
        run.advance()

    def _hand_over(self, run: Run, step: steps.Handoff) -> None:
        reason = "handed over by the flow" if step.handoff is True else render(step.handoff, run.scope())
        self.desk.hand_over(run.context, reason)
        run.finish()


def _steer(run: Run, step: steps.Step) -> None:
    match step:
        case steps.If():
            run.enter("then" if evaluate(step.condition, run.scope()) else "else")
        case steps.Each():
            _begin_round(run, step, 0)
        case steps.Set():
            for name, value in step.set.items():
                run.assign(name, render_value(value, run.scope()))
            run.advance()
        case steps.CallFlow():
            if evaluate(run.program.flows[step.call].guard or "true", run.scope()):
                run.push(Frame(flow=step.call))
            else:
                run.advance()
        case steps.AskAgain():
            _ask_again(run, step.slots)
        case steps.End():
            _end(run, whole_task=step.end == "task")


def _leave_block(run: Run) -> bool:
    left = run.task.stack.pop()
    if not run.task.stack:
        return True
    step = run.step
    if isinstance(step, steps.Each) and left.round is not None:
        _begin_round(run, step, left.round + 1)
    elif isinstance(step, steps.CallsShop) and step.save not in run.task.variables:
        run.finish()  # the steps after a failed action would speak as if it had worked
    else:
        run.advance()
    return True


def _begin_round(run: Run, step: steps.Each, round: int) -> None:
    held_as = f"_{run.place}"  # the body may change what the list was made from
    if round == 0:
        items = evaluate(step.each, run.scope())
        if not isinstance(items, list | dict):
            raise TemplateFault(f"`each: {step.each}` is not a list")
        run.assign(held_as, list(items.values()) if isinstance(items, dict) else items)
    if round >= len(run.task.variables[held_as]):
        run.advance()
        return
    for inner in reachable(step.do, run.program.flows):
        if isinstance(inner, steps.Collect):
            run.task.slots.pop(inner.collect, None)
            run.task.marks.pop(inner.collect, None)
            run.task.locked = [name for name in run.task.locked if name != inner.collect]
    run.assign(step.name, run.task.variables[held_as][round])
    run.enter("do", round)


def _ask_again(run: Run, names: list[str]) -> None:
    task, state = run.task, run.context.state
    for name in names:
        if name not in task.marks:
            raise BotFault(f"{run.place}: `ask_again: {name}` has no question to go back to since the last write")
        if state.focused_object and state.focused_object.type == run.program.slots[name].object:
            state.focused_object = None
        task.slots.pop(name, None)
    if any(frame.block.endswith("on_error") for frame in task.stack):
        run.context.turn.missed = True
    run.go_back_to(next(name for name in task.marks if name in names), undo=False)
    task.opening = ""


def _end(run: Run, *, whole_task: bool) -> None:
    stack = run.task.stack
    while stack and (stack.pop().block != "steps" or whole_task):
        pass
    if stack:
        run.advance()
