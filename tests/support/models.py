"""Scripted language models that speak each vendor's wire format over real HTTP."""

import base64
import binascii
import json
import struct
import threading

from tests.support.servers import Response
from tests.support.shop import BOTS, Shop

ASSISTANT = BOTS / "assistant"
USAGE = {"prompt_tokens": 100, "completion_tokens": 20}


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def streamed(*parts):
    """A part is a chunk, raw bytes, or something to call (and so to wait for) before going on."""

    def lines():
        for part in parts:
            if callable(part):
                part()
            else:
                yield part if isinstance(part, bytes) else f"data: {json.dumps(part)}\n\n".encode()

    return lambda request: Response(200, lines(), {"Content-Type": "text/event-stream"})


def ending(finish="stop"):
    return chunk(finish), {"choices": [], "usage": USAGE}, b"data: [DONE]\n\n"


def says(*pieces):
    return streamed(*(chunk(content=piece) if isinstance(piece, str) else piece for piece in pieces), *ending())


def tool_part(index, arguments, name=None, call_id=None):
    start = {"id": call_id, "type": "function"} if call_id else {}
    return chunk(tool_calls=[{"index": index, **start, "function": {"name": name, "arguments": arguments}}])


def uses(tool, /, **arguments):
    return streamed(tool_part(0, json.dumps(arguments), tool, "call_1"), *ending("tool_calls"))


def plans(track, *commands, intent=None):
    return says(json.dumps({"track": track, "commands": list(commands), "intent": intent}))


def command(kind, flow=None, **slots):
    return {"command": kind, "flow": flow, "slots": [{"name": name, "value": value} for name, value in slots.items()]}


def refuses(status, message="no", headers=None, **more):
    return lambda request: Response(status, {"error": {"message": message, **more}}, headers or {})


def bedrock_stream(*events):
    """Each event is (type, payload), framed as application/vnd.amazon.eventstream."""

    def frame(kind, payload):
        sort = "exception" if kind.endswith("Exception") else "event"
        named = {":message-type": sort, f":{sort}-type": kind, ":content-type": "application/json"}
        headers = b"".join(
            struct.pack(f">B{len(k)}sBH{len(v)}s", len(k), k.encode(), 7, len(v), v.encode()) for k, v in named.items()
        )
        body = json.dumps(payload, default=lambda raw: base64.b64encode(raw).decode()).encode()
        prelude = struct.pack(">II", 16 + len(headers) + len(body), len(headers))
        message = prelude + struct.pack(">I", binascii.crc32(prelude)) + headers + body
        return message + struct.pack(">I", binascii.crc32(message))

    kind = {"Content-Type": "application/vnd.amazon.eventstream"}
    return lambda request: Response(200, (frame(*event) for event in events), kind)


class ScriptedModel:
    """Answers each request with the next reply of its script, and with the last one for ever."""

    def __init__(self, serve):
        self._script = [refuses(400, "nothing was scripted")]
        self.server = serve(self._respond)
        self.url = self.server.url

    def will(self, *replies):
        self._script = list(replies)
        self.server.requests.clear()

    @property
    def requests(self):
        return [json.loads(request.body) for request in self.server.requests]

    @property
    def tool_results(self):
        return [message["content"] for message in self.requests[-1]["messages"] if message["role"] == "tool"]

    @property
    def system_prompt(self):
        return self.requests[-1]["messages"][0]["content"]

    def _respond(self, request):
        return (self._script.pop(0) if len(self._script) > 1 else self._script[0])(request)


class Gate:
    """Put in a script, it holds the model there until it is opened."""

    def __init__(self):
        self._reached, self._open = threading.Event(), threading.Event()

    def __call__(self):
        self._reached.set()
        self._open.wait(60)

    def wait_until_reached(self):
        assert self._reached.wait(60)

    def open(self):
        self._open.set()


def deploy_assistant(stack, model_url, backend, crm, folder=ASSISTANT, **settings):
    return Shop(stack).deploy(folder, LLM_URL=model_url, SHOP_URL=backend.url, **crm.settings, **settings)


def events_in(lines):
    """Server-sent events, as (name, data)."""
    name = None
    for line in lines:
        field, _, value = line.partition(": ")
        if field == "event":
            name = value
        elif field == "data":
            yield name, json.loads(value)


def buffered_events(shop, text, agent="default"):
    body = {"sender_id": "u1", "text": text, **({"agent": agent} if agent else {})}
    result = shop.request("POST", "/v1/messages/stream?debug=true", body)
    assert result.status == 200, result.body
    return list(events_in(result.body.decode().split("\n")))


def joined(events, name):
    return "".join(data["text"] for kind, data in events if kind == name)
