"""The flow language on a shop with rules of its own: tests/bots/retail."""

from decimal import Decimal

import pytest

from tests.support.retail import Guest, RetailBackend
from tests.support.shop import BOTS, Shop


def variant(item_id, price, available=True, **options):
    return {"item_id": item_id, "price": Decimal(price), "available": available, "options": options}


LAMPS = [
    variant("11", "30.10", colour="red"),
    variant("12", "35.20", colour="green"),
    variant("13", "9", False, colour="pink"),
]
BOOTS = [variant("21", "80.00", size="8"), variant("22", "80.50", size="9"), variant("23", "79.00", size="10")]
BOUGHT = [{"name": "Desk Lamp", "product_id": "1", **LAMPS[0]}, {"name": "Boots", "product_id": "2", **BOOTS[0]}]


def order(number, user_id, status):
    paid = [{"payment_method_id": "paypal_1"}]
    return {
        "order_id": number,
        "user_id": user_id,
        "status": status,
        "items": BOUGHT,
        "payment_history": paid,
        "address": {"country": "USA"},
    }


def user(user_id, zip_code, orders):
    methods = [
        {"id": "paypal_1", "source": "paypal"},
        {"id": "credit_card_2", "source": "credit_card"},
        {"id": "gift_card_3", "source": "gift_card", "balance": 2},
    ]
    return {
        "user_id": user_id,
        "email": f"{user_id}@example.com",
        "name": {"first_name": "Test", "last_name": user_id},
        "address": {"zip": zip_code},
        "payment_methods": {method["id"]: method for method in methods},
        "orders": orders,
    }


ORDERS = [
    order("#W0000001", "one", "pending"),
    order("#W0000002", "one", "delivered"),
    order("#W0000003", "two", "pending"),
]
DATABASE = {
    "users": {"one": user("one", "01234", ["#W0000001", "#W0000002"]), "two": user("two", "99999", ["#W0000003"])},
    "orders": {entry["order_id"]: entry for entry in ORDERS},
    "products": {key: {"variants": {v["item_id"]: v for v in kinds}} for key, kinds in (("1", LAMPS), ("2", BOOTS))},
}


@pytest.fixture
def retail():
    return RetailBackend(DATABASE)


@pytest.fixture
def guest(stack, serve, retail):
    return Guest(Shop(stack).deploy(BOTS / "retail", RETAIL_URL=serve(retail).url))


def test_cancelling_with_everything_said_at_once(guest, retail):
    asked = guest.say("cancel order #W0000001, I ordered it by mistake. I'm One@example.com")
    assert asked.text == "Cancel #W0000001 (ordered by mistake)?"
    assert "5 to 7 business days" in guest.say("yes").text
    assert retail.writes == [("cancel", {"order_id": "#W0000001", "reason": "ordered by mistake"})]


def test_only_the_two_reasons_are_accepted(guest):
    result = guest.say("cancel order W0000001", "one@example.com", "found it cheaper")
    assert list(result.buttons) == ["no longer needed", "ordered by mistake"]
    assert "no longer needed" in guest.say("I don't need it").text


def test_identifying_by_name_and_zip_after_a_wrong_try(guest):
    assert "can't find an account" in guest.say("cancel an order", "skip", "Test One", "99999").text
    assert [card["title"] for card in guest.say("Test One", "01234").cards] == ["#W0000001", "#W0000002"]


def test_identifying_has_limited_tries(guest):
    guest.say("cancel an order", "a@example.com", "b@example.com", "c@example.com")
    assert guest.shop.conversation("guest")["handled_by"] == "human"


def test_an_identity_lasts_for_the_session_and_opens_only_its_own_orders(guest):
    assert "can't find that order" in guest.say("cancel order W0000003", "one@example.com").text
    assert "this one is delivered" in guest.say("W0000002").text
    assert "Why" in guest.say("cancel order W0000001").text
    guest.shop.wait(3700)
    assert "email address" in Guest(guest.shop).say("cancel order W0000001").text


def test_a_customer_who_signs_in_inherits_nothing_from_the_guest_before(guest):
    guest.say("cancel order W0000001", "one@example.com")
    token = guest.shop.request("POST", "/v1/tokens", {"sender_id": "guest", "customer_id": "two"}).json["token"]
    guest.token = token
    assert "can't find that order" in guest.say("cancel order W0000001").text


def test_changing_an_address_with_a_correction(guest, retail):
    guest.say("change the address on order W0000001", "skip", "Test One", "01234")
    guest.say("12 Elm Street", "skip", "Dover", "Delaware", "de", "19901", "change the city to Newark", "yes")
    address = {
        "address1": "12 Elm Street",
        "address2": "",
        "city": "Newark",
        "state": "DE",
        "zip": "19901",
        "country": "USA",
    }
    assert retail.writes == [("address", {"order_id": "#W0000001", "address": address})]


@pytest.mark.parametrize(
    ("picks", "item_ids"), [("boots", ["21"]), ("1 and 2", ["11", "21"]), ("both", ["11", "21"]), ("the lamp", ["11"])]
)
def test_returning_chosen_items(guest, retail, picks, item_ids):
    asked = guest.say("return some items from W0000002", "one@example.com", picks)
    assert list(asked.buttons) == ["paypal 1", "gift card 3"]
    guest.say("gift card", "yes")
    assert retail.writes == [
        ("return", {"order_id": "#W0000002", "item_ids": item_ids, "payment_method_id": "gift_card_3"})
    ]


def test_items_are_picked_by_button_or_named_in_the_request(guest):
    asked = guest.say("return some items from W0000002", "one@example.com")
    more = guest.send(payload=asked.buttons["Boots (8)"])
    assert list(more.buttons) == ["Desk Lamp (red)", "That's all"]
    guest.send(payload=more.buttons["That's all"])
    assert guest.say("paypal").text == "Return Boots for 80.00, to paypal_1?"
    assert guest.say("no", "return the desk lamp from order W0000002", "paypal").text.startswith(
        "Return Desk Lamp for 30.10"
    )


def test_exchanging_several_items_in_one_call(guest, retail):
    lamps = guest.say("exchange items in W0000002", "one@example.com", "all")
    assert list(lamps.buttons) == ["green (35.20)"]
    assert "The difference is 5.60" in guest.say("green", "size 9").text
    assert "does not hold enough" in guest.say("gift card").text
    guest.say("credit card", "yes")
    sent = {
        "order_id": "#W0000002",
        "item_ids": ["11", "21"],
        "new_item_ids": ["12", "22"],
        "payment_method_id": "credit_card_2",
    }
    assert retail.writes == [("exchange", sent)]
