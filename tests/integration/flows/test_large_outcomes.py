"""A write that was paid is recorded and announced, however large its result or the state."""

import pytest

from tests.support.servers import HANG_UP, Response
from tests.support.shop import changed_store

PADDING = "x" * 60_000
SAY = '  - say: {en: "Refund {{ refund.id }} is on its way."'
READS = "".join(f"  - {{action: get_order, with: {{order_id: A1002}}, save: big{n}}}\n" for n in range(3))
FLOWS = {
    "state": (
        [("steps:\n", f"steps:\n{READS}"), (SAY, f"  - {{collect: mood, ask: 'Happy?'}}\n{SAY}")],
        "That's done.",
    ),
    "turn": ([(SAY, f"  - {{each: 'range(5) | list', do: [say: '{{{{ refund.pad }}}}']}}\n{SAY}")], "That's done."),
    "number": ([(SAY, f"  - say: 'Paid {{{{ refund.amount }}}}.'\n{SAY}")], "Paid 1E+300000."),
}


@pytest.mark.parametrize("is_settled_later", [False, True])
@pytest.mark.parametrize("too_large", FLOWS)
def test_the_customer_is_told_and_can_go_on(store, backend, tmp_path, too_large, is_settled_later):
    changes, told = FLOWS[too_large]
    for old, new in [("slots:\n", "slots:\n  mood: {type: text}\n"), *changes]:
        folder = changed_store(tmp_path, "flows/refund.yaml", old, new)
    backend.orders["A1002"]["pad"] = PADDING
    paid = Response(200, f'{{"id": "R1", "amount": 1e300000, "pad": "{PADDING}"}}'.encode())
    backend.faults = [*[lambda _: HANG_UP] * is_settled_later, lambda _: paid]
    answer = store.deploy(folder).say("refund A1001", "it is broken", "yes")
    assert told in (store.say("hello") if is_settled_later else answer).text
    assert store.say("track A1001").text == "A1001: in Shanghai"
    assert store.request("DELETE", "/v1/conversations/u1").status == 204
