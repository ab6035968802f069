import gzip

import pytest

from tests.support.models import events_in
from tests.support.servers import HANG_UP
from xiaoer.web import bundle


def test_the_widget_is_one_script_that_is_zipped_for_those_who_ask(store):
    plain = store.request("GET", "/widget.js", key=None)
    zipped = store.request("GET", "/widget.js", key=None, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(zipped.body) == plain.body
    assert b"class Transcript" in plain.body
    assert b".launcher" in plain.body


@pytest.mark.parametrize(
    "line", ['import * as all from "./b.js";', 'import { a as b } from "./b.js";', "export { a };"]
)
def test_a_form_that_cannot_be_bundled_is_named(line):
    with pytest.raises(ValueError, match=r"a\.js: the widget cannot bundle"):
        bundle.modules({"a.js": f"{line}\n", "b.js": ""}, "a.js")


def test_a_customer_is_told_when_to_expect_a_message(store, backend):
    token = store.request("POST", "/v1/tokens", {"sender_id": "u1"}).json["token"]

    def say(text):
        result = store.request("POST", "/v1/messages/stream", {"sender_id": "u1", "text": text}, key=token)
        return list(events_in(result.body.decode().split("\n")))[-1][1]["expecting"]

    def poll():
        result = store.request("GET", "/v1/conversations/u1/turns", key=token)
        assert result.headers["cache-control"] == "no-store"
        return result.json["expecting"]

    backend.faults = [lambda _: HANG_UP]
    assert [poll(), say("refund A1001"), say("it is broken"), say("yes"), poll()] == [None, None, None, "soon", "soon"]
    store.wait(120)
    assert [poll(), say("I want to talk to a human"), poll()] == [None, "soon", "soon"]
    store.wait(3600)  # the bot has taken the conversation back, and the request for a person is still open
    token = store.request("POST", "/v1/tokens", {"sender_id": "u1"}).json["token"]
    assert poll() == "later"
