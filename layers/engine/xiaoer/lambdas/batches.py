"""What the queue-triggered functions share."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aws_lambda_powertools.utilities.batch import SqsFifoPartialProcessor, process_partial_response
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord

from xiaoer.aws.queues import Queue
from xiaoer.base.logs import log_failure


class RecordFailed(Exception):
    """Stands in for the real error, whose message Powertools would log."""


def process_batch(event: dict[str, Any], work: Callable[[str], None]) -> Any:
    def handle(record: SQSRecord) -> None:
        try:
            work(record.body)
        except Exception as error:
            log_failure("queued work failed", error)
            # Left alone, it would hold up its conversation for the queue's whole visibility timeout.
            with suppress(Exception):
                wait = min(2 ** int(record.attributes.approximate_receive_count), 300)
                Queue(record.queue_url).retry_in(record.receipt_handle, wait)
            raise RecordFailed from None

    processor = SqsFifoPartialProcessor(skip_group_on_error=True)
    processor.raise_on_entire_batch_failure = False
    return process_partial_response(event, handle, processor)
