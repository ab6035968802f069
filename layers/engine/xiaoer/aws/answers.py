"""
Live answers, in the partition ANSWERS.

    HEAD                the latest version, and how many answers there are
    ANSWER#<id>         one of them, whole
    CHANGE#<version>    what the search needs of its latest edit, so one query brings a function up to date
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from botocore.exceptions import ClientError

from xiaoer.aws.items import loaded, stored
from xiaoer.aws.table import Item, Table
from xiaoer.base import clock
from xiaoer.base.ids import new_id
from xiaoer.base.refusals import Conflict, NotFound, Stale, Unavailable
from xiaoer.knowledge.live_answers import MAX_ANSWERS, Digest, LiveAnswer, Wording

_TRIES = 10
_DELETIONS_KEPT_FOR = 86400
_RANGE = "pk = :pk AND sk BETWEEN :first AND :last"


@dataclass(frozen=True)
class Expecting:
    """What the editor believes is there, so that two people do not overwrite each other unseen."""

    exists: bool | None = None
    versions: frozenset[str] | None = None

    def check(self, found: LiveAnswer | None) -> None:
        if found is None and (self.exists or self.versions is not None):
            raise Stale("This answer has been deleted.")
        if found and (self.exists is False or (self.versions is not None and str(found.version) not in self.versions)):
            raise Stale(
                f"{found.updated_by} saved this answer at {found.updated_at:%Y-%m-%d %H:%M} UTC. Read that first."
            )


@dataclass(eq=False, repr=False)
class AnswerShelf:
    table: Table

    def get(self, answer_id: str) -> LiveAnswer | None:
        item = self.table.get(_key(f"ANSWER#{answer_id}"))
        return loaded(LiveAnswer, item) if item else None

    def every(self, after: str = "") -> Iterator[LiveAnswer]:
        """By id."""
        items = self.table.query(_RANGE, {"pk": "ANSWERS", "first": f"ANSWER#{after}", "last": "ANSWER$"})
        return (loaded(LiveAnswer, item) for item in items if item["sk"] != f"ANSWER#{after}")

    def changes(self, after: int) -> Iterator[tuple[int, Digest]]:
        items = self.table.query(_RANGE, {"pk": "ANSWERS", "first": _change(after + 1)["sk"], "last": "CHANGE$"})
        return ((int(item["sk"].removeprefix("CHANGE#")), loaded(Digest, item)) for item in items)

    def save(self, wording: Wording, digest: Digest, by: str, expecting: Expecting) -> LiveAnswer:
        saved = self._edit(wording, digest, by, expecting)
        assert saved is not None
        return saved

    def delete(self, answer_id: str, expecting: Expecting) -> None:
        self._edit(None, Digest(id=answer_id), "", expecting)

    def _edit(self, wording: Wording | None, digest: Digest, by: str, expecting: Expecting) -> LiveAnswer | None:
        """Edits take turns at HEAD. So versions appear in order, and the count is exact."""
        edit_id, key = new_id(), _key(f"ANSWER#{digest.id}")
        for _ in range(_TRIES):
            head = self.table.get(_key("HEAD")) or {"edition": 0, "answers": 0}
            before, version = self.get(digest.id), head["edition"] + 1
            expecting.check(before)
            if not (wording or before):
                raise NotFound("There is no such answer.")
            count = head["answers"] + bool(wording) - bool(before)
            if count > MAX_ANSWERS:
                mend = "Delete one, or move them into the bot's files with `xiaoer pull`."
                raise Conflict(f"There are already {MAX_ANSWERS:,} live answers, which is the limit. {mend}")
            now = datetime.fromtimestamp(int(clock.now()), UTC)
            edit = {"id": digest.id, "version": version, "updated_at": now, "updated_by": by}
            answer = LiveAnswer.model_validate({**dict(wording), **edit}) if wording else None
            expiry = {} if answer else {"expires": int(clock.now() + _DELETIONS_KEPT_FOR)}
            unmoved = "attribute_not_exists(pk) OR edition = :seen"
            writes = [
                self.table.put({**_key("HEAD"), "edition": version, "answers": count}, unmoved, {"seen": version - 1}),
                self.table.put({**_change(version), **stored(digest), **expiry, "edit_id": edit_id}),
                self.table.put({**key, **stored(answer)}) if answer else self.table.delete(key),
                *([self.table.delete(_change(before.version))] if before else []),
            ]
            if self._went_through(writes, version, edit_id):
                return answer
        raise Unavailable("Many answers are being saved at once. Send this again.", retry_after=1)

    def _went_through(self, writes: list[Item], version: int, edit_id: str) -> bool:
        try:
            self.table.transact(writes)
        except ClientError as error:
            if error.response["Error"]["Code"] != "TransactionCanceledException":
                raise
            # boto3 repeats a call whose response was lost, and the repeat finds HEAD moved by the first.
            return (self.table.get(_change(version)) or {}).get("edit_id") == edit_id
        return True


def _key(sort_key: str) -> Item:
    return {"pk": "ANSWERS", "sk": sort_key}


def _change(version: int) -> Item:
    return _key(f"CHANGE#{version:010d}")
