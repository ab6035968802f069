"""Writes a recorded session as a conversation test."""

import math
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from xiaoer.base.text import clip
from xiaoer.dialogue.messages import MAX_TEXT, MessageInput
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn

_SWEEP_SECONDS = 60
Entry = dict[str, Any]


def as_test(state: DialogueState, turns: Sequence[Turn], timezone: str) -> str:
    script = _Script()
    for turn in turns:
        script.add(turn)
    opening = next((entry["user"] for entry in script.entries if "user" in entry), state.sender_id)
    head = {
        "name": clip(" ".join(opening.split()), 80),
        "sender": state.authenticated_id or state.sender_id[:128],
        "guest": not state.authenticated_id or None,
        "today": datetime.fromtimestamp(turns[0].at, ZoneInfo(timezone)).date(),
        "stubs": script.first_stubs,
    }
    test = {**_filled(head), "turns": [_filled(entry) for entry in script.entries]}
    return "".join(f"# {warning}\n" for warning in dict.fromkeys(script.warnings)) + _as_yaml([test])


class _Script:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self.first_stubs: dict[str, Any] = {}
        self._stubs: dict[str, Any] = {}
        self._titles: dict[str, str] = {}
        self._previous: Turn | None = None
        self._with_staff = False

    def add(self, turn: Turn) -> None:
        if turn.author == "staff":
            self.entries.append({"staff": turn.messages[0].text})
        elif event := self._message(turn, turn.input) if turn.input else self._wait(turn):
            self.entries.append({**event, **self._results(turn), **self._expected(turn)})
        for message in turn.messages:
            buttons = [*message.buttons, *(message.card.buttons if message.card else ())]
            self._titles |= {button.payload: button.title for button in buttons}
        self._previous = turn
        if turn.input or turn.author == "staff":
            self._with_staff = turn.track == "human"

    def _message(self, turn: Turn, said: MessageInput) -> Entry:
        """Taking over and handing back leave no turn, but they show in whether the bot answered."""
        unanswered = turn.track == "human" and not turn.messages
        takeover = None if unanswered == self._with_staff else unanswered
        if said.object:
            return {"takeover": takeover, "card": said.object.model_dump()}
        if said.payload and (said.payload in self._titles or said.payload.startswith("/")):
            return {"takeover": takeover, "press": self._titles.get(said.payload, said.payload)}
        if (words := said.text or said.payload or "").strip():
            return {"takeover": takeover, "user": words}
        self.warnings.append("A message with no words, such as a picture, is left out.")
        return {}

    def _wait(self, turn: Turn) -> Entry:
        """The bot spoke by itself: a write was settled, or it came back from staff."""
        if not self._previous or "reply" in turn.trace:  # the shop sent that one
            return {}
        return {"wait": f"{math.ceil(turn.at - self._previous.at) + _SWEEP_SECONDS}s"}

    def _results(self, turn: Turn) -> Entry:
        stubs: dict[str, Any] = {}
        faults = {}
        for record in turn.trace.get("actions", ()):
            name = record["action"]
            if record["outcome"] != "done":
                faults[name] = "timeout" if record["outcome"] == "unknown" else record["code"]
            elif "result" not in record:
                self.warnings.append(f"The result of {name} was too large to record. Give it a stub.")
            elif stubs.setdefault(name, record["result"]) != record["result"]:
                self.warnings.append(f"{name} gave several results in one turn, and its stub is only the first.")
        changed = {name: result for name, result in stubs.items() if self._stubs.get(name, result) != result}
        self.first_stubs = {**self.first_stubs, **{name: stubs[name] for name in stubs if name not in self._stubs}}
        self._stubs |= stubs
        return {"stubs": changed, "fail": faults}

    def _expected(self, turn: Turn) -> Entry:
        if turn.trace.get("usage"):
            self.warnings.append("A model took part. Tests run without one, so its words are not expected.")
            return {"track": turn.track}
        records = turn.trace.get("actions", ())
        texts = [message.text[:MAX_TEXT] for message in turn.messages if message.text.strip()]
        if not any("user" in entry for entry in self.entries) and not (turn.input and turn.input.text):
            texts = []  # until the customer has typed, a test cannot say which language they are in
        return {
            "intent": turn.intent,
            "says": texts[0] if len(texts) == 1 else texts,
            "silent": not turn.messages or None,
            "calls": [r["action"] for r in records] if all(r["outcome"] == "done" for r in records) else None,
        }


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
