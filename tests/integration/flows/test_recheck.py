"""The world may change between a question and its yes."""

import itertools
from decimal import Decimal

import pytest

from tests.support.cli import xiaoer
from tests.support.races import at_once
from tests.support.servers import HANG_UP, Response
from tests.support.shop import BOTS, changed_store, write_bot
from xiaoer.base import clock

PAID = "Refund R1 is on its way."
ALREADY = "That order has been refunded already."
REASON = "  - collect: reason\n"


def ask(store, order="A1001"):
    return store.say(f"refund {order}", "it is broken")


def yes(store):
    clock.advance(5)
    return store.say("yes")


def reads(backend):
    return [request.path for request in backend.server.requests if request.method == "GET"]


def as_customer(store, sender, customer="u1"):
    who = {"customer_id": customer} if customer else {"guest": True}
    token = store.request("POST", "/v1/tokens", {"sender_id": sender, **who}).json["token"]

    def say(*texts):
        return [store.request("POST", "/v1/messages", {"sender_id": sender, "text": t}, key=token) for t in texts][-1]

    return say


def marking_refunded(backend):
    def refund(request):
        backend.orders[request.json["order_id"]]["status"] = "refunded"
        return backend.refund(request)

    return refund


@pytest.fixture
def flow(store, tmp_path):
    """Deploys the store with these replacements made in its refund flow, or in `file`."""

    def deploy(*pairs, file="flows/refund.yaml"):
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            folder = changed_store(tmp_path, file, old, new)
        return store.deploy(folder)

    return deploy


@pytest.mark.parametrize("between", [[], ["track A1001", "continue"]])
def test_an_order_that_was_refunded_meanwhile_is_not_paid(store, backend, between):
    store.say("refund A1001", "it is broken", *between)
    backend.orders["A1001"]["status"] = "refunded"
    clock.advance(1800)
    assert yes(store).text == ALREADY
    assert (backend.writes, store.conversation()["active_task"]) == ([], None)


def test_a_new_total_is_asked_about_and_the_old_button_is_void(store, backend):
    old = ask(store).buttons["Yes"]
    backend.orders["A1001"]["total"] = Decimal("10.00")
    assert yes(store).messages[-1]["text"] == "Refund 10.00 for A1001 (it is broken)?"
    assert backend.writes == []
    assert store.conversation()["active_task"]["slots"]["reason"] == "it is broken"
    assert yes(store).text == PAID
    assert "out of date" in store.press(old).text
    assert [str(refund["amount"]) for refund in backend.refunds] == ["10.00"]


def test_a_field_that_nothing_uses_stops_nothing_and_the_recheck_is_traced_apart(store, backend):
    ask(store)
    backend.orders["A1001"]["seen_at"] = "just now"
    answer = store.say("确认")
    assert answer.text == "退款 R1 已提交。"
    traced = {name: [record["action"] for record in answer.debug[name]] for name in ("rechecks", "actions")}
    assert traced == {"rechecks": ["get_order"], "actions": ["create_refund"]}


def test_nothing_is_written_while_the_shop_cannot_be_asked(store, backend, serve):
    ask(store)
    store.deploy(BOTS / "store", SHOP_URL=serve(lambda _: Response(503)).url)
    failed = store.say("yes")
    assert ("nothing has been done" in failed.text, "Yes" in failed.buttons) == (True, True)
    store.deploy(BOTS / "store", SHOP_URL=backend.url)
    assert store.say("yes").text == PAID


def test_a_read_can_opt_out(flow, backend):
    store = flow("owner: customer_id}", "owner: customer_id, recheck: false}", file="bot.yaml")
    ask(store)
    assert (yes(store).text, reads(backend)) == (PAID, ["/orders/A1001"])


def test_what_was_said_and_sent_on_the_way_is_not_repeated(flow, backend, crm):
    steps = (
        '  - say: "It is {{ order.status }}."\n  - reply: notify_staff\n    with: {message: "at {{ order.parcel }}"}\n'
    )
    store = flow(REASON, f"{steps}  - confirm: Go on?\n{REASON}")
    store.say("refund A1001", "yes", "it is broken")
    backend.orders["A1001"]["parcel"] = "in Suzhou"
    assert yes(store).text == PAID
    store.stack.pollers.drain()
    assert [request.json["content"][:9] for request in crm.accepted] == ["at in Sha", "Refund R1"]


def test_a_new_way_to_the_same_question_is_shown_first(flow, backend):
    store = flow(REASON, f"  - if: order.status == 'shipped'\n    then: [say: You must send it back.]\n{REASON}")
    ask(store)
    backend.orders["A1001"]["status"] = "shipped"
    assert (yes(store).messages[0]["text"], backend.writes) == ("You must send it back.", [])
    assert yes(store).text == PAID


def test_a_read_before_any_question_and_a_default_are_worked_out_again(flow, backend):
    first = "  - {action: get_order, with: {order_id: A1002}, save: cap}\n"
    first += "  - {collect: most, default: '{{ cap.total }}'}\n"
    store = flow(
        *("steps:\n", f"steps:\n{first}"),
        *("slots:\n", "slots:\n  most: {type: decimal}\n"),
        *('amount: "{{ order.total }}"', 'amount: "{{ most }}"'),
    )
    ask(store)
    backend.orders["A1002"]["total"] = Decimal(3)
    yes(store)
    assert backend.writes == []
    yes(store)
    assert backend.refunds[0]["amount"] == 3


def test_answers_given_in_a_loop_are_not_asked_for_again(flow, backend):
    loop = """  - set: {picks: []}
  - each: "[1, 2]"
    do:
      - collect: part
        ask: "Part {{ item }}?"
        choices: {from: order.parts, label: "{{ item.name }}"}
      - set: {picks: "{{ picks + [part.name] }}"}
"""
    store = flow(
        *(REASON, loop + REASON),
        *("slots:\n", "slots:\n  part: {type: choice}\n"),
        *('reason: "{{ reason }}"', 'parts: "{{ picks }}"'),
    )
    backend.orders["A1001"]["parts"] = parts = [{"name": "lid", "at": 1}, {"name": "pot", "at": 1}]
    store.press(store.press(store.say("refund A1001").buttons["pot"]).buttons["lid"])
    store.say("it is broken")
    for part in parts:
        part["at"] = 2
    assert (yes(store).text, backend.refunds[0]["parts"]) == (PAID, ["pot", "lid"])


def test_only_reads_since_the_last_write_are_made_again(flow, backend):
    second = """  - action: get_order
    with: {order_id: A1002}
    save: other
  - confirm: "And {{ other.total }}?"
  - action: create_refund
    with: {order_id: A1002, amount: "{{ other.total }}"}
"""
    store = flow("  - reply: notify_staff\n", f"{second}  - reply: notify_staff\n")
    backend.faults = [marking_refunded(backend)]
    ask(store)
    assert yes(store).messages[-1]["text"] == "And 250.00?"
    yes(store)
    assert reads(backend) == ["/orders/A1001"] * 2 + ["/orders/A1002"] * 2
    assert [refund["order_id"] for refund in backend.refunds] == ["A1001", "A1002"]


def test_a_write_that_asks_no_question_is_rechecked_too(flow, backend):
    confirm = next(line for line in (BOTS / "store/flows/refund.yaml").open(encoding="utf-8") if "confirm:" in line)
    store = flow(confirm, "", "    save: refund\n", "    save: refund\n    unconfirmed: true\n")
    store.say("refund A1001")
    backend.orders["A1001"]["status"] = "refunded"
    assert store.say("it is broken").text == ALREADY
    assert ask(store, "A1002").text == PAID


class Changing(dict):
    """An order with a field that differs at every read."""

    def __init__(self, order, field):
        super().__init__(order)
        self.field, self.values = field, itertools.count(1)

    def __bool__(self):  # the backend asks this once for each read
        self[self.field] = next(self.values)
        return True


def test_an_unseen_argument_that_differs_at_every_read_costs_one_more_yes(flow, backend):
    store = flow('reason: "{{ reason }}"', 'quote: "{{ order.quote }}"')
    backend.orders["A1001"] = Changing(backend.orders["A1001"], "quote")
    ask(store)
    assert "has changed" in yes(store).text
    assert (yes(store).text, backend.refunds[0]["quote"]) == (PAID, 3)


def test_an_amount_that_differs_at_every_read_goes_to_staff_unpaid(store, backend):
    backend.orders["A1001"] = Changing(backend.orders["A1001"], "total")
    ask(store)
    for _ in range(3):
        yes(store)
    assert (store.conversation()["handled_by"], backend.writes) == ("human", [])


@pytest.mark.parametrize("together", [False, True])
def test_one_customer_in_several_conversations_is_paid_once(store, backend, together):
    tabs = [as_customer(store, f"tab{number}") for number in range(4)]
    backend.faults = [marking_refunded(backend)] * len(tabs)
    for say in tabs:
        say("refund A1001", "it is broken")
    answers = at_once(lambda say: say("yes").text, tabs) if together else [say("yes").text for say in tabs]
    assert (sorted(answers), len(backend.writes)) == ([PAID, ALREADY, ALREADY, ALREADY], 1)


def test_a_write_between_the_recheck_and_the_commit_is_noticed(store, backend):
    first, second = as_customer(store, "tab1"), as_customer(store, "tab2")
    for say in (first, second):
        say("refund A1001", "it is broken")
    order, backend.faults = backend.orders["A1001"], [marking_refunded(backend)] * 2

    class Overtaken(dict):
        def __bool__(self):
            backend.orders["A1001"] = order
            return second("yes").text == PAID

    backend.orders["A1001"] = Overtaken(order)  # the first tab's recheck gets this copy, which stays "paid"
    assert (first("yes").text, len(backend.writes)) == (ALREADY, 1)


def test_an_unknown_outcome_blocks_only_that_customer_until_it_is_settled(store, backend):
    other_tab, neighbour = as_customer(store, "tab2"), as_customer(store, "u2", "u2")
    backend.faults = [lambda _: HANG_UP]
    ask(store)
    yes(store)
    assert "can't start that" in other_tab("refund A1002", "it is broken", "yes").text
    assert neighbour("refund A2001", "it is broken", "yes").text == PAID
    store.wait(60)
    assert "R3" in other_tab("refund A1002", "it is broken", "yes").text


@pytest.mark.parametrize("ending", [("PATCH", {"settled": True}), ("DELETE", None)])
def test_a_doubt_that_went_to_staff_blocks_until_they_settle_it(flow, backend, ending):
    store = flow("writes: true}", "writes: true, idempotent: false}", file="bot.yaml")
    other_tab, backend.faults = as_customer(store, "tab2"), [lambda _: HANG_UP]
    ask(store)
    yes(store)
    handed_back = store.request("PATCH", "/v1/conversations/u1", {"handled_by": "bot"}).json
    assert handed_back["write_in_doubt"]["key"] == backend.writes[0].headers["idempotency-key"]
    assert "can't start that" in store.say("refund A1001").text
    assert "can't start that" in other_tab("refund A1001", "it is broken", "yes").text
    assert store.request(ending[0], "/v1/conversations/u1", ending[1]).status < 300
    assert all("expires" in item for item in store.stack.table.scan() if item["sk"] == "WRITES")
    assert other_tab("refund A1001", "it is broken", "yes").text == PAID


def test_with_no_customer_the_section_is_the_objects(flow, backend):
    store = flow(", owner: customer_id", "", file="bot.yaml")
    first, second = as_customer(store, "guest1", None), as_customer(store, "guest2", None)
    backend.faults = [lambda _: HANG_UP]
    assert "checking" in first("refund A1001", "it is broken", "yes").text
    assert "can't start that" in second("refund A1001", "it is broken", "yes").text
    assert second("refund A1002", "it is broken", "yes").text == PAID


def test_identify_is_not_run_again_and_a_change_of_language_is_no_change(demo):
    guest = as_customer(demo, "guest", None)
    guest("please refund order A1002", "ann@example.com", "杯子裂了")
    assert "R1002" in guest("yes").text
    debug = demo.turns("guest")[-1]["debug"]
    assert [record["action"] for record in debug["rechecks"]] == ["list_orders", "get_order"]


def test_a_bots_own_tests_do_not_count_a_recheck_and_can_exercise_one(tmp_path):
    order = "{customer_id: u1, status: %s, total: 5}"
    opening = f"""
  sender: u1
  stubs: {{get_order: {order % "paid"}, create_refund: {{id: R1}}}}
  turns:
    - {{user: refund A1001, calls: [get_order]}}
    - {{user: it is broken}}
    - """
    tests = f"""
- name: unchanged{opening}{{user: "yes", calls: [create_refund]}}
- name: changed{opening}{{user: "yes", stubs: {{get_order: {order % "refunded"}}}, calls: [], says: already}}
- name: down{opening}{{user: "yes", fail: {{get_order: unavailable}}, calls: [], asks: confirm}}
    - {{user: "yes", calls: [create_refund]}}
"""
    bot = write_bot(changed_store(tmp_path, "bot.yaml", "Test store", "Store"), {"tests/recheck.yaml": tests})
    ran = xiaoer("test", bot, cwd=tmp_path)
    assert "3 passed" in ran.output, ran.output


def test_a_stub_for_a_read_after_the_write_does_not_reach_the_recheck(tmp_path):
    after = "  - action: get_order\n    with: {order_id: A1001}\n  - reply: notify_staff\n"
    tests = """
- name: looks again
  sender: u1
  stubs: {get_order: {customer_id: u1, status: paid, total: 5}, create_refund: {id: R1}}
  turns:
    - {user: refund A1001}
    - {user: it is broken}
    - {user: "yes", stubs: {get_order: {customer_id: u1, status: refunded}}, calls: [create_refund, get_order]}
"""
    bot = changed_store(tmp_path, "flows/refund.yaml", "  - reply: notify_staff\n", after)
    ran = xiaoer("test", write_bot(bot, {"tests/recheck.yaml": tests}), cwd=tmp_path)
    assert "1 passed" in ran.output, ran.output
