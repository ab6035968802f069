"""The files in events/, and what the demo shop must answer to each, wherever the function runs."""

import json

from tests.support.shop import ROOT

NO_FAILURES = {"batchItemFailures": []}


def _body(result, status=200):
    assert result["statusCode"] == status, result
    return result["body"]


# file: (function, whether a result is right)
SAMPLES = {
    "api": ("ApiFunction", lambda result: "A1001" in json.dumps(json.loads(_body(result))["messages"])),
    "api-page": ("ApiFunction", lambda result: "<html" in _body(result).lower()),
    "api-proxy": ("ApiFunction", lambda result: json.loads(_body(result))["conversations"] == []),
    "stream": ("StreamFunction", lambda result: "event: text" in _body(result) and "event: done" in _body(result)),
    "webhook": ("WebhookFunction", lambda result: json.loads(_body(result, 202))["message_id"] == "sample-1"),
    "turn": ("TurnFunction", lambda result: result == NO_FAILURES),
    "stage": ("StageFunction", lambda result: "policies/returns.md" in result["reports"]),
    "deliver": ("DeliverWebhookFunction", lambda result: result == NO_FAILURES),
    "deliver-email": ("DeliverEmailFunction", lambda result: result == NO_FAILURES),
    "deliver-chat": ("DeliverChatFunction", lambda result: result == NO_FAILURES),
    "sweep-urgent": ("SweepFunction", lambda result: result == NO_FAILURES),
    "sweep-idle": ("SweepFunction", lambda result: result == NO_FAILURES),
    "sweep": ("SweepFunction", lambda result: isinstance(result, dict) and not {"failed", "errorType"} & result.keys()),
}


def sample(name):
    return json.loads((ROOT / "events" / f"{name}.json").read_bytes())
