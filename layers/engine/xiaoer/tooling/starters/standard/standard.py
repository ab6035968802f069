"""What the actions of the standard flows have in common, whatever the platform."""

import hashlib
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from xiaoer import ActionContext, ActionError, action

Record = dict[str, Any]
_PHONE_DIGITS = 9  # the last ones, so that a country code or a leading 0 makes no difference
# A settling read: it proves that a write whose answer was lost went through.
BY_THE_ORDER = {"action": "get_order", "with": {"order_id": "{{ order_id }}"}}


def guest_id(contact: str) -> str:
    """A guest is known by the email address or the phone number that they gave."""
    same = contact.strip().lower() if "@" in contact else re.sub(r"\D", "", contact)[-_PHONE_DIGITS:]
    return f"guest:{hashlib.sha256(same.encode()).hexdigest()[:32]}"


def guest_of(contact: str, contacts: Iterable[str | None]) -> Record:
    """The result of `find_customer`, given the contacts that the order has."""
    if guest_id(contact) not in map(guest_id, filter(None, contacts)):
        raise ActionError("not_found")
    return {"id": guest_id(contact), "email": contact.lower() if "@" in contact else None}


def owner(context: ActionContext, account: str | None, contacts: Iterable[str | None]) -> str | None:
    """An order's `customer_id`: the guest's own if it has their contact, and otherwise its account's."""
    return context.customer_id if context.customer_id in [guest_id(each) for each in contacts if each] else account


def money(amount: Decimal | int | str, currency: str) -> str:
    return f"{Decimal(amount):.2f} {currency.upper()}"


# The platform has nothing for these, so their flows hand the request to staff. Write one to take it over.


@action(writes=True)
def report_problem(context: ActionContext, order_id: str, ref: Any, lines: list[Record], problem: str) -> None:
    raise ActionError("unsupported")


@action(writes=True)
def request_invoice(context: ActionContext, order_id: str, ref: Any, name: str, tax_id: str) -> None:
    raise ActionError("unsupported")


@action(writes=True)
def hurry_order(context: ActionContext, order_id: str, ref: Any) -> None:
    raise ActionError("unsupported")
