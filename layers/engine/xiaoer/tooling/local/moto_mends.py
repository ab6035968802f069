"""Every place where moto is made to behave like AWS. Each has a test that shows the fault."""

import copy
import inspect
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import wraps
from typing import Any
from unittest.mock import patch

from moto.dynamodb.models import DynamoDBBackend
from moto.dynamodb.models.table import Table
from moto.dynamodb.responses import DynamoHandler
from moto.sqs.responses import SQSResponse

TABLE_LOCK = threading.RLock()  # whoever holds it sees the table stand still


def mend_moto() -> ExitStack:
    mends = ExitStack()
    for service, lock in ((DynamoHandler, TABLE_LOCK), (SQSResponse, threading.RLock())):
        mends.enter_context(patch.object(service, "call_action", _one_at_a_time(service.call_action, lock)))
    transact = _undoing_only_its_items(DynamoDBBackend.transact_write_items)
    mends.enter_context(patch.object(DynamoDBBackend, "transact_write_items", transact))
    mends.enter_context(patch.object(Table, "__deepcopy__", lambda table, memo: table, create=True))
    mends.enter_context(patch.object(Table, "query", _within_the_partition(Table.query)))
    return mends


def _one_at_a_time(call_action: Callable[[Any], Any], lock: AbstractContextManager[object]) -> Callable[[Any], Any]:
    """moto checks a condition and then writes, with nothing to stop another thread between the two."""

    @wraps(call_action)
    def locked(handler: Any) -> Any:
        with lock:
            return call_action(handler)

    return locked


def _undoing_only_its_items(transact: Callable[[Any, Any], None]) -> Callable[[Any, Any], None]:
    """To roll back, moto copies the whole table once for each write of a transaction."""

    @wraps(transact)
    def undoing(backend: Any, writes: list[dict[str, Any]]) -> None:
        before = []
        for request in (request for write in writes for request in write.values()):
            table = backend.get_table(request["TableName"])
            key = backend.get_keys_value(table, request.get("Key") or request["Item"])
            before.append((table, key, copy.deepcopy(table.get_item(*key))))
        try:
            transact(backend, writes)
        except Exception:
            for table, (partition, sort), item in before:
                table.delete_item(partition, sort)
                if item:
                    table.items[partition][sort] = item
            raise

    return undoing


def _within_the_partition(query: Callable[..., Any]) -> Callable[..., Any]:
    """moto looks through the whole table for a partition's items."""
    parameters = inspect.signature(query)

    @wraps(query)
    def narrowed(table: Any, hash_key: Any, *arguments: Any, **options: Any) -> Any:
        if parameters.bind(table, hash_key, *arguments, **options).arguments.get("index_name"):
            return query(table, hash_key, *arguments, **options)
        with patch.object(table, "all_items", lambda: table.items.get(hash_key, {}).values()):
            return query(table, hash_key, *arguments, **options)

    return narrowed
