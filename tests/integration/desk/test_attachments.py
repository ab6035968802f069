import random
from unittest.mock import patch

import pytest

from tests.support.photos import fetch, invite, png, post, upload
from tests.support.servers import HANG_UP
from xiaoer import bootstrap
from xiaoer.base import clock
from xiaoer.base.ids import digest

TEN_MB = 10 * 1024 * 1024


def stored_files(sender):
    return [key for key in bootstrap.files().keys("") if digest(sender, 32) in key]


@pytest.mark.parametrize(
    ("content_type", "content", "disposition"),
    [
        ("image/png", png(), "inline"),
        ("IMAGE/JPEG", b"\xff\xd8\xff\xe0" + bytes(range(256)) + b"\r\n\r", "inline"),
        ("image/webp", b"RIFF\n\0\0\0WEBPVP8 ", "inline"),
        ("image/heic", b"\0\0\0\x18ftypheic\0\0\0\0", "attachment"),
        ("application/pdf", b"%PDF-1.7\n", "attachment"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_in_the_transcript_and_is_served_as_what_it_is(store, content_type, content, disposition):
    assert "I have your file" in store.send(attachments=[upload(store, content, content_type)]).text
    served = fetch(store.turns()[0]["attachments"][0]["url"])
    assert (served.content, served.headers["content-type"]) == (content, content_type.lower())
    assert served.headers["content-disposition"].startswith(disposition)


@pytest.mark.parametrize(
    ("content_type", "size", "status"),
    [("image/svg+xml", 9, 422), ("text/html", 9, 422), ("image/png", 0, 422), ("image/png", TEN_MB + 1, 413)],
)
def test_another_kind_or_size_gets_no_form(store, content_type, size, status):
    assert invite(store, content_type, size).status == status


def test_a_form_takes_only_the_file_that_was_announced_and_only_for_a_while(store):
    form = invite(store, size=100).json
    assert post(form, b"x" * 101).status_code == 400
    assert post(form, b"x", key="published/catalogue").status_code == 403
    assert post(form, b"x", **{"Content-Type": "text/html"}).status_code == 403
    with patch.object(clock, "wall", return_value=clock.wall() + 301):
        assert post(form, b"x").status_code == 403


def test_a_link_opens_only_as_it_was_signed_and_only_for_a_while(store):
    store.send(attachments=[upload(store)])
    url = store.turns()[0]["attachments"][0]["url"]
    assert [fetch(other).status_code for other in (url.partition("?")[0], url.replace("png&", "html&"))] == [403, 403]
    with patch.object(clock, "wall", return_value=clock.wall() + 901):
        assert fetch(url).status_code == 403


def test_a_message_takes_only_its_conversation_s_uploads_that_are_what_they_claim(store):
    page, theirs = upload(store, b"<html><script>alert(1)</script>"), upload(store, sender="u2")
    store.send("u2", attachments=[theirs])
    assert "is not image/png" in store.send(attachments=[page]).json["detail"]
    for wrong in (page, theirs, invite(store).json["id"], "../x.png"):
        assert store.send(text="hello", attachments=[wrong]).status == 422
    assert store.request("GET", "/v1/conversations/u1").status == 404
    assert store.request("GET", f"/v1/attachments/{theirs}?conversation_id=u1").status == 404
    assert fetch(store.request("GET", f"/v1/attachments/{theirs}?conversation_id=u2").json["url"]).content == png()


def test_posting_the_form_again_does_not_change_what_was_checked(store):
    form = invite(store, size=len(png())).json
    post(form, png())
    store.send(attachments=[form["id"]])
    assert post(form, b"<html>").status_code == 204
    store.send(attachments=[form["id"]])
    assert fetch(store.turns()[-1]["attachments"][0]["url"]).content == png()


def test_uploads_are_rate_limited(store):
    assert [invite(store).status for _ in range(11)] == [200] * 10 + [429]
    assert invite(store, sender="u2").status == 200


def test_files_go_with_their_conversation_or_with_its_history(store):
    for sender in ("erased", "old"):
        store.send(sender, attachments=[upload(store, sender=sender)])
    store.request("DELETE", "/v1/conversations/erased")
    store.wait(89 * 86400)
    assert (stored_files("erased"), len(stored_files("old"))) == ([], 2)
    store.wait(2 * 86400)
    assert [key.split("/")[0] for key in stored_files("old")] == ["uploads"]  # which the bucket's own rule deletes


def test_a_photo_fills_its_slot_and_the_backend_gets_one_link_on_every_try(shop, backend):
    assert shop.say("report damage to A1001").text == "Please send a photo."
    assert shop.say("it is cracked").text.endswith("Please send a photo.")
    assert shop.send(attachments=[upload(shop)]).text == "Report the damage to A1001?"
    backend.faults.append(lambda _: HANG_UP)
    shop.say("yes")
    with patch.object(bootstrap.files(), "link", side_effect=AssertionError):
        shop.wait(60)
    first, second = backend.writes
    assert (first.body == second.body, fetch(second.json["reason"]).content) == (True, png())
    assert shop.turns()[-1]["messages"][0]["text"] == "Reported."


def test_a_photo_that_came_before_its_question_is_not_asked_for(shop, backend):
    assert shop.send(text="report damage", attachments=[upload(shop)]).text == "Which order?"
    assert shop.say("A1001").text == "Report the damage to A1001?"
    assert shop.send(attachments=[upload(shop)]).text.endswith("Report the damage to A1001?")
    assert shop.say("yes").text == "Reported."
    assert shop.say("report damage to A1002").text == "Please send a photo."


def test_typing_an_id_fills_no_image_slot(shop):
    assert shop.say("report damage to A1001", upload(shop)).text.endswith("Please send a photo.")


def test_staff_send_a_photo_which_a_platform_gets_as_a_link(store, crm, ann):
    store.webhook({"sender_id": "u1", "text": "hello"})
    store.stack.pollers.drain()
    photo = upload(store, sender="crm:u1", key=ann.key)
    turn = ann.call("POST", "/conversations/crm:u1/messages", {"attachments": [photo]}).json
    store.stack.pollers.drain()
    assert fetch(turn["attachments"][0]["url"]).content == fetch(crm.texts[-1]).content == png()


def test_what_is_being_viewed_is_what_this_means_unless_a_task_has_its_own(store):
    viewing = {"viewing": {"type": "order", "id": "A1002"}}
    store.say("track A1001")
    assert store.say("where is my parcel", **viewing).text == "A1002: in Hangzhou"
    store.say("refund A1001")
    assert "for A1001" in store.say("it is broken", **viewing).text
    assert store.conversation()["focused_object"]["id"] == "A1001"


def test_a_file_of_the_largest_size_comes_back_byte_for_byte(store):
    content = b"\xff\xd8\xff" + random.Random(1).randbytes(TEN_MB - 3)
    store.send(attachments=[upload(store, content, "image/jpeg")])
    assert digest(fetch(store.turns()[0]["attachments"][0]["url"]).content.hex()) == digest(content.hex())
