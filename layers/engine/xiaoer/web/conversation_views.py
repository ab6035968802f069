"""A conversation as the API shows it to the shop and its staff."""

from base64 import urlsafe_b64encode
from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import Depends, Header, Path, Query
from pydantic import BaseModel, Field

from xiaoer.bootstrap import bot, staff_desk
from xiaoer.desk.listing import Row, Status, Undecided, status_of
from xiaoer.dialogue.messages import ObjectRef
from xiaoer.dialogue.state import DialogueState, HandledBy
from xiaoer.dialogue.tasks import Task
from xiaoer.language.translations import in_language

ConversationId = Annotated[str, Path(min_length=1, max_length=256)]
Limit = Annotated[int, Query(ge=1, le=1000)]


def _readers_language(
    language: Annotated[str, Query(max_length=35, description="Of the summary")] = "",
    accept_language: Annotated[str, Header()] = "",
) -> str | None:
    """One of the bot's own if it can be, since its flows have their titles in those."""
    wanted = (language or accept_language)[:2].lower()
    spoken = (*bot().setting("languages"), "en", "zh")
    return next((str(tag) for tag in spoken if wanted and tag.startswith(wanted)), None)


ReadersLanguage = Annotated[str | None, Depends(_readers_language)]


def _moment(at: float | None) -> datetime | None:
    return datetime.fromtimestamp(at, UTC) if at else None


class TaskView(BaseModel):
    flow: str
    slots: dict[str, Any]
    step: str | None

    @classmethod
    def of(cls, task: Task) -> "TaskView":
        steps = [f"{frame.flow}:{frame.block}.{frame.index}" for frame in task.stack]
        return cls(flow=task.flow, slots=task.values, step=steps[-1] if steps else None)


class DoubtView(BaseModel):
    action: str
    arguments: dict[str, Any]
    key: str = Field(description="The Idempotency-Key that it was sent with")
    since: datetime


class ApprovalView(BaseModel):
    id: str
    conversation_id: str
    customer_id: str | None
    action: str
    ask: str
    opened_at: datetime
    expires_at: datetime

    @classmethod
    def of(cls, conversation_id: str, case: Undecided, language: str | None) -> "ApprovalView":
        """Its id holds its conversation's, so that it is found with no index."""
        return cls(
            id=f"{case.id}-{urlsafe_b64encode(conversation_id.encode()).decode().rstrip('=')}",
            conversation_id=conversation_id,
            customer_id=case.customer_id,
            action=case.action,
            ask=in_language(case.ask, language or ""),
            opened_at=datetime.fromtimestamp(case.opened_at, UTC),
            expires_at=datetime.fromtimestamp(case.expires_at, UTC),
        )


class _Standing(BaseModel):
    id: str
    sender_id: str
    customer_id: str | None
    handled_by: HandledBy = Field(description="Who answers now")
    status: Status = Field(description="Whether staff still owe the customer something")
    opened_at: datetime | None = Field(description="Of the open request")
    assignee: str | None
    unread: int


class RowView(_Standing):
    in_doubt: bool
    at: datetime | None = Field(description="When its latest session began, or the desk last had to do with it")
    words: str = Field(description="What the customer had last said by then")

    @classmethod
    def of(cls, conversation_id: str, row: Row) -> "RowView":
        times = {"at": _moment(row.at), "opened_at": _moment(row.opened_at)}
        return cls(id=conversation_id, sender_id=conversation_id, **{**dict(row), **times})


class ConversationView(_Standing):
    session_id: str | None
    language: str | None
    active_task: TaskView | None
    paused_tasks: list[TaskView]
    checking: TaskView | None = Field(description="The task whose write has no known outcome yet")
    write_in_doubt: DoubtView | None = Field(description="It blocks the customer's writes until staff settle it")
    approvals: list[ApprovalView] = Field(description="Its writes that wait for a supervisor")
    focused_object: ObjectRef | None
    preferred_channel: str | None
    summary: str | None = Field(description="For staff, while its request is open")
    waiting_since: datetime | None = Field(description="Since when it has been with staff")

    @classmethod
    def of(cls, state: DialogueState, language: str | None = None) -> "ConversationView":
        request = state.request
        return cls(
            id=state.sender_id,
            sender_id=state.sender_id,
            session_id=state.session.id if state.session else None,
            customer_id=state.customer_id,
            language=state.language,
            active_task=TaskView.of(state.active_task) if state.active_task else None,
            paused_tasks=[TaskView.of(task) for task in state.paused_tasks],
            checking=TaskView.of(state.attempt.task) if state.attempt else None,
            write_in_doubt=DoubtView(**dict(state.write_in_doubt)) if state.write_in_doubt else None,
            approvals=[ApprovalView.of(state.sender_id, case, language) for case in Row.of(state, 0).approvals],
            focused_object=state.focused_object,
            handled_by=state.handled_by,
            status=status_of(state),
            opened_at=_moment(request.opened_at if request else None),
            assignee=state.assignee,
            unread=request.unread if request else 0,
            preferred_channel=state.preferred_channel,
            summary=staff_desk().summary(state, language),
            waiting_since=_moment(state.handoff.since if state.handoff else None),
        )
