"""The functions' log as a person reads it."""

import logging

from xiaoer.base.logs import logger
from xiaoer.replies.logs import reply_logger
from xiaoer.tooling.terminal.transcripts import printable

_ABOUT = ("action", "tool", "stage", "step", "channel", "server", "provider", "result", "status", "reason")


def in_words(record: logging.LogRecord) -> str:
    fields = vars(record)
    about = [str(fields[name]) for name in _ABOUT if fields.get(name)]
    cause = fields.get("cause") or " at ".join(filter(None, [fields.get("error"), *fields.get("frames", ())[-1:]]))
    return ": ".join(filter(None, [record.getMessage(), *about, cause]))


def log_in_words() -> None:
    """Whoever turns the level up wants every field, so then the lines stay JSON."""
    for log in (logger, reply_logger) if logger.log_level >= logging.WARNING else ():
        log.registered_handler.setFormatter(_InWords())


class _InWords(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(f"{record.levelname.lower()}: {in_words(record)}")
