"""API Gateway: a chat platform's callback. Platforms wait 1 to 3 seconds, so this imports little."""

import base64
import json
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from xiaoer.base.logs import log_failure
from xiaoer.base.problems import CONTENT_TYPE, Problem
from xiaoer.replies.channel import Callback
from xiaoer.service.wiring.intake import intake


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    body = event.get("body") or ""
    callback = Callback(
        method=event["httpMethod"],
        headers={name.lower(): value for name, value in (event.get("headers") or {}).items()},
        query=event.get("queryStringParameters") or {},
        body=base64.b64decode(body) if event.get("isBase64Encoded") else body.encode(),
    )
    try:
        receipt = intake().receive(event["pathParameters"]["channel"], callback)
    except Problem as problem:
        return _refusal(problem)
    except Exception as error:
        log_failure("callback was not queued", error)
        return _refusal(Problem(503, "The message was not queued. Send it again."))
    return {"statusCode": receipt.status, "headers": {"Content-Type": receipt.content_type}, "body": receipt.body}


def _refusal(problem: Problem) -> dict[str, Any]:
    headers = {"Content-Type": CONTENT_TYPE, **problem.headers}
    return {"statusCode": problem.status, "headers": headers, "body": json.dumps(problem.document())}
