import pytest
from botocore.exceptions import ClientError

from tests.support.aws_calls import intercepted


@pytest.mark.parametrize("reason", ["TransactionConflict", "ThrottlingError"])
def test_a_reply_is_not_sent_twice_because_recording_it_was_cancelled(shop, crm, reason):
    cancelled = []

    def cancel_twice(operation, parameters, proceed):
        if operation == "TransactWriteItems" and "SENT#" in str(parameters) and len(cancelled) < 2:
            cancelled.append(operation)
            response = {"Error": {"Code": "TransactionCanceledException"}, "CancellationReasons": [{"Code": reason}]}
            raise ClientError(response, operation)
        return proceed()

    shop.say("hello")
    shop.call("via_crm", text="once")
    with intercepted(cancel_twice):
        shop.drain()
    assert (len(cancelled), crm.texts, [reply["status"] for reply in shop.replies()]) == (2, ["once"], ["sent"])
