"""Each step and option, on a bot written for the test."""

import textwrap

import pytest

from tests.support.servers import Response
from tests.support.shop import Shop, write_bot

CONFIG = """
name: Test
understanding: {encoder: none}
backends: {shop: {url: "${SHOP_URL}"}}
actions:
  look: {backend: shop, get: /look}
  save: {backend: shop, post: /save, writes: true}
"""
START = "begin the booking"


@pytest.fixture
def server(serve):
    return serve(lambda request: Response(404) if "missing" in request.path else Response(200, {"items": ["a", "b"]}))


@pytest.fixture
def bot(stack, tmp_path, server):
    def deploy(flow, extensions=None, **others):
        files = {f"flows/{name}.yaml": textwrap.dedent(text) for name, text in others.items()}
        files["flows/main.yaml"] = f"examples: [{START}, book a table, 我要预订]\n{textwrap.dedent(flow)}"
        files["extensions.py"] = textwrap.dedent(extensions or "")
        return Shop(stack).deploy(write_bot(tmp_path, {"bot.yaml": CONFIG, **files}), SHOP_URL=server.url)

    return deploy


BOOKING = """
slots:
  seats: {type: integer}
  day: {type: date}
  phone: {type: phone}
  room:
    type: choice
    choices: [{value: in, label: {en: indoors, zh: 室内}}, {value: out, label: {en: garden, zh: 花园}}]
steps:
  - {collect: seats, ask: Seats?, validate: {if: seats <= 8, else: At most eight.}}
  - say: "Noted {{ seats }}."
  - {collect: day, ask: Day?}
  - say: Thank you.
  - {collect: phone, ask: Phone?}
  - {collect: room, ask: Room?}
  - confirm: "{{ seats }} {{ day }} {{ phone }} {{ room }}?"
"""


@pytest.mark.parametrize(
    "messages",
    [
        ["book a table for two on 2031-05-04 in the garden, +86 138 0013 8000"],
        ["我要预订2031年5月4日花园的两位，电话１３８ ００１３ ８０００"],
        [START, "two, and my number is 138-0013-8000", "May 4th 2031", "the second one"],
        [START, "9", "2", "2031/5/4", "garden", "13800138000"],
    ],
)
def test_values_are_taken_together_early_or_one_by_one(bot, messages):
    assert bot(BOOKING).say(*messages).text.splitlines()[-1] == "2 2031-05-04 +8613800138000 out?"


def test_a_correction_repeats_only_what_it_changed_and_an_invalid_one_changes_nothing(bot):
    shop = bot(BOOKING)
    shop.say(START, "2", "2031-05-04", "13800138000", "garden")
    assert shop.say("make it 3").text == "Noted 3.\n3 2031-05-04 +8613800138000 out?"
    assert shop.say("make it 30").text == "At most eight.\n3 2031-05-04 +8613800138000 out?"
    assert shop.say("no, indoors").text == "3 2031-05-04 +8613800138000 in?"


def test_a_correction_never_goes_back_past_a_write(bot, server):
    shop = bot("""
        slots: {seats: {type: integer}, day: {type: date}}
        steps:
          - {collect: seats, ask: Seats?}
          - {action: save, with: {seats: "{{ seats }}"}, unconfirmed: true}
          - {collect: day, ask: Day?}
    """)
    assert shop.say(START, "2").text == "Day?"
    assert "already gone through" in shop.say("no, make it 3").text
    assert [request.json for request in server.requests] == [{"seats": 2}]


def test_default_is_used_without_asking_and_optional_can_be_skipped(bot):
    shop = bot("""
        slots: {count: {type: integer}, note: {type: text}, wrap: {type: boolean}}
        steps:
          - {collect: count, ask: Count?, default: 1}
          - {collect: note, ask: Note?, optional: true}
          - {collect: wrap, ask: Wrap?}
          - say: "{{ count }} [{{ note }}] {{ wrap }}"
    """)
    asked = shop.press(shop.say(START).buttons["Skip"])
    assert shop.press(asked.buttons["No"]).text == "1 [] false"
    assert shop.say(f"{START} for 4", "by the window", "yes").text == "4 [by the window] true"


def test_many_without_choices_takes_every_value(bot):
    shop = bot("""
        slots: {codes: {type: text, pattern: 'C\\d\\d'}}
        steps:
          - {collect: codes, ask: Codes?, many: true}
          - say: "{{ codes | join('+') }}"
    """)
    assert shop.say(START, "c01 and C02").text == "C01+C02"
    assert shop.say(f"{START} with C03, C04").text == "C03+C04"


def test_each_set_call_and_end(bot):
    shop = bot(
        """
        steps:
          - {action: look, save: found}
          - set: {total: 0.10}
          - each: found.items
            do: [{set: {total: "{{ total + 0.10 }}"}}, {call: shout}]
          - say: "{{ total }}"
          - call: stop_all
          - say: never
        """,
        shout="steps: [{if: item == 'a', then: [{end: true}]}, {say: '{{ item | upper }}'}]",
        stop_all="steps: [{end: task}]",
    )
    assert shop.say(START).text == "B\n0.30"
    assert shop.press("/do:shout").debug["track"] == "clarify"


def test_after_on_error_the_flow_goes_on_only_with_a_stand_in(bot):
    shop = bot("""
        steps:
          - {action: look, with: {q: missing}, save: found, on_error: [{set: {found: "{{ error.code }}"}}]}
          - say: "{{ found }}"
          - {action: look, with: {q: missing}, save: found, on_error: [{say: "{{ error.status }}"}]}
          - say: never
    """)
    assert shop.say(START).text == "not_found\n404"


def test_a_guard_keeps_a_flow_from_starting(bot):
    shop = bot("if: customer.id == 'u1'\nsteps: [{say: Welcome}]")
    assert shop.say(START).text == "Welcome"
    assert "can't do that" in shop.say(START, sender="u2").text


def test_say_shows_cards_and_buttons_that_work(bot):
    shop = bot(
        """
        steps:
          - say: Look
            buttons: [{title: More, flow: other}, {title: Hi, payload: good morning}]
            cards: [{title: One}, {title: Two, url: "https://shop.example/2"}]
        """,
        other="examples: [something else]\nsteps: [{say: Other}]",
    )
    shown = shop.say(START)
    assert [card["title"] for card in shown.cards] == ["One", "Two"]
    assert shop.press(shown.buttons["More"]).text == "Other"
    assert shop.say(START, "2").debug["track"] == "chitchat"


def test_a_step_hands_over(bot):
    shop = bot("steps: [{handoff: a large party}, {say: never}]")
    assert "never" not in shop.say(START).text
    assert "a large party" in shop.conversation()["summary"]


def test_a_bot_overrides_a_system_flow(bot):
    shop = bot(
        BOOKING,
        system_task_started="steps: [{say: 'Starting {{ task }}'}]",
        system_task_cancelled="steps: [{say: Gone}]",
    )
    assert shop.say(START).text == "Starting main\nSeats?"
    assert shop.say("never mind").text == "Gone"


@pytest.mark.parametrize(
    "flow",
    [
        "slots: {n: {type: integer}}\nsteps: [{set: {n: 1}}, {collect: n, ask: N?}, {call: again}]",
        "steps: [{each: range(5000), do: [{set: {x: 1}}]}]",
    ],
)
def test_a_flow_that_loops_is_stopped_with_a_clear_error(bot, flow):
    result = bot(flow, again="steps: [{if: true, then: [{call: again}]}]").say(START)
    assert "went wrong" in result.text
    assert "loops" in result.debug["error"]


PYTHON = """
    from xiaoer import ActionError, action

    @action(writes=True)
    def pay(context, amount):
        tries = context.store.update("tries", lambda tries: [*(tries or []), context.idempotency_key])
        if amount > 10:
            raise ActionError("too_much", "Ten at most")
        if amount == 5 and len(tries) == 1:
            raise TimeoutError
        return {"keys": len(set(tries)), "tries": len(tries)}
"""
PAYING = """
    slots: {amount: {type: decimal}}
    steps:
      - {collect: amount, ask: Amount?}
      - confirm: Sure?
      - {action: pay, with: {amount: "{{ amount }}"}, save: paid, on_error: [{say: "{{ error.message }}"}]}
      - say: "{{ paid.tries }} tries, {{ paid.keys }} key"
"""


def test_a_python_write_refuses_or_is_settled_like_an_http_one(bot):
    shop = bot(PAYING, PYTHON)
    assert shop.say(START, "11", "yes", sender="u2").text == "Ten at most"
    assert "checking" in shop.say(START, "5", "yes").text
    assert shop.say("hello").text.startswith("2 tries, 1 key")


def test_a_python_action_that_a_deploy_removed_hands_over(bot):
    bot(PAYING, PYTHON).say(START, "1")
    shop = bot("steps: [{say: New}]")
    shop.say("yes")
    assert "no longer exists" in shop.conversation()["summary"]


def test_a_value_that_the_flow_set_or_never_asked_for_is_not_the_customers(bot, server):
    shop = bot("""
        slots: {part: {type: boolean}, amount: {type: decimal}}
        steps:
          - set: {amount: 20}
          - {collect: part, ask: Only a part?}
          - if: part
            then: [{collect: amount, ask: How much?, validate: {if: amount <= 20, else: Too much.}}]
          - confirm: "{{ amount }}?"
          - {action: save, with: {amount: "{{ amount }}"}}
    """)
    assert shop.say(f"{START} for 5000", "no").text == "20?"
    assert shop.say("make it 9999").text.endswith("20?")
    shop.say("yes")
    assert [request.json for request in server.requests] == [{"amount": 20}]


def test_a_correction_returns_to_the_first_of_two_questions_for_a_slot(bot, server):
    shop = bot("""
        slots: {code: {type: text, pattern: 'C\\d\\d'}}
        steps:
          - {collect: code, ask: Code?}
          - {action: look, with: {q: "{{ code }}"}}
          - {collect: code, ask: Again?, validate: {if: code != "C03", else: Not that.}}
          - confirm: "{{ code }}?"
    """)
    assert shop.say(START, "C01", "no, it's C02").text == "C02?"
    assert shop.say("C03").text == "Not that.\nCode?"
    assert [request.path[-3:] for request in server.requests] == ["C01", "C02", "C03"]
