"""API Gateway: messages, history, operators and the pages."""

from collections.abc import Callable
from functools import cache
from typing import Any

from xiaoer.lambdas.requests import request_in
from xiaoer.web.direct import answer_message


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    if (event["httpMethod"], event["path"]) == ("POST", "/v1/messages"):
        request = request_in(event)
        if response := answer_message(request.headers, request.query, request.body):
            return response
    stage = event["requestContext"].get("stage")
    if event["requestContext"].get("path") == f"/{stage}" and event["path"] == "/":
        return {"statusCode": 308, "headers": {"Location": f"/{stage}/"}}  # the pages' relative links need the slash
    return _app()(event, context)


@cache
def _app() -> Callable[[dict[str, Any], Any], dict[str, Any]]:
    from mangum import Mangum
    from mangum.adapter import DEFAULT_TEXT_MIME_TYPES

    from xiaoer.web.app import create_app
    from xiaoer.web.errors import CONTENT_TYPE

    return Mangum(create_app(), lifespan="off", text_mime_types=[*DEFAULT_TEXT_MIME_TYPES, CONTENT_TYPE])
