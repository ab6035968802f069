from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.chain.context import ChainRequest, ChatContext, Contribution
from xiaoer.chain.stages import Handler
from xiaoer.dialogue.messages import Source
from xiaoer.knowledge.index import Index


@dataclass
class Rag(Handler):
    """A model also gets the passages that are too doubtful to quote, since it can judge them."""

    order = 50
    parallel = True
    required = False
    index: Callable[[], Index]

    def applies(self, request: ChainRequest) -> bool:
        return request.purpose == "answer"

    def handle(self, context: ChatContext) -> Contribution:
        retrieval = context.retrieval or self.index().search(
            context.question, documents=context.documents, language=context.language
        )
        if not retrieval.answered:
            return Contribution(passages=retrieval.passages if context.has_model else [])
        best = retrieval.passages[0]
        extract = {"text": retrieval.answer, "sources": [Source(source=best.source, title=best.title).model_dump()]}
        return Contribution(passages=retrieval.passages, metadata={"extract": extract})
