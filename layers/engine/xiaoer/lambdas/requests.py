"""What the functions behind API Gateway share."""

import base64
from typing import Any

from xiaoer.replies.channel import Callback


def request_in(event: dict[str, Any]) -> Callback:
    body = event.get("body") or ""
    return Callback(
        method=event["httpMethod"],
        headers={name.lower(): value for name, value in (event.get("headers") or {}).items()},
        query=event.get("queryStringParameters") or {},
        body=base64.b64decode(body) if event.get("isBase64Encoded") else body.encode(),
    )
