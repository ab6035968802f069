"""The demo shop's back office. A real shop would name its HTTP API under `actions` in bot.yaml instead."""

import hashlib
import json
import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

from xiaoer import ActionContext, ActionError, Advisor, ChatContext, Contribution, Handler, ModelCall, action

Record = dict[str, Any]
_RECOMMENDED = ("P101", "P102", "P103", "P104")


def _sample_shop(customer_id: str | None) -> Record:
    shop: Record = json.loads(Path(__file__).with_name("sample_shop.json").read_bytes(), parse_float=Decimal)
    for order in shop["orders"].values():
        order.setdefault("customer_id", customer_id)
    return shop


def _shop(context: ActionContext) -> Record:
    """Every customer gets their own copy of the samples, kept in the stack's table."""
    shop: Record = context.store.get("shop") or context.store.update(
        "shop", lambda stored: stored or _sample_shop(context.customer_id)
    )
    return shop


def _in_language(context: ActionContext, value: Any) -> Any:
    if isinstance(value, dict) and value.keys() == {"en", "zh"}:
        return value.get(context.language, value["en"])
    if isinstance(value, dict):
        return {key: _in_language(context, child) for key, child in value.items()}
    return [_in_language(context, child) for child in value] if isinstance(value, list) else value


def _order_view(context: ActionContext, shop: Record, order_id: str) -> Any:
    if order_id not in shop["orders"]:
        raise ActionError("not_found")
    order = shop["orders"][order_id]
    product = shop["products"][order["product_id"]]
    words = {
        "product": product["name"],
        "kind": product.get("kind", ""),
        "status_text": shop["statuses"][order["status"]],
    }
    items = [{"id": order["product_id"], "name": words["product"], "quantity": 1}]
    return _in_language(context, {"id": order_id, "ref": order_id, "items": items, **order, **words})


def _change_order(context: ActionContext, order_id: str, change: Callable[[Record], Record]) -> Any:
    """Once for each idempotency key: the change and its receipt are stored together."""

    def apply(stored: Record | None) -> Record:
        shop = stored or _sample_shop(context.customer_id)
        if context.idempotency_key not in shop["receipts"]:
            order = shop["orders"].get(order_id)
            if order is None or order["customer_id"] != context.customer_id:
                raise ActionError("not_found")
            shop["receipts"][context.idempotency_key] = change(order)
        return shop

    return context.store.update("shop", apply)["receipts"][context.idempotency_key]


@action()
def find_customer(context: ActionContext, email: str) -> Record:
    """The demo takes any address as a customer. A real shop must check that it is theirs."""
    return {"id": f"demo-{hashlib.sha256(email.encode()).hexdigest()[:12]}", "email": email}


@action(owner="customer_id")
def list_orders(context: ActionContext) -> list[Record]:
    """The customer's recent orders, in brief."""
    shop = _shop(context)
    orders = (
        _order_view(context, shop, order_id) for order_id, order in shop["orders"].items() if not order.get("is_old")
    )
    brief = ("id", "customer_id", "product", "kind", "total", "status", "status_text")
    return [{key: order[key] for key in brief} for order in orders]


@action(owner="customer_id")
def get_order(context: ActionContext, order_id: str) -> Any:
    """One order, with its status, total, address and parcel."""
    return _order_view(context, _shop(context), order_id)


@action()
def list_products(context: ActionContext) -> Any:
    """The products that the shop recommends."""
    return list(filter(None, map(context.product, _RECOMMENDED)))


@action()
def get_product(context: ActionContext, product_id: str) -> Any:
    """One product, with its price and stock."""
    if product := context.product(product_id):
        return product
    raise ActionError("not_found")


@action(writes=True)
def create_refund(context: ActionContext, order_id: str, amount: Decimal, reason: str) -> Any:
    def refund(order: Record) -> Record:
        if order["status"] in ("refunded", "cancelled") or amount != order["total"]:
            raise ActionError("not_refundable")
        order.update(status="refunded", refund_reason=reason)
        return {"id": f"R{order_id[1:]}", "amount": amount}

    return _change_order(context, order_id, refund)


@action(writes=True)
def cancel_order(context: ActionContext, order_id: str) -> Any:
    return _change_order(context, order_id, lambda order: _before_shipping(order, status="cancelled"))


@action(writes=True)
def change_address(context: ActionContext, order_id: str, address: str) -> Any:
    return _change_order(context, order_id, lambda order: _before_shipping(order, address=address))


@action(writes=True)
def request_return(context: ActionContext, order_id: str, ref: str, lines: list[Record], note: str) -> Any:
    return _note(context, order_id, "return", note)


@action(writes=True)
def report_problem(context: ActionContext, order_id: str, ref: str, lines: list[Record], problem: str) -> Any:
    return _note(context, order_id, "problem", problem)


@action(writes=True)
def request_invoice(context: ActionContext, order_id: str, ref: str, name: str, tax_id: str) -> Any:
    return _note(context, order_id, "invoice", f"{name} {tax_id}".strip())


@action(writes=True)
def hurry_order(context: ActionContext, order_id: str, ref: str) -> Any:
    return _note(context, order_id, "hurry", "yes")


def _note(context: ActionContext, order_id: str, kind: str, text: str) -> Any:
    def add(order: Record) -> Record:
        order[kind] = text[:300]
        return {}

    return _change_order(context, order_id, add)


def _before_shipping(order: Record, **changes: str) -> Record:
    if order["status"] != "paid":
        raise ActionError("too_late")
    order.update(changes)
    return changes


class ComplianceCheck(Handler):
    """A tea shop may make no health claims, so such a question stops the chain before any model sees it."""

    order = 25
    _ABOUT_HEALTH = re.compile(
        r"\b(cures?|medicines?|medication|diabetes|cancer|lose weight)\b|治疗|治病|疗效|降血|减肥", re.I
    )
    _REPLY = {
        "en": "I can't give health advice. Please ask a doctor or a pharmacist.",
        "zh": "抱歉，我不能提供健康方面的建议，请咨询医生或药师。",
    }

    def handle(self, context: ChatContext) -> Contribution | None:
        if self._ABOUT_HEALTH.search(context.question):
            return Contribution(reply=self._REPLY.get(context.language, self._REPLY["en"]))
        return None


class Audit(Advisor):
    """Keeps with each turn a fingerprint of the prompt that the model was given, and the tools that it asked for."""

    order = 45

    def after(self, call: ModelCall) -> None:
        entry = {
            "prompt": hashlib.sha256(call.request.system.encode()).hexdigest()[:12],
            "asked_for": [tool_call.name[:64] for tool_call in call.response.tool_calls[:8]],
        }
        call.occasion.details.setdefault("audit", []).append(entry)
