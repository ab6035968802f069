from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from xiaoer.aws.table import Item, Table


@dataclass(eq=False, repr=False)
class MemoryTable(Table):
    """For one caller at a time: with no race to lose, every write's condition holds."""

    name: str = "memory"
    items: dict[tuple[str, str], Item] = field(default_factory=dict)

    def get(self, key: Item) -> Item | None:
        return self.items.get((key["pk"], key["sk"]))

    def query(self, condition: str, values: Item, *, expired_too: bool = False, **options: Any) -> Iterator[Item]:
        if options.get("IndexName") == "due":
            in_shard = [item for item in self.items.values() if item.get("due_shard") == values["shard"]]
            return (item for item in in_shard if item["due_at"] <= values["now"])
        keys = [
            (partition, key)
            for partition, key in self.items
            if partition == values["pk"]
            and key.startswith(values.get("sk", ""))
            and values.get("first", key) <= key <= values.get("last", key)
        ]
        return iter([self.items[key] for key in sorted(keys, reverse=not options.get("ScanIndexForward", True))])

    def put(self, item: Item, condition: str | None = None, values: Item | None = None) -> Item:
        return {"key": item, "item": item}

    def delete(self, key: Item, condition: str | None = None, values: Item | None = None) -> Item:
        return {"key": key, "item": {}}

    def update(self, key: Item, changes: Item, condition: str, values: Item | None = None) -> Item:
        return {"key": key, "item": {**(self.get(key) or key), **changes}}

    def add(self, key: Item, amounts: Mapping[str, int]) -> Item:
        held = self.get(key) or key
        return {"key": key, "item": {**held, **{name: held.get(name, 0) + more for name, more in amounts.items()}}}

    def write(self, write: Item, **options: str) -> Item:
        key = write["key"]["pk"], write["key"]["sk"]
        self.items.pop(key, None)
        if item := {name: value for name, value in write["item"].items() if value is not None}:
            self.items[key] = item
        return item

    def transact(self, writes: list[Item]) -> None:
        for write in writes:
            self.write(write)
