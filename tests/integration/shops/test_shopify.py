"""The Shopify starter, on Shopify's published schema. `make test-shopify` fetches that, and runs these."""

import os

import pytest
import yaml
from graphql import parse, validate

from tests.support.desk import Guest
from tests.support.shop import Shop, write_bot
from tests.support.shopify import Shopify, schema
from tests.support.starters import approve, starter

SCHEMA = os.environ.get("SHOPIFY_SCHEMA")
pytestmark = pytest.mark.skipif(not SCHEMA, reason="run by `make test-shopify`")
ANN = "7"
EXPORT = """Handle,Title,Type,Option1 Name,Option1 Value,Variant SKU,Variant Price,Variant Inventory Qty
shell,Storm Shell,Jackets,Size,M,SHELL-M,120.00,5
shell,,,,L,SHELL-L,120.00,0
"""


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return write_bot(starter("shopify", tmp_path_factory.mktemp("shopify")), {"catalog/export.csv": EXPORT})


@pytest.fixture
def shopify(serve):
    return Shopify(serve, SCHEMA)


@pytest.fixture
def shop(stack, bot, shopify):
    return Shop(stack).deploy(bot, **shopify.settings)


def ask_for_a_refund(shop):
    return shop.say("refund my order 1001", "the mug", "1", "it is chipped", sender=ANN)


def test_every_query_is_valid_and_a_wrong_one_would_not_be(bot):
    actions = yaml.safe_load((bot / "bot.yaml").read_text(encoding="utf-8"))["actions"]
    assert {name: validate(schema(SCHEMA), parse(each["graphql"])) for name, each in actions.items()} == {
        name: [] for name in actions
    }
    assert validate(schema(SCHEMA), parse(actions["shopify_order"]["graphql"].replace("cancelledAt", "canceledAt")))


@pytest.mark.parametrize("contact", ["Ann@Example.com", "775 555 0107"])
def test_a_guest_tracks_an_order_by_its_number_and_a_contact(shop, contact):
    guest = Guest(shop)
    reply = [guest.say(text) for text in ("where is my order", "#1001", contact)][-1].text
    assert "Order 1001 (Teapot, Mug, 49.00 USD) is delivered" in reply
    assert "UPS 1Z1001" in reply
    assert "being prepared" in guest.say("check my order 1002").text
    assert "can't find" in guest.say("check my order 10010").text


def test_a_guest_with_another_orders_email_learns_nothing(shop):
    guest = Guest(shop)
    reply = [guest.say(text) for text in ("where is my order", "1001", "bob@example.com")][-1]
    assert "can't find an order with those details" in reply.text


def test_a_signed_in_customer_is_shown_only_their_own_orders(shop):
    assert [card["object"]["id"] for card in shop.say("check my order", sender=ANN).cards] == ["1002", "1001"]
    assert "can't find" in shop.say("10010", sender=ANN).text


def test_a_new_address_keeps_the_recipient_and_the_country(shop, shopify):
    asked = shop.say("change my delivery address", "1002", "9 Elm St", "Austin", "tx", "73301", sender=ANN)
    assert "9 Elm St, Austin, tx, 73301?" in asked.text
    assert "new address" in shop.say("yes", sender=ANN).text
    ((_, sent),) = shopify.mutations
    assert {key: value for key, value in sent["shippingAddress"].items() if value} == {
        "firstName": "Ann", "lastName": "Lee", "phone": "+1 775 555 0107", "address1": "9 Elm St", "city": "Austin",
        "provinceCode": "TX", "zip": "73301", "countryCode": "US",
    }  # fmt: skip


def test_a_cancellation_whose_answer_is_lost_is_settled_by_reading_the_order(shop, shopify):
    shopify.next_mutation = "lost"
    assert "being cancelled" in shop.say("cancel my order 1002", "yes", sender=ANN).text
    assert [kind for kind, _ in shopify.mutations] == ["cancel"]


def test_a_refusal_inside_a_200_goes_to_staff(shop, shopify):
    shopify.record(1002)["returns"]["nodes"].append({"id": "gid://shopify/Return/9", "status": "OPEN"})
    assert "being cancelled" not in shop.say("cancel my order 1002", "yes", sender=ANN).text
    assert shop.conversation(ANN)["handled_by"] == "human"


@pytest.mark.parametrize("fault", [None, "lost"])
def test_chosen_items_are_refunded_once(shop, shopify, fault):
    yes = ask_for_a_refund(shop).buttons["Yes"]
    shopify.next_mutation = fault
    shop.press(yes, ANN)
    assert shopify.mutations == []
    assert "9.50 USD is on its way back" in approve(shop, ANN)
    shop.press(yes, ANN)
    shop.wait(600)
    ((_, sent),) = shopify.mutations
    assert sent["refundLineItems"] == [{"lineItemId": "gid://shopify/LineItem/10011", "quantity": 1}]
    assert [(each["kind"], each["amount"]) for each in sent["transactions"]] == [("REFUND", "9.5")]
    assert "9.50 USD on 2026-11-06 has been sent" in shop.say("where is my refund", sender=ANN).text


@pytest.mark.parametrize(("fault", "is_in_doubt"), [("throttled", False), ("broken", True)])
def test_an_error_is_never_taken_for_a_refund(shop, shopify, fault, is_in_doubt):
    ask_for_a_refund(shop)
    shopify.next_mutation = fault
    shop.say("yes", sender=ANN)
    assert "on its way" not in approve(shop, ANN)
    shop.wait(600)
    view = shop.conversation(ANN)
    assert (view["handled_by"], bool(view.get("write_in_doubt")), shopify.mutations) == ("human", is_in_doubt, [])


def test_an_exchange_is_a_return_that_says_what_is_wanted(shop, shopify):
    shop.say("I want to exchange an item", "1001", "teapot", "the larger teapot", "yes", sender=ANN)
    assert shopify.mutations[0][1]["returnLineItems"] == [
        {
            "fulfillmentLineItemId": "gid://shopify/LineItem/10010-sent",
            "quantity": 1,
            "customerNote": "Exchange for: the larger teapot",
        }
    ]
    assert "waiting for approval" in shop.say("check the status of my return", sender=ANN).text


def test_what_shopify_cannot_do_is_handed_over(shop):
    shop.say("please hurry my order 1002", sender=ANN)
    assert shop.conversation(ANN)["handled_by"] == "human"


def test_price_and_stock_are_shopifys_and_not_the_exports(shop):
    assert "17 in stock" in shop.say("is the storm shell in stock in L").text
    assert "99.00" in shop.say("how much is it").text
