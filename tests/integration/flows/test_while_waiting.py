"""What else can happen in a conversation while one of its tasks waits, or as it wakes."""

import shutil
from decimal import Decimal

import pytest

from tests.support.desk import Member
from tests.support.servers import HANG_UP, Response
from tests.support.shop import write_bot
from tests.support.waiting import decide, pending, said, waiting_store
from xiaoer.base import clock
from xiaoer.bootstrap import conversations, sweep

ONCE_MORE = "once more"
CLOSING = {
    "bot.yaml": """
name: Vault
web: {guests: true}
understanding: {encoder: none}
backends: {shop: {url: "${SHOP_URL}", idempotent: true}}
actions:
  sign_in: {backend: shop, get: /sign-in}
  close: {backend: shop, post: /close, writes: true}
""",
    "flows/close.yaml": """
examples: [close my account, delete the account, shut my account down]
slots: {pin: {type: text, pattern: '\\d{4}'}}
steps:
  - {collect: pin, ask: "Your PIN?"}
  - {identify: sign_in, with: {pin: "{{ pin }}"}}
  - confirm: Close it?
  - {action: close, approval: {}}
  - say: The account of {{ customer.id }} is closed.
""",
}
GIFT = """
examples: [wrap a gift, gift wrapping please, add gift wrap]
slots: {size: {type: text, pattern: 'S\\d'}}
steps: [{collect: size, ask: "Which size?"}, say: Wrapped.]
"""


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    return write_bot(waiting_store(tmp_path_factory.mktemp("waiting")), {"flows/gift.yaml": GIFT})


@pytest.fixture
def shop(store, bot):
    return store.deploy(bot)


def ask(shop, order="A1002"):
    return shop.say(f"refund {order}", "it is broken", "yes")


def test_thanks_for_the_news_of_one_refund_does_not_agree_to_another(shop, backend):
    ask(shop)
    shop.say("refund A1001", "too small")
    decide(shop, *pending(shop))
    answer = shop.say("ok thanks", in_reply_to=shop.turns()[-1]["message_id"])
    assert (len(backend.refunds), "for A1001 (too small)?" in answer.text) == (1, True)
    assert "R2" in shop.say("yes").text


@pytest.mark.parametrize("proof", [None, "button", "in_reply_to"])
def test_a_question_that_no_message_prompted_needs_proof_that_it_was_seen(shop, backend, proof):
    ask(shop)
    backend.orders["A1002"]["total"] = Decimal(90)
    decide(shop, *pending(shop))
    asked = shop.turns()[-1]
    if proof == "button":
        shop.press(asked["messages"][-1]["buttons"][0]["payload"])
    elif proof:
        shop.say("ok", in_reply_to=asked["message_id"])
    else:
        assert (ONCE_MORE in shop.say("ok").text, backend.writes) == (True, [])
        shop.say("yes")
    assert len(backend.refunds) == 1


def test_a_guest_who_identifies_as_someone_else_inherits_nothing(stack, store, serve, tmp_path):
    server = serve(lambda request: Response(200, {"id": "alice" if "1111" in request.path else "bob"}))
    shop = store.deploy(write_bot(tmp_path, CLOSING), SHOP_URL=server.url)

    def guest():
        return shop.request("POST", "/v1/tokens", {"sender_id": "g", "guest": True}).json["token"]

    def send(*contents):
        return [shop.request("POST", "/v1/messages", {"sender_id": "g", **each}, key=guest()) for each in contents][-1]

    withdraw = send({"payload": "/do:close"}, {"text": "1111"}, {"text": "yes"}).buttons["Withdraw"]
    shop.wait(7200)
    assert send({"payload": "/do:close"}, {"text": "2222"}).text.endswith("Close it?")
    send({"payload": withdraw})
    (approval,) = pending(shop)
    decide(shop, approval)
    assert "The account of alice is closed." in said(shop, "g")
    assert b"of alice" not in shop.request("GET", "/v1/conversations/g/turns", key=guest()).body
    assert shop.conversation("g")["customer_id"] == "bob"


def test_the_withdraw_button_works_while_staff_have_the_conversation(shop):
    button = ask(shop).buttons["Withdraw"]
    shop.press("/human")
    assert "withdrawn" in shop.press(button).text
    assert (pending(shop), shop.conversation()["handled_by"]) == ([], "human")


@pytest.mark.parametrize("words", ["never mind", "算了", "cancel that"])
def test_vague_words_get_the_button_and_withdraw_nothing(shop, words):
    ask(shop)
    shop.wait(7200)
    assert {"Withdraw", "撤回"} & shop.say(words).buttons.keys()
    assert len(pending(shop)) == 1


def test_vague_words_are_left_to_a_clarification(shop):
    ask(shop)
    shop.say("qwzx blorp", "zxqw prolb", "blorp qwzx")
    assert conversations().state("u1").active_system_flow
    shop.say("never mind")
    assert (len(pending(shop)), conversations().state("u1").active_system_flow) == (1, None)


@pytest.mark.parametrize("words", ["withdraw my refund request", "cancel my refund"])
def test_explicit_words_withdraw_it_though_another_task_is_paused(shop, words):
    ask(shop)
    shop.press("/do:gift")
    shop.say("hello")
    assert conversations().state("u1").paused_tasks
    shop.say(words)
    assert pending(shop) == []


def test_cancelling_a_second_refund_leaves_the_first(shop):
    ask(shop)
    shop.say("refund A1001", "too small", "cancel my refund")
    assert len(pending(shop)) == 1


def test_other_matters_are_not_taken_for_asking_after_it(shop):
    ask(shop)
    others = ["is this charger approved for flights?", "any update on order A1003?", "这个充电器批准上飞机吗"]
    its_own = ["any update on order A1002?", "is my refund approved?", "审核通过了吗"]
    for words in others + its_own:
        was_planned = "plan" in shop.say(words).json["debug"]
        assert was_planned == (words in others), words


def test_a_correction_makes_the_next_yes_a_first_one(store, bot, backend, tmp_path):
    flow = (bot / "flows/refund.yaml").read_text(encoding="utf-8")
    flow = flow.replace('reason: "{{ reason }}"', 'quote: "{{ order.quote }}"')
    shop = store.deploy(write_bot(shutil.copytree(bot, tmp_path / "bot"), {"flows/refund.yaml": flow}))
    backend.orders["A1001"]["quote"] = backend.orders["A1002"]["quote"] = 1
    shop.say("refund A1002", "it is broken")
    backend.orders["A1002"]["quote"] = 2
    assert "has changed" in shop.say("yes").text
    assert "for A1001" in shop.say("I meant A1001").text
    backend.orders["A1001"]["quote"] = 2
    assert ("has changed" in shop.say("yes").text, backend.writes) == (True, [])


def test_staff_hear_of_an_approved_write_that_stays_blocked(shop, backend, crm, monkeypatch):
    monkeypatch.setattr("xiaoer.flows.waking._MOST_TRIES", 1)
    ask(shop)
    backend.faults = [lambda _: HANG_UP] * 9
    ask(shop, "A1001")
    shop.wait(86400)
    assert shop.conversation()["write_in_doubt"]
    decide(shop, *pending(shop), key=Member(shop, "Sue", "supervisor").key)
    shop.wait(60)
    assert any("A1002" in text and "was not done" in text for text in (r.json["content"] for r in crm.accepted))
    state = conversations().state("u1")
    assert (state.approvals, state.handoff.until, backend.refunds) == ([], None, [])


def test_a_task_that_is_due_to_wake_is_urgent_for_the_sweep(shop):
    ask(shop)
    entry = ("u1", None)
    assert sweep().sweep.sort([entry]) == ([], [entry])
    clock.advance(7 * 86400 + 1)
    assert sweep().sweep.sort([entry]) == ([entry], [])
