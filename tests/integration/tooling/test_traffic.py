"""`misses` and `replay`, on conversations that the real stack recorded."""

import csv
import shutil
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from tests.support.cli import xiaoer
from tests.support.servers import Response
from tests.support.shop import BOTS
from xiaoer.base import clock
from xiaoer.tooling.table_files import save_table
from xiaoer.tooling.testing.traffic.misses import Miss, grouped

STORE = BOTS / "store"


@pytest.fixture
def on_export(stack, tmp_path):
    def run(command, *options, changes=()):
        save_table(stack.table, tmp_path / "table.jsonl")
        shutil.copytree(STORE, tmp_path / "bot", dirs_exist_ok=True)
        for name, old, new in changes:
            text = (STORE / name).read_text(encoding="utf-8")
            assert old in text
            (tmp_path / "bot" / name).write_text(text.replace(old, new), encoding="utf-8")
        return xiaoer(command, "bot", "--data", "table.jsonl", *options, cwd=tmp_path)

    return run


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_misses_are_counted_grouped_and_safe_in_a_spreadsheet(store, on_export, tmp_path):
    texts = ["xylophone tuning", "Xylophone  tuning!", "=HYPERLINK(1)", "xylophone tunings", "鲸鱼,\n唱歌", "查物流"]
    for number, text in enumerate(texts):
        store.say(text, sender=f"u{number}")
    store.say("refund order A9999")
    assert on_export("misses").output == "Wrote 4 texts in 3 groups to misses.csv\n"
    rows = rows_in(tmp_path / "misses.csv")
    assert [(row["text"], row["group"], row["count"]) for row in rows[:2]] == [
        ("xylophone tuning", "1", "2"),
        ("xylophone tunings", "1", "1"),
    ]
    assert {row["text"] for row in rows[2:]} == {"'=HYPERLINK(1)", "鲸鱼, 唱歌"}
    assert (tmp_path / "misses.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert "may hold your labels" in on_export("misses").output


def test_misses_reads_a_deployed_table_since_a_time(store, tmp_path, monkeypatch):
    store.say("xylophone tuning")
    clock.advance(31 * 86400)
    store.say("zebra stripes")
    deployed = SimpleNamespace(name="shop", table=store.stack.table)
    monkeypatch.setattr("xiaoer.tooling.testing.traffic.recordings.deployed_stack", lambda name: nullcontext(deployed))
    assert xiaoer("misses", STORE, "--since", "30d", cwd=tmp_path).code == 0
    assert [row["text"] for row in rows_in(tmp_path / "misses.csv")] == ["zebra stripes"]
    assert "has no unit" in xiaoer("misses", STORE, "--since", "30", "--out", "b.csv", cwd=tmp_path).output


def test_with_the_encoder_groups_go_by_meaning_across_languages(encoder):
    texts = ["can I get a receipt for tax", "do you gift wrap", "I need a tax invoice", "可以做礼品包装吗"]
    groups = grouped([Miss(text, 1) for text in texts], encoder)
    assert sorted([miss.text for miss in group] for group in groups) == [texts[0::2], texts[1::2]]


def a_refund(store, sender="u1", order="A1001"):
    return store.press(store.say(f"please refund order {order}", "it leaks", sender=sender).buttons["Yes"], sender)


def test_an_unchanged_bot_replays_every_kind_of_turn_the_same(store, backend, on_export):
    a_refund(store)
    store.say("refund order A2001", "xylophone", "can I return a gift", "查物流")
    store.click("order", "A1002")
    store.wait(7200)
    backend.faults.append(lambda request: Response(503))
    assert "checking" in a_refund(store, order="A1002").text
    store.wait(120)
    store.say("I want a human", "hello?", sender="u2")
    store.request("POST", "/v1/conversations/u2/messages", {"text": "I am here."})
    store.request("PATCH", "/v1/conversations/u2", {"handled_by": "bot"})
    store.say("where is my parcel", sender="u2")
    store.request("PATCH", "/v1/conversations/u2", {"handled_by": "human"})
    store.say("A2001", sender="u2")
    store.wait(3600)
    store.webhook({"sender_id": "u3", "message_id": "m1", "text": "where is my parcel"})
    store.stack.pollers.drain()
    calls = len(backend.server.requests)
    ran = on_export("replay")
    assert (ran.code, ran.output) == (0, "18 turns: 0 changed, 0 reworded, 18 the same.\n")
    assert len(backend.server.requests) == calls


def test_new_words_are_listed_and_buttons_still_match(store, on_export):
    a_refund(store)
    ran = on_export("replay", changes=[("flows/refund.yaml", "What went wrong?", "Why?")])
    assert ran.code == 1
    assert ran.output.splitlines()[1:] == [
        "  user: please refund order A1001",
        "  - What went wrong?",
        "  + Why?",
        "",
        "3 turns: 0 changed, 1 reworded, 2 the same.",
    ]


def test_a_write_with_other_arguments_is_a_change(store, backend, on_export):
    a_refund(store)
    ran = on_export("replay", changes=[("flows/refund.yaml", 'amount: "{{ order.total', 'amount: "{{ 2 * order.total')])
    assert '  - create_refund {"order_id":"A1001","amount":19.90,"reason":"it leaks"}: done' in ran.output
    assert '  + create_refund {"order_id":"A1001","amount":39.80,"reason":"it leaks"}: not_recorded' in ran.output
    assert "3 turns: 1 changed, 0 reworded, 2 the same." in ran.output
    assert len(backend.refunds) == 1


def test_a_result_too_large_to_record_is_not_taken_for_a_change(store, backend, on_export):
    backend.orders["A1001"]["notes"] = "x" * 9000
    a_refund(store)
    ran = on_export("replay")
    assert ran.code == 0
    assert "3 could not be compared" in ran.output


def test_a_new_example_shows_as_a_turn_now_understood(store, on_export):
    store.say("xylophone \x1b[2Jtuning")
    store.wait(3 * 86400)
    store.say("where is my parcel")
    change = ("flows/cancel_order.yaml", "[cancel the order,", "[xylophone 2Jtuning, cancel the order,")
    ran = on_export("replay", changes=[change])
    assert "  - clarify\n" in ran.output
    assert "  + task: cancel_order\n" in ran.output
    assert "\x1b" not in ran.output
    assert on_export("replay", "--since", "1d", changes=[change]).output.startswith("1 turn: 0 changed")


@pytest.mark.parametrize("command", ["misses", "replay"])
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("text,label", "t.jsonl:1: this is not an item"),
        ('{"pk": "C#u1", "sk": "TURN#1", "format": 1, "data": "{}"}', "t.jsonl: the conversation 'u1' is damaged"),
    ],
)
def test_a_damaged_export_is_named(tmp_path, command, line, message):
    (tmp_path / "t.jsonl").write_text(line)
    ran = xiaoer(command, STORE, "--data", "t.jsonl", cwd=tmp_path)
    assert ran.code == 1
    assert ran.output.startswith(message)
