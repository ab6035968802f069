from xiaoer.chain.context import ChatContext
from xiaoer.dialogue.messages import BotMessage, Source


class LlmCall:
    """The terminal stage. With no model, it answers from the best passage."""

    order = 80

    def answer(self, context: ChatContext) -> BotMessage | None:
        if not context.passages:
            return None
        best = context.passages[0]
        return BotMessage(text=context.metadata["extract"], sources=[Source(source=best.source, title=best.title)])
