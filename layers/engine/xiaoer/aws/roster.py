"""The staff, and the replies that they have saved."""

from dataclasses import dataclass

from xiaoer.aws.items import loaded, stored
from xiaoer.aws.table import Item, Table
from xiaoer.desk.records import SavedReply
from xiaoer.desk.staff import Member, owner_of

_PARTITION, _SAVED = "STAFF", "SAVED"


@dataclass(eq=False, repr=False)
class Roster:
    table: Table

    def add(self, member: Member) -> None:
        self.table.write(self.table.put({**_key(member.id), **stored(member)}))

    def remove(self, member_id: str) -> None:
        self.table.write(self.table.delete(_key(member_id)))

    def member(self, member_id: str) -> Member | None:
        item = self.table.get(_key(member_id))
        return loaded(Member, item) if item else None

    def members(self) -> list[Member]:
        found = (loaded(Member, item) for item in self.table.query("pk = :pk", {"pk": _PARTITION}))
        return sorted(found, key=lambda member: member.name.casefold())

    def holder_of(self, key: str) -> Member | None:
        """Read for each request, so a key that is revoked stops at once."""
        member_id = owner_of(key)
        member = self.member(member_id) if member_id else None
        return member if member and member.has_key(key) else None


@dataclass(eq=False, repr=False)
class SavedReplies:
    table: Table

    def by_id(self) -> dict[str, SavedReply]:
        return {item["sk"]: loaded(SavedReply, item) for item in self.table.query("pk = :pk", {"pk": _SAVED})}

    def save(self, reply_id: str, reply: SavedReply) -> None:
        self.table.write(self.table.put({"pk": _SAVED, "sk": reply_id, **stored(reply)}))

    def remove(self, reply_id: str) -> None:
        self.table.write(self.table.delete({"pk": _SAVED, "sk": reply_id}))


def _key(member_id: str) -> Item:
    return {"pk": _PARTITION, "sk": member_id}
