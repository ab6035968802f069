import pytest

from tests.support.shop import STAFF_KEY
from xiaoer import bootstrap
from xiaoer.aws.files import NoBucket


def test_a_member_s_key_opens_the_desk_until_it_is_revoked(store):
    ann, bo = (store.request("POST", "/v1/staff", {"name": name, "role": "agent"}).json for name in ("Ann", "小波"))
    listed = store.request("GET", "/v1/staff", key=ann["key"]).json
    assert listed["you"] == {"id": ann["id"], "name": "Ann", "role": "agent"}
    assert [member["name"] for member in listed["staff"]] == ["Ann", "小波"]
    assert ann["key"][-48:] not in str([listed, *store.stack.table.scan()])
    assert store.request("DELETE", f"/v1/staff/{ann['id']}").status == 204
    assert [store.request("GET", "/v1/staff", key=member["key"]).status for member in (ann, bo)] == [401, 200]
    assert store.request("DELETE", f"/v1/staff/{ann['id']}").status == 404


def test_a_key_with_a_member_s_id_and_another_secret_opens_nothing(store):
    key = store.request("POST", "/v1/staff", {"name": "Ann"}).json["key"]
    assert store.request("GET", "/v1/staff", key=key[:-48] + "0" * 48).status == 401


@pytest.mark.parametrize("role", ["agent", "supervisor"])
def test_only_the_api_key_manages_staff_or_speaks_as_a_customer(store, role):
    member = store.request("POST", "/v1/staff", {"name": "Ann", "role": role}).json
    store.say("hello")
    for method, path, body in [
        ("POST", "/v1/staff", {"name": "Bo"}),
        ("DELETE", f"/v1/staff/{member['id']}", None),
        ("POST", "/v1/messages", {"sender_id": "u1", "text": "hello"}),
        ("PATCH", "/v1/conversations/u1", {"email": "a@example.com"}),
        ("DELETE", "/v1/conversations/u1", None),
    ]:
        assert store.request(method, path, body, key=member["key"]).status == 403


def test_the_shared_key_is_an_agent_with_no_name(store):
    assert store.request("GET", "/v1/staff", key=STAFF_KEY).json["you"] == {"id": None, "name": None, "role": "agent"}


@pytest.mark.parametrize("body", [{"name": "  "}, {"name": "A\nB"}, {"name": "A" * 65}, {"name": "A", "role": "boss"}])
def test_a_bad_member_is_refused(store, body):
    assert store.request("POST", "/v1/staff", body).status == 422


def test_the_bucket_keeps_files(store):
    files = bootstrap.files()
    files.put("published/one", b"1")
    assert (files.get("published/one"), files.keys("published/o")) == (b"1", ["published/one"])
    files.delete("published/one")
    assert files.get("published/one") is None


def test_a_stack_with_no_bucket_says_how_to_get_one(store, monkeypatch):
    monkeypatch.delenv("XIAOER_BUCKET")
    bootstrap.cold_start()
    with pytest.raises(NoBucket, match="xiaoer init --upgrade"):
        bootstrap.files()
