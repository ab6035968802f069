"""Keeps a file up to date with the local table, so that a process that is killed loses only its last seconds."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xiaoer.aws.clients import client
from xiaoer.aws.table import Table
from xiaoer.base.logs import log_failure
from xiaoer.tooling.local.moto_mends import TABLE_LOCK
from xiaoer.tooling.table_files import save_table

_EVERY = 2
_WRITES = ("PutItem", "UpdateItem", "DeleteItem", "TransactWriteItems", "BatchWriteItem")


@contextmanager
def saving(table: Table, path: Path) -> Iterator[None]:
    changed, stopping = threading.Event(), threading.Event()
    for operation in _WRITES:
        client("dynamodb").meta.events.register(f"after-call.dynamodb.{operation}", lambda **_: changed.set())

    def keep_saving() -> None:
        while not stopping.wait(_EVERY):
            if changed.is_set():
                changed.clear()
                try:
                    with TABLE_LOCK:  # or the file could hold half of a commit
                        save_table(table, path)
                except Exception as error:
                    log_failure(f"the table was not saved to {path}", error)

    thread = threading.Thread(target=keep_saving, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
