"""Writes a recorded session as a conversation test, which passes until the bot behaves otherwise."""

import math
from collections.abc import Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from xiaoer.base.refusals import Conflict
from xiaoer.base.text import clip, fold
from xiaoer.bot.definition import BotDefinition
from xiaoer.dialogue.messages import MAX_TEXT, BotMessage, MessageInput
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.trace import ActionRecord
from xiaoer.dialogue.turns import Turn
from xiaoer.knowledge.live_answers import SOURCE_PREFIX
from xiaoer.language.detection import language_of

_SWEEP_SECONDS = 60
_SHORTEST_WAIT = 120  # that is written down
Entry = dict[str, Any]


def last_session(turns: Sequence[Turn]) -> list[Turn]:
    """With those before it that it leans on: for a task that lapsed, or a write that was still open."""
    said = [turn for turn in turns if turn.input]
    if not said:
        raise Conflict("The customer has said nothing that a test could repeat.")
    starts = [turns.index(turn) for at, turn in enumerate(said) if not at or said[at - 1].session_id != turn.session_id]
    start, end = starts.pop(), len(turns)
    while starts and (_is_write_open(turns[:start]) or any(map(_finds_a_lapse, turns[start:end]))):
        start, end = starts.pop(), start
    return list(turns[start:])


def as_test(state: DialogueState, turns: Sequence[Turn], bot: BotDefinition) -> str:
    script = _Script(bot)
    for turn in turns:
        if reason := script.obstacle(turn):
            if not script.entries:
                raise Conflict(f"A test cannot repeat this conversation, as {reason}.")
            script.warnings.append(f"The test ends early, as {reason}.")
            break
        script.add(turn)
    opening = next((entry["user"] for entry in script.entries if "user" in entry), state.sender_id)
    began, languages = datetime.fromtimestamp(turns[0].at, ZoneInfo(bot.config.timezone)), bot.config.languages
    first_words = next((message.text for turn in turns if turn.author == "bot" for message in turn.messages), "")
    language = language_of(first_words, languages, state.language, answering=False)
    head = {
        "name": clip(" ".join(opening.split()), 80),
        "sender": state.authenticated_id or state.sender_id[:128],
        "guest": not state.authenticated_id or None,
        "today": began.date(),
        "time": f"{began:%H:%M}",
        "language": None if language == languages[0] else language,
        "stubs": script.first_stubs,
    }
    test = {**_filled(head), "turns": [_filled(entry) for entry in script.entries]}
    return "".join(f"# {warning}\n" for warning in dict.fromkeys(script.warnings)) + _as_yaml([test])


class _Script:
    def __init__(self, bot: BotDefinition) -> None:
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self.first_stubs: dict[str, Any] = {}
        self._actions = bot.config.actions
        self._stubs: dict[str, Any] = {}
        self._answers: dict[str, ActionRecord] = {}
        self._played: list[Turn] = []
        self._with_staff = False

    def obstacle(self, turn: Turn) -> str | None:
        """Why a test would go another way from here on."""
        if "error" in turn.trace or turn.trace.get("declined") == "too_fast" or turn.provisional:
            return "a message was not processed to its end"
        if turn.trace.get("plan", {}).get("planner") == "llm":
            return "a model read a message, and tests run without one"
        if turn.attachments or (turn.input and (turn.input.attachments or turn.input.viewing)):
            return "a message came with a file, or with the page that was being viewed"
        if turn.input and not (turn.input.object or (turn.input.text or turn.input.payload or "").strip()):
            return "a message has no words, and a test cannot send a picture or such"
        if any(each.source.startswith(SOURCE_PREFIX) for message in turn.messages for each in message.sources):
            return "a live answer was given, and tests know only the bot's files"
        for record in turn.trace.get("actions", ()):
            if record["action"] not in self._actions:
                return f"the bot no longer has the action {record['action']}"
            if _is_unrecorded(record) and not self._actions[record["action"]].python:
                return f"the result of {record['action']} was too large to record"
        return None

    def add(self, turn: Turn) -> None:
        if turn.author == "staff":
            self.entries.append({**self._pause(turn), "staff": turn.messages[0].text})
        elif event := self._message(turn, turn.input) if turn.input else self._wait(turn):
            self.entries.append({**event, **self._results(turn), **_expected(turn, self.warnings)})
        self._played.append(turn)
        if turn.input or turn.author == "staff":
            self._with_staff = turn.track == "human"

    def _message(self, turn: Turn, said: MessageInput) -> Entry:
        """Taking over and handing back leave no turn, but they show in whether the bot answered."""
        unanswered = turn.track == "human" and not turn.messages
        before = {**self._pause(turn), "takeover": None if unanswered == self._with_staff else unanswered}
        if said.object:
            return {**before, "card": said.object.model_dump()}
        if said.payload and (name := self._name_of(said.payload)):
            return {**before, "press": name}
        return {**before, "user": said.text or said.payload, "agent": said.agent}

    def _name_of(self, payload: str) -> str | None:
        """A title presses the newest button that has it, so an older one goes by its payload."""
        shown = [pair for turn in self._played[::-1] for each in turn.messages[::-1] for pair in _pressable(each)]
        title = next((title for title, sends in shown if sends == payload), None)
        if title is None:
            return payload if payload.startswith("/") else None
        newest = next(sends for other, sends in shown if fold(other) == fold(title))
        return title if newest == payload and title.strip() else payload

    def _pause(self, turn: Turn) -> Entry:
        """Not while a write is open: the tries that failed meanwhile left no record."""
        seconds = round(turn.at - self._played[-1].at) if self._played else 0
        return {"wait": f"{seconds}s"} if seconds >= _SHORTEST_WAIT and not _is_write_open(self._played) else {}

    def _wait(self, turn: Turn) -> Entry:
        """The bot spoke by itself: a write was settled, or it came back from staff."""
        if not self._played or "reply" in turn.trace:  # the shop sent that one
            return {}
        if woken := turn.trace.get("woken"):
            return {**self._pause(turn), **woken[0]}
        return {"wait": f"{math.ceil(turn.at - self._played[-1].at) + _SWEEP_SECONDS}s"}

    def _changed_rechecks(self, turn: Turn) -> list[ActionRecord]:
        """A test's recheck gets the same answers as before unless it is given others."""
        rechecks = [record for record in turn.trace.get("rechecks", ()) if "result" in record or "code" in record]
        changed = {record["action"] for record in rechecks if self._answers.get(_asked(record)) != record}
        return [record for record in rechecks if record["action"] in changed]

    def _results(self, turn: Turn) -> Entry:
        by_action: dict[str, list[Entry]] = {}
        for record in [*self._changed_rechecks(turn), *_calls(turn)]:
            self._answers[_asked(record)] = record
            if not _is_unrecorded(record):  # such an action is in Python, and really runs
                by_action.setdefault(record["action"], []).append(_outcome(record))
        entry: dict[str, Entry] = {"stubs": {}, "fail": {}, "outcomes": {}}
        for name, (first, *rest) in by_action.items():
            is_steady = all(each == first for each in rest)
            if is_steady and "result" in first:
                if name not in self._stubs:
                    self.first_stubs[name] = first["result"]
                elif self._stubs[name] != first["result"]:
                    entry["stubs"][name] = first["result"]
                self._stubs[name] = first["result"]
            elif is_steady and (word := _as_a_word(first["error"])):
                entry["fail"][name] = word
            else:
                entry["outcomes"][name] = [first, *rest]
        return entry


def _asked(record: ActionRecord) -> str:
    return repr([record["action"], record["arguments"]])


def _expected(turn: Turn, warnings: list[str]) -> Entry:
    if turn.trace.get("usage"):
        warnings.append("A model took part. Tests run without one, so its words are not expected.")
        return {"track": turn.track}
    records = _calls(turn)
    sends = turn.trace.get("sends", [])
    # A stub stands in for a Python action, and so for whatever it sent.
    by_python = [send for send in sends if send["source"] == "python"]
    unsaid = {place for send in by_python for place in send.get("shown", ())}
    texts = [each.text[:MAX_TEXT] for at, each in enumerate(turn.messages) if each.text.strip() and at not in unsaid]
    leaving = [_use(s["tool"], {} if s["source"] == "handoff" else s.get("arguments")) for s in sends if "id" in s]
    is_countable = turn.input or all(record["outcome"] == "done" for record in records)  # a wait tries again and again
    return {
        "intent": turn.intent,
        "says": texts[0] if len(texts) == 1 else texts,
        "silent": not turn.messages or None,
        "calls": [_use(record["action"], record["arguments"]) for record in records] if is_countable else None,
        "sends": None if by_python else leaving,
    }


def _calls(turn: Turn) -> list[ActionRecord]:
    return [record for record in turn.trace.get("actions", ()) if not record.get("unsent")]


def _use(name: str, arguments: Entry | None) -> Entry | str:
    return {name: arguments} if arguments else name


def _outcome(record: ActionRecord) -> Entry:
    if record["outcome"] == "done":
        return {"result": record["result"]}
    details = {key: value for key, value in record.items() if key in ("code", "message", "status")}
    return {"error": {"kind": record["outcome"], **details}}


def _as_a_word(error: Entry) -> str | None:
    """For `fail`, if that says all of it."""
    words = {
        "timeout": {"kind": "unknown", "code": "unavailable"},
        "unavailable": {"kind": "failed", "code": "unavailable"},
        "not_found": {"kind": "refused", "code": "not_found", "status": 404},
    }
    words.setdefault(error["code"], {"kind": "refused", "code": error["code"]})
    return next((word for word, meaning in words.items() if meaning == error and word.strip()), None)


def _is_unrecorded(record: ActionRecord) -> bool:
    return record["outcome"] == "done" and "result" not in record


def _is_write_open(turns: Sequence[Turn]) -> bool:
    unknown: set[str] = set()
    for record in (record for turn in turns for record in turn.trace.get("actions", ())):
        if record["outcome"] == "unknown":
            unknown.add(record["action"])
        elif record["outcome"] != "failed":
            unknown.discard(record["action"])
    return bool(unknown)


def _finds_a_lapse(turn: Turn) -> bool:
    plans = turn.trace.get("plans") or [turn.trace.get("plan", {})]
    return any(plan.get("doubt", {}).get("reason") == "lapsed" for plan in plans)


def _pressable(message: BotMessage) -> Iterator[tuple[str, str | None]]:
    """Titles, with their payloads."""
    for button in (*(message.card.buttons if message.card else ()), *message.buttons):
        yield button.title, button.payload
    if message.card and message.card.object:
        yield message.card.title, None


def _filled(entry: Entry) -> Entry:
    return {key: value for key, value in entry.items() if value not in (None, [], {})}


def _as_yaml(data: object) -> str:
    import yaml  # here, so that it adds nothing to the function's cold start

    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: object) -> bool:
            return True

    def as_written(dumper: Dumper, number: Decimal) -> Any:
        return yaml.compose(f"{number:f}", yaml.SafeLoader)

    def on_one_line(dumper: Dumper, text: str) -> yaml.Node:
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if text.isprintable() else '"')

    Dumper.add_representer(Decimal, as_written)
    Dumper.add_representer(str, on_one_line)
    return yaml.dump(data, Dumper=Dumper, allow_unicode=True, sort_keys=False, width=math.inf)
