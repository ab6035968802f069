"""Reads a provider on another thread, so that the turn keeps its deadline and its lease whatever the socket does."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from queue import Empty, SimpleQueue
from threading import Event, Thread

from xiaoer.base.correlation import with_correlation
from xiaoer.base.logs import log_failure
from xiaoer.llm.messages import Ending, ModelFailed, Piece

_TICK = 0.25


def watched(
    events: Generator[Piece | Ending], seconds_left: Callable[[], float], longest_silence: float
) -> Iterator[Piece | Ending]:
    arrived: SimpleQueue[Piece | Ending | ModelFailed] = SimpleQueue()
    abandoned = Event()
    Thread(target=with_correlation(_read), args=(events, arrived, abandoned), daemon=True).start()
    heard_at = time.monotonic()
    try:
        while (wait := min(seconds_left(), heard_at + longest_silence - time.monotonic())) > 0:
            try:
                event = arrived.get(timeout=min(wait, _TICK))
            except Empty:
                continue
            if isinstance(event, ModelFailed):
                raise event
            yield event
            if isinstance(event, Ending):
                return
            heard_at = time.monotonic()
        raise ModelFailed("timeout")
    finally:
        abandoned.set()


def _read(
    events: Generator[Piece | Ending], arrived: SimpleQueue[Piece | Ending | ModelFailed], abandoned: Event
) -> None:
    try:
        with closing(events):  # hanging up stops the model, and its bill
            for event in events:
                if abandoned.is_set():
                    return
                arrived.put(event)
    except ModelFailed as failure:
        arrived.put(failure)
    except Exception as error:
        log_failure("provider raised", error)
        arrived.put(ModelFailed(type(error).__name__))
