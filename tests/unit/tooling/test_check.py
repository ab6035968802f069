import pytest

from tests.support.bad_bots import bakery, config, flow, marked, places
from tests.support.shop import BOTS, DEMO
from xiaoer.tooling.compiler.review.everything import review

GET_CAKE = "- {action: get_cake, with: {cake: plum}, save: found"
TWO_LANGUAGES = {"bot.yaml": "name: Bakery\nlanguages: [en, zh-CN]"}
ERRORS = {
    "this step can never run. Take it out": flow("- end: true\n- say: Bye.  #!\n- say: Again."),
    "can never run": flow("- {if: cake, then: [handoff: true], else: [ask_again: cake]}\n- say: Bye.  #!"),
    "never run.": {**flow("- call: stop\n- say: Bye.  #!"), "flows/stop.yaml": "steps: [end: task]"},
    "`found` is used before it is set. Move this after": flow(f'- say: "{{{{ found.price }}}}"  #!\n{GET_CAKE}}}'),
    "`found` is used before": flow(f'{GET_CAKE}, on_error: [say: "{{{{ found }}}}"]}}  #!'),
    "`error` is used before": flow(f'{GET_CAKE}, on_error: [say: Oh]}}\n- say: "{{{{ error }}}}"  #!'),
    "`count` is used before": {
        **flow("- call: tell\n- {collect: count, ask: Count}"),
        "flows/tell.yaml": 'steps:\n  - say: "{{ count }}"  #!',
    },
    "`count` has not been asked for yet": flow("- {if: cake, then: [ask_again: count]}  #!"),
    "`hours` shares the example “Buy a cake!” with `buy`": {
        "knowledge/intents.yaml": "hours:\n  answer: Always\n  examples:\n    - when\n    - Buy a cake!  #!"
    },
    "unknown action `get_cak`": {"tests/a.yaml": "- name: a\n  turns:\n    - {user: hi, calls: [get_cak]}  #!"},
    "unknown key `sasy`. Did you mean `says`?": {"tests/a.yaml": "- name: a\n  turns:\n    - {user: hi, sasy: b}  #!"},
    "nothing happens in this turn": {"tests/a.yaml": "- name: a\n  turns:\n    - {says: b}  #!"},
    "more cells than the header": {"knowledge/faq.csv": "question,answer\nOpen?,Yes, daily  #!"},
    "Write `multilingual`, `none`": {"bot.yaml": "name: Bakery\nlanguages: [en]\nunderstanding: {encoder: non}  #!"},
    "unknown key `bot`. Did you mean `says`?": {"tests/a.yaml": "- name: a\n  turns:\n    - {user: hi, bot: b}  #!"},
    "`{id}` is not filled in. Write `{{ id }}`.": config('  get_pie: {backend: till, get: "/pies/{id}"}  #!'),
    "`:id` is not filled in. Write `{{ id }}`.": config('  get_pie: {backend: till, get: "/pies/:id"}  #!'),
    "`cn` is not a language's code": {"bot.yaml": "name: Bakery\nlanguages: [cn]  #!"},
    "`english` is not a language's code": {"bot.yaml": "name: Bakery\nlanguages: [English]  #!"},
    "`UK` is not a country's code": config("region: UK  #!"),
    "says: this is empty": {"tests/a.yaml": '- name: a\n  turns:\n    - {user: hi, says: ""}  #!'},
}
WARNINGS = {
    "`size` is not set on every way here": flow('- {if: cake, then: [set: {size: 1}]}\n- say: "{{ size }}"  #!'),
    "`{cake}` is not filled in. Write `{{ cake }}`.": flow("- if: cake\n  then:\n    - say: One {cake}  #!"),
    "`${customer.id}` is not filled in": flow('- action: get_cake\n  with:\n    cake: "${customer.id}"  #!'),
    "this list has one entry, as `，` does not": {"flows/buy.yaml": "steps: [say: a]\nexamples: [买蛋糕，订蛋糕]  #!"},
    "this list has one entry, as `、` does not": flow("- {collect: count, ask: Hm, choices: [一个、两个]}  #!"),
    "${NO_SUCH_URL:-localhost:9} is not an address here": {
        "bot.yaml": 'name: Bakery\nlanguages: [en]\nbackends: {till: {url: "${NO_SUCH_URL:-localhost:9}"}}  #!'
    },
    "nothing starts this flow": {"flows/lost.yaml": "steps: [say: Hi]  #!"},
    "`get_order` looks up orders and has no `owner`": config('  get_order: {backend: till, get: "/o/{{ id }}"}  #!'),
    "`book` posts, but is taken to be a read": config("  book: {backend: till, post: /tables}  #!"),
    "NO_SUCH_TOKEN is not set here": config('models:\n  main: {name: m, api_key: "${NO_SUCH_TOKEN}"}  #!'),
    "this text has no `zh-cn` translation": {
        **TWO_LANGUAGES,
        "flows/buy.yaml": "examples: [buy]\nsteps:\n  - say: {en: Hi, zh: 你好}\n  - say: {en: Bye, cn: 再见}  #!",
    },
    "this text and 1 more in the file have no translation": {
        **TWO_LANGUAGES,
        "flows/buy.yaml": 'examples: [buy]\nsteps:\n  - say: Hello there  #!\n  - say: 再见\n  - say: "{{ 1 or 2 }}"',
    },
}
SOUND = [
    flow('- set: {tries: "{{ (tries | default(0)) + 1 }}"}'),
    flow('- {if: cake, then: [set: {size: 1}], else: [set: {size: 2}]}\n- say: "{{ size }}"'),
    flow('- {if: cake, then: [set: {size: 1}], else: [end: true]}\n- say: "{{ size }}"'),
    flow("- {collect: count, ask: Count, validate: {if: count > 0, else: More}}"),
    flow('- {each: "[1, 2]", as: n, do: [say: "{{ n }}", end: true]}\n- say: None.'),
    {**flow('- call: size\n- say: "{{ size }}"'), "flows/size.yaml": "steps: [set: {size: 1}, end: true]"},
    flow("- {if: cake, then: [call: buy]}"),
    config("  get_order: {backend: till, get: /orders, owner: null}"),
    config('  get_orders: {backend: till, get: "/people/{{ customer.id }}/orders"}'),
    {"extensions.py": "from xiaoer import action\n@action(owner=None)\ndef look_up(context, order_id): ..."},
    flow("""- say: "Type {your name} or {{ '{cake}'.format(cake=cake) }}" """),
    config('  find: {backend: till, get: "/cakes:search?at=10:30&q={{ q }}"}'),
    {"flows/buy.yaml": 'steps: [say: a]\nexamples: ["你好，买蛋糕"]'},
    {"flows/buy.yaml": "steps: [say: a]\nexamples: [你好，买蛋糕, 订蛋糕]"},
    {"prices.csv": "plum,3", "extensions.py": "PRICES = 'prices.csv'", "tests/eval.csv": "", ".old/a.yaml": ""},
    config("  search: {backend: till, post: /search, writes: false}"),
    config('models:\n  main: {name: "${NO_SUCH_NAME:-small}"}'),
]


@pytest.mark.parametrize("message", ERRORS)
def test_what_cannot_be_right_is_an_error(tmp_path, message):
    errors, warnings = review(bakery(tmp_path, ERRORS[message]))
    assert (places(errors), warnings) == (marked(tmp_path, ERRORS[message]), set())
    assert message in str(errors.pop())


@pytest.mark.parametrize("message", WARNINGS)
def test_what_may_be_meant_is_a_warning(tmp_path, message):
    errors, warnings = review(bakery(tmp_path, WARNINGS[message]))
    assert (errors, places(warnings)) == (set(), marked(tmp_path, WARNINGS[message]))
    assert f"warning: {message}" in str(warnings.pop())


@pytest.mark.parametrize("files", SOUND)
def test_a_sound_bot_gets_no_false_alarm(tmp_path, files):
    assert review(bakery(tmp_path, files)) == (set(), set())


def test_a_python_lookup_with_no_owner_is_found(tmp_path):
    code = "from xiaoer import action\n@action()\ndef look_up(context, order_id): ..."
    (warning,) = review(bakery(tmp_path, {"extensions.py": code}))[1]
    assert warning.file.endswith("extensions.py")
    assert "`look_up` looks up orders" in warning.problem


@pytest.mark.parametrize(
    ("name", "mend"),
    [
        ("faq.csv", "Move it into knowledge/"),
        ("docs/Returns.PDF", "Move it into knowledge/"),
        ("intents.yaml", "Move it into knowledge/"),
        ("flow/sell.yaml", "Move it into flows/ or tests/"),
        ("flows/sell.yaml.txt", "Rename it to sell.yaml."),
    ],
)
def test_a_file_that_nothing_reads_is_named(tmp_path, name, mend):
    (warning,) = review(bakery(tmp_path, {name: "a"}))[1]
    assert warning.file == str(tmp_path / name)
    assert warning.mend.startswith(mend)


def test_a_bot_that_does_not_load_is_still_reviewed(tmp_path):
    files = flow("- sai: Hi  #!\n- end: true\n- say: Bye.  #!")
    assert places(review(bakery(tmp_path, files))[0]) == marked(tmp_path, files)


@pytest.mark.parametrize("folder", [DEMO, BOTS / "store"])
def test_the_bots_that_ship_lack_only_their_settings(folder):
    errors, warnings = review(folder)
    assert errors == set()
    assert [warning for warning in warnings if "is not set here" not in warning.problem] == []
