from collections.abc import Iterator, Mapping
from itertools import chain
from queue import SimpleQueue
from threading import Thread
from typing import Any

from fastapi import APIRouter
from fastapi.sse import format_sse_event
from starlette.responses import StreamingResponse

from xiaoer.base import exact_json
from xiaoer.base.refusals import UpstreamFailed
from xiaoer.bootstrap import turns
from xiaoer.dialogue.messages import MessageBody, UserMessage
from xiaoer.service.progress import STREAMED
from xiaoer.web.auth import ShopOrCustomer
from xiaoer.web.callers import Caller
from xiaoer.web.errors import as_problem
from xiaoer.web.expecting import expecting, invitation
from xiaoer.web.incoming import message_from, result_of

router = APIRouter(tags=["messages"])
Event = tuple[str, Mapping[str, Any]]


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


@router.post("/v1/messages/stream", response_class=EventStream)
def stream_message(body: MessageBody, caller: ShopOrCustomer, debug: bool = False) -> EventStream:
    """The same turn, as the events `thinking`, `text`, `tool_call`, `error` and `done`."""
    events = _events(message_from(body, caller, debug=debug), caller, debug)
    first = next(events)  # a refusal comes before the first event, so it can still be a status
    lines = (format_sse_event(event=name, data_str=exact_json.dumps(data)) for name, data in chain([first], events))
    return EventStream(lines, headers={"Cache-Control": "no-store"})


def _events(message: UserMessage, caller: Caller, debug: bool) -> Iterator[Event]:
    happened: SimpleQueue[Event | Exception] = SimpleQueue()

    def run_turn() -> None:
        try:
            answer = turns().run(message, STREAMED, lambda name, data: happened.put((name, data)))
            happened.put(
                (
                    "done",
                    {
                        **result_of(answer, debug=debug),
                        **expecting(caller, answer.state),
                        **invitation(caller, answer.state),
                    },
                )
            )
        except Exception as error:
            happened.put(error)

    Thread(target=run_turn).start()  # on its own thread, the turn is committed even if the client leaves
    sent: set[str] = set()
    while "done" not in sent:
        event = happened.get()
        if isinstance(event, Exception):
            if not sent:
                raise event
            yield "error", as_problem(event).document()
            event = "done", {"sender_id": message.sender_id, "message_id": message.message_id, "messages": []}
        elif event[0] == "error":
            event = "error", as_problem(UpstreamFailed(event[1]["detail"])).document()
        elif event[0] == "done" and not sent & {"text", "error"}:
            texts = [reply.text for reply in event[1]["messages"] if reply.text]
            yield from (("text", {"text": f"\n\n{text}" if place else text}) for place, text in enumerate(texts))
        sent.add(event[0])
        yield event
