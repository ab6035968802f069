from dataclasses import dataclass
from decimal import Decimal

from xiaoer.aws.table import Item, Table
from xiaoer.base import clock

_KEPT_FOR = 40 * 86400


@dataclass(eq=False, repr=False)
class UsageLedger:
    """What a model with a daily cap has used, as one item for each day."""

    table: Table

    def spent(self, model: str, day: str) -> tuple[int, Decimal]:
        item = self.table.get(_key(model, day)) or {}
        return item.get("tokens", 0), Decimal(str(item.get("cost", 0)))

    def add(self, model: str, day: str, tokens: int, cost: Decimal) -> None:
        amounts = {":tokens": tokens, ":cost": cost, ":expires": int(clock.now() + _KEPT_FOR), ":format": 1}
        update = {
            "TableName": self.table.name,
            "Key": {name: {"S": value} for name, value in _key(model, day).items()},
            "UpdateExpression": "ADD #tokens :tokens, #cost :cost SET #expires = :expires, #format = :format",
            "ExpressionAttributeNames": {f"#{name[1:]}": name[1:] for name in amounts},
            "ExpressionAttributeValues": {name: {"N": str(value)} for name, value in amounts.items()},
        }
        self.table.write({"Update": update})


def _key(model: str, day: str) -> Item:
    return {"pk": f"USAGE#{model}", "sk": day}
