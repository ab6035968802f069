"""What a call that must act only once came to, so that a repeat of it gets the same answer."""

from dataclasses import dataclass
from typing import Any

from xiaoer.aws.conversations import REMEMBER_MESSAGES_FOR
from xiaoer.aws.table import Item, Table, conversation_key
from xiaoer.base import clock, exact_json


@dataclass(eq=False, repr=False)
class Receipts:
    table: Table

    def get(self, conversation_id: str, name: str) -> Any:
        item = self.table.get(conversation_key(conversation_id, f"RECEIPT#{name}"))
        return exact_json.loads(item["data"]) if item else None

    def write_for(self, conversation_id: str, name: str, value: Any) -> Item:
        """For the commit that acts."""
        key, until = conversation_key(conversation_id, f"RECEIPT#{name}"), int(clock.now() + REMEMBER_MESSAGES_FOR)
        return self.table.put({**key, "data": exact_json.dumps(value), "expires": until})
