"""The Medusa starter, on a real Medusa. `make test-medusa` installs that, and runs these."""

import os
from decimal import Decimal
from pathlib import Path
from uuid import uuid4

import pytest

from tests.support.desk import Guest
from tests.support.medusa import ADDRESS, Line, running
from tests.support.shop import Shop
from tests.support.starters import approve, starter

INSTALLED = os.environ.get("MEDUSA_INSTALLED")
pytestmark = pytest.mark.skipif(not INSTALLED, reason="run by `make test-medusa`")
TOTAL, MUG = Decimal("53.90"), Decimal("9.45")


@pytest.fixture(scope="module")
def medusa():
    with running(Path(INSTALLED).resolve()) as medusa:
        yield medusa


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return starter("medusa", tmp_path_factory.mktemp("medusa"))


@pytest.fixture
def line(serve, medusa):
    return Line(serve, medusa)


@pytest.fixture
def shop(stack, bot, line):
    return Shop(stack).deploy(bot, **line.settings)


@pytest.fixture
def email():
    return f"{uuid4().hex}@example.com"


@pytest.fixture
def order(medusa, email):
    return medusa.buy(email)


def about(shop, order, request, *answers):
    return shop.say(request, order.number, *answers, sender=order.customer)


def ask_for_a_refund(shop, order):
    return about(shop, order, "refund my order", "the mug", "1", "it is chipped")


def is_with_staff(shop, order):
    return shop.conversation(order.customer)["handled_by"] == "human"


@pytest.mark.parametrize("by_phone", [False, True])
def test_a_guest_tracks_an_order_by_its_number_and_a_contact(shop, order, email, by_phone):
    guest, contact = Guest(shop), "775 555 0107" if by_phone else email.upper()
    reply = [guest.say(text) for text in ("where is my order", order.number, contact)][-1].text
    assert all(part in reply for part in (f"Order {order.number} (", "Teapot", "Mug", "53.90 USD) is being prepared"))
    order.ship()
    reply = guest.say(f"check my order {order.number}").text
    assert "is on its way" in reply
    assert f"1Z{order.number} https://post.example/1Z" in reply
    order.deliver()
    assert "is delivered" in guest.say(f"check my order {order.number}").text


def test_a_guest_with_another_orders_email_learns_nothing(shop, medusa, order):
    medusa.buy("bob@example.com")
    guest = Guest(shop)
    reply = [guest.say(text) for text in ("where is my order", order.number, "bob@example.com")][-1]
    assert "can't find an order with those details" in reply.text


def test_a_signed_in_customer_is_shown_only_their_own_orders(shop, medusa, order, email):
    later, bobs = medusa.buy(email), medusa.buy("bob@example.com")
    cards = shop.say("check my order", sender=order.customer).cards
    assert [card["object"]["id"] for card in cards] == [later.number, order.number]
    assert "53.90 USD" in str(cards[0])
    assert "can't find" in shop.say(bobs.number, sender=order.customer).text


@pytest.mark.parametrize("lost", [None, "answer"])
def test_a_new_address_keeps_the_recipient_and_the_country(shop, line, order, lost):
    asked = about(shop, order, "change my delivery address", "9 Elm St", "Austin", "TX", "73301")
    line.loses = lost
    shop.press(asked.buttons["Yes"], order.customer)
    shop.wait(60)
    assert "new address" in shop.turns(order.customer)[-1]["messages"][-1]["text"]
    new = {"address_1": "9 Elm St", "address_2": "", "city": "Austin", "province": "TX", "postal_code": "73301"}
    assert {key: order["shipping_address"][key] for key in ADDRESS} == ADDRESS | new


@pytest.mark.parametrize("words", [["cancel my order"], ["change my address", "9 Elm St", "Austin", "TX", "73301"]])
def test_a_packed_order_has_not_shipped_but_only_staff_can_change_it(shop, order, words):
    order.pack()
    assert "being prepared" in about(shop, order, "where is my order").text
    shop.say(*words, "yes", sender=order.customer)
    assert (order["status"], order["shipping_address"]["city"], is_with_staff(shop, order)) == ("pending", "Reno", True)


@pytest.mark.parametrize("lost", [None, "answer"])
def test_an_order_is_cancelled_and_repaid_once(shop, line, order, lost):
    yes = about(shop, order, "cancel my order").buttons["Yes"]
    line.loses = lost
    assert "being cancelled" in shop.press(yes, order.customer).text
    shop.press(yes, order.customer)
    shop.say("yes", sender=order.customer)
    shop.wait(600)
    assert (order["status"], order.refunds, len(line.writes)) == ("canceled", [TOTAL], 1)
    assert not is_with_staff(shop, order)
    assert "53.90 USD" in shop.say("where is my refund", sender=order.customer).text
    assert "53.90 USD) is cancelled" in shop.say("where is my order", sender=order.customer).text


def test_a_cancellation_in_chinese_releases_a_payment_that_was_not_captured(shop, medusa, email):
    order = medusa.buy(email, captured=False)
    assert "已提交取消" in about(shop, order, "取消订单", "确认").text
    assert (order["status"], order.refunds, bool(order.payment["canceled_at"])) == ("canceled", [], True)
    assert not is_with_staff(shop, order)


@pytest.mark.parametrize("lost", [None, "answer"])
def test_chosen_items_are_refunded_once(shop, line, order, lost):
    yes = ask_for_a_refund(shop, order.ship()).buttons["Yes"]
    line.loses = lost
    shop.press(yes, order.customer)
    assert order.refunds == []
    assert "9.45 USD is on its way back" in approve(shop, order.customer)
    shop.press(yes, order.customer)
    shop.say("yes", sender=order.customer)
    shop.wait(600)
    assert (order.refunds, len(line.writes)) == ([MUG], 1)
    assert "refund of 9.45 USD" in shop.say("where is my refund", sender=order.customer).text


def test_a_refund_that_cannot_be_found_after_a_doubt_goes_to_staff_and_is_not_sent_again(shop, line, order):
    ask_for_a_refund(shop, order.ship())
    line.loses = "request"
    shop.say("yes", sender=order.customer)
    assert "on its way back" not in approve(shop, order.customer)
    shop.wait(600)
    assert (order.refunds, line.writes, is_with_staff(shop, order)) == ([], [], True)


def test_a_refund_is_what_was_paid_after_a_discount(shop, medusa, email):
    method = {"type": "percentage", "target_type": "order", "value": 20, "currency_code": "usd"}
    medusa.post("/admin/promotions", code="FIFTH", type="standard", status="active", application_method=method)
    order = medusa.buy(email, promo_codes=["FIFTH"]).ship()
    ask_for_a_refund(shop, order)
    shop.say("yes", sender=order.customer)
    approve(shop, order.customer)
    assert order.refunds == [Decimal("7.56")]


def test_what_was_kept_is_refunded_in_full_after_the_rest_came_back(shop, order):
    order.ship().send_back("Mug")
    asked = about(shop, order, "refund my order", "the mug", "it is chipped")
    assert "Refund 9.45 USD for 1 × Mug" in asked.text


def test_an_order_with_more_to_come_is_not_called_delivered(shop, order):
    order.ship("Mug").deliver()
    assert "is on its way" in about(shop, order, "where is my order").text


def test_a_return_whose_answer_is_lost_goes_to_staff_and_is_not_begun_again(shop, line, order):
    about(shop, order.ship(), "I want to return an item", "teapot", "it is too small")
    line.loses = "answer"
    shop.say("yes", "yes", sender=order.customer)
    shop.wait(600)
    assert (len(order.returns), len(line.writes), is_with_staff(shop, order)) == (1, 1, True)


def test_a_wrong_key_is_not_taken_for_a_wrong_order(shop, bot, order):
    guest = Guest(shop.deploy(bot, MEDUSA_KEY="sk_wrong"))
    reply = [guest.say(text) for text in ("where is my order", order.number, order["email"])][-1]
    assert "can't look up orders just now" in reply.text


def test_a_second_refund_goes_to_staff(shop, medusa, order):
    medusa.post(f"/admin/payments/{order.ship().payment['id']}/refund", amount=1)
    ask_for_a_refund(shop, order)
    assert (order.refunds, is_with_staff(shop, order)) == ([1], True)


def test_an_exchange_is_a_return_that_says_what_is_wanted(shop, order):
    asked = about(shop, order.ship(), "I want to exchange an item", "teapot", "the larger teapot", "yes")
    assert "exchange is requested" in asked.text
    (made,), (teapot,) = order.returns, order.lines("Teapot")
    assert made["status"] == "requested"
    assert [(item["item_id"], item["quantity"], item["note"]) for item in made["items"]] == [
        (teapot["id"], 1, "Exchange for: the larger teapot")
    ]
    assert "The return is approved" in shop.say("check the status of my return", sender=order.customer).text
    assert "How many of the 2 × Mug" in shop.say("I want to return an item", sender=order.customer).text
