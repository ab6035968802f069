"""One refund for one consent."""

import threading

import pytest

from tests.support.races import at_once
from tests.support.servers import HANG_UP, Response
from tests.support.shop import changed_store
from xiaoer.base import clock
from xiaoer.bootstrap import turns
from xiaoer.dialogue.messages import UserMessage


def ask(store, order="A1001"):
    return store.say(f"refund {order}", "it is broken")


def said(store, sender="u1"):
    return [message["text"] for turn in store.turns(sender) for message in turn["messages"]]


def takes_then(backend, response):
    return lambda request: backend.refund(request) and response


def test_a_refund_is_sent_with_its_key_headers_and_exact_amount(store, backend):
    ask(store)
    assert store.say("yes").text == "Refund R1 is on its way."
    (write,) = backend.writes
    assert write.body == b'{"order_id":"A1001","amount":19.90,"reason":"it is broken"}'
    assert (write.headers["authorization"], len(write.headers["idempotency-key"])) == ("Bearer shop-token", 24)
    assert [turn["messages"][0]["text"] for turn in store.turns()][-1:] == ["Refund R1 is on its way."]
    assert len(store.turns()) == 3
    assert "shop-token" not in str(list(store.stack.table.scan()))


@pytest.mark.parametrize("ids", [["m1", "m1"], ["m1", "m2"]])
@pytest.mark.parametrize("by_button", [True, False])
def test_two_yeses_at_once_refund_once(on_moto, store, backend, ids, by_button):
    content = {"payload": ask(store).buttons["Yes"]} if by_button else ask(store) and {"text": "yes"}
    results = at_once(lambda message_id: store.send(message_id=message_id, **content), ids)
    assert len(backend.writes) == 1
    assert sum("R1" in result.text for result in results) == (2 if ids[0] == ids[1] else 1)


def test_a_yes_sent_before_the_question_is_no_consent(store, backend):
    store.say("refund A1001")
    early = UserMessage(sender_id="u1", message_id="early", text="yes", customer_id="u1", received_at=clock.now())
    store.say("it is broken")
    assert "out of date" in turns().run(early).turn.messages[0].text
    assert backend.refunds == []
    assert "19.90" in store.say("yes").text
    clock.advance(5)
    assert "R1" in store.say("yes").text


def test_a_yes_in_the_same_millisecond_as_the_question_comes_after_it(store, backend, monkeypatch):
    now = int(clock.wall())
    monkeypatch.setattr(clock, "wall", lambda: now)
    store.say("refund A1001", "it is broken")
    now += 0.0002
    assert "R1" in store.say("yes").text
    assert len(backend.refunds) == 1


def test_a_yes_in_reply_to_another_answer_is_no_consent(store, backend):
    first = ask(store).json["message_id"]
    second = store.say("no, it's A1002").json["message_id"]
    assert first != second
    store.say("yes", in_reply_to=first)
    assert backend.refunds == []


def test_an_old_button_is_out_of_date(store, backend):
    old = ask(store).buttons["Yes"]
    store.press(old)
    new = ask(store, "A1002").buttons["Yes"]
    assert "out of date" in store.press(old).text
    assert len(backend.refunds) == 1
    assert "R2" in store.press(new).text


@pytest.mark.parametrize("between", ["what are your opening hours", "no, it's A1002"])
def test_consent_is_void_after_a_pause_or_a_correction(store, backend, between):
    button = ask(store).buttons["Yes"]
    store.say(between)
    assert "out of date" in store.press(button).text
    assert backend.refunds == []


@pytest.mark.parametrize("answer", [Response(500), Response(200, b"<html>"), HANG_UP, Response(302)])
@pytest.mark.parametrize("settled_by", ["sweep", "next turn"])
def test_an_unknown_outcome_is_settled_with_the_same_key(store, backend, answer, settled_by):
    ask(store)
    backend.faults = [takes_then(backend, answer)]
    assert "checking" in store.say("yes", message_id="m1").text
    assert "checking" in store.say("yes", message_id="m1").text
    if settled_by == "sweep":
        store.wait(60)
    else:
        assert "R1" in store.say("hello").text
    assert len({(write.headers["idempotency-key"], write.body) for write in backend.writes}) == 1
    assert (len(backend.writes), len(backend.refunds)) == (2, 1)
    assert said(store).count("Refund R1 is on its way.") == 1


def test_a_backend_that_takes_it_and_then_hangs_gives_checking(store, backend):
    released = threading.Event()
    backend.faults = [lambda request: backend.refund(request) and released.wait(20) and Response(200)]
    ask(store)
    assert "checking" in store.say("yes").text
    released.set()
    store.wait(4000)  # the session closes, and the attempt outlives it
    assert (len(backend.refunds), said(store)[-1]) == (1, "Refund R1 is on its way.")


@pytest.mark.parametrize("status", [400, 401, 403, 404, 409, 422, 429])
def test_a_refusal_takes_the_error_branch(store, backend, status):
    backend.faults = [lambda _: Response(status)]
    ask(store)
    assert store.say("yes").text == "The refund was refused."
    store.wait(600)
    assert (len(backend.writes), store.conversation()["active_task"]) == (1, None)


def test_a_backend_that_is_down_is_not_written_to(store, backend):
    ask(store)
    backend.server.close()
    assert "nothing has been done" in store.say("yes").text
    assert "didn't work" in store.say("track A1001").text


def test_a_refusal_inside_a_200_takes_the_error_branch(store, backend, tmp_path):
    wrapped = "timeout: 2s\n    ok: body.get('code', 0) == 0\n    result: body.get('data', body)"
    store.deploy(changed_store(tmp_path, "bot.yaml", "timeout: 2s", wrapped))
    backend.faults = [lambda _: Response(200, {"code": 7}), lambda _: Response(200, {"code": 0, "data": {"id": "W9"}})]
    ask(store)
    assert store.say("yes").text == "The refund was refused."
    ask(store)
    assert store.say("yes").text == "Refund W9 is on its way."


@pytest.mark.parametrize(("status", "settles"), [(401, False), (404, False), (409, False), (429, False), (422, True)])
def test_while_settling_only_a_refusal_of_the_request_itself_counts(store, backend, status, settles):
    backend.faults = [lambda _: Response(503), lambda _: Response(status)]
    ask(store)
    store.say("yes")
    store.wait(60)
    assert (said(store)[-1] == "The refund was refused.") == settles
    assert (store.conversation()["checking"] is None) == settles


def test_no_other_write_starts_and_nothing_is_erased_while_one_is_unknown(store, backend):
    backend.faults = [lambda _: Response(503)] * 10
    ask(store)
    store.say("yes")
    assert "can't start that" in store.say("refund A1002").text
    assert "A1002: in Hangzhou" in store.say("track A1002").text
    assert store.request("DELETE", "/v1/conversations/u1").status == 409
    assert len({write.headers["idempotency-key"] for write in backend.writes}) == 1


def test_the_sweep_backs_off_and_gives_it_to_staff_after_23_hours(store, backend, crm):
    backend.faults = [lambda _: Response(503)] * 100
    ask(store)
    store.say("yes")
    for _ in range(10):
        store.wait(20)
    assert len(backend.writes) in (4, 5)
    tries = len(backend.writes)
    store.wait(23 * 3600)
    store.wait(3600)
    state = store.conversation()
    assert (len(backend.writes), state["handled_by"], state["checking"]) == (tries, "human", None)
    assert backend.writes[0].headers["idempotency-key"] in state["summary"]
    assert crm.accepted[0].json["content"] == state["summary"]


def test_a_backend_that_ignores_the_key_is_never_asked_twice(store, backend, tmp_path):
    store.deploy(changed_store(tmp_path, "bot.yaml", "timeout: 2s", "timeout: 2s\n    idempotent: false"))
    backend.faults = [takes_then(backend, Response(500))]
    ask(store)
    assert "a colleague will check" in store.say("yes").text
    store.wait(7200)
    assert (len(backend.writes), store.conversation()["handled_by"]) == (1, "human")


def test_a_flow_that_fails_after_its_write_still_tells_the_customer(store, backend):
    backend.faults = [lambda _: Response(200, {"no_id": True})]
    ask(store)
    assert store.say("yes").text == "That's done."
    assert store.conversation()["checking"] is None


def test_another_customers_order_looks_like_none(store):
    missing = store.say("refund A9999").messages
    assert store.say("A2001").messages == missing
    store.say("never mind", "I'd like a refund")
    assert store.click("order", "A2001").messages == missing
    assert "I can't find that order." in missing[0]["text"]


@pytest.mark.parametrize(
    ("order_id", "path"), [("../admin", "/orders/..%2Fadmin"), ("A1001?x=1", "/orders/A1001%3Fx%3D1"), ("..", None)]
)
def test_an_id_stays_in_its_place_in_the_url(store, backend, tmp_path, order_id, path):
    store.deploy(changed_store(tmp_path, "flows/track_parcel.yaml", r"pattern: 'A\d{4}', ", ""))
    store.say("where is my parcel")
    store.click("order", order_id)
    assert [request.path for request in backend.server.requests] == ([path] if path else [])


@pytest.mark.parametrize("change", ["renamed", "removed"])
def test_a_task_finishes_on_the_version_that_it_began_with(store, backend, tmp_path, change):
    store.say("refund A1001")
    folder = changed_store(tmp_path, "flows/refund.yaml", "reason", "why")
    changed_store(tmp_path, "bot.yaml", "post: /refunds", "post: /v2/refunds")
    if change == "removed":
        (folder / "flows/refund.yaml").unlink()
    store.deploy(folder)
    assert store.say("it is broken", "yes").text == "Refund R1 is on its way."
    assert (backend.writes[0].path, backend.refunds[0]["reason"]) == ("/refunds", "it is broken")


def test_the_demo_shops_writes_change_its_data(demo):
    assert "R1002" in demo.say("refund A1002", "it is chipped", "yes").text
    assert "1 Long Road" in demo.say("change the address of A1003", "1 Long Road, Leeds", "yes").text
    assert "is cancelled" in demo.say("cancel order A1003", "yes").text
    assert "refunded" in demo.say("check order A1002").text
    assert "delivered" in demo.say("check order A1002", sender="u2").text
    assert "can't find" in demo.say("check order B2001").text


def test_a_write_that_the_backend_calls_ok_is_done_even_with_no_result(store, backend, tmp_path):
    wrapped = "timeout: 2s\n    ok: body.get('code', 0) == 0\n    result: body.data if 'code' in body else body"
    store.deploy(changed_store(tmp_path, "bot.yaml", "timeout: 2s", wrapped))
    backend.faults = [lambda _: Response(200, {"code": 0})]
    ask(store)
    assert store.say("yes").text == "That's done."


def test_a_second_customer_under_one_sender_id_hears_nothing_of_the_first(store, backend):
    def token(customer):
        return store.request("POST", "/v1/tokens", {"sender_id": "u1", "customer_id": customer}).json["token"]

    def transcript(customer):
        return store.request("GET", "/v1/conversations/u1/turns", key=token(customer)).body.decode()

    backend.faults = [takes_then(backend, Response(500))]
    ask(store)
    store.say("yes")
    greeted = store.request("POST", "/v1/messages", {"sender_id": "u1", "text": "hello"}, key=token("u2"))
    store.wait(60)
    assert greeted.text == "Hello! How can I help?"
    assert ("A1001" in transcript("u2"), "R1" in transcript("u2"), "R1 is on" in transcript("u1")) == (
        False,
        False,
        True,
    )
