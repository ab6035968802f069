"""tests/bots/store with a refund that needs approval above 100, and then waits for the money to be sent."""

from urllib.parse import quote

from tests.support.shop import changed_store

_FOLLOW_UP = """
  - wait: {event: money_sent, timeout: 7d, if: event.order_id == order_id}
    save: sent
  - if: sent
    then:
      - say: "{{ sent.amount }} has been sent for {{ order_id }}."
    else:
      - say: The money is late.
      - wait: 3d
      - {collect: arrived, ask: "Is it there now?"}
      - say: Good.
"""


def waiting_store(scratch):
    approval = '    approval: {if: order.total > 100, ask: "Pay {{ order.total }} for {{ order_id }}?"}\n'
    for old, new in {
        "slots:\n": "slots:\n  arrived: {type: boolean}\n",
        "    save: refund\n": f"    save: refund\n{approval}",
        "{en: The refund was refused., zh: 退款被拒绝。}": '"Not done: {{ error.code }}."',
        ': {{ reason }}"}\n': f': {{{{ reason }}}}"}}{_FOLLOW_UP}',
    }.items():
        folder = changed_store(scratch, "flows/refund.yaml", old, new)
    return folder


def pending(shop):
    return shop.request("GET", "/v1/approvals").json["approvals"]


def decide(shop, approval, approved=True, **more):
    return shop.request("POST", f"/v1/approvals/{approval['id']}", {"approved": approved}, **more)


def send_event(shop, data, name="money_sent", key=None, to="u1"):
    path, headers = f"/v1/conversations/{quote(to, safe='')}/events", {"Idempotency-Key": key} if key else {}
    return shop.request("POST", path, {"name": name, "data": data}, headers=headers)


def said(shop, sender="u1"):
    return [message["text"] for turn in shop.turns(sender) for message in turn["messages"]]
