from typing import Literal

from pydantic import BaseModel

from xiaoer import Channel, ReplyResult, action, reply_tool_provider

alerts = []


class AlertChannel(Channel):
    code = "ALERT"
    text_parameter = "message"

    class Parameters(BaseModel):
        level: Literal["info", "critical"]
        message: str

    def send(self, outgoing, context):
        if outgoing.text == "raise":
            raise RuntimeError("the customer's words")
        alerts.append((outgoing, context))
        return ReplyResult.sent(f"alert-{len(alerts)}")


class BrokenBanner(Channel):
    code = "BANNER"
    asynchronous = False

    def send(self, outgoing, context):
        raise RuntimeError("the customer's words")


@reply_tool_provider
def tools():
    return {
        "send_alert": {"channel": "ALERT", "parameters": {"level": {"default": "info"}, "message": {"required": True}}},
        "show_banner": {"channel": "BANNER", "parameters": {"content": {"required": True}}},
    }


@action()
def greet(context, breaks):
    card = context.reply.send_card(title="Tea", content="Fresh today", buttons=["More"])
    alert = context.reply.send_alert(message="greeted")
    wrong = context.reply.send_card(titel="Tea")
    if breaks:
        raise RuntimeError
    return {"results": [card.success, alert.success, wrong.reason]}
