"""Event source mappings and the schedule. moto's own fire inside `send_message`, and ignore partial failures."""

import json
import threading
from datetime import UTC, datetime
from typing import Any

import boto3

from xiaoer.aws.clients import client
from xiaoer.base.logs import log_failure
from xiaoer.tooling.local.functions import Functions
from xiaoer.tooling.local.template import REGION, Template, Trigger

_WORKERS_FOR_A_QUEUE = 8
_SCHEDULE_SECONDS = 5  # more often than on AWS, since someone is watching


class Pollers:
    def __init__(self, template: Template, functions: Functions) -> None:
        self._template, self._functions = template, functions
        self._queues = list(template.triggers("SQS"))
        self._sent = {self._url(trigger): threading.Semaphore(0) for trigger in self._queues}
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []
        boto3.DEFAULT_SESSION.events.register("before-call.sqs.SendMessage", self._note_queue)
        boto3.DEFAULT_SESSION.events.register("after-call.sqs.SendMessage", self._wake_worker)

    def start(self) -> None:
        self._stopping.clear()
        work = [(self._work, (trigger, n == 0)) for trigger in self._queues for n in range(_WORKERS_FOR_A_QUEUE)]
        self._threads = [threading.Thread(target=job, args=given, daemon=True) for job, given in work]
        self._threads.append(threading.Thread(target=self._keep_schedule, daemon=True))
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for sent in self._sent.values() if self._threads else ():
            sent.release(_WORKERS_FOR_A_QUEUE)
        while self._threads:
            self._threads.pop().join()

    def drain(self) -> None:
        """Works the queues on this thread until nothing can be received."""
        while any([self.poll(trigger) for trigger in self._queues]):  # noqa: C419
            pass

    def run_schedule(self) -> None:
        event = {"source": "aws.events", "detail-type": "Scheduled Event", "time": datetime.now(UTC).isoformat()}
        for trigger in self._template.triggers("Schedule"):
            self._functions.invoke(trigger.function, {**event, "detail": {}})

    def poll(self, trigger: Trigger) -> bool:
        url, arn = self._url(trigger), self._template.resolve(trigger.properties["Queue"])
        batch = client("sqs").receive_message(
            QueueUrl=url, MaxNumberOfMessages=trigger.properties.get("BatchSize", 10), AttributeNames=["All"]
        )
        records = [_record(message, arn) for message in batch.get("Messages", ())]
        if records:
            response = self._functions.invoke(trigger.function, {"Records": records})
            failed = {failure["itemIdentifier"] for failure in response["batchItemFailures"]}
            for record in records:
                if record["messageId"] not in failed:
                    client("sqs").delete_message(QueueUrl=url, ReceiptHandle=record["receiptHandle"])
        return bool(records)

    def _work(self, trigger: Trigger, also_when_idle: bool) -> None:
        while not self._stopping.is_set():
            try:
                if self.poll(trigger):
                    continue
            except Exception as error:
                log_failure("function raised", error, function=trigger.function)
            self._sent[self._url(trigger)].acquire(timeout=1 if also_when_idle else None)

    def _keep_schedule(self) -> None:
        while not self._stopping.wait(_SCHEDULE_SECONDS):
            try:
                self.run_schedule()
            except Exception as error:
                log_failure("scheduled function raised", error)

    def _url(self, trigger: Trigger) -> str:
        return self._template.names[trigger.properties["Queue"]["GetAtt"].removesuffix(".Arn")]

    def _note_queue(self, params: dict[str, Any], context: dict[str, Any], **_: Any) -> None:
        context["queue_url"] = json.loads(params["body"])["QueueUrl"]

    def _wake_worker(self, context: dict[str, Any], **_: Any) -> None:
        if self._threads and context.get("queue_url") in self._sent:
            self._sent[context["queue_url"]].release()


def _record(message: dict[str, Any], arn: str) -> dict[str, Any]:
    return {
        "messageId": message["MessageId"],
        "receiptHandle": message["ReceiptHandle"],
        "body": message["Body"],
        "attributes": message["Attributes"],
        "messageAttributes": {},
        "md5OfBody": message["MD5OfBody"],
        "eventSource": "aws:sqs",
        "eventSourceARN": arn,
        "awsRegion": REGION,
    }
