"""What a customer can do about a write that awaits approval: ask how it stands, or withdraw it."""

from dataclasses import dataclass

from xiaoer.base.text import fold
from xiaoer.desk import asking_after
from xiaoer.dialogue import answers, payloads
from xiaoer.dialogue.cases import Approval
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.ports import Tasks, Voice
from xiaoer.dialogue.state import DialogueState


@dataclass(eq=False, repr=False)
class Pending:
    tasks: Tasks
    voice: Voice

    def takes_button(self, context: TurnContext) -> bool:
        message, own = context.message, own_approvals(context)
        if message is None:
            return False
        option = answers.picked_option(context.state, message.text) if own and message.text else None
        verb, case_id = payloads.parse(message.payload or (option and option.payload) or "")
        if verb == payloads.WITHDRAW:
            self._withdraw(context, next((case for case in own if case.id == case_id), None))
        return verb == payloads.WITHDRAW

    def takes(self, context: TurnContext) -> bool:
        state, own = context.state, own_approvals(context)
        if not own:
            return False
        words = fold(context.words)
        is_withdrawal = asking_after.withdraws_it(words) and not _may_be_for_a_task(state, own, words)
        if is_withdrawal and len(own) == 1:
            self._withdraw(context, own[0])
            return True
        is_vague = asking_after.may_withdraw_it(words) and not state.active_system_flow
        is_asking = is_vague or asking_after.asks_after_it(words, [fold(case.about) for case in own])
        if is_withdrawal or (is_asking and not state.open_task):  # an open task's answer may look like asking
            say_how_they_stand(context, own, self.tasks, self.voice)
            return True
        return False

    def follow_up(self, context: TurnContext) -> None:
        """Someone who is waiting, and was not understood, is most likely asking about that."""
        if context.turn.track == "clarify" and not context.state.open_task and context.state.handled_by == "bot":
            say_how_they_stand(context, own_approvals(context), self.tasks, self.voice)

    def _withdraw(self, context: TurnContext, case: Approval | None) -> None:
        if case is None:
            self.voice.say(context, "nothing_to_withdraw")
            return
        context.state.cases.remove(case)
        context.turn.intent = case.task.flow
        self.voice.say(context, "approval_withdrawn", task=self.tasks.title(case.task, context.language))


def _may_be_for_a_task(state: DialogueState, own: list[Approval], words: str) -> bool:
    """In the middle of a second refund, "cancel my refund" means that one."""
    flows = {task.flow for task in (state.active_task, *state.paused_tasks) if task}
    if any(case.task.flow in flows for case in own):
        return bool(state.active_task) or not asking_after.says_withdraw(words)
    return bool(flows) and not (asking_after.says_withdraw(words) or asking_after.says_refund(words))


def own_approvals(context: TurnContext) -> list[Approval]:
    return [case for case in context.state.approvals if context.state.is_present(case)]


def say_how_they_stand(context: TurnContext, cases: list[Approval], tasks: Tasks, voice: Voice) -> None:
    for case in cases:
        button = voice.button(context, "withdraw", payloads.withdraw(case.id))
        title = tasks.title(case.task, context.language)
        voice.say(context, "approval_pending", [button], task=title, about=case.about)
