"""What a function in another process gets from `xiaoer dev`."""

import json
import os
import subprocess
import sys

import httpx
import pytest

from tests.support.aws_calls import recorded
from tests.support.samples import sample
from tests.support.shop import ROOT, store_with_a_stage
from xiaoer.tooling.local.aws_endpoint import ENV_VARS, serving_aws
from xiaoer.tooling.local.samples import signed_now

CALL = """
import json, sys, app
result = app.handler(json.load(sys.stdin), None)
print(json.dumps([result, list(sys.modules)]))
"""


@pytest.fixture
def endpoint(on_moto, store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "template.yaml").touch()
    with serving_aws(store.stack) as endpoint:
        yield endpoint


def call_in_own_process(function, event):
    variables = json.loads(ENV_VARS.read_text())["Parameters"]
    variables["AWS_ENDPOINT_URL"] = variables["AWS_ENDPOINT_URL"].replace("host.docker.internal", "127.0.0.1")
    environment = {**os.environ, **variables, "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false"}
    done = subprocess.run(
        [sys.executable, "-c", CALL],
        cwd=ROOT / "functions" / function,
        env={**environment, "PYTHONPATH": str(ROOT / "layers/engine")},
        input=json.dumps(event),
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_webhook_queues_a_message_without_importing_a_heavy_library(store, endpoint):
    result, imported = call_in_own_process("webhook", signed_now(sample("webhook")))
    assert (result["statusCode"], store.queued("Inbox")) == (202, 1)
    assert "boto3" in imported
    assert not {"numpy", "fastapi", "jinja2", "onnxruntime", "openai", "mcp"} & set(imported)


def test_a_task_starts_without_importing_the_chain_or_the_models(store, endpoint):
    body = json.dumps({"sender_id": "u1", "text": "where is my parcel"})
    result, imported = call_in_own_process("api", {**sample("api"), "body": body})
    assert "Which parcel?" in result["body"]
    assert not {"xiaoer.chain.runner", "xiaoer.llm.models", "xiaoer.service.deliver_replies"} & set(imported)
    assert not {"fastapi", "starlette", "mangum"} & set(imported)


def test_a_turn_in_another_process_uses_the_table_and_the_workflow(on_moto, store, tmp_path, request):
    store.deploy(store_with_a_stage(tmp_path))
    request.getfixturevalue("endpoint")
    body = json.dumps({"sender_id": "u1", "text": "how many days for returns", "agent": "default"})
    with recorded() as calls:
        result, _ = call_in_own_process("api", {**sample("api"), "body": body})
    assert "Invoke" in [operation for operation, _ in calls]
    assert json.loads(result["body"])["messages"][0]["sources"][0]["source"] == "returns.md"
    assert len(store.turns()) == 1


def test_every_variable_in_the_file_is_one_that_the_template_declares(store, endpoint):
    assert json.loads(ENV_VARS.read_text())["Parameters"].keys() <= store.stack.template.environment().keys()
    assert ENV_VARS.stat().st_mode & 0o077 == 0


def test_the_secret_is_not_served_without_the_random_path(endpoint):
    asking = {"headers": {"X-Amz-Target": "secretsmanager.GetSecretValue"}, "json": {}}
    assert "XIAOER_API_KEY" in httpx.post(endpoint.url(), **asking).text
    assert httpx.post(endpoint.url().removesuffix(endpoint.prefix), **asking).status_code == 404


def test_the_sample_key_does_not_open_the_stack_s_own_routes(store, endpoint):
    assert store.request("GET", "/v1/conversations/u1", key="sample-key").status == 401
