from dataclasses import dataclass

from xiaoer.aws.clients import client
from xiaoer.base.ids import digest, new_id


@dataclass(frozen=True)
class Queue:
    url: str

    def send(self, body: str, *group: str) -> None:
        """SQS allows few characters in a group's name, hence the hash. Duplicates are the table's to catch."""
        client("sqs").send_message(
            QueueUrl=self.url, MessageBody=body, MessageGroupId=digest(group, 32), MessageDeduplicationId=new_id()
        )

    def retry_in(self, receipt_handle: str, seconds: int) -> None:
        client("sqs").change_message_visibility(
            QueueUrl=self.url, ReceiptHandle=receipt_handle, VisibilityTimeout=seconds
        )
