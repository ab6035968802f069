"""The standard flows' actions, on Shopify's Admin API. The queries are in bot.yaml."""

import json
from decimal import Decimal
from typing import Any

from xiaoer import ActionContext, ActionError, action

from .standard import BY_THE_ORDER, Record, guest_of, money, owner
from .standard import hurry_order as hurry_order
from .standard import report_problem as report_problem
from .standard import request_invoice as request_invoice

_NOT_STARTED = ("UNFULFILLED", "OPEN", "ON_HOLD", "SCHEDULED")
_RETURNS = {"REQUESTED": "requested", "OPEN": "open", "CLOSED": "done"}
_FAILED = {"FAILURE", "ERROR"}


def _found(context: ActionContext, order_id: str) -> Record:
    """Shopify searches loosely, and ignores a filter that it cannot read, so the name is compared here."""
    number = order_id.lstrip("#").upper()
    search = f"name:{json.dumps('#' + number)} OR name:{json.dumps(number)}"
    orders: list[Record] = context.call("shopify_orders", search=search)
    order = next((order for order in orders if order["name"].lstrip("#").upper() == number), None)
    if order is None:
        raise ActionError("not_found")
    return order


def _contacts(order: Record) -> list[str | None]:
    return [order["email"], order["phone"], (order["shippingAddress"] or {}).get("phone")]


def _amount(bag: Record) -> tuple[Decimal, str]:
    return Decimal(bag["presentmentMoney"]["amount"]), bag["presentmentMoney"]["currencyCode"]


def _brief(context: ActionContext, order: Record) -> Record:
    account = order["customer"] and order["customer"]["id"].rpartition("/")[2]
    return {
        "id": order["name"].lstrip("#"),
        "customer_id": owner(context, account, _contacts(order)),
        "placed_at": order["createdAt"],
        "summary": ", ".join(line["name"] for line in order["lineItems"]["nodes"]),
        "total": money(*_amount(order["totalPriceSet"])),
    }


def _status(order: Record, sent: list[Record]) -> str:
    if order["cancelledAt"]:
        return "cancelled"
    if order["displayFinancialStatus"] == "REFUNDED":
        return "refunded"
    if sent or order["displayFulfillmentStatus"] not in _NOT_STARTED:  # a warehouse may be packing it
        return "delivered" if sent and all(parcel["deliveredAt"] for parcel in sent) else "shipped"
    return "unpaid" if order["displayFinancialStatus"] in ("PENDING", "EXPIRED", "VOIDED") else "paid"


def _refund(refund: Record) -> Record:
    payments = refund["transactions"]["nodes"]
    amounts, states = [_amount(each["amountSet"]) for each in payments], {each["status"] for each in payments}
    return {
        "amount": money(sum(amount for amount, _ in amounts), amounts[0][1]),
        "date": (refund["createdAt"] or "")[:10],
        "status": "failed" if states & _FAILED else "done" if states == {"SUCCESS"} else "pending",
        "note": refund["note"] or "",
    }


@action()
def find_customer(context: ActionContext, order_id: str, contact: str) -> Record:
    return guest_of(contact, _contacts(_found(context, order_id)))


@action(owner="customer_id")
def list_orders(context: ActionContext) -> list[Record]:
    """The signed-in customer's latest orders."""
    if not str(context.customer_id).isdecimal():
        return []
    return [
        _brief(context, each) for each in context.call("shopify_orders", search=f"customer_id:{context.customer_id}")
    ]


@action(owner="customer_id")
def get_order(context: ActionContext, order_id: str) -> Record:
    """One order, with its status, items, parcels and refunds."""
    found = _found(context, order_id)
    order = context.call("shopify_order", id=found["id"])
    sent, to = [each for each in order["fulfillments"] if each["status"] == "SUCCESS"], order["shippingAddress"]
    address = to and {
        "street": ", ".join(filter(None, [to["address1"], to["address2"]])),
        "city": to["city"],
        "region": to["provinceCode"],
        "postcode": to["zip"],
    }
    return {
        **_brief(context, found),
        "ref": found["id"],
        "status": _status(order, sent),
        "address": address,
        "items": [
            {"id": line["id"], "name": line["name"], "quantity": line["refundableQuantity"]}
            for line in order["lineItems"]["nodes"]
        ],
        "parcels": [
            {"carrier": each["company"], "number": each["number"], "url": each["url"]}
            for parcel in sent
            for each in parcel["trackingInfo"]
        ],
        "refunds": [_refund(each) for each in order["refunds"] if each["transactions"]["nodes"]],
        "returns": [{"status": _RETURNS.get(each["status"], "declined")} for each in order["returns"]["nodes"]],
    }


@action()
def get_stock(context: ActionContext, product_ids: list[str]) -> list[Record]:
    """Prices and stock as they are now."""
    search = " OR ".join(f"handle:{json.dumps(handle, ensure_ascii=False)}" for handle in product_ids)
    return [
        {
            "id": product["handle"],
            "sku": variant["sku"],
            "options": [option["value"] for option in variant["selectedOptions"]],
            "price": variant["price"],
            "stock": variant["inventoryQuantity"],
            "available": variant["availableForSale"] and product["status"] == "ACTIVE",
        }
        for product in context.call("shopify_products", search=search)
        for variant in product["variants"]["nodes"]
    ]


@action(writes=True, idempotent=False, settle={**BY_THE_ORDER, "if": "found.status == 'cancelled'"})
def cancel_order(context: ActionContext, order_id: str, ref: str) -> None:
    context.call("shopify_cancel", id=ref)


@action(writes=True)
def change_address(context: ActionContext, order_id: str, ref: str, address: Record) -> None:
    """Shopify replaces the whole address, so the recipient and the country are sent again."""
    old = context.call("shopify_order", id=ref)["shippingAddress"]
    new = {key: old[key] for key in ("firstName", "lastName", "company", "phone")}
    new |= {"address1": address["street"], "address2": "", "city": address["city"], "zip": address["postcode"]}
    if region := address["region"]:
        new |= {"provinceCode": region.upper()} if region.isascii() and len(region) <= 3 else {"province": region}
    context.call("shopify_readdress", id=ref, address={**new, "countryCode": old["countryCodeV2"]})


@action(owner=None)  # `ref` comes only from get_order
def quote_refund(context: ActionContext, order_id: str, ref: str, lines: list[Record]) -> Record:
    wanted = [{"lineItemId": line["id"], "quantity": line["quantity"]} for line in lines]
    suggested = context.call("shopify_suggested_refund", id=ref, lines=wanted)
    if not suggested:  # with no transaction, a refund would move no money
        raise ActionError("nothing_to_refund")
    transactions: list[dict[str, Any]] = [
        {
            "orderId": ref,
            "parentId": (each["parentTransaction"] or {}).get("id"),
            "gateway": each["gateway"],
            "kind": "REFUND",
            "amount": each["amountSet"]["presentmentMoney"]["amount"],
        }
        for each in suggested
    ]
    currency = _amount(suggested[0]["amountSet"])[1]
    return {
        "amount": Decimal(money(sum(Decimal(each["amount"]) for each in transactions), currency).split()[0]),
        "currency": currency,
        "refund": {"orderId": ref, "currency": currency, "refundLineItems": wanted, "transactions": transactions},
    }


@action(
    writes=True,
    idempotent=False,
    settle={
        **BY_THE_ORDER,
        "if": "idempotency_key in found.refunds | rejectattr('status', 'eq', 'failed') | map(attribute='note') | join",
    },
)
def create_refund(context: ActionContext, order_id: str, ref: str, quote: Record, reason: str) -> Record:
    note = f"{reason[:200]} [{context.idempotency_key}]"
    payments = context.call("shopify_refund", refund={**quote["refund"], "note": note, "notify": True})
    return {"needs_staff": not payments or any(each["status"] in _FAILED for each in payments)}


@action(writes=True, idempotent=False)
def request_return(context: ActionContext, order_id: str, ref: str, lines: list[Record], note: str) -> None:
    """An item may have gone out in several parcels."""
    left, returned = {line["id"]: line["quantity"] for line in lines}, []
    for parcel in context.call("shopify_returnable", id=ref):
        for each in parcel["returnableFulfillmentLineItems"]["nodes"]:
            sent = each["fulfillmentLineItem"]
            if quantity := min(each["quantity"], left.get(sent["lineItem"]["id"], 0)):
                left[sent["lineItem"]["id"]] -= quantity
                returned.append({"fulfillmentLineItemId": sent["id"], "quantity": quantity, "customerNote": note[:300]})
    if any(left.values()):
        raise ActionError("not_returnable")
    context.call("shopify_return", id=ref, lines=returned)
