"""Who can see what, and for how long."""

import pytest

from tests.support.races import at_once
from tests.support.servers import HANG_UP, Response
from tests.support.shop import Shop, write_bot
from xiaoer.base import clock
from xiaoer.bootstrap import store_of

PINS = {"alice@example.com": "1111", "bob@example.com": "2222"}
FILES = {
    "bot.yaml": """
name: Vault
web: {guests: true}
keep_history: 10d
understanding: {encoder: none}
backends: {shop: {url: "${SHOP_URL}", idempotent: true}}
actions:
  sign_in: {backend: shop, get: /sign-in}
  close: {backend: shop, post: /close, writes: true}
""",
    "flows/address.yaml": """
examples: [what is my address, show my address, which address do you have]
slots: {email: {type: email}, pin: {type: text, pattern: '\\d{4}'}}
steps:
  - {collect: email, ask: "Your email?"}
  - {collect: pin, ask: "Your PIN?"}
  - identify: sign_in
    with: {email: "{{ email }}", pin: "{{ pin }}", shop: main}
    save: me
    on_error: [say: Wrong., ask_again: pin]
  - say: You live at {{ me.address }}.
""",
    "flows/close.yaml": """
examples: [close my account, delete the account, shut my account down]
steps:
  - confirm: Close it?
  - action: close
  - say: The account of {{ customer.id }} is closed.
""",
}


@pytest.fixture(scope="module")
def vault_bot(tmp_path_factory):
    return write_bot(tmp_path_factory.mktemp("vault"), FILES)


@pytest.fixture
def vault(stack, serve, vault_bot):
    def respond(request):
        if request.method == "POST":
            return shop.faults.pop(0) if shop.faults else Response()
        name = next(
            (e.partition("@")[0] for e, pin in PINS.items() if f"{e}&pin={pin}".replace("@", "%40") in request.path),
            None,
        )
        return Response(200, {"id": name, "address": f"1 {name} Street"}) if name else Response(404)

    shop = Shop(stack)
    shop.server, shop.faults = serve(respond), []
    return shop.deploy(vault_bot, SHOP_URL=shop.server.url)


class Visitor:
    def __init__(self, shop, sender, customer=None):
        who = {"customer_id": customer} if customer else {"guest": True}
        self.shop, self.sender = shop, sender
        self.token = shop.request("POST", "/v1/tokens", {"sender_id": sender, **who}).json["token"]

    def say(self, *texts, **more):
        bodies = [{"sender_id": self.sender, "text": text, **more} for text in texts]
        return [self.shop.request("POST", "/v1/messages", body, key=self.token) for body in bodies][-1]

    def history(self):
        return self.shop.request("GET", f"/v1/conversations/{self.sender}/turns", key=self.token).body.decode()

    def sign_in(self, email, *pins):
        return self.say("what is my address", email, *pins).text


@pytest.mark.parametrize("sender", ["l", "alice"])
@pytest.mark.parametrize("idle", [0, 4000])
def test_a_new_customer_gets_nothing_of_a_guest_who_had_identified(vault, sender, idle):
    assert Visitor(vault, sender).sign_in("alice@example.com", "1111") == "You live at 1 alice Street."
    vault.wait(idle)
    bob = Visitor(vault, sender, "bob")
    for seen in (bob.history(), bob.say("say that again").text, bob.history()):
        assert ("alice" in seen, "1111" in seen.replace(".", " ").split('"')) == (False, False)


def test_a_guest_who_signs_in_as_the_same_customer_keeps_the_history(vault):
    Visitor(vault, "l").sign_in("alice@example.com", "1111")
    alice = Visitor(vault, "l", "alice")
    assert "1 alice Street" in alice.history()
    assert "1 alice Street" in alice.say("say that again").text


def test_a_new_customer_does_not_hear_the_outcome_of_a_guests_write(vault):
    guest, vault.faults = Visitor(vault, "l"), [HANG_UP]
    guest.sign_in("alice@example.com", "1111")
    assert "checking" in guest.say("close my account", "yes").text
    bob = Visitor(vault, "l", "bob")
    assert "closed" not in bob.say("hello").text
    vault.wait(60)
    assert "closed" not in bob.history()
    assert "The account of alice is closed." in str(vault.turns("l"))


def guess(vault, number):
    email = "alice@example.com" if number % 2 else "Alice@Example.com"
    return Visitor(vault, f"g{number}").sign_in(email, *(f"{5000 + 3 * number + n}" for n in range(3)))


@pytest.mark.parametrize("together", [False, True])
def test_wrong_guesses_at_one_account_are_limited_across_conversations(vault, together):
    at_once(lambda number: guess(vault, number), range(8)) if together else [guess(vault, n) for n in range(8)]
    assert (1 if together else 10) <= len(vault.server.requests) <= 10  # a try that loses a race is not made
    assert Visitor(vault, "b").sign_in("bob@example.com", "2222") == "You live at 1 bob Street."
    Visitor(vault, "a").sign_in("alice@example.com", "1111")
    assert vault.conversation("a")["handled_by"] == "human"
    clock.advance(3601)
    assert Visitor(vault, "a2").sign_in("alice@example.com", "1111") == "You live at 1 alice Street."


def test_right_answers_are_not_counted(vault):
    assert {Visitor(vault, f"a{n}").sign_in("alice@example.com", "1111") for n in range(12)} == {
        "You live at 1 alice Street."
    }


def test_a_guests_state_expires_with_its_history_and_a_customers_stays(vault):
    Visitor(vault, "guest").say("hello")
    vault.say("hello")
    vault.wait(9 * 86400)
    assert vault.request("GET", "/v1/conversations/guest").status == 200
    vault.wait(86401)
    assert [vault.request("GET", f"/v1/conversations/{name}").status for name in ("guest", "u1")] == [404, 200]
    assert Visitor(vault, "guest").say("hello").status == 200


def test_all_that_a_guest_leaves_expires_but_not_while_a_write_is_open(vault):
    def lasting():
        return [item["sk"] for item in vault.stack.table.scan() if "expires" not in item]

    guest, vault.faults = Visitor(vault, "guest"), [HANG_UP]
    guest.sign_in("alice@example.com", "0000", "1111")
    store_of("guest", True).update("basket", lambda _: ["tea"])
    guest.say("close my account", "yes")
    assert sorted(lasting()) == ["STATE", "WRITES"]
    vault.wait(60)
    assert lasting() == []
    clock.advance(11 * 86400)
    assert store_of("guest", True).update("basket", lambda basket: basket or []) == []
