"""Backends that are less kind: they say "no" inside a 200, ignore the key, or drop a connection."""

from unittest.mock import patch

import pytest

from tests.support.cli import xiaoer
from tests.support.servers import HANG_UP, Response
from tests.support.shop import BOTS, changed_store, write_bot
from xiaoer.base import clock, http

WRITE = "create_refund: {backend: shop, post: /refunds, writes: true}"
GRAPH = """create_refund:
    backend: shop
    post: /refunds
    writes: true
    not_tried: body.get('error') == 'THROTTLED'
    unknown: body.get('error') == 'RUNNING'
    ok: not body.get('userErrors')
    result: body.refund"""
KEYLESS = """create_refund:
    backend: shop
    post: /refunds
    writes: true
    idempotent: false
    key_as: note
    settle:
      action: get_order
      with: {order_id: "{{ order_id }}"}
      if: idempotency_key in found.get('notes', [])
      result: "{'id': 'R-seen'}"
"""


def refund(store):
    return store.say("refund A1001", "it is broken", "yes").text


def last_said(store):
    return store.turns()[-1]["messages"][0]["text"]


def answers(*bodies):
    return [lambda _, body=body: Response(200, body) for body in bodies]


@pytest.fixture
def graph(store, tmp_path):
    return store.deploy(changed_store(tmp_path, "bot.yaml", WRITE, GRAPH))


@pytest.fixture
def keyless(store, tmp_path):
    return store.deploy(changed_store(tmp_path, "bot.yaml", WRITE, KEYLESS))


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"refund": {"id": "G1"}}, "Refund G1 is on its way."),
        ({"userErrors": ["too much"]}, "The refund was refused."),
        ({"error": "THROTTLED"}, "The refund was refused."),
        ({"error": "RUNNING"}, "I'm checking"),
    ],
)
def test_an_action_reads_its_own_200(graph, backend, body, said):
    backend.faults = answers(body)
    assert refund(graph).startswith(said)


def test_a_throttled_retry_does_not_report_failure(graph, backend):
    backend.faults = answers({"error": "RUNNING"}, {"error": "THROTTLED"}, {"refund": {"id": "G1"}})
    refund(graph)
    graph.wait(60)
    assert graph.conversation()["checking"]
    graph.wait(60)
    assert last_said(graph) == "Refund G1 is on its way."


def test_an_attempt_that_release_1_could_not_send_is_stamped_2(graph, backend):
    backend.faults = answers({"error": "RUNNING"})
    refund(graph)
    stamps = {item["sk"]: item["format"] for item in graph.stack.table.scan()}
    assert (stamps["STATE"], stamps["PROGRAM"]) == (2, 2)


def test_a_read_settles_a_lost_answer_at_once(keyless, backend):
    backend.faults = [lambda request: backend.orders["A1001"].update(notes=[request.json["note"]]) or HANG_UP]
    assert refund(keyless) == "Refund R-seen is on its way."
    assert len(backend.writes) == 1


def test_a_read_settles_a_write_that_shows_later(keyless, backend):
    backend.faults = [lambda _: HANG_UP]
    assert "checking" in refund(keyless)
    backend.orders["A1001"]["notes"] = [backend.writes[0].json["note"]]
    keyless.wait(60)
    assert (last_said(keyless), len(backend.writes)) == ("Refund R-seen is on its way.", 1)


def test_a_read_that_finds_nothing_proves_nothing(keyless, backend):
    backend.faults = [lambda _: HANG_UP]
    refund(keyless)
    for _ in range(4):
        keyless.wait(70)
    assert "a colleague will check" in last_said(keyless)
    assert (len(backend.writes), keyless.conversation()["handled_by"]) == (1, "human")


def test_a_read_is_tried_again_when_its_connection_drops(store, serve, backend):
    script = [HANG_UP, Response(200, backend.orders["A1001"])]
    store.deploy(BOTS / "store", SHOP_URL=serve(lambda _: script.pop(0)).url)
    assert store.say("track A1001").text == "A1001: in Shanghai"


def test_a_write_with_only_one_try_gets_a_new_connection(keyless):
    with patch.object(http._pool, "request", wraps=http._pool.request) as pooled:
        assert "R1" in refund(keyless)
    assert {call.args[0] for call in pooled.call_args_list} == {"GET"}


def test_connections_are_not_kept_through_a_freeze(backend):
    def pool_after_a_request():
        http.request("GET", backend.url, timeout=2)
        return http._pool.connection_from_url(backend.url)

    now = clock.wall()
    with patch.object(clock, "wall", side_effect=lambda: now):
        first = pool_after_a_request()
        assert pool_after_a_request() is first
        now += 60
        assert pool_after_a_request() is not first
    http._last_used = 0


@pytest.mark.parametrize(("stated", "is_noted"), [("", True), (", idempotent: true", False)])
def test_check_asks_whether_a_backend_honours_the_key_and_fails_nothing(tmp_path, stated, is_noted):
    config = f'name: S\nbackends:\n  shop: {{url: "https://shop.example"{stated}}}\nactions:\n  {WRITE}\n'
    ran = xiaoer("check", "--strict", write_bot(tmp_path, {"bot.yaml": config}), cwd=tmp_path)
    assert (ran.code, "bot.yaml:3: note: `shop` writes" in ran.output) == (0, is_noted), ran.output


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("action: get_order", "action: get_ordr", "unknown action `get_ordr`"),
        ("action: get_order", "action: create_refund", "`create_refund` writes"),
        ('{order_id: "{{ order_id }}"}', "{}", "`get_order` needs `order_id`"),
        ("found.get('notes', [])", "reason", "does not look at the read's result"),
        ("key_as: note", "not_tried: bdy.x", "unknown name `bdy`"),
    ],
)
def test_check_finds_a_wrong_settling_read(tmp_path, old, new, problem):
    ran = xiaoer("check", changed_store(tmp_path, "bot.yaml", WRITE, KEYLESS.replace(old, new)), cwd=tmp_path)
    assert (ran.code, problem in ran.output) == (1, True), ran.output
