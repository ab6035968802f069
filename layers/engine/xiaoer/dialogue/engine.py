from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from xiaoer.base.text import clip
from xiaoer.dialogue.answering import Answering
from xiaoer.dialogue.context import Progress, TurnContext, Unwatched
from xiaoer.dialogue.handoff import HandoffDesk
from xiaoer.dialogue.messages import BotMessage, ObjectRef, UserMessage
from xiaoer.dialogue.ports import CaseKeeper, PendingApprovals, Tasks, Voice
from xiaoer.dialogue.sessions import Sessions
from xiaoer.dialogue.state import DialogueState, Exchange, Option
from xiaoer.dialogue.turns import ProcessResult, Turn
from xiaoer.language.detection import language_of

_RECENT_TURNS = 3
_RECENT_BYTES = 72
_MAX_OPTIONS = 12
_UNWATCHED = Unwatched()


@dataclass(frozen=True, kw_only=True)
class DialogueEngine:
    """Decides what each message is for. It changes the state that it is given, and stores nothing."""

    languages: Sequence[str]
    now: Callable[[], float]
    new_id: Callable[[], str]
    sessions: Sessions
    answering: Answering
    tasks: Tasks
    desk: HandoffDesk
    approvals: PendingApprovals
    keepers: Mapping[str, CaseKeeper]  # one for each kind of case
    voice: Voice

    def process_message(
        self, state: DialogueState, message: UserMessage, progress: Progress = _UNWATCHED
    ) -> ProcessResult:
        self._prepare_session(state, message)
        context = self.begin_turn(state, message, progress)
        self._catch_up(context)
        if self.approvals.takes_button(context):  # even from staff, or the write could still be approved
            context.turn.track = "task"
        elif self.desk.takes(context, message):
            context.turn.track = "human"
        elif self.approvals.takes(context):
            context.turn.track = "task"
        elif not (message.attachments and self.tasks.take_attachments(context)):
            self._look_at(state, message.viewing)
            self.answering.answer(context, message)
            self.approvals.follow_up(context)
        return self.commit_turn(context)

    def finish_write(
        self, state: DialogueState, turn: Turn, progress: Progress = _UNWATCHED, *, first_try: bool
    ) -> ProcessResult:
        """Amends a provisional turn, now that its attempt is safely stored."""
        amended = turn.model_copy(update={"messages": turn.messages[:-1], "provisional": False, "sends": []}, deep=True)
        context = self._context(state, amended, None, progress)
        self.tasks.settle(context, first_try=first_try)
        self.answering.go_on_after_write(context)
        if state.open_task and not state.session:
            self.sessions.prepare(state, context.now)
        return self.commit_turn(context)

    def attend_to_due(self, state: DialogueState, progress: Progress = _UNWATCHED) -> ProcessResult:
        """What happens with no message: a write is settled, the bot returns, a case wakes, an idle session closes."""
        self.sessions.close_if_idle(state, self.now())
        context = self.begin_turn(state, None, progress)
        if state.attempt and context.now >= state.attempt.next_try_at:
            self.tasks.settle(context, first_try=False)
            if state.afterwards and not state.attempt:
                self.answering.go_on_after_write(context)
        self.desk.return_if_due(context)
        self._wake_cases(context)
        if state.open_task and not state.session:
            self.sessions.prepare(state, context.now)
        return self.commit_turn(context)

    def due_at(self, state: DialogueState) -> float | None:
        times = [
            self.sessions.expires_at(state),
            state.attempt.next_try_at if state.attempt else None,
            state.handoff.until if state.handoff else None,
            *(case.due_at for case in state.cases),
        ]
        return min((time for time in times if time is not None), default=None)

    def decline(self, state: DialogueState, message: UserMessage, phrase: str) -> ProcessResult:
        """Records a message that could not be processed, and says so."""
        self._prepare_session(state, message)
        context = self.begin_turn(state, message)
        context.turn.track = "human" if state.handled_by == "human" else "clarify"
        context.turn.trace["declined"] = phrase
        if state.handled_by == "bot":
            self.voice.say(context, phrase)
            context.turn.missed = phrase == "apology"
            self.desk.count_failure(context)
        return self.commit_turn(context)

    def begin_turn(
        self, state: DialogueState, message: UserMessage | None, progress: Progress = _UNWATCHED
    ) -> TurnContext:
        if message and message.language in self.languages and not state.language:
            state.language = message.language
        if message and message.text:
            answering = bool(state.open_task and state.open_task.asking)
            state.language = language_of(message.text, self.languages, state.language, answering=answering)
        turn = Turn(
            message_id=message.message_id if message else self.new_id(),
            at=self.now(),
            session_id=state.session.id if state.session else None,
            authenticated_id=state.authenticated_id,
            input=message.as_input() if message else None,
        )
        return self._context(state, turn, message, progress)

    def commit_turn(self, context: TurnContext) -> ProcessResult:
        state, turn = context.state, context.turn
        if turn.provisional:
            self.voice.say(context, "checking")
        elif (turn.input or turn.messages) and not state.is_for_another(turn):
            said = clip(turn.messages[-1].text if turn.messages else "", _RECENT_BYTES)
            heard = clip((turn.input.text or "") if turn.input else "", _RECENT_BYTES)
            state.recent = [*state.recent, Exchange(user=heard, bot=said, intent=turn.intent)][-_RECENT_TURNS:]
            options = _options(turn.messages)
            is_aside = state.active_task and turn.track == "task" and not (turn.input or options)
            if not is_aside:  # news of another task leaves the open question on the screen
                state.offer(options)
            if consent := state.consent_on_screen:
                consent.is_buried = bool(is_aside)
                consent.message_id = consent.message_id if is_aside else turn.message_id
        state.pending_turn = None
        return ProcessResult.of(state.sender_id, turn)

    def _context(
        self, state: DialogueState, turn: Turn, message: UserMessage | None, progress: Progress
    ) -> TurnContext:
        state.pending_turn = turn
        language = state.language if state.language in self.languages else self.languages[0]
        words = (message.text or "") if message else ""
        return TurnContext(state, turn, message, self.now(), str(language), progress, self.new_id, words)

    def _prepare_session(self, state: DialogueState, message: UserMessage) -> None:
        self.sessions.admit(state, message.customer_id, self.now())
        state.origin = message.origin
        self.sessions.prepare(state, self.now())

    def _look_at(self, state: DialogueState, viewed: ObjectRef | None) -> None:
        """An unfinished task that is about this kind of object keeps the one that it has, or asks."""
        takers = self.answering.validator.abilities.taking(viewed.type) if viewed else []
        if takers and not any(task and task.flow in takers for task in (state.active_task, *state.paused_tasks)):
            state.note_focus()
            state.focused_object = viewed

    def _wake_cases(self, context: TurnContext) -> None:
        """A turn is for one customer, so once it has spoken, another's case stays due for the next sweep."""
        turn = context.turn
        for case in [case for case in context.state.cases if case.due_at and case.due_at <= context.now]:
            reader = context.state.reader_of(case)
            if turn.provisional or (turn.messages and reader != turn.authenticated_id):
                continue
            turn.authenticated_id = reader
            self.keepers[case.kind].wake(replace(context, language=case.language), case)

    def _catch_up(self, context: TurnContext) -> None:
        """The sweep may not have come yet."""
        attempt = context.state.attempt
        if attempt and context.state.is_present(attempt):
            self.tasks.settle(context, first_try=False)
        self.desk.return_if_due(context)


def _options(messages: Sequence[BotMessage]) -> list[Option]:
    """Cards first, then buttons: the order in which a text-only channel numbers them."""
    cards = [message.card for message in messages if message.card]
    buttons = [button for card in cards for button in card.buttons]
    buttons += [button for message in messages for button in message.buttons]
    options = [
        Option(title=clip(card.title, 60), object=card.object, details=clip(card.content, 48))
        for card in cards
        if card.object
    ]
    options += [Option(title=clip(button.title, 60), payload=button.payload) for button in buttons]
    return options if len(options) <= _MAX_OPTIONS else []
