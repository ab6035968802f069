from xiaoer.base import clock
from xiaoer.base.logs import logger
from xiaoer.llm.advisors import Advisor, ModelCall


class Logging(Advisor):
    """Sizes and times, never words."""

    order = 10

    def after(self, call: ModelCall) -> None:
        facts = {
            "model": call.model,
            "purpose": call.occasion.purpose,
            "ms": round((clock.now() - call.started_at) * 1000),
            "messages_sent": len(call.request.messages),
            "characters": len(call.response.text),
            "tool_calls": len(call.response.tool_calls),
        }
        if call.error:
            logger.warning("model failed", extra={**facts, "cause": call.error})
        else:
            logger.info("model answered", extra=facts)
