import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
import schemathesis
from hypothesis import HealthCheck, given, seed, settings
from schemathesis.checks import not_a_server_error

from tests.support.races import at_once
from tests.support.servers import Response

CONVERSATIONS = 200


@pytest.mark.exhaustive
def test_schemathesis_finds_no_server_error(store, serve):
    def through_the_gateway(request):
        response = store.stack.gateway.request(request.method, request.path, request.headers, request.body)
        return Response(response.status, response.body, {"Content-Type": response.headers.get("content-type", "")})

    url = serve(through_the_gateway).url
    store.say("refund A1001")
    operations = [result.ok() for result in schemathesis.openapi.from_url(f"{url}/openapi.json").get_all_operations()]
    statuses = Counter()
    for operation in operations:
        modes = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

        @seed(7)
        @settings(max_examples=80, deadline=None, database=None, suppress_health_check=list(HealthCheck))
        @given(next(modes) | next(modes))
        def fuzz(case):
            if "conversation_id" in (case.path_parameters or {}) and case.method != "DELETE" and statuses.total() % 2:
                case.path_parameters["conversation_id"] = "u1"  # a random id never gets past "not found"
            response = case.call(base_url=url, headers={"Authorization": f"Bearer {store.stack.api_key}"})
            statuses[response.status_code] += 1
            case.validate_response(response, checks=[not_a_server_error])

        fuzz()
    assert len(operations) >= 11
    assert min(statuses[200], statuses[404], statuses[422]) > 50


@pytest.mark.exhaustive
def test_a_load_run_loses_and_doubles_nothing(store, backend, crm):
    """Half by the API and half by webhook; each message is sent up to three times at once, and each yes twice over."""

    def post(sender, by_webhook, message):
        body = {"sender_id": sender, "message_id": message[0], "text": message[1]}
        for _ in range(20):
            result = store.webhook(body) if by_webhook else store.request("POST", "/v1/messages", body)
            if result.status != 503:
                return result.status
        return 503

    def converse(number):
        chance, sender, by_webhook = random.Random(number), f"c{number}", number % 2
        backend.orders[f"A{number:04d}"] = {"customer_id": sender, "status": "paid", "total": Decimal(number)}
        for messages in ([("m1", f"refund A{number:04d}")], [("m2", "it is broken")], [("m3", "yes"), ("m4", "yes")]):
            statuses = at_once(lambda message: post(sender, by_webhook, message), messages * chance.randint(1, 3))
            assert set(statuses) == {202 if by_webhook else 200}
            while by_webhook and (sender, messages[-1][0]) not in answered():
                assert time.monotonic() < deadline
                time.sleep(0.1)

    def answered():
        return {(body.get("sender_id"), body.get("in_reply_to")) for body in (r.json for r in list(crm.accepted))}

    deadline = time.monotonic() + 1200
    store.stack.pollers.start()
    with ThreadPoolExecutor(10) as customers:
        list(customers.map(converse, range(CONVERSATIONS)))
    store.stack.pollers.stop()
    store.wait(120)

    assert sorted(refund["amount"] for refund in backend.refunds) == list(range(CONVERSATIONS))
    for number in range(CONVERSATIONS):
        turns = store.turns(f"crm:c{number}" if number % 2 else f"c{number}")
        assert sorted(turn["message_id"] for turn in turns if turn["input"]) == ["m1", "m2", "m3", "m4"]
        assert sum("on its way" in message["text"] for turn in turns for message in turn["messages"]) == 1
    delivered = {request.headers["webhook-id"]: request.json for request in crm.accepted}.values()
    assert sum("content" in body for body in delivered) == CONVERSATIONS
    assert sum("on its way" in body["message"]["text"] for body in delivered if "message" in body) == CONVERSATIONS / 2
    assert (store.queued("InboxDeadLetters"), store.queued("OutboxDeadLetters")) == (0, 0)
