import random
import shutil
from decimal import Decimal

import pytest

from tests.support.bad_bots import CONFIG, bakery, config, flow, marked, places
from tests.support.shop import BOTS
from xiaoer.base.mistakes import Mistakes
from xiaoer.tooling.compiler.review.everything import review
from xiaoer.tooling.compiler.source import BotSource

REFUSED = {
    "unknown step `sai`. Did you mean `say`?": flow("- sai: Hello  #!"),
    "unknown step `colect`. Did you mean `collect`?": flow("- ask: How many?\n  colect: count  #!"),
    "unknown step `juggle`. Use one of: action,": flow("- juggle: balls  #!"),
    "the step `end` has no value. Write `end: true`.": flow("- end  #!"),
    "unknown action `get_cak`. Did you mean `get_cake`?": flow("- action: get_cak  #!"),
    "unknown slot `cuont`. Did you mean `count`?": flow("- collect: cuont  #!\n  ask: How many?"),
    "unknown slot `caek`. Did you mean `cake`?": flow("- ask_again: caek  #!"),
    "unknown flow `by`. Did you mean `buy`?": flow("- call: by  #!"),
    "unknown name `caek`. Did you mean `cake`?": flow('- action: get_cake\n  with:\n    cake: "{{ caek }}"  #!'),
    "unknown key `wiht`. Did you mean `with`?": flow("- action: get_cake\n  wiht: {cake: plum}  #!"),
    "unknown key `thne`. Did you mean `then`?": flow("- if: cake\n  thne:  #!\n    - say: Good."),
    "unknown key `lable`. Did you mean `label`?": flow(
        "- {collect: count, ask: Hm, choices: [{value: 1, lable: a}]}  #!"
    ),
    "unknown key `end`. It is a step of its own, so start it with `- end:`.": flow("- say: Bye.\n  end: true  #!"),
    "unknown key `my friend`. If it is the end of a text, put quotes": flow("- {say: Hello, my friend}  #!"),
    "say: a comma cut this text": flow("- say: {en: Sorry, we are full.}  #!"),
    "unknown key `params`. Did you mean `with`?": flow("- action: get_cake\n  params: {cake: plum}  #!"),
    "unknown key `options`. Did you mean `choices`?": flow("- {collect: count, ask: Hm, options: [1, 2]}  #!"),
    "unknown key `path`. The method is the key": config("  list_cakes: {backend: till, path: /cakes}  #!"),
    "unknown document `a.md`. Give its path": {"knowledge/intents.yaml": "hours: {documents: [a.md]}  #!"},
    "unknown key `rate_limt`. Did you mean `rate_limit`?": config("rate_limt: 5  #!"),
    "unknown key `origin`. Did you mean `origins`?": config("web:\n  origin: []  #!"),
    "unknown key `awnser`. Did you mean `answer`?": {"knowledge/intents.yaml": "hours:\n  awnser: Always.  #!"},
    "unknown backend `tll`. Did you mean `till`?": config("  list_cakes:\n    get: /cakes\n    backend: tll  #!"),
    "`get_cake` needs `cake`. Pass it under `with`.": flow("- action: get_cake  #!"),
    "`buy_cake` writes without the customer's consent. Put a `confirm` step": flow("- action: buy_cake  #!"),
    "consent. Put a `confirm` step directly before it": flow("- confirm: Sure?\n- say: Good.\n- action: buy_cake  #!"),
    "say: the template does not parse (unexpected '}'). Check its braces": flow('- say: "Hi {{ cake }"  #!'),
    "No filter named 'uper'": flow('- say: "{{ cake | uper }}"  #!'),
    "if: the template does not parse": flow("- if: cake = 1  #!\n  then: []"),
    "YAML read {{ as a mapping. Put quotes around the text.": flow("- say: {{ cake }}  #!"),
    "starts with {{ or holds ': ' needs quotes.": flow("- say: Total: 5  #!"),
    "(found unexpected end of stream). Check its indent, brackets": flow('- say: "Hi  #!\n- say: Bye.'),
    "Indent with spaces, not tabs.": config("web:\n\torigins: []  #!"),
    "has a full-width colon or space": config("rate_limit：5  #!\nweb: {}"),
    "or a no-break space. Type ordinary ones.": {"bot.yaml": "name:\xa0Bakery  #!\nrate_limit: 5"},
    "a no-break space": flow("- say:\xa0Hello  #!"),
    "a full-width colon": flow("- say：你好  #!"),
    "full-width colon or space": config("web:\n  guests: true\n\u3000origins: []  #!"),
    "backslash in single quotes": flow('- say: "A\\d"  #!'),
    "control character. Delete it.": flow("- say: a\x07b  #!"),
    "YAML read # as the start of a comment, and dropped the rest. Put quotes": flow("- say: You are #1  #!"),
    "YAML read `!important` as a tag. Put quotes": flow("- say: !important news  #!"),
    "`name` is here twice. Keep one of them.": config("name: Again  #!"),
    "`name` is missing. Add it.": {"bot.yaml": "languages: [en]  #!"},
    "steps: this is empty. Fill it in.": {"flows/buy.yaml": "examples: [buy]\nsteps: []  #!"},
    "examples: expected a list. Write [one, two]": {"flows/buy.yaml": "steps: [{say: Hi}]\nexamples: buy  #!"},
    "expected keys and values": {"flows/buy.yaml": "- say: Hi  #!"},
    "`txt` cannot be used here. Did you mean `text`?": {
        "flows/a.yaml": "steps: [{say: a}]\nslots: {b: {type: txt}}  #!"
    },
    "is not a length of time. Write one such as 5s": config("session_timeout: soon  #!"),
    "rate_limit: expected a whole number.": config("rate_limit: many  #!"),
    "`no` is a text, and the slot's type is boolean. Write true or false.": flow("- collect: boxed\n  default: no  #!"),
    "`007` is a text, and the slot's type is integer. Write a number": flow("- collect: count\n  default: 007  #!"),
    "`no` is a text, so a condition takes `rush` as true. Write false.": flow(
        "- set: {rush: no}  #!\n- {if: cake and not rush, then: []}"
    ),
    "unknown name `yes`.": flow("- if: boxed == yes  #!\n  then: []"),
    "unknown system flow `apolgy`. Did you mean `apology`?": {"flows/system_apolgy.yaml": "steps: [{say: Oh}]  #!"},
    "unknown name `tsak`. Did you mean `task`?": {"flows/system_task_started.yaml": 'steps: [say: "{{ tsak }}"]  #!'},
    "importing it raised SyntaxError": {"extensions.py": "import os\ndef broken(:  #!"},
    "importing it raised SystemExit": {"extensions.py": "import sys\nsys.exit(3)  #!"},
    "nested over 64 deep": config(f"web: {'[' * 200}  #!"),
    "an alias that holds itself": config("web: &loop [*loop]  #!"),
}


def mistakes_in(folder):
    with pytest.raises(Mistakes) as refusal:
        BotSource.read(folder)
    return refusal.value.mistakes


@pytest.mark.parametrize("message", REFUSED)
def test_a_mistake_is_refused_once_with_its_file_line_and_mend(tmp_path, message):
    mistakes = mistakes_in(bakery(tmp_path, REFUSED[message]))
    assert places(mistakes) == marked(tmp_path, REFUSED[message]), mistakes
    assert message in str(mistakes[0])


def test_every_mistake_is_reported_at_once_though_files_do_not_parse(tmp_path):
    files = {
        **config("rate_limt: 5  #!\nsession_timeout: soon  #!"),
        **flow("""
            - sai: Hello  #!
            - say: "{{ cake"  #!
            - call: broken
            - action: from_python
            - action: get_cak  #!
            - if: cake =  #!
              then:
                - action: buy_cake  #!
            - confirm: [Sure]  #!
            - action: buy_cake
            - {action: get_cake, with: {cake: plum}, save: found, on_error: nothing}  #!
            - say: "{{ found }} {{ set_in_broken }} {{ nowhere }}"  #!
        """),
        "flows/broken.yaml": "steps:\n  - set: {set_in_broken: 1  #!\n",
        "knowledge/intents.yaml": "hours: {examples: when}  #!\nprice: {action: get_prise}  #!",
        "extensions.py": "import no_such_module  #!\ndef from_python(context): ...",
    }
    assert places(mistakes_in(bakery(tmp_path, files))) == marked(tmp_path, files)


def test_flows_are_checked_when_bot_yaml_does_not_parse(tmp_path):
    files = {**config("web: [  #!"), **flow("- action: get_cake\n- action: get_pie  #!")}
    assert places(mistakes_in(bakery(tmp_path, files))) == marked(tmp_path, files)


@pytest.mark.parametrize(
    ("name", "message"),
    [("flows/buy.yml", "there is a buy.yaml too"), ("flows/more/sell.yaml", "Move it up into flows/")],
)
def test_a_flow_that_would_be_ignored_is_refused(tmp_path, name, message):
    (mistake,) = mistakes_in(bakery(tmp_path, {name: "steps: [{say: Hi}]"}))
    assert mistake.file == str(tmp_path / name)
    assert message in str(mistake)


def test_an_alias_bomb_is_refused(tmp_path):
    levels = "".join(f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}]\n" for n in range(12))
    (mistake,) = mistakes_in(bakery(tmp_path, config(f"l0: &l0 a\n{levels}")))
    assert "holds over" in mistake.problem


def test_words_and_codes_keep_their_meaning(tmp_path):
    steps = """
        - set: {a: yes, b: no, c: 007, d: 12:30, e: 1e3, f: 19.90, g: false, h: 2027-01-31, i: !!str 5, j: NO}
        - {collect: boxed, ask: no, choices: [yes, no, 007], optional: no, many: yes}
    """
    _, assignment, question = BotSource.read(bakery(tmp_path, flow(steps))).definition.flows["buy"].steps
    expected = ["yes", "no", "007", "12:30", "1e3", Decimal("19.90"), False, "2027-01-31", "5", "NO"]
    assert list(map(repr, assignment.set.values())) == list(map(repr, expected))
    assert [choice.value for choice in question.choices] == ["yes", "no", "007"]
    assert (question.ask, question.optional, question.many) == ("no", False, True)


def test_merge_keys_work(tmp_path):
    more = "  a: &a {backend: till, get: /a}\n  b: &b {backend: till, get: /b, owner: id}\n  c: {<<: [*a, *b]}"
    merged = BotSource.read(bakery(tmp_path, config(more))).definition.config.actions["c"]
    assert (merged.get, merged.owner) == ("/a", "id")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_as_windows_saves_it_reads_the_same(tmp_path, encoding):
    bakery(tmp_path, {})
    (tmp_path / "bot.yaml").write_bytes(CONFIG.replace("Bakery", "街角的面包店").replace("\n", "\r\n").encode(encoding))
    assert BotSource.read(tmp_path).definition.config.name == "街角的面包店"


JUNK = ["", "[]", "{}", "null", "true", "7", "-1", "[[1]]", "{a: [b]}", "[{}]", '"{{"', '"{% if %}"', "a b", "x", "*"]


def test_no_damage_to_a_bot_raises_anything_but_its_mistakes(tmp_path):
    chance, folder = random.Random(1), shutil.copytree(BOTS / "store", tmp_path / "bot")
    originals = {path: path.read_text(encoding="utf-8") for path in sorted(folder.rglob("*.yaml"))}
    refused = 0
    for _ in range(50):
        for path, text in originals.items():
            rows = text.split("\n")
            for index in chance.sample(range(len(rows)), chance.choice([0, 0, 1, 3])):
                key, value = rows[index].partition(":")[::2]
                rows[index] = chance.choice([f"{key}: {chance.choice(JUNK)}"] * 4 + [f"{key}x:{value}", "", key])
            path.write_text("\n".join(rows), encoding="utf-8")
        errors, _ = review(folder)
        assert all(error.line for error in errors)
        refused += bool(errors)
    assert refused > 30
