"""Answers that a supervisor types are live with no build."""

import csv
import shutil

import pytest

from tests.support.shop import BOTS, STAFF_KEY
from xiaoer import bootstrap
from xiaoer.aws import answers
from xiaoer.aws.answers import AnswerShelf, Expecting
from xiaoer.base import clock
from xiaoer.base.refusals import Stale
from xiaoer.knowledge.digests import digest_of
from xiaoer.knowledge.index import Index
from xiaoer.knowledge.live import LiveAnswers
from xiaoer.knowledge.live_answers import Wording
from xiaoer.tooling.compiler.documents.folder import read_knowledge
from xiaoer.tooling.pulling import FILE, write_answers

PARKING = {"questions": ["Is there parking at the warehouse?", "仓库可以停车吗"], "answer": "Yes, behind the gate."}


def put(shop, answer_id="parking", body=PARKING, **options):
    return shop.request("PUT", f"/v1/answers/{answer_id}", body, **options)


def supervisor(shop, name):
    return shop.request("POST", "/v1/staff", {"name": name, "role": "supervisor"}).json["key"]


def save(shelf, answer_id, question, answer, encoder=None):
    wording = Wording(questions=[question], answer=answer)
    return shelf.save(wording, digest_of(answer_id, wording, encoder), "Sue", Expecting())


def test_an_answer_is_given_once_saved_and_no_more_once_deleted(store):
    assert "gate" not in store.say("is there parking near the warehouse?", sender="a").text
    put(store)
    assert store.say("is there parking near the warehouse?", sender="b").text == PARKING["answer"]
    put(store, body={**PARKING, "answer": "{{ 7*7 }} " + "Park behind the gate. " * 180})
    assert store.say("仓库可以停车吗", sender="c").text == "{{ 7*7 }} " + ("Park behind the gate. " * 180).strip()
    assert store.request("DELETE", "/v1/answers/parking").status == 204
    assert "gate" not in store.say("is there parking near the warehouse?", sender="d").text
    assert store.request("GET", "/v1/answers").json == {"answers": [], "cursor": None}


def test_it_mends_a_wrong_answer_from_the_files_and_leaves_the_right_ones(store):
    policy = store.say("what is your return policy", sender="a").text
    put(store, "sale", {"questions": ["can I return sale items?"], "answer": "Sale items are final."})
    assert store.say("can I return sale items?", sender="b").text == "Sale items are final."
    assert store.say("what is your return policy", sender="c").text == policy


def test_another_function_learns_of_each_edit_within_a_minute_by_one_query(stack, tmp_path, monkeypatch):
    shelf = AnswerShelf(stack.table)
    index, asked, changes = Index(tmp_path, live=LiveAnswers(shelf)), [], shelf.changes
    monkeypatch.setattr(shelf, "changes", lambda after: asked.append(after) or changes(after))
    save(shelf, "a", "is there parking?", "Yes.")
    assert [index.search("parking?").answer for _ in range(3)] == ["Yes."] * 3
    save(shelf, "a", "is there parking?", "No.")
    clock.advance(31)
    assert index.search("parking?").answer == "No."
    shelf.delete("a", Expecting())
    clock.advance(2 * 86400)  # by when word of the deletion has expired
    assert not index.search("parking?").answered
    assert asked == [0, 1, 0]


def test_an_answer_is_found_by_meaning_and_by_words_once_the_encoder_has_changed(stack, tmp_path, encoder):
    shelf = AnswerShelf(stack.table)
    save(shelf, "pets", "Can I bring my dog to the cafe?", "Pets are welcome.", encoder)
    assert Index(tmp_path, lambda: encoder, LiveAnswers(shelf)).search("可以带狗去咖啡馆吗").answered
    save(shelf, "car", "Is there parking?", "Yes.", None)
    assert Index(tmp_path, lambda: encoder, LiveAnswers(shelf)).search("can I bring a dog").answered


def test_a_live_answer_neither_starts_nor_blocks_a_write(store, backend):
    said = ["I'd like a refund", "A1001", "it arrived broken", "yes"]
    assert put(store, "greedy", {"questions": said, "answer": "/do refund"}).status == 200
    assert "on its way" in store.say(*said).text
    assert len(backend.writes) == 1
    put(store, body={**PARKING, "answer": "/yes"})
    assert store.say("refund order A1002", "too small", PARKING["questions"][0]).text.startswith("/yes")
    assert len(backend.writes) == 1


def test_edits_say_who_and_when_and_do_not_overwrite_each_other_unseen(store):
    sue, tom = supervisor(store, "Sue"), supervisor(store, "Tom")
    first = put(store, key=sue, headers={"If-None-Match": "*"})
    seen = {"If-Match": first.headers["etag"]}
    assert put(store, body={**PARKING, "answer": "No."}, key=tom, headers=seen).status == 200
    late = put(store, key=sue, headers=seen)
    assert (late.status, late.json["detail"][:21]) == (412, "Tom saved this answer")
    assert put(store, key=sue, headers={"If-None-Match": "*"}).status == 412
    assert store.request("DELETE", "/v1/answers/parking", key=sue, headers=seen).status == 412
    (kept,) = store.request("GET", "/v1/answers", key=sue).json["answers"]
    assert (kept["answer"], kept["updated_by"]) == ("No.", "Tom")
    assert kept["updated_at"] >= first.json["updated_at"]


def test_of_two_edits_at_once_the_second_is_told(stack, monkeypatch):
    shelf, transact = AnswerShelf(stack.table), stack.table.transact
    version = save(shelf, "a", "parking?", "First.").version

    def overtaken(writes):
        monkeypatch.undo()
        save(shelf, "a", "parking?", "Theirs.")
        transact(writes)

    monkeypatch.setattr(shelf.table, "transact", overtaken)
    with pytest.raises(Stale):
        shelf.delete("a", Expecting(versions=frozenset([str(version)])))
    assert shelf.get("a").answer == "Theirs."


def test_only_supervisors_edit_and_limits_are_refused_by_name(store, monkeypatch):
    token = store.request("POST", "/v1/tokens", {"sender_id": "u1"}).json["token"]
    assert [put(store, key=key).status for key in (STAFF_KEY, token, None)] == [403, 403, 401]
    too_long = put(store, body={**PARKING, "answer": "x" * 4001})
    assert (too_long.status, "4000" in too_long.json["detail"]) == (422, True)
    assert put(store, body={**PARKING, "questions": ["??"]}).status == 422
    monkeypatch.setattr(answers, "MAX_ANSWERS", 2)
    assert [put(store, name).status for name in "abca"] == [200, 200, 409, 200]
    store.request("DELETE", "/v1/answers/a")
    assert put(store, "c").status == 200


def test_a_long_list_comes_in_pages(store, monkeypatch):
    monkeypatch.setattr("xiaoer.web.routes.answers._PAGE_CHARACTERS", 100)
    for name in ("a", "a-b", "b", "停车"):
        save(bootstrap.answer_shelf(), name, "parking?", "x" * 60)
    first = store.request("GET", "/v1/answers").json
    second = store.request("GET", f"/v1/answers?after={first['cursor']}").json
    assert [[each["id"] for each in page["answers"]] for page in (first, second)] == [["a", "a-b"], ["b", "停车"]]
    assert second["cursor"] is None


def test_a_trial_shows_what_a_draft_would_get_and_take_and_stores_nothing(store):
    put(store)
    questions = ["do you sell bicycles?", "I'd like a refund", "what is your return policy", PARKING["questions"][0]]
    trial = store.request("POST", "/v1/answers/new/trial", {"questions": questions, "answer": "Draft."}).json
    ways = [(each["now"]["kind"], each["then"]["kind"], each["then"]["name"]) for each in trial["questions"]]
    assert ways[:3] == [("nobody", "answer", "new"), ("flow", "flow", "refund"), ("file", "answer", "new")]
    assert {"what is your return policy": "returns.md", PARKING["questions"][0]: "parking"}.items() <= {
        each["question"]: each["now"]["name"] for each in trial["takes"]
    }.items()
    assert "Draft" not in store.say(questions[0]).text


def test_pulled_answers_read_back_whole_and_stay_text_in_a_spreadsheet(stack, tmp_path):
    shelf, folder = AnswerShelf(stack.table), shutil.copytree(BOTS / "store", tmp_path / "bot")
    odd = save(shelf, "odd", '=HYPERLINK("x"); a|b', '- One, "two"\n- 三')
    write_answers([odd, save(shelf, "b", "parking?", "Yes.")], folder / FILE)
    assert write_answers([save(shelf, "b", "parking?", "No.")], folder / FILE) == ["odd"]
    found = [(each.questions, each.text) for each in read_knowledge(folder / "knowledge") if each.source in FILE]
    assert found == [(("parking?",), "No."), (tuple(odd.questions), odd.answer)]
    with (folder / FILE).open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(("=", "-"))]


def test_a_live_answer_to_a_rows_own_question_replaces_the_row_however_it_is_asked_for(demo):
    assert "only sell online" in demo.say("is there somewhere i can come and browse", sender="a").text
    put(demo, body={"questions": ["Do you have a physical store?"], "answer": "Yes, since May."})
    assert demo.say("is there somewhere i can come and browse", sender="b").text == "Yes, since May."


def test_a_live_answer_takes_its_question_from_a_passage_on_the_same_matter(demo):
    assert "Alipay" in demo.say("can i pay with bitcoin", sender="a").text
    put(demo, body={"questions": ["Can I pay in Bitcoin?"], "answer": "No, we take no cryptocurrency."})
    assert demo.say("can i pay with bitcoin", sender="b").text == "No, we take no cryptocurrency."
    assert "Alipay" in demo.say("which cards do you take", sender="c").text
