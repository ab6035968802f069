"""API Gateway: messages, history, operators and the pages."""

from typing import Any

from mangum import Mangum
from mangum.adapter import DEFAULT_TEXT_MIME_TYPES

from xiaoer.web.app import create_app
from xiaoer.web.errors import CONTENT_TYPE

_serve = Mangum(create_app(), lifespan="off", text_mime_types=[*DEFAULT_TEXT_MIME_TYPES, CONTENT_TYPE])


def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
    stage = event["requestContext"].get("stage")
    if event["requestContext"].get("path") == f"/{stage}" and event["path"] == "/":
        return {"statusCode": 308, "headers": {"Location": f"/{stage}/"}}  # the pages' relative links need the slash
    return _serve(event, context)
