import shutil
from xml.etree import ElementTree

import pytest

from tests.support.cli import xiaoer
from tests.support.shop import BOTS, DEMO, write_bot

REFUND = """\
- name: a refund
  stubs: {get_order: {customer_id: u1, status: paid, total: 19.90}, create_refund: {id: R1}}
  turns:
    - {user: please refund order A1001, asks: reason, slots: {order_id: A1001}, intent: refund, track: task}
    - {user: it leaks, says: "19.90", asks: confirm, buttons: ["Yes", "No"], calls: []}
"""


@pytest.fixture
def run(tmp_path):
    def run_tests(text, *options, **files):
        shutil.copytree(BOTS / "store", tmp_path / "bot", dirs_exist_ok=True)
        write_bot(tmp_path / "bot", {"tests/a.yaml": text, **files})
        return xiaoer("test", "bot", *options, cwd=tmp_path)

    return run_tests


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("encoder", ["multilingual", "none"])
def test_the_demos_tests_cover_every_step(tmp_path, request, encoder, language):
    folder = DEMO
    if encoder == "none":
        folder = shutil.copytree(DEMO, tmp_path / "bot")
        rows = (folder / "bot.yaml").read_text(encoding="utf-8").splitlines()
        kept = [row for row in rows if not row.startswith("understanding:")]
        write_bot(folder, {"bot.yaml": "\n".join([*kept, "understanding: {encoder: none}"])})
    else:
        request.getfixturevalue("needs_encoder")
    ran = xiaoer("test", folder, "--only", f".{language}.yaml", "--min-coverage", 100, cwd=tmp_path)
    assert ran.code == 0, ran.output


@pytest.mark.parametrize(
    "turns",
    [
        ['{user: "yes", twice: true, calls: [{create_refund: {amount: 19.9}}], says: R1, asks: null}'],
        ["{user: yes, sends: [{notify_staff: {message: 'Refund R1 for A1001: it leaks'}}]}"],
        ['{press: "No", calls: [], sends: []}', '{press: "Yes", calls: [], says: out of date}'],
        ["{fail: create_refund}", "{user: yes, says: refused}"],
        ["{user: yes, fail: {create_refund: timeout}, says: checking}", "{wait: 1m, calls: create_refund, says: R1}"],
        ["{user: yes, fail: {create_refund: timeout}}", "{wait: 24h, fail: {create_refund: timeout}, says: colleague}"],
        ["{wait: 59m}", "{user: yes, says: R1}"],
        ["{wait: 61m, silent: true}", "{user: yes, calls: []}"],
        ["{takeover: true, user: yes, calls: [], silent: true}", "{takeover: false, handled_by: bot}"],
        ["{staff: Hello, handled_by: human}", "{wait: 31m, says: is back}"],
        ["{user: no}", "{card: {type: order, id: A2001}}", "{press: Refund, fail: {get_order: not_found}, says: find}"],
        ["{user: no, stubs: {get_order: {customer_id: u2}}}", "{user: refund order A2001, says: can't find}"],
    ],
)
def test_faults_are_steps(run, turns):
    ran = run(REFUND + "".join(f"    - {turn}\n" for turn in turns))
    assert ran.code == 0, ran.output


@pytest.mark.parametrize(
    ("expected", "difference"),
    [
        ("says: [R1, R2]", 'says: expected "R2", got "Refund R1 is on its way."'),
        ("never_says: r1", 'never_says: it said "r1"'),
        ("silent: true", "silent: expected true, got false"),
        ("asks: reason", 'asks: expected "reason", got nothing'),
        ("buttons: More", 'buttons: expected ["More"], got []'),
        ("sources: a.md", 'sources: expected ["a.md"], got []'),
        ("calls: []", 'calls: expected [], got ["create_refund"]'),
        ("calls: [create_refund, create_refund]", 'got ["create_refund"]'),
        ("calls: {create_refund: {amount: '19.90'}}", '"amount":19.90'),
        ("sends: []", 'sends: expected [], got ["notify_staff"]'),
        ("intent: track_parcel", 'intent: expected "track_parcel", got "refund"'),
        ("track: clarify", 'track: expected "clarify", got "task"'),
        ("slots: {reason: x}", 'slots: expected {"reason":"x"}, got {}'),
        ("handled_by: human", 'handled_by: expected "human", got "bot"'),
    ],
)
def test_every_expectation_can_fail(run, expected, difference):
    ran = run(f"{REFUND}    - {{user: yes, {expected}}}")
    assert ran.code == 1
    assert difference in ran.output


def test_a_failure_shows_its_place_and_transcript_and_is_in_the_junit_file(run, tmp_path):
    failing = REFUND.replace("a refund", "<broken> 退款").replace("it leaks", '"it\\x01leaks"')
    ran = run(f"{REFUND}{failing}    - {{press: Maybe}}", "--junit", "out/junit.xml")
    assert ran.output.splitlines()[:4] == [
        "FAILED bot/tests/a.yaml:11: <broken> 退款 (turn 3)",
        "    user:  please refund order A1001",
        '    call:  get_order {"order_id":"A1001"}: done',
        "    bot:   What went wrong?",
    ]
    assert "! press: no button or card is titled [Maybe]. The bot has shown: [Yes], [No]" in ran.output
    assert "1 passed, 1 failed." in ran.output
    suite = ElementTree.parse(tmp_path / "out/junit.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert [(case.get("name"), len(case)) for case in suite] == [("a refund", 0), ("<broken> 退款", 1)]
    assert "What went wrong?" in suite.find("*/failure").text


def test_an_http_action_with_no_stub_fails_the_test_and_is_not_sent(run, backend, monkeypatch):
    monkeypatch.setenv("SHOP_URL", backend.url)
    ran = run("- {name: a, turns: [user: please refund order A1001]}")
    assert ran.code == 1
    assert "`get_order` was called, and has no stub" in ran.output
    assert backend.server.requests == []


def test_a_fault_of_the_bot_fails_a_test_that_expects_nothing(run):
    ran = run("- {name: a, stubs: {get_order: {customer_id: u1}}, turns: [user: please refund order A1001]}")
    assert ran.code == 1
    assert "refund:steps.2" in ran.output
    assert "'status'" in ran.output


def test_a_test_can_fix_the_day(run):
    flow = 'examples: [what day is it]\nsteps: [say: "{{ today }}"]'
    ran = run(
        "- {name: a, today: 2020-02-28, turns: [{wait: 1d, user: what day is it, says: 2020-02-29}]}",
        **{"flows/day.yaml": flow},
    )
    assert ran.code == 0, ran.output


def test_steps_that_no_test_runs_are_listed(run):
    ran = run(REFUND)
    assert ran.code == 0
    assert "bot/flows/refund.yaml:13: no test runs this step." in ran.output
    assert "bot/flows/refund.yaml:9:" not in ran.output
    assert "Step coverage: 5 of 17 steps (29%)" in ran.output
    assert (run(REFUND, "--min-coverage", 29).code, run(REFUND, "--min-coverage", 30).code) == (0, 1)


def test_running_no_test_is_a_failure(run):
    assert run("").code == 1
    assert "no test has `parcel`" in run(REFUND, "--only", "parcel").output


def test_check_fails_on_errors_and_with_strict_on_warnings(tmp_path):
    write_bot(tmp_path, {"bot.yaml": "name: A", "flows/a.yaml": "steps: [say: Hi]"})
    assert (xiaoer("check", ".", cwd=tmp_path).code, xiaoer("check", ".", "--strict", cwd=tmp_path).code) == (0, 1)
    write_bot(tmp_path, {"flows/a.yaml": "examples: [a]\nsteps: [end: true, say: Hi]"})
    ran = xiaoer("check", ".", cwd=tmp_path)
    assert ran.code == 1
    assert ran.output.startswith("flows/a.yaml:2: this step can never run.")
    assert ran.output.endswith("1 mistake, 0 warnings.\n")
