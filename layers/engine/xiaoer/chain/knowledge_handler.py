from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from xiaoer.actions.calls import Call
from xiaoer.actions.config import ActionSet
from xiaoer.actions.runner import ActionRunner
from xiaoer.base.logs import count
from xiaoer.chain.config import DEFAULT_AGENT
from xiaoer.chain.failure import ChainFailed
from xiaoer.chain.intents import Intent
from xiaoer.dialogue import payloads
from xiaoer.dialogue.abilities import UNDECLARED
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.plans import CATALOG
from xiaoer.dialogue.ports import Answerer, Voice
from xiaoer.dialogue.state import SystemQuestion
from xiaoer.language.topics import TITLES
from xiaoer.language.translations import in_language
from xiaoer.templating.templates import render_text, render_value

if TYPE_CHECKING:
    from xiaoer.chain.runner import Chain
    from xiaoer.knowledge.passages import Retrieval

_SURE_FROM = 1  # log-odds


@dataclass(eq=False, repr=False)
class KnowledgeHandler:
    """Answers a question: with a fixed answer, from a read-only action, or through the chain."""

    intents: Mapping[str, Intent]
    shop: ActionSet
    actions: ActionRunner
    chain: Callable[[], "Chain"]
    voice: Voice
    products: Answerer

    def handle(self, context: TurnContext, intent: str) -> None:
        if intent == CATALOG and intent not in self.intents:
            self.products.handle(context, intent)
            return
        entry = self.intents.get(intent) or Intent(
            topics=[intent.removeprefix(UNDECLARED)] if intent.startswith(UNDECLARED) else []
        )
        focus = context.state.focused_object
        scope = {
            "customer": {"id": context.state.customer_id},
            "focus": focus.model_dump() if focus else None,
            "language": context.language,
        }
        if entry.action:
            self._answer_from_action(context, entry, entry.action, scope)
        elif entry.answer:
            context.say(render_text(entry.answer, context.language, scope))
        else:
            self._answer_from_files(context, entry)

    def _answer_from_action(self, context: TurnContext, entry: Intent, action: str, scope: dict[str, Any]) -> None:
        state = context.state
        about = state.focused_object if entry.needs_object else None
        default = {f"{about.type}_id": about.id} if about else {}
        call = Call.to(
            self.shop,
            action,
            arguments=default if entry.arguments is None else render_value(entry.arguments, scope),
            conversation_id=state.sender_id,
            customer_id=state.customer_id,
            language=context.language,
        )
        outcome = self.actions.read(call.during(context), context.progress.seconds_left())
        context.turn.trace.setdefault("actions", []).append(call.record(outcome))
        if outcome.kind != "done":
            self.voice.say(context, "action_failed", error=outcome.error)
        elif entry.answer:
            context.say(render_text(entry.answer, context.language, {**scope, "result": outcome.result}))
        else:
            context.say(_described(outcome.result))

    def _answer_from_files(self, context: TurnContext, entry: Intent) -> None:
        agent = (context.message and context.message.agent) or entry.agent or DEFAULT_AGENT
        question = context.words or _stock_question(entry, context.language)
        try:
            answer, phrase = self.chain().answer(context, agent, question, documents=entry.documents), "dont_know"
        except ChainFailed:
            count("turn.failed")
            answer, phrase = None, "apology"
        if answer and entry.topics and _is_only_near(answer[0].text, context.retrieval):
            self.voice.say(context, "nearest_answer")
            context.turn.messages += answer
            context.turn.messages[-1].buttons.append(self.voice.button(context, "human", payloads.HUMAN))
            context.turn.missed = True
        elif answer is not None:
            context.turn.messages += answer
        elif entry.topics and phrase == "dont_know":
            self._offer_a_person(context, entry)
        else:
            context.turn.missed = True
            self.voice.say(context, phrase)

    def _offer_a_person(self, context: TurnContext, entry: Intent) -> None:
        title = in_language(entry.title or TITLES[entry.topics[0]], context.language)
        context.turn.missed = True
        self.voice.say(context, "topic_unserved", [self.voice.button(context, "human", payloads.HUMAN)], topic=title)
        context.state.active_system_flow = SystemQuestion(name="offer_human", accept=payloads.HUMAN)


def _is_only_near(answer: str, found: "Retrieval | None") -> bool:
    """Whether it quotes a passage that the planner chose for its topic, and that may well be no answer."""
    return bool(found and found.odds < _SURE_FROM and found.answer and found.answer in answer)


def _stock_question(entry: Intent, language: str) -> str:
    """For an intent that was chosen by a button, with no words of the customer's."""
    in_script = [example for example in entry.examples if example.isascii() != language.startswith("zh")]
    titles = [in_language(TITLES[topic], language) for topic in entry.topics]
    return next(iter(in_script or titles or entry.examples), entry.description)


def _described(result: Any) -> str:
    """A result with no `answer` to word it."""
    if isinstance(result, list):
        return "\n\n".join(map(_described, result))
    if isinstance(result, dict):
        return "\n".join(f"{key}: {value}" for key, value in result.items() if not isinstance(value, dict | list))
    return str(result)
