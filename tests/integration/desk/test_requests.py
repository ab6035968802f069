"""No request for a person is lost."""

import pytest

from tests.formats.test_stored_formats import restore
from tests.support.desk import Guest, Member, go_to
from tests.support.shop import ROOT

HOUR, DAY = 3600, 86400


def mails(shop):
    shop.stack.pollers.drain()
    return [entry["content"] for entry in shop.stack.catcher.caught if entry["channel"] == "email"]


def notices(shop, crm):
    shop.stack.pollers.drain()
    return [request.json["content"] for request in crm.accepted]


def test_a_request_stays_open_until_staff_close_it_and_the_bot_helps_meanwhile(store, ann):
    store.say("talk to a person")
    store.wait(3 * DAY)
    assert "still with our staff" in store.turns()[-1]["messages"][-1]["text"]
    assert store.say("track A1001").text == "A1001: in Shanghai"
    assert [(row["id"], row["handled_by"]) for row in ann.rows("status=open")] == [("u1", "bot")]
    assert ann.change(handled_by="bot").json["status"] == "open"
    assert ann.change(status="closed").json["status"] == "closed"
    assert ann.sees("status=open") == []
    assert ann.change(status="open").json["handled_by"] == "bot"
    assert ann.sees("status=open") == ["u1"]


def test_asking_again_keeps_the_place_in_the_queue(store, ann):
    for sender in ("u1", "u2"):
        store.say("talk to a person", sender=sender)
    store.wait(2 * HOUR)
    store.say("talk to a person")
    assert ann.sees("status=open") == ["u1", "u2"]


def test_staff_are_reminded_ever_less_often_until_one_answers(store, crm, ann):
    store.say("talk to a person")
    counts = []
    for _ in range(4):
        store.wait(31 * 60)
        counts.append(len(notices(store, crm)))
    assert counts == [2, 2, 3, 3]
    assert notices(store, crm)[1].startswith("Still waiting for staff. The request is 31 minutes old.\nu1")
    ann.reply("Sorry for the wait")
    store.wait(3 * DAY)
    assert len(notices(store, crm)) == 3


def test_at_night_a_guest_hears_when_staff_are_back_and_is_mailed_their_reply(office, crm, ann):
    go_to(4, 22)
    guest = Guest(office)
    answer = guest.say("talk to a person").text
    assert ("back on Monday at 09:00" in answer, "email address" in answer) == (True, True)
    assert guest.say("it's mei@example.org, thanks").text == "Thank you. Our staff will reach you at mei@example.org."
    assert guest.say("where is my parcel").text == "Which parcel?"
    office.wait(2 * DAY)
    assert len(notices(office, crm)) == 1
    office.wait(11 * HOUR + 60)
    assert "mei@example.org" in notices(office, crm)[1]
    assert ann.sees("q=Mei@Example.org") == [guest.id]

    ann.reply("Good morning. Which order?", to=guest.id)
    (mail,) = mails(office)
    assert (mail["to"], "Good morning. Which order?" in mail["body"]) == (["mei@example.org"], True)
    office.wait(3 * DAY)
    assert guest.come() == guest.id
    assert ("Ann", "Good morning. Which order?") in [
        (turn.get("name"), turn["messages"][0]["text"]) for turn in guest.turns()
    ]
    assert guest.say("track A1001").messages == []
    assert office.conversation(guest.id)["handled_by"] == "human"
    assert notices(office, crm)[-1].endswith("> track A1001")


def test_at_night_a_task_that_was_broken_off_adds_no_second_question(office):
    go_to(1, 20)
    guest = Guest(office)
    guest.say("where is my parcel")
    assert guest.say("talk to a person").text.endswith("can they reach you at?")
    assert "reach you at mei@example.org" in guest.say("mei@example.org").text
    assert guest.say("continue").text.endswith("Which parcel?")


def test_the_hours_are_told_in_chinese(office):
    go_to(1, 20)
    guest = Guest(office)
    assert "明天 09:00" in guest.say("转人工").text
    assert "13800138000" in guest.say("我的电话是１３８００１３８０００").text


def test_within_hours_staff_take_over_and_a_signed_in_customer_is_never_asked_for_an_address(office):
    go_to(1, 10)
    assert office.say("talk to a person").text == "I'm passing you to a person, who will reply here."
    go_to(1, 20)
    assert "email" not in office.say("talk to a person", sender="u2").text


def test_an_address_that_a_task_asked_for_is_not_taken_as_a_contact(office):
    go_to(1, 20)
    guest = Guest(office)
    guest.say("talk to a person")
    guest.say("where is my parcel")
    assert "reach you" not in guest.say("13800138000").text


@pytest.mark.parametrize("change", [{"handled_by": "bot"}, {"status": "closed"}], ids=str)
def test_once_staff_have_let_go_the_bot_answers(store, ann, change):
    store.say("talk to a person")
    ann.reply("Done")
    ann.change(**change)
    assert store.say("track A1001").text == "A1001: in Shanghai"


def test_a_late_answer_goes_to_staff_even_if_the_sweep_has_not_come(store, ann):
    store.say("talk to a person")
    ann.reply("Which order?")
    go_to(6, 12)
    assert store.say("A1001").messages == []
    assert ann.rows("status=open")[0]["unread"] == 1


def test_a_reply_is_mailed_only_if_the_customer_does_not_answer_it(shop, ann):
    shop.say("talk to a person")
    shop.request("PATCH", "/v1/conversations/u1", {"email": "u1@example.org"})
    ann.reply("Hello")
    shop.say("hi")
    shop.wait(6 * 60)
    assert mails(shop) == []
    shop.say("still there?")
    ann.reply("Yes")
    ann.reply("It ships today")
    assert mails(shop) == []
    shop.wait(6 * 60)
    assert [mail["body"].split("\n\n")[:2] for mail in mails(shop)] == [["Yes", "It ships today"]]


def test_closing_mails_what_the_customer_may_not_have_seen(shop, ann):
    shop.say("talk to a person", "write to u1@example.org")
    ann.reply("Refunded")
    ann.change(status="closed")
    assert [mail["to"] for mail in mails(shop)] == [["u1@example.org"]]


def test_a_reply_is_only_for_the_customer_who_asked(store, ann):
    tokens = [store.request("POST", "/v1/tokens", {"sender_id": "tab", "customer_id": c}).json for c in ("u1", "u2")]
    first, second = (token["token"] for token in tokens)
    store.request("POST", "/v1/messages", {"sender_id": "tab", "text": "talk to a person"}, key=first)
    store.wait(31 * 60)
    store.request("POST", "/v1/messages", {"sender_id": "tab", "text": "hello"}, key=second)
    ann.reply("Your refund is made", to="tab")
    read = [store.request("GET", "/v1/conversations/tab/turns", key=key).body for key in (first, second)]
    assert [b"Your refund" in body for body in read] == [True, False]


def test_only_a_guest_s_token_is_renewed_after_it_has_expired_and_not_for_ever(shop):
    guest, customer = Guest(shop), shop.request("POST", "/v1/tokens", {"sender_id": "u1"}).json["token"]
    shop.wait(2 * HOUR)
    assert (guest.say("hello").status, shop.request("POST", "/v1/guests", key=customer).status) == (401, 401)
    shop.wait(30 * DAY)
    assert shop.request("POST", "/v1/guests", key=guest.token).status == 401


def test_the_handoffs_of_release_1_are_open_requests(store):
    restore(store, ROOT / "tests/formats/1-midway.jsonl")
    ann = Member(store, "Ann")
    assert ann.sees("status=open") == ["waiting", "served"]
    store.wait(2 * HOUR)
    assert ann.sees("status=open") == ["waiting", "served"]
