"""API Gateway: a chat platform's callback. Platforms wait 1 to 3 seconds, so this imports little."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from xiaoer.base.logs import log_failure
from xiaoer.base.refusals import Refusal, Unavailable
from xiaoer.bootstrap import intake
from xiaoer.lambdas.requests import request_in
from xiaoer.web.errors import gateway_problem, status_of


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    try:
        receipt = intake().receive(event["pathParameters"]["channel"], request_in(event))
    except Refusal as refusal:
        return gateway_problem(refusal)
    except Exception as error:
        log_failure("callback was not queued", error)
        return gateway_problem(Unavailable("The message was not queued. Send it again."))
    return {"statusCode": status_of(receipt), "headers": {"Content-Type": receipt.content_type}, "body": receipt.body}
