"""Logs and metrics. Neither ever holds a customer's words or a secret."""

import sys
import traceback

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import MetricUnit, single_metric

logger = Logger(service="xiaoer", stream=sys.stderr)


class BotFault(Exception):
    """A mistake in the bot or its settings that shows only at run time. Its message is safe to log."""


def log_failure(event: str, error: BaseException, **fields: object) -> None:
    """Other exceptions' messages can quote a customer or a URL with a key, so they appear only at DEBUG."""
    frames = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)]
    aws_response = getattr(error, "response", None)
    aws_code = aws_response.get("Error", {}).get("Code") if isinstance(aws_response, dict) else None
    cause = str(error) if isinstance(error, BotFault) else aws_code
    logger.error(event, extra={"error": type(error).__name__, "cause": cause, "frames": frames[-8:], **fields})
    logger.debug(event, exc_info=error)


def count(name: str, value: float = 1, **dimensions: str) -> None:
    with single_metric(name=name, unit=MetricUnit.Count, value=value, namespace="xiaoer") as metric:
        for dimension, label in dimensions.items():
            metric.add_dimension(name=dimension, value=label)
