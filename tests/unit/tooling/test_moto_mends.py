"""
Each mend of moto, with the fault that it mends. When a `without` test fails, a new moto has made that mend needless.

The session's local stack keeps moto mended, so these put moto's own functions back for a while.
"""

import copy
import threading
from contextlib import ExitStack, suppress
from unittest.mock import patch

import pytest
from botocore.exceptions import ClientError
from moto.dynamodb.comparisons import FuncAttrExists
from moto.dynamodb.models import DynamoDBBackend
from moto.dynamodb.models.table import Table
from moto.dynamodb.responses import DynamoHandler
from moto.sqs.models import Message
from moto.sqs.responses import SQSResponse

from xiaoer.aws.clients import client

mended_or_not = pytest.mark.parametrize("mended", [False, True], ids=["without", "with"])


@pytest.fixture
def moto(on_moto, stack, mended):
    with ExitStack() as patches:
        mends = [(DynamoHandler, "call_action"), (SQSResponse, "call_action"), (Table, "query")]
        for owner, name in () if mended else (*mends, (DynamoDBBackend, "transact_write_items")):
            patches.enter_context(patch.object(owner, name, getattr(owner, name).__wrapped__))
        if not mended:
            patches.enter_context(patch.object(Table, "__deepcopy__", None))
        yield stack


def overlapping(mended, owner, method, call):
    """Runs `call` twice, holding the first at `method` until the second gets there too, or is kept out by the lock."""
    original, arrived, results = getattr(owner, method), threading.Barrier(2), []

    def held(*arguments, **options):
        with suppress(threading.BrokenBarrierError):
            arrived.wait(0.5 if mended else 60)
        return original(*arguments, **options)

    with patch.object(owner, method, held):
        threads = [threading.Thread(target=lambda: results.append(call())) for _ in range(2)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    return results


@mended_or_not
def test_two_conditional_writes_at_once_have_one_winner(moto, mended):
    write = moto.table.put({"pk": "race", "sk": "1"}, "attribute_not_exists(pk)")
    results = overlapping(mended, FuncAttrExists, "expr", lambda: moto.table.write(write))
    assert sum(result is not None for result in results) == (1 if mended else 2)


@mended_or_not
def test_two_pollers_at_once_do_not_get_the_same_message(moto, mended):
    url = moto.template.names["Inbox"]
    client("sqs").send_message(QueueUrl=url, MessageBody="1", MessageGroupId="g", MessageDeduplicationId=str(mended))
    results = overlapping(mended, Message, "mark_received", lambda: client("sqs").receive_message(QueueUrl=url))
    assert sum(len(result.get("Messages", ())) for result in results) == (1 if mended else 2)


def fill(table, count):
    for number in range(count):
        table.write(table.put({"pk": f"other-{number}", "sk": "1"}))


@mended_or_not
def test_a_transaction_copies_only_its_own_items(moto, mended):
    copied = []
    reconstruct = copy._reconstruct

    def counting(value, *arguments, **options):
        copied.append(type(value).__name__)
        return reconstruct(value, *arguments, **options)

    with patch.object(copy, "_reconstruct", counting):
        moto.table.transact([moto.table.put({"pk": "new", "sk": "1"})])
    assert ("Table" not in copied) is mended


@mended_or_not
def test_a_failed_transaction_is_undone_either_way(moto, mended):
    table = moto.table
    table.write(table.put({"pk": "p", "sk": "kept", "data": "old"}))
    writes = [table.put({"pk": "p", "sk": key, "data": "new"}) for key in ("kept", "added")]
    with pytest.raises(ClientError):
        table.transact([*writes, table.put({"pk": "p", "sk": "refused"}, "attribute_exists(pk)")])
    assert [(item["sk"], item["data"]) for item in table.scan()] == [("kept", "old")]


@mended_or_not
def test_a_query_looks_only_at_its_partition(moto, mended):
    fill(moto.table, 20)
    looked_at, all_items = [], Table.all_items

    def counting(table):
        return [looked_at.append(item) or item for item in all_items(table)]

    with patch.object(Table, "all_items", counting):
        assert len(list(moto.table.query("pk = :pk", {"pk": "other-1"}))) == 1
    assert (len(looked_at) < 20) is mended
