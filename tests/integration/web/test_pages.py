"""The routes behind the pages. tests/e2e/pages drives the pages themselves."""

import re
import shutil
import subprocess
import sys
from urllib.parse import quote

import pytest

from tests.support.servers import HANG_UP, Response
from tests.support.shop import BOTS, STAFF_KEY, write_bot


@pytest.mark.parametrize("path", ["/", "/console", "/inbox"])
def test_a_page_has_a_strict_policy_and_only_relative_links_to_files_that_exist(store, path):
    page = store.request("GET", path, key=None)

    policy = page.headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self'" in policy
    assert "unsafe" not in policy
    links = re.findall(r'(?:src|href)="([^"]+)"', page.body.decode())
    assert len(links) == 6
    for link in links:
        file = store.request("GET", f"/{link}", key=None)
        assert (file.status, file.headers["cache-control"]) == (200, "max-age=31536000, immutable")


def test_a_file_of_another_release_is_served_but_not_cached(store):
    assert store.request("GET", "/static/old/base/dom.js", key=None).headers["cache-control"] == "no-store"


@pytest.mark.parametrize("name", ["nothing.js", "page.html", "../auth.py", "%2e%2e/auth.py", "base"])
def test_only_the_pages_own_files_are_served(store, name):
    assert store.request("GET", f"/static/x/{name}", key=None).status == 404


def test_a_stage_with_no_slash_is_redirected(store):
    event = {"resource": "/", "path": "/", "httpMethod": "GET", "headers": {}, "requestContext": {"path": "/live"}}

    response = store.stack.functions.invoke("ApiFunction", event)

    assert (response["statusCode"], response["headers"]["location"]) == (307, "./live/")


def test_by_default_the_starters_are_examples_that_change_nothing(store):
    token = store.request("POST", "/v1/tokens", {"sender_id": "u1"}).json["token"]

    profile = store.request("GET", "/v1/bot", key=token).json

    assert profile["name"] == "Test store"
    for starters in profile["starters"].values():
        intents = {store.say(text, sender=text).debug["intent"] for text in starters}
        assert "track_parcel" in intents
        assert not intents & {"refund", None}
    assert store.request("GET", "/v1/bot", key=None).status == 401


def test_each_starter_of_the_demo_shop_is_understood(demo):
    for starters in demo.request("GET", "/v1/bot").json["starters"].values():
        intents = [demo.say(text, sender=text).debug["intent"] for text in starters]
        assert intents == ["track_parcel", "return_policy", "recommend", "refund"]


def test_a_guest_renews_their_own_token_and_a_customer_cannot_become_one(demo):
    guest = demo.request("POST", "/v1/guests", key=None).json
    customer = demo.request("POST", "/v1/tokens", {"sender_id": "u1"}).json

    assert demo.request("POST", "/v1/guests", key=guest["token"]).json["sender_id"] == guest["sender_id"]
    assert demo.request("POST", "/v1/guests", key=customer["token"]).json["sender_id"].startswith("guest-")


def test_the_diagram_has_every_step_that_runs_and_no_settings(store):
    taken = [step for text in ("refund order A9999", "A1003") for step in store.say(text).debug["steps"]]

    flows = store.request("GET", "/v1/console/flows")

    assert "refund:steps.2.then.0" in taken
    assert set(taken) <= set(re.findall(r'"place":"([^"]+)"', flows.body.decode()))
    assert not re.search(rb"SHOP_|CRM_|/orders/", flows.body)


@pytest.mark.parametrize("path", ["/v1/console/flows", "/v1/console/test?conversation_id=u1"])
def test_only_the_api_key_opens_the_console(store, path):
    store.say("hello")
    token = store.request("POST", "/v1/tokens", {"sender_id": "u1"}).json["token"]

    assert [store.request("GET", path, key=key).status for key in (None, token, STAFF_KEY, ...)] == [401, 403, 403, 200]


def test_saved_conversations_pass_xiaoer_test_and_a_wrong_one_fails(store, backend, tmp_path):
    saved = {}

    def save(name, sender="u1"):
        result = store.request("GET", f"/v1/console/test?conversation_id={quote(sender)}")
        saved[f"tests/saved_{name}.yaml"] = result.json["yaml"]
        store.wait(7200)

    confirm = store.say("refund order A1001", 'no: "{{ 7*7 }}" #1\n\\ 🍵 \x7f\u2028 - [x]')
    store.press(confirm.buttons["Yes"])
    backend.orders["A1001"]["status"] = "refunded"
    store.say("refund order A1001")
    save("odd_words_and_a_changed_result")

    store.say("申请退款", "A9999")
    store.click("order", "A1002")
    backend.faults.append(lambda _: Response(422))
    store.say("不想要了", "确认")
    save("not_found_and_refused")

    backend.faults.append(lambda _: HANG_UP)
    store.say("refund order A1002", "007", "yes")
    store.wait(120)
    save("settled_later")

    store.say("what is your return policy", "I want to talk to a human", "are you there")
    store.request("POST", "/v1/conversations/u1/messages", {"text": "Yes."})
    store.request("PATCH", "/v1/conversations/u1", {"handled_by": "bot"})
    store.say("I'd like a refund")
    store.request("PATCH", "/v1/conversations/u1", {"handled_by": "human"})
    store.say("hello")
    store.wait(1900)
    store.say("hello")
    save("staff")

    guest = store.request("POST", "/v1/tokens", {"guest": True}).json
    for content in ({"object": {"type": "order", "id": "A1001"}, "language": "zh"}, {"text": "申请退款"}):
        store.request("POST", "/v1/messages", {"sender_id": guest["sender_id"], **content}, key=guest["token"])
    save("guest", guest["sender_id"])

    assert "total: 19.90" in saved["tests/saved_odd_words_and_a_changed_result.yaml"]
    assert "Refund R2" in saved["tests/saved_settled_later.yaml"]
    saved["tests/saved_wrongly.yaml"] = saved["tests/saved_settled_later.yaml"].replace("250.00", "25.00", 1)
    bot = write_bot(shutil.copytree(BOTS / "store", tmp_path / "bot"), saved)
    ran = subprocess.run([sys.executable, "-m", "xiaoer.cli", "test", bot, "--only", "saved_"], capture_output=True)
    output = (ran.stdout + ran.stderr).decode()
    assert "5 passed, 1 failed." in output, output
    assert "saved_wrongly.yaml" in output


def test_a_conversation_that_does_not_exist_cannot_be_saved(store):
    assert store.request("GET", "/v1/console/test?conversation_id=nobody").status == 404
