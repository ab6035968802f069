"""What a supervisor does with live answers: try a draft, save it, delete it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from xiaoer.aws.answers import AnswerShelf, Expecting
from xiaoer.base import clock
from xiaoer.dialogue.engine import DialogueEngine
from xiaoer.dialogue.messages import UserMessage
from xiaoer.dialogue.plans import TurnPlan
from xiaoer.dialogue.state import DialogueState
from xiaoer.knowledge.digests import digest_of
from xiaoer.knowledge.index import Index
from xiaoer.knowledge.live import LiveAnswers
from xiaoer.knowledge.live_answers import SOURCE_PREFIX, LiveAnswer, Taker, Trial, Tried, Wording
from xiaoer.language.terms import is_filler, terms, worth

if TYPE_CHECKING:
    from xiaoer.nlp.encoder import Encoder

_NEIGHBOURS = 8  # of the bot's other questions, that a draft is tried on


@dataclass(eq=False, repr=False)
class AnswerEditor:
    shelf: AnswerShelf
    live: LiveAnswers
    encoder: Callable[[], "Encoder | None"]
    index: Callable[[], Index]
    engine: Callable[[], DialogueEngine]
    plan: Callable[..., Sequence[TurnPlan]]  # without a language model
    examples: Sequence[str]  # of the flows and intents
    documents: Mapping[str, Sequence[str]]  # of each intent that answers from files

    def save(self, answer_id: str, wording: Wording, by: str, expecting: Expecting) -> LiveAnswer:
        saved = self.shelf.save(wording, digest_of(answer_id, wording, self.encoder()), by, expecting)
        self.live.look_again()
        return saved

    def delete(self, answer_id: str, expecting: Expecting) -> None:
        self.shelf.delete(answer_id, expecting)
        self.live.look_again()

    def try_out(self, answer_id: str, wording: Wording, more: Sequence[str]) -> Trial:
        """Each question is planned as the first message of a new conversation. Nothing runs, and nothing is stored."""
        self.live.look_again()
        own = list(dict.fromkeys([*wording.questions, *more]))
        others = [each for each in self._neighbours(answer_id, wording) if each not in own]
        before = {question: self._taker(question) for question in (*own, *others)}
        with self.live.trying(digest_of(answer_id, wording, self.encoder()), wording.answer):
            tried = [Tried(question=question, now=now, then=self._taker(question)) for question, now in before.items()]
        draft = "answer", answer_id
        taken = [
            each
            for each in tried
            if (each.then.kind, each.then.name) == draft != (each.now.kind, each.now.name) and each.now.kind != "nobody"
        ]
        return Trial(questions=tried[: len(own)], takes=taken)

    def _neighbours(self, answer_id: str, wording: Wording) -> list[str]:
        asked = _telling(" \n".join(wording.questions))

        def overlap(question: str) -> float:
            own = _telling(question)
            return sum(map(worth, own & asked)) / (sum(map(worth, own)) + 0.5)

        overlaps = {question: overlap(question) for question in self._known(answer_id, wording)}
        return sorted(filter(overlaps.get, overlaps), key=overlaps.__getitem__, reverse=True)[:_NEIGHBOURS]

    def _known(self, answer_id: str, wording: Wording) -> Iterator[str]:
        yield from self.examples
        yield from (
            each for key, digest in self.live.digests().items() if key != answer_id for each in digest.questions
        )
        for question in wording.questions[:3]:
            yield from (passage.title for passage in self.index().search(question).passages if passage.title)

    def _taker(self, question: str) -> Taker:
        message = UserMessage(sender_id="trial", message_id="trial", received_at=clock.now(), text=question)
        context = self.engine().begin_turn(DialogueState(sender_id="trial"), message)
        plans = self.plan(context)
        plan = next((each for each in plans if each.commands), plans[-1])
        if plan.commands and plan.targets:
            return Taker(kind="flow", name=plan.targets[0])
        if plan.knowledge and not plan.retrieval and plan.knowledge not in self.documents:
            return Taker(kind="intent", name=plan.knowledge)
        if not plan.knowledge:
            return Taker(kind="nobody" if plan.doubt or plan.chitchat == "out_of_scope" else "other")
        documents = self.documents.get(plan.knowledge, ())
        found = plan.retrieval or self.index().search(question, documents=documents, language=context.language)
        if not found.answered:
            return Taker(kind="nobody")
        source = found.passages[0].source
        is_live = source.startswith(SOURCE_PREFIX)
        return Taker(kind="answer" if is_live else "file", name=source.removeprefix(SOURCE_PREFIX), text=found.answer)


def _telling(text: str) -> set[str]:
    return {term for term in terms(text) if not is_filler(term)}
