from xiaoer.llm.advisors import Advisor, ModelCall


class Trace(Advisor):
    order = 20

    def after(self, call: ModelCall) -> None:
        more: dict[str, object] = {"purpose": call.occasion.purpose}
        if call.first_token_at is not None:
            more["first_token_ms"] = round((call.first_token_at - call.started_at) * 1000)
        if call.response.truncated:
            more["truncated"] = True
        if call.error:
            more["error"] = call.error
        call.occasion.record_span("model", call.model, "failed" if call.error else "ok", call.started_at, **more)
