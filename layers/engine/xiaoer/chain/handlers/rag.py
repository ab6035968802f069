from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.chain.context import ChatContext, Contribution
from xiaoer.chain.stages import Handler
from xiaoer.knowledge.index import Index


@dataclass(frozen=True)
class Rag(Handler):
    order = 50
    parallel = True
    required = False
    index: Callable[[], Index]

    def handle(self, context: ChatContext) -> Contribution:
        retrieval = self.index().search(context.question, documents=context.documents, language=context.language)
        return Contribution(
            passages=retrieval.passages if retrieval.answered else [], metadata={"extract": retrieval.answer}
        )
