"""A request for a person, from its opening until staff close it: who is told, reminded and mailed, and when."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from xiaoer.desk.hours import Hours
from xiaoer.desk.identifiers import email_in, phone_in, without_contacts
from xiaoer.desk.summary import Summaries, phrase
from xiaoer.dialogue.cases import Case, Request
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.ports import Voice

_AWAY_AFTER = 300  # a customer who has been quiet for this long may have left
_LONGEST_PAUSE = 86400  # between two reminders
_UNMAILED_BYTES = 16_000
# How many characters may stand around an address for the message to be about nothing else.
_AROUND_ANSWER, _AROUND_CORRECTION = 40, 12


class Messenger(Protocol):
    def notify(self, context: TurnContext, summary: str) -> None: ...

    def mail(self, context: TurnContext, to: str, subject: str, body: str) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Requests:
    hours: Hours
    remind_after: float
    staff_language: str
    summaries: Summaries
    voice: Voice
    messenger: Messenger

    def open(self, context: TurnContext, reason: str) -> Request:
        """A customer has one at most: asking again brings it up to date, and keeps its place in the queue."""
        state, brief = context.state, self.summaries.gather(context, reason)
        if request := state.own_request:
            request.brief = brief
            return request
        heard_at = state.session.last_activity_at if state.session else 0
        request = Request(kind="person", brief=brief, heard_at=heard_at, **context.case_fields())
        state.cases.append(request)
        return request

    def summary(self, context: TurnContext, request: Request, language: str | None = None) -> str:
        return self.summaries.in_words(context, request, language or self.staff_language)

    def call_staff(self, context: TurnContext, request: Request) -> None:
        self.messenger.notify(context, self.summary(context, request))
        request.unread = max(request.unread, 1)
        self._wait_for_staff(context, request)

    def say_if_closed(self, context: TurnContext) -> bool:
        opens = self.hours.next_open(context.now)
        if opens > context.now:
            today, back = (datetime.fromtimestamp(at, self.hours.zone) for at in (context.now, opens))
            when = {"days": (back.date() - today.date()).days, "weekday": back.weekday(), "time": f"{back:%H:%M}"}
            self.voice.say(context, "staff_away", **when, timezone=self.hours.zone.key)
        return opens > context.now

    def ask_for_contact(self, context: TurnContext, request: Request) -> None:
        """Only a guest on the web can leave with no way to be found."""
        known = request.authenticated_id or request.customer_email or request.email or request.phone
        if not (known or context.state.origin):
            request.asked_for_contact = True
            self.voice.say(context, "ask_contact")

    def take_contact(self, context: TurnContext, request: Request) -> bool:
        """Notes an address or a number that is meant for staff. True if the message says nothing else."""
        state, words = context.state, context.words
        with_staff, around = state.handled_by == "human", without_contacts(words)
        is_first = not (request.email or request.phone)
        is_bare = len(around) <= (_AROUND_ANSWER if is_first else _AROUND_CORRECTION) and "?" not in around
        was_asked = request.asked_for_contact and not state.active_task
        email, phone = email_in(words), phone_in(words) if was_asked else None
        if not (email or phone) or not ((was_asked and is_first) or ((was_asked or with_staff) and is_bare)):
            return False
        request.email, request.phone = email or request.email, phone or request.phone
        if not with_staff:
            self.voice.say(context, "contact_noted", contact=email or phone)
        return is_bare

    def customer_wrote(self, context: TurnContext, request: Request, *, to_staff: bool) -> None:
        request.heard_at, request.unmailed, request.mail_at = context.now, [], None
        request.language = context.language
        if to_staff:
            request.unread, request.awaits_answer = request.unread + 1, False
            self._wait_for_staff(context, request)
        request.arm()

    def staff_wrote(self, context: TurnContext, request: Request, text: str) -> None:
        request.unread, request.awaits_answer, request.remind_at, request.reminders = 0, True, None, 0
        if self._address(context, request):
            request.unmailed.append(text)
            is_full = len("".join(request.unmailed).encode()) > _UNMAILED_BYTES
            request.mail_at = request.mail_at or context.now + _AWAY_AFTER
            if is_full or context.now - request.heard_at > _AWAY_AFTER:
                self._mail(context, request)
        request.arm()

    def handed_back(self, request: Request) -> None:
        request.unread, request.awaits_answer, request.remind_at = 0, False, None
        request.arm()

    def close(self, context: TurnContext, request: Request) -> None:
        self._mail(context, request)
        context.state.cases.remove(request)

    def wake(self, context: TurnContext, case: Case) -> None:
        assert isinstance(case, Request)
        if case.mail_at and context.now >= case.mail_at:
            self._mail(context, case)
        if case.remind_at and context.now >= case.remind_at:
            minutes = int(context.now - case.opened_at) // 60
            heading = phrase(self.voice, context, self.staff_language, "summary_reminder", minutes=minutes)
            self.messenger.notify(context, f"{heading}\n{self.summary(context, case)}")
            case.reminders, case.remind_at = case.reminders + 1, None
            self._wait_for_staff(context, case)
        case.arm()

    def _wait_for_staff(self, context: TurnContext, request: Request) -> None:
        pause = min(self.remind_after * 2 ** min(request.reminders, 20), max(self.remind_after, _LONGEST_PAUSE))
        request.remind_at = request.remind_at or self.hours.next_open(context.now + pause)
        request.arm()

    def _address(self, context: TurnContext, request: Request) -> str | None:
        """A chat platform keeps a reply for its user, who is mailed only at an address that they gave for that."""
        state = context.state
        on_record = (state.customer_email if request is state.own_request else None) or request.customer_email
        return request.email or (None if state.origin else on_record)

    def _mail(self, context: TurnContext, request: Request) -> None:
        if request.unmailed and (to := self._address(context, request)):
            subject = phrase(self.voice, context, request.language, "staff_mail_subject")
            body = phrase(self.voice, context, request.language, "staff_mail", text="\n\n".join(request.unmailed))
            self.messenger.mail(context, to, subject, body)
        request.unmailed, request.mail_at = [], None
