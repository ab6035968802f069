"""
The stack's one table. An item's `data` is exact JSON; its other attributes are what conditions and indexes need.

    pk                    sk                          holds
    C#<conversation>      STATE                       the dialogue state, its lease and rate counter
                          TURN#<sequence>             a turn
                          MESSAGE#<message id>        which turn answered it, for 8 days
                          RECEIPT#<name>              what a decision or an event came to, for 8 days
                          SESSION#<id>                a closed session
                          OUT#<channel>#<position>    a reply still to be sent
                          SENT#<position>             one that was sent, or has failed
                          LIST#<list>                 its entry in one of the inbox's lists, or under a search term
                          RECORD#<sequence>           what a member of staff did to it
                          FILE#<attachment>           when that file is to be deleted
                          EXAMPLE#<kind>#<id>         what leads to it from a report
    D#<customer>          <name>                      a value of the customer's store
    STAFF                 <id>                        a member of staff
    SAVED                 <id>                        a saved reply
    WRITES#<digest>       WRITES                      a customer's latest attempt at a write
    ANSWERS               see answers.py              the live answers
    REPORT#<partition>    <day>#<item>                a share of that day's counts
    PROGRAM#<version>     PROGRAM                     flows that tasks have pinned
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from boto3.dynamodb.types import TypeDeserializer, TypeSerializer
from botocore.exceptions import ClientError

from xiaoer.aws.clients import client
from xiaoer.aws.items import Item as Item
from xiaoer.aws.items import upgrade
from xiaoer.base import clock
from xiaoer.base.ids import digest

DUE_SHARDS = 8


def conversation_key(conversation_id: str, sort_key: str = "STATE") -> Item:
    return {"pk": f"C#{conversation_id}", "sk": sort_key}


def due(conversation_id: str, at: float) -> Item:
    """The attributes that put an item in the index of what is due."""
    return {"due_shard": int(digest(conversation_id, 4), 16) % DUE_SHARDS, "due_at": at}


def listed(name: str, at: float, owner: str) -> Item:
    """The attributes that put an item in a list. Its owner's hash parts it from others of the same millisecond."""
    return {"listed_in": name, "listed_at": int(at * 1000) * 1000 + int(digest(owner, 4), 16) % 1000}


def condition_failed(error: Exception) -> bool:
    if not isinstance(error, ClientError):
        return False
    reasons = [reason.get("Code") for reason in error.response.get("CancellationReasons", ())]
    return error.response["Error"]["Code"] == "ConditionalCheckFailedException" or "ConditionalCheckFailed" in reasons


@dataclass(eq=False, repr=False)
class Table:
    """Speaks in plain values. `put`, `update` and `delete` describe a write, for `write` or `transact` to make."""

    name: str

    def get(self, key: Item) -> Item | None:
        found = client("dynamodb").get_item(TableName=self.name, Key=_typed(key), ConsistentRead=True).get("Item")
        item = upgrade(_plain(found)) if found else None
        return item if item and not _expired(item) else None

    def query(self, condition: str, values: Item, *, expired_too: bool = False, **options: Any) -> Iterator[Item]:
        if "IndexName" not in options:
            options["ConsistentRead"] = True
        request = {"TableName": self.name, "KeyConditionExpression": condition, **_values(values), **options}
        while True:
            page = client("dynamodb").query(**request)
            yield from (item for item in map(_plain, page["Items"]) if expired_too or not _expired(item))
            if "LastEvaluatedKey" not in page:
                return
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]

    def scan(self) -> Iterator[Item]:
        """For export only: no function may read the whole table."""
        for page in client("dynamodb").get_paginator("scan").paginate(TableName=self.name, ConsistentRead=True):
            yield from map(_plain, page["Items"])

    def put(self, item: Item, condition: str | None = None, values: Item | None = None) -> Item:
        return {"Put": self._request(condition, values, Item=_typed({"format": 1, **item}))}

    def delete(self, key: Item, condition: str | None = None, values: Item | None = None) -> Item:
        return {"Delete": self._request(condition, values, Key=_typed(key))}

    def update(self, key: Item, changes: Item, condition: str, values: Item | None = None) -> Item:
        """A change to None removes the attribute. The format stays as it is, unless it is among the changes."""
        kept = {name: value for name, value in changes.items() if value is not None}
        setting = {"format": "if_not_exists(#format, :new_format)", **{name: f":new_{name}" for name in kept}}
        assignments = ", ".join(f"#{name} = {value}" for name, value in setting.items())
        removing = ", ".join(f"#{name}" for name in changes if name not in kept)
        return {
            "Update": self._request(
                condition,
                {"new_format": 1, **(values or {}), **{f"new_{name}": value for name, value in kept.items()}},
                Key=_typed(key),
                UpdateExpression=f"SET {assignments}" + (f" REMOVE {removing}" if removing else ""),
                ExpressionAttributeNames={f"#{name}": name for name in ("format", *changes)},
            )
        }

    def add(self, key: Item, amounts: Mapping[str, int]) -> Item:
        """To the numbers of an item, which need not exist. A repeat adds again, so a transaction must guard it."""
        adding = ", ".join(f"#n{place} :n{place}" for place in range(len(amounts)))
        return {
            "Update": self._request(
                None,
                {"format": 1, **{f"n{place}": amount for place, amount in enumerate(amounts.values())}},
                Key=_typed(key),
                UpdateExpression=f"SET #format = :format ADD {adding}",
                ExpressionAttributeNames={"#format": "format", **{f"#n{n}": name for n, name in enumerate(amounts)}},
            )
        }

    def write(self, write: Item, **options: str) -> Item | None:
        """None if its condition failed."""
        ((kind, request),) = write.items()
        try:
            response = getattr(client("dynamodb"), f"{kind.lower()}_item")(**request, **options)
        except ClientError as error:
            if condition_failed(error):
                return None
            raise
        return _plain(response.get("Attributes", {}))

    def transact(self, writes: list[Item]) -> None:
        client("dynamodb").transact_write_items(TransactItems=writes)

    def erase(self, partition: str, *, but: str | None = None) -> None:
        items = self.query("pk = :pk", {"pk": partition}, expired_too=True, ProjectionExpression="pk, sk")
        pending = [{"DeleteRequest": {"Key": _typed(key)}} for key in items if key["sk"] != but]
        while pending:
            response = client("dynamodb").batch_write_item(RequestItems={self.name: pending[-25:]})
            pending[-25:] = response.get("UnprocessedItems", {}).get(self.name, [])

    def _request(self, condition: str | None, values: Item | None, **rest: Any) -> Item:
        conditional = {"ConditionExpression": condition} if condition else {}
        return {"TableName": self.name, **conditional, **(_values(values) if values else {}), **rest}


def _expired(item: Item) -> bool:
    return "expires" in item and bool(item["expires"] <= clock.now())  # TTL deletes days late


def _values(values: Item) -> Item:
    return {"ExpressionAttributeValues": _typed({f":{name}": value for name, value in values.items()})}


def _typed(item: Mapping[str, Any]) -> Item:
    exact = {name: Decimal(str(value)) if isinstance(value, float) else value for name, value in item.items()}
    return {name: TypeSerializer().serialize(value) for name, value in exact.items() if value is not None}


def _plain(item: Mapping[str, Any]) -> Item:
    return {name: _as_number(TypeDeserializer().deserialize(value)) for name, value in item.items()}


def _as_number(value: object) -> object:
    """Attributes hold times and counts, which are reckoned with as floats. Money is in `data`."""
    if not isinstance(value, Decimal):
        return value
    return int(value) if value == int(value) else float(value)
