"""The services that the entry points call."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from xiaoer.bootstrap.content import answer_shelf, encoder, index, live_answers
from xiaoer.bootstrap.dialogue import engine, planner, requests_for_staff, tasks
from xiaoer.bootstrap.handler_chain import chain
from xiaoer.bootstrap.messaging import channels, outbox, outbox_queue, reply_tools
from xiaoer.bootstrap.stack import adapters, attachments, bot, conversations, reports, secret, store_of, table, wired

if TYPE_CHECKING:
    from xiaoer.aws.roster import Roster, SavedReplies
    from xiaoer.service.committer import Committer
    from xiaoer.service.doctor import Doctor
    from xiaoer.service.edit_answers import AnswerEditor
    from xiaoer.service.inbox import Inbox
    from xiaoer.service.report import Reporter
    from xiaoer.service.send_for_shop import Sending
    from xiaoer.service.staff_desk import StaffDesk
    from xiaoer.service.sweep_jobs import SweepJobs
    from xiaoer.service.turns import TurnRunner
    from xiaoer.service.wake_tasks import Wakes


@wired
def committer() -> Committer:
    from xiaoer.aws.leases import Leases
    from xiaoer.aws.sections import Sections
    from xiaoer.service.committer import Committer
    from xiaoer.service.queue_replies import Notifier

    return Committer(Leases(table()), conversations(), Sections(table()), engine(), Notifier(channels(), outbox_queue))


@wired
def turns() -> TurnRunner:
    from xiaoer.service.turns import TurnRunner

    return TurnRunner(committer(), bot().definition.config.rate_limit)


@wired
def roster() -> Roster:
    from xiaoer.aws.roster import Roster

    return Roster(table())


@wired
def staff_desk() -> StaffDesk:
    from xiaoer.service.staff_desk import StaffDesk

    return StaffDesk(committer(), requests_for_staff(), roster(), attachments(), store_of)


@wired
def inbox() -> Inbox:
    from xiaoer.aws.lists import Lists
    from xiaoer.service.inbox import Inbox

    return Inbox(Lists(table()), conversations(), staff_desk)


@wired
def saved_replies() -> SavedReplies:
    from xiaoer.aws.roster import SavedReplies

    return SavedReplies(table())


@wired
def answer_editor() -> AnswerEditor:
    from xiaoer.service.edit_answers import AnswerEditor

    definition, without_model = bot().definition, replace(planner(), model=None)
    flows = (flow.examples for flow in definition.flows.values())
    intents = (intent.examples for intent in definition.intents.values())
    return AnswerEditor(
        shelf=answer_shelf(),
        live=live_answers(),
        encoder=encoder,
        index=index,
        engine=engine,
        plan=without_model.plan,
        examples=[text for examples in (*flows, *intents) for text in examples],
        documents={name: intent.documents for name, intent in definition.intents.items() if intent.documents},
    )


@wired
def reporter() -> Reporter:
    from xiaoer.service.report import Reporter

    return Reporter(reports(), committer, index)


@wired
def sending() -> Sending:
    from xiaoer.service.send_for_shop import Sending

    return Sending(committer(), reply_tools(), channels(), outbox())


@wired
def sweep() -> SweepJobs:
    from xiaoer.aws.due import DueIndex
    from xiaoer.service.sweep import Sweep
    from xiaoer.service.sweep_jobs import SweepJobs, SweepQueues

    queue = adapters().queue
    queues = SweepQueues(queue("SWEEP_URGENT"), queue("SWEEP_IDLE")) if adapters().has_sweep_queues else None
    return SweepJobs(Sweep(committer()), DueIndex(table()), queues)


@wired
def doctor() -> Doctor:
    from xiaoer.service.doctor import Doctor

    return Doctor(bot(), secret, table(), chain().workflow, channels())


@wired
def wakes() -> Wakes:
    from xiaoer.aws.receipts import Receipts
    from xiaoer.flows.waking import Waking
    from xiaoer.service.sweep import Sweep
    from xiaoer.service.wake_tasks import Wakes

    return Wakes(committer(), Receipts(table()), Waking(tasks()), Sweep(committer()))
