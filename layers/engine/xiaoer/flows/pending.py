"""What a customer can do about a write that awaits approval: ask how it stands, or withdraw it."""

from dataclasses import dataclass

from xiaoer.base.text import fold
from xiaoer.desk.asking_after import asks_after_it, withdraws_it
from xiaoer.dialogue import answers, payloads
from xiaoer.dialogue.cases import Approval
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.ports import Tasks, Voice


@dataclass(eq=False, repr=False)
class Pending:
    tasks: Tasks
    voice: Voice

    def takes(self, context: TurnContext) -> bool:
        state, message, own = context.state, context.message, own_approvals(context)
        if message is None:
            return False
        option = answers.picked_option(state, message.text) if own and message.text else None
        verb, case_id = payloads.parse(message.payload or (option and option.payload) or "")
        if verb == payloads.WITHDRAW:
            self._withdraw(context, next((case for case in own if case.id == case_id), None))
            return True
        if not own or state.open_task:  # these words may be its answer
            return False
        words = fold(context.words)
        if len(own) == 1 and withdraws_it(words):
            self._withdraw(context, own[0])
        elif asks_after_it(words):
            say_how_they_stand(context, own, self.tasks, self.voice)
        else:
            return False
        return True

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


def own_approvals(context: TurnContext) -> list[Approval]:
    return [case for case in context.state.approvals if case.is_of(context.state.authenticated_id)]


def say_how_they_stand(context: TurnContext, cases: list[Approval], tasks: Tasks, voice: Voice) -> None:
    for case in cases:
        button = voice.button(context, "withdraw", payloads.withdraw(case.id))
        title = tasks.title(case.task, context.language)
        voice.say(context, "approval_pending", [button], task=title, about=case.about)
