"""One id on every log line about a message, from its webhook to the delivery of its answer."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import ParamSpec, TypeVar

from xiaoer.base.ids import digest
from xiaoer.base.logs import logger

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_current: ContextVar[str | None] = ContextVar("correlation_id", default=None)


@contextmanager
def correlated(conversation_id: str, message_id: str) -> Iterator[None]:
    """The id is a hash of what every function already knows, so no queue or item has to carry it."""
    token = _current.set(digest((conversation_id, message_id)))
    try:
        yield
    finally:
        _current.reset(token)


def with_correlation(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For work on other threads, which would start with no id."""
    context = copy_context()
    return lambda *args, **kwargs: context.copy().run(work, *args, **kwargs)


def add_correlation(record: logging.LogRecord) -> bool:
    record.correlation_id = _current.get()
    return True


logger.addFilter(add_correlation)
