"""Photos and PDFs: a form to upload one, the check before a message may carry it, links to it, and its end."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from xiaoer.aws.files import Files, NoBucket
from xiaoer.aws.pacing import Pacing
from xiaoer.aws.table import Table, conversation_key
from xiaoer.base import clock
from xiaoer.base.ids import digest, new_id
from xiaoer.base.refusals import Invalid, NotFound, TooFast, TooLarge
from xiaoer.desk.attachments import MAX_BYTES, TAKEN, ending_for, ending_of, kind_of
from xiaoer.replies.channel import Rate

LOOKING_SECONDS = 900  # for which a link in a transcript lasts
SENDING_SECONDS = 86400  # and one that is sent on, which must outlast 23 hours of retries
_UPLOAD_SECONDS = 300
_UPLOADS = Rate(sends=10, per=60)
_DUE_SHARD = -1  # of the index of what is due. The other shards hold conversations
_TOO_LARGE = f"a file may be up to 10 MB ({MAX_BYTES} bytes)"


@dataclass(eq=False, repr=False)
class Attachments:
    """Every key is below its conversation's, so the id of another conversation's attachment names nothing."""

    bucket: Files | None
    table: Table
    keep_for: float

    @property
    def files(self) -> Files:
        if self.bucket is None:
            raise NoBucket
        return self.bucket

    def invite(self, conversation_id: str, content_type: str, size: int) -> dict[str, Any]:
        files, ending = self.files, ending_for(content_type)
        if ending is None:
            raise Invalid.field("content_type", f"only {TAKEN} files are taken")
        if size > MAX_BYTES:
            raise TooLarge(f"size: {_TOO_LARGE}.")
        if wait := Pacing(self.table).take(f"uploads#{digest(conversation_id, 32)}", _UPLOADS):
            raise TooFast(f"sender_id: over {_UPLOADS.sends} uploads a minute.", retry_after=int(wait) + 1)
        attachment_id = f"{new_id()}.{ending}"
        key = _key("uploads", conversation_id, attachment_id)
        return {"id": attachment_id, **files.form(key, kind_of(attachment_id).content_type, size, _UPLOAD_SECONDS)}

    def accept(self, conversation_id: str, attachment_ids: Iterable[str]) -> None:
        """A form can be posted again until it expires, so what is kept is a copy of the bytes that were checked."""
        for attachment_id in attachment_ids:
            if self.files.has(_key("attachments", conversation_id, attachment_id)):
                continue
            content = self.files.get(_key("uploads", conversation_id, attachment_id))
            if content is None:
                raise Invalid.field("attachments", f"nothing was uploaded as {attachment_id} for this conversation")
            if ending_of(content) != attachment_id.rpartition(".")[2]:
                claimed = kind_of(attachment_id).content_type
                raise Invalid.field("attachments", f"the content of {attachment_id} is not {claimed}")
            self._store(conversation_id, attachment_id, content)

    def keep(self, conversation_id: str, content: bytes) -> str:
        """For a file that came another way. The same bytes get the same id, so a message can be tried again."""
        if (ending := ending_of(content)) is None:
            raise Invalid.field("attachments", f"only {TAKEN} files are taken")
        attachment_id = f"{digest([conversation_id, sha256(content).hexdigest()], 24)}.{ending}"
        self._store(conversation_id, attachment_id, content)
        return attachment_id

    def link(self, conversation_id: str, attachment_id: str, seconds: int = LOOKING_SECONDS) -> str:
        kind = kind_of(attachment_id)
        disposition = f'{"inline" if kind.is_shown else "attachment"}; filename="{attachment_id}"'
        key = _key("attachments", conversation_id, attachment_id)
        return self.files.link(key, kind.content_type, disposition, seconds)

    def require(self, conversation_id: str, attachment_id: str) -> None:
        if not self.files.has(_key("attachments", conversation_id, attachment_id)):
            raise NotFound("This conversation has no such attachment.")

    def link_for_shop(self, conversation_id: str, attachment_id: str) -> str:
        """A bot's tests run with no bucket, and their stubs get the id."""
        return self.link(conversation_id, attachment_id, SENDING_SECONDS) if self.bucket else attachment_id

    def erase(self, conversation_id: str) -> None:
        for folder in ("uploads", "attachments") if self.bucket else ():
            for key in self.files.keys(_key(folder, conversation_id, "")):
                self.files.delete(key)

    def expire(self, until: float) -> None:
        """Deletes those that are as old as the history may be. `until` is the wall time at which it must stop."""
        if self.bucket is None:
            return
        values = {"shard": _DUE_SHARD, "now": clock.now()}
        for due in self.table.query("due_shard = :shard AND due_at <= :now", values, IndexName="due"):
            if clock.wall() > until:
                return
            self.files.delete(_key("attachments", due["pk"].removeprefix("C#"), due["sk"].removeprefix("FILE#")))
            self.table.write(self.table.delete({"pk": due["pk"], "sk": due["sk"]}))

    def _store(self, conversation_id: str, attachment_id: str, content: bytes) -> None:
        """Its end is noted first, so that no crash leaves a file that nothing will delete."""
        if len(content) > MAX_BYTES:
            raise TooLarge(f"attachments: {_TOO_LARGE}.")
        end = {"due_shard": _DUE_SHARD, "due_at": clock.now() + self.keep_for}
        self.table.write(self.table.put({**conversation_key(conversation_id, f"FILE#{attachment_id}"), **end}))
        key = _key("attachments", conversation_id, attachment_id)
        self.files.put(key, content, kind_of(attachment_id).content_type)


def _key(folder: str, conversation_id: str, attachment_id: str) -> str:
    return f"{folder}/{digest(conversation_id, 32)}/{attachment_id}"  # an id may be a phone number, and links travel
