from collections.abc import Sequence
from dataclasses import dataclass

from xiaoer.aws.clients import client
from xiaoer.base.ids import digest, new_id

_BATCH = 10


@dataclass(eq=False, repr=False)
class Queue:
    url: str

    def send(self, body: str, *group: str) -> None:
        client("sqs").send_message(QueueUrl=self.url, **_entry(body, group))

    def send_all(self, messages: Sequence[tuple[str, str]]) -> None:
        """Bodies and their groups, in order. A platform can post a thousand at once, and waits only seconds."""
        if len(messages) == 1:
            self.send(*messages[0])
            return
        for start in range(0, len(messages), _BATCH):
            entries = [
                {"Id": str(index), **_entry(body, (group,))}
                for index, (body, group) in enumerate(messages[start : start + _BATCH])
            ]
            if client("sqs").send_message_batch(QueueUrl=self.url, Entries=entries).get("Failed"):
                raise ConnectionError("SQS took only part of a batch")

    def retry_in(self, receipt_handle: str, seconds: int) -> None:
        client("sqs").change_message_visibility(
            QueueUrl=self.url, ReceiptHandle=receipt_handle, VisibilityTimeout=seconds
        )


def _entry(body: str, group: Sequence[str]) -> dict[str, str]:
    """SQS allows few characters in a group's name, hence the hash. Duplicates are the table's to catch."""
    return {"MessageBody": body, "MessageGroupId": digest(group, 32), "MessageDeduplicationId": new_id()}
