"""Step Functions: runs one group of the handler chain's stages."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from xiaoer.service.wiring.chain import stages


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return stages().run(event)
