from unittest.mock import patch

import pytest

from tests.support.asgi import serving
from tests.support.aws_calls import recorded
from tests.support.cli import xiaoer
from tests.support.models import ASSISTANT, ScriptedModel, deploy_assistant, refuses, says
from tests.support.servers import Response
from tests.support.shop import STAFF_KEY, changed_store
from xiaoer.aws.workflow import ExpressWorkflow
from xiaoer.tooling.local.server import LocalServer


@pytest.fixture
def model(serve):
    return ScriptedModel(serve)


@pytest.fixture
def shop(stack, model, backend, crm):
    stack.workflows.create()
    return deploy_assistant(stack, model.url, backend, crm)


@pytest.fixture
def doctor(shop, tmp_path, monkeypatch):
    def run(key=shop.stack.api_key):
        monkeypatch.setenv("XIAOER_API_KEY", key)
        return xiaoer("doctor", "--url", address, cwd=tmp_path)

    with serving(LocalServer(shop.stack)) as address:
        yield run


def test_a_sound_stack_passes_and_is_left_as_it_was(shop, doctor, model, backend, crm):
    model.will(says("Hi"))
    with recorded() as calls:
        ran = doctor()
    assert ran.code == 0, ran.output
    assert {"ok      health", "ok      table", "ok      workflow", "ok      model main"} < set(ran.output.splitlines())
    assert "Invoke" in [operation for operation, _ in calls]
    assert (list(shop.stack.table.scan()), backend.writes, crm.server.requests) == ([], [], [])


def test_each_failure_is_named_with_its_mend_and_no_secret(shop, doctor, model, serve):
    model.will(refuses(401, "key-of-the-model is wrong"))
    locked = serve(lambda _: Response(401))
    shop.deploy(ASSISTANT, SHOP_URL=locked.url, LLM_KEY="key-of-the-model", CRM_SECRET="")
    with patch.object(ExpressWorkflow, "run", return_value=None):
        ran = doctor()
    assert ran.code == 1
    for expected in (
        "failed  workflow: a run of one stage did not succeed\n        Deploy again",
        "failed  backend shop: it answered HTTP 401\n        Check its `url`",
        "failed  model main: HTTP 401\n        Check its `name`",
        "CRM_SECRET is not set\n        Add what is missing",
    ):
        assert expected in ran.output
    assert "key-of-the-model" not in ran.output


@pytest.mark.parametrize(("key", "said"), [("wrong", "Put this stack's key"), (STAFF_KEY, "not a staff key")])
def test_it_takes_the_api_key(doctor, key, said):
    ran = doctor(key)
    assert (ran.code, said in ran.output) == (1, True)


@pytest.mark.parametrize(("secret", "status"), [("right", "ok"), ("wrong", "failed")])
def test_a_backend_with_oauth_is_tried_with_a_token(store, serve, tmp_path, secret, status):
    def respond(request):
        if request.path == "/token":
            return Response(200, {"access_token": "t"}) if b"=right" in request.body else Response(400)
        return Response(200 if request.headers.get("authorization") == "Bearer t" else 401)

    url = serve(respond).url
    oauth = f'oauth: {{url: "{url}/token", client_id: id, client_secret: "${{SHOP_TOKEN}}"}}'
    bot = changed_store(tmp_path, "bot.yaml", 'headers: {Authorization: "Bearer ${SHOP_TOKEN}"}', oauth)
    findings = store.deploy(bot, SHOP_URL=url, SHOP_TOKEN=secret).request("GET", "/v1/doctor").json["findings"]
    assert [finding["status"] for finding in findings if finding["what"] == "backend shop"] == [status]
