"""The standard flows' actions, on Medusa 2's admin API. The routes are in bot.yaml."""

from decimal import ROUND_DOWN, Decimal

from xiaoer import ActionContext, ActionError, action

from .standard import BY_THE_ORDER, Record, guest_of, money, owner
from .standard import hurry_order as hurry_order
from .standard import report_problem as report_problem
from .standard import request_invoice as request_invoice

_BRIEF = "id,display_id,customer_id,email,created_at,currency_code,total,credit_line_total,*items,*shipping_address"
_WHOLE = (
    f"{_BRIEF},status,payment_status,fulfillment_status,*items.detail,*fulfillments,*fulfillments.labels,"
    "*payment_collections.payments,*payment_collections.payments.captures,*payment_collections.payments.refunds"
)
_PAGE, _PAGES = 200, 5
_RETURNS = {"open": "requested", "requested": "open", "partially_received": "open", "received": "done"}


def _found(context: ActionContext, order_id: str) -> Record:
    """Medusa has no filter on an order's number. Its search also matches addresses, and longer numbers."""
    for page in range(_PAGES if order_id.isdecimal() else 0):
        orders = context.call(
            "medusa_orders", q=order_id, order="display_id", fields="id,display_id", limit=_PAGE, offset=page * _PAGE
        )
        if match := next((each for each in orders if each["display_id"] == int(order_id)), None):
            return _whole(context, match["id"])
        if len(orders) < _PAGE:
            break
    raise ActionError("not_found")


def _whole(context: ActionContext, ref: str) -> Record:
    order: Record = context.call("medusa_order", id=ref, fields=_WHOLE)
    return order


def _contacts(order: Record) -> list[str | None]:
    return [order["email"], (order.get("shipping_address") or {}).get("phone")]


def _payments(order: Record) -> list[Record]:
    return [payment for collection in order["payment_collections"] for payment in collection["payments"]]


def _kept(payment: Record) -> Decimal:
    return Decimal(
        sum(each["amount"] for each in payment["captures"]) - sum(each["amount"] for each in payment["refunds"])
    )


def _brief(context: ActionContext, order: Record) -> Record:
    return {
        "id": str(order["display_id"]),
        "customer_id": owner(context, order["customer_id"], _contacts(order)),
        "placed_at": order["created_at"],
        "summary": ", ".join(item["title"] for item in order["items"][:3]),
        # Medusa takes each refund off the total, so that a cancelled order's is 0.
        "total": money(order["total"] + order["credit_line_total"], order["currency_code"]),
    }


def _parcels(order: Record) -> list[Record]:
    """Those that are packed, too."""
    return [each for each in order["fulfillments"] if not each["canceled_at"]]


def _status(order: Record) -> str:
    if order["status"] == "canceled":
        return "cancelled"
    if order["payment_status"] == "refunded":
        return "refunded"
    if any(parcel["shipped_at"] or parcel["delivered_at"] for parcel in _parcels(order)):
        return "delivered" if order["fulfillment_status"] == "delivered" else "shipped"
    return "unpaid" if order["payment_status"] in ("not_paid", "awaiting", "requires_action") else "paid"


def _item(item: Record) -> Record:
    gone = sum(item["detail"][f"return_{state}_quantity"] for state in ("requested", "received", "dismissed"))
    variant = item.get("variant_title")
    name = f"{item['title']} ({variant})" if variant and variant != "Default variant" else item["title"]
    return {"id": item["id"], "name": name, "quantity": int(item["quantity"] - gone)}


def _paid_for(item: Record, quantity: int) -> Decimal:
    """An item's `total` leaves out the ones that have come back, and its `quantity` does not."""
    back = item["detail"]["return_received_quantity"] + item["detail"]["return_dismissed_quantity"]
    return Decimal(item["total"]) * quantity / Decimal(item["quantity"] - back)


@action()
def find_customer(context: ActionContext, order_id: str, contact: str) -> Record:
    return guest_of(contact, _contacts(_found(context, order_id)))


@action(owner="customer_id")
def list_orders(context: ActionContext) -> list[Record]:
    """The signed-in customer's latest orders."""
    orders = context.call(
        "medusa_orders", customer_id=context.customer_id, order="-created_at", fields=_BRIEF, limit=10
    )
    return [_brief(context, order) for order in orders]


@action(owner="customer_id")
def get_order(context: ActionContext, order_id: str) -> Record:
    """One order, with its status, items, parcels and refunds."""
    order = _found(context, order_id)
    to = order.get("shipping_address")
    address = to and {
        "street": ", ".join(filter(None, [to["address_1"], to["address_2"]])),
        "city": to["city"],
        "region": to["province"],
        "postcode": to["postal_code"],
    }
    return {
        **_brief(context, order),
        "ref": order["id"],
        "status": _status(order),
        "address": address,
        "items": [_item(item) for item in order["items"]],
        "parcels": [
            {"carrier": None, "number": label["tracking_number"], "url": label["tracking_url"].strip("#")}
            for parcel in _parcels(order)
            for label in parcel["labels"]
        ],
        "refunds": [
            {
                "amount": money(refund["amount"], order["currency_code"]),
                "date": refund["created_at"][:10],
                "status": "done",
                "note": refund["note"] or "",
            }
            for payment in _payments(order)
            for refund in payment["refunds"]
        ],
        "returns": [
            {"status": _RETURNS.get(each["status"], "declined")}
            for each in context.call("medusa_returns", order_id=order["id"], fields="id,status")
        ],
        "money_kept": any(_kept(payment) > 0 for payment in _payments(order)),
    }


@action(
    writes=True,
    idempotent=False,
    settle={**BY_THE_ORDER, "if": "found.status == 'cancelled'", "result": "{'needs_staff': found.money_kept}"},
)
def cancel_order(context: ActionContext, order_id: str, ref: str) -> Record:
    """Medusa refuses an order that is packed. It also refunds, and only logs a refund that fails."""
    context.call("medusa_cancel", id=ref)
    return {"needs_staff": any(_kept(payment) > 0 for payment in _payments(_whole(context, ref)))}


@action(writes=True)
def change_address(context: ActionContext, order_id: str, ref: str, address: Record) -> None:
    order = _whole(context, ref)
    if _parcels(order):  # Medusa would allow it, and leave the old address on the parcel
        raise ActionError("packed")
    old = order["shipping_address"]
    new = {key: old[key] for key in ("first_name", "last_name", "company", "phone", "country_code") if old[key]}
    new |= {"address_1": address["street"], "address_2": "", "city": address["city"]}
    context.call(
        "medusa_readdress", id=ref, address={**new, "province": address["region"], "postal_code": address["postcode"]}
    )


@action(owner=None)  # `ref` comes only from get_order
def quote_refund(context: ActionContext, order_id: str, ref: str, lines: list[Record]) -> Record:
    """A refund in Medusa does not say which items it was for, so a second one is left to staff."""
    order = _whole(context, ref)
    items, payments = {item["id"]: item for item in order["items"]}, _payments(order)
    shares = (_paid_for(items[line["id"]], line["quantity"]) for line in lines)
    amount = sum(shares, Decimal(0)).quantize(Decimal("0.01"), ROUND_DOWN)
    payment = next((payment for payment in payments if _kept(payment) >= amount > 0), None)
    if payment is None or any(each["refunds"] for each in payments):
        raise ActionError("needs_staff")
    return {"amount": amount, "currency": order["currency_code"].upper(), "payment": payment["id"]}


@action(
    writes=True,
    idempotent=False,
    settle={**BY_THE_ORDER, "if": "idempotency_key in found.refunds | map(attribute='note') | join"},
)
def create_refund(context: ActionContext, order_id: str, ref: str, quote: Record, reason: str) -> None:
    note = f"{reason[:200]} [{context.idempotency_key}]"
    context.call("medusa_refund", id=quote["payment"], amount=quote["amount"], note=note)


@action(writes=True, idempotent=False)
def request_return(context: ActionContext, order_id: str, ref: str, lines: list[Record], note: str) -> None:
    begun = context.call("medusa_begin_return", order_id=ref, description=note[:300])
    items = [{"id": line["id"], "quantity": line["quantity"], "internal_note": note[:300]} for line in lines]
    context.call("medusa_add_to_return", id=begun, items=items)
    context.call("medusa_request_return", id=begun)
