"""The schedule: does whatever is due."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from xiaoer.service.wiring.upkeep import sweep


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, int]:
    return sweep().run(context.get_remaining_time_in_millis() / 1000)
