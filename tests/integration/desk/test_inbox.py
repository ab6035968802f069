import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.support.aws_calls import intercepted, recorded
from tests.support.servers import HANG_UP, Response
from tests.support.shop import BOTS, STAFF_KEY
from xiaoer.aws.table import listed
from xiaoer.base import clock


def test_the_recent_are_listed_newest_first_in_pages(store, ann):
    for number in range(5):
        store.say("hello", sender=f"c{number}")
    store.wait(2 * 3600)
    store.say("track A1001", sender="c1")
    first = ann.call("GET", "/conversations?limit=3").json
    assert [row["id"] for row in first["conversations"]] == ["c1", "c4", "c3"]
    assert first["conversations"][1]["words"] == "hello"
    assert ann.sees(f"after={first['cursor']}") == ["c2", "c0"]


@pytest.mark.parametrize(
    "words", ["u1", " U1 ", "a1001", "#A1002", "Ｐ７", "MEI@example.org", "13800138000", "+86 138-0013-8000"]
)
def test_a_conversation_is_found_by_who_and_what_it_was_about(store, ann, words):
    store.say("hello", sender="someone-else")
    store.say("track A1001")
    store.click("product", "p7")
    store.say("talk to a person", "it is about A1002, call me on 138 0013 8000 or write to mei@example.org")
    ann.change(status="closed")
    store.wait(2 * 86400)
    assert ann.sees(f"q={quote(words)}") == ["u1"]


def test_an_erased_conversation_is_in_no_list(store, ann):
    store.say("track A1001", "talk to a person")
    ann.reply("Hello")
    ann.call("POST", "/conversations/u1/notes", {"text": "A regular"})
    store.stack.pollers.drain()
    store.request("DELETE", "/v1/conversations/u1")
    assert [ann.sees(query) for query in ("", "status=open", "assignee=me", "q=A1001", "q=u1")] == [[]] * 5
    assert ann.call("GET", "/records/u1").json["records"] == []


def test_a_plain_turn_writes_no_entry(store):
    store.say("track A1001")
    with recorded() as calls:
        store.say("track A1001")
    assert ([name for name, _ in calls], "listed_in" in str(calls)) == (
        ["UpdateItem", "GetItem", "TransactWriteItems"],
        False,
    )


@pytest.mark.exhaustive
def test_among_ten_thousand_a_list_reads_what_it_returns(store, ann):
    store.say("track A1001", "talk to a person")
    ann.reply("Hello")
    ann.sees("status=open")
    table = store.stack.table
    kept = [item for item in table.scan() if item["pk"] == "C#u1" and item["sk"].startswith(("STATE", "LIST"))]
    for number in range(10_000):
        for item in kept:
            entry = listed(item["listed_in"], clock.now() - number, "") if "listed_in" in item else {}
            table.write(table.put({**item, "pk": f"C#c{number}", **entry}))
    read = []

    def count(operation, parameters, proceed):
        answer = proceed()
        read.extend(answer.get("Items", [None]))
        assert "FilterExpression" not in parameters
        return answer

    for query, reads_for_each in {"": 1, "status=open": 1, "assignee=me": 1, "q=A1001": 2}.items():
        read.clear()
        with intercepted(count):
            assert len(ann.sees(f"{query}&limit=20")) == 20
        assert len(read) <= 20 * reads_for_each + 2


def test_a_request_is_assigned_by_hand_or_to_whoever_first_replies(store, ann, bo):
    store.say("talk to a person")
    ann.reply("Hello")
    bo.reply("Hello from me too")
    assert (ann.sees("assignee=me"), bo.sees("assignee=me")) == (["u1"], [])
    assert ann.change(assignee=bo.id).json["assignee"] == bo.id
    assert (ann.sees("assignee=me"), ann.sees(f"assignee={bo.id}")) == ([], ["u1"])
    assert ann.change(assignee="nobody").status == 422
    assert (ann.change(assignee=None).json["assignee"], bo.sees("assignee=me")) == (None, [])


def test_unread_messages_are_counted_until_staff_look(store, ann):
    store.say("talk to a person", "hello?", "anyone?")
    assert [(row["unread"], row["words"]) for row in ann.rows("status=open")] == [(3, "anyone?")]
    ann.change(unread=0)
    assert ann.rows("status=open")[0]["unread"] == 0


def test_a_reply_is_held_back_if_a_colleague_has_written_since(store, ann, bo):
    store.say("talk to a person")
    cursor = ann.call("GET", "/conversations/u1/turns").json["cursor"]
    store.say("hello?")
    assert [ann.reply(text, after=cursor).status for text in ("Hello", "I am Ann")] == [200, 200]
    ann.change(handled_by="bot")
    held = bo.reply("Hi", after=cursor)
    assert (held.status, "Ann has written" in held.json["detail"]) == (409, True)
    assert (store.conversation()["handled_by"], store.turns()[-1]["name"]) == ("bot", "Ann")
    assert bo.reply("Hi", after=bo.call("GET", "/conversations/u1/turns").json["cursor"]).status == 200


def test_of_two_replies_at_once_one_is_sent(store, ann, bo):
    store.say("talk to a person")
    cursor = ann.call("GET", "/conversations/u1/turns").json["cursor"]
    with ThreadPoolExecutor() as workers:
        assert sorted(workers.map(lambda member: member.reply("Hi", after=cursor).status, (ann, bo))) == [200, 409]


def test_who_did_what_is_recorded_and_a_note_is_not_in_the_transcript(store, ann, bo):
    store.say("hello")
    ann.change(handled_by="human", assignee=bo.id)
    bo.call("POST", "/conversations/u1/notes", {"text": "Third complaint"})
    store.request("PATCH", "/v1/conversations/u1", {"handled_by": "bot"}, key=STAFF_KEY)
    bo.change(status="closed")
    assert [(r["by"]["name"], r["act"], r["text"]) for r in ann.call("GET", "/records/u1").json["records"]] == [
        ("Ann", "took_over", ""),
        ("Ann", "assigned", "Bo"),
        ("Bo", "noted", "Third complaint"),
        (None, "handed_back", ""),
        ("Bo", "closed", ""),
    ]
    assert "complaint" not in str(store.turns())


def test_the_summary_is_in_words_and_in_the_reader_s_language(store, ann):
    store.say("track A1002", "refund A1001", "it is broken", "talk to a person")
    store.wait(86400)
    english, chinese = (ann.call("GET", f"/conversations/u1?language={tag}").json["summary"] for tag in ("en", "zh-CN"))
    assert re.search(r"asked for a person\nWants: .*\(A1001, it is broken\)\nThe bot answered: .*in Hangzhou", english)
    assert re.search(r"要求人工客服\n诉求：.*退款.*（A1001, it is broken）", chinese)
    assert "order_id" not in english + chinese


def test_a_write_in_doubt_is_told_in_words_and_is_listed_until_it_is_settled(store, backend, ann):
    backend.faults.append(lambda _: HANG_UP)
    store.say("refund A1001", "it is broken", "yes")
    store.wait(86400)
    summary = ann.call("GET", "/conversations/u1?language=zh").json["summary"]
    assert "未能确认一项操作是否已执行\n请核实：create_refund（A1001, 19.90, it is broken）" in summary
    ann.change(status="closed")
    assert ann.sees("in_doubt=true") == ["u1"]
    ann.change(settled=True)
    assert ann.sees("in_doubt=true") == []


def test_saved_replies_are_shared(store, ann, bo):
    ann.call("PUT", "/saved-replies/hi", {"title": "Greeting", "text": "Hello!"})
    assert bo.call("GET", "/saved-replies").json["replies"] == [{"id": "hi", "title": "Greeting", "text": "Hello!"}]
    bo.call("DELETE", "/saved-replies/hi")
    assert ann.call("GET", "/saved-replies").json["replies"] == []


def test_a_failed_delivery_is_listed_until_it_is_sent_again(store, serve, ann):
    statuses = iter([200, 400, 200])
    store.deploy(BOTS / "store", CRM_URL=serve(lambda request: Response(next(statuses))).url)
    store.webhook({"sender_id": "u1", "text": "track A1001"})
    store.stack.pollers.drain()
    ann.reply("Hello", to="crm:u1")
    store.stack.pollers.drain()
    (failed,) = ann.call("GET", "/undelivered").json["replies"]
    assert (failed["conversation_id"], failed["text"]) == ("crm:u1", "Hello")
    ann.call("POST", f"/conversations/crm:u1/replies/{failed['id']}/retry")
    assert ann.call("GET", "/undelivered").json["replies"] == []
    assert ann.call("GET", "/records/crm:u1").json["records"][-1]["act"] == "sent_again"
