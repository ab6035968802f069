"""API Gateway: messages, history, operators and the pages."""

import gc
from functools import cache
from typing import Any

gc.set_threshold(300_000)  # a cold start makes fewer objects than this and little garbage, so it collects none

from mangum import Mangum
from mangum.adapter import DEFAULT_TEXT_MIME_TYPES

from xiaoer.base.problems import CONTENT_TYPE
from xiaoer.web.app import create_app


@cache
def _serving(*routes: str) -> Mangum:
    return Mangum(create_app(*routes), lifespan="off", text_mime_types=[*DEFAULT_TEXT_MIME_TYPES, CONTENT_TYPE])


_messages = _serving("messages")  # a waiting customer does not pay for loading the other routes


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    stage = event["requestContext"].get("stage")
    if event["requestContext"].get("path") == f"/{stage}" and event["path"] == "/":
        return {"statusCode": 308, "headers": {"Location": f"/{stage}/"}}  # the pages' relative links need the slash
    return (_messages if event.get("path") == "/v1/messages" else _serving())(event, context)
