"""Each test runs on moto and on the tests' table in memory, which keeps the two alike."""

from decimal import Decimal

import pytest
from botocore.exceptions import ClientError

from xiaoer.aws.clients import client
from xiaoer.aws.ledger import UsageLedger
from xiaoer.aws.table import condition_failed

KEY = {"pk": "p", "sk": "a"}


@pytest.fixture(params=["in memory", "on moto"])
def table(request):
    if request.param == "on moto":
        request.getfixturevalue("on_moto")
    table = request.getfixturevalue("stack").table
    assert request.param == "in memory" or "ResponseMetadata" in client("dynamodb").scan(TableName=table.name)
    table.write(table.put({**KEY, "n": 10, "s": "text"}))
    return table


@pytest.mark.parametrize(
    ("condition", "values", "holds"),
    [
        ("n > :v", {"v": 9}, True),
        ("n < :v", {"v": 9}, False),
        ("absent < :v", {"v": 9}, False),
        ("absent <> :v", {"v": 9}, True),
        ("s = :v", {"v": 10}, False),
        ("s IN (:v, :w)", {"v": "other", "w": "text"}, True),
        ("n BETWEEN :v AND :w AND begins_with(s, :x)", {"v": 2, "w": 10, "x": "te"}, True),
        ("attribute_exists(n) OR attribute_exists(absent) AND n = :v", {"v": 0}, True),
        ("(attribute_exists(n) OR attribute_exists(absent)) AND n = :v", {"v": 0}, False),
        ("NOT attribute_not_exists(n)", {}, True),
    ],
)
def test_a_write_is_made_only_if_its_condition_holds(table, condition, values, holds):
    written = table.write(table.update(KEY, {"n": 11, "s": None}, condition, values))
    assert (written is not None, table.get(KEY)["n"], "s" in table.get(KEY)) == (holds, 10 + holds, not holds)


def test_a_transaction_is_all_or_nothing(table):
    with pytest.raises(ClientError) as refused:
        table.transact([table.put({"pk": "p", "sk": "b"}), table.delete(KEY, "n = :v", {"v": 0})])
    assert condition_failed(refused.value)
    assert [item["sk"] for item in table.scan()] == ["a"]


@pytest.mark.parametrize(
    ("item", "condition", "values"),
    [({}, "status = :v", {"v": 1}), ({"s": "字" * 140_000}, None, None)],
    ids=["a reserved word", "too large"],
)
def test_what_dynamodb_refuses_is_refused(table, item, condition, values):
    with pytest.raises(ClientError, match="ValidationException"):
        table.write(table.put({**KEY, **item}, condition, values))


def test_pages_of_a_query_keep_their_order(table):
    for at, key in enumerate("dbec"):
        table.write(table.put({"pk": "p", "sk": key, "due_shard": 1, "due_at": 8 + at, "s": "text"}))
    backwards = table.query("pk = :pk", {"pk": "p"}, Limit=2, ScanIndexForward=False)
    assert [item["sk"] for item in backwards] == list("edcba")
    due = list(table.query("due_shard = :one AND due_at <= :now", {"one": 1, "now": 10}, IndexName="due", Limit=1))
    assert [(item["sk"], "s" in item) for item in due] == [("d", False), ("b", False), ("e", False)]


def test_amounts_add_up_exactly(table):
    ledger = UsageLedger(table)
    for cost in ("0.1", "0.2"):
        ledger.add("model", "day", 5, Decimal(cost))
    assert ledger.spent("model", "day") == (10, Decimal("0.3"))
