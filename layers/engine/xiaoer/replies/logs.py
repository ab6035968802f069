"""Sends have a log of their own, so that `replies.log_level` can raise it alone."""

import sys

from aws_lambda_powertools import Logger

from xiaoer.base.correlation import add_correlation
from xiaoer.base.logs import count, logger

reply_logger = Logger(service="xiaoer-replies", stream=sys.stderr)
reply_logger.addFilter(add_correlation)


def set_log_level(level: str | None) -> None:
    reply_logger.setLevel(level or logger.log_level)


def record_send(channel: str, result: str, **details: object) -> None:
    """`result` is sent, retry or failed."""
    count("reply.send.count", channel=channel, result=result)
    log = reply_logger.warning if result == "failed" else reply_logger.info
    log("delivery", extra={"channel": channel, "result": result, **details})
