"""
A second opinion: the built template on ministack, which shares no code with moto, with IAM enforced. Every function
runs in its own process under its own role. Run by `make test-deploy`.
"""

import base64
import io
import json
import os
import shutil
import subprocess
import time
import zipfile
from datetime import UTC, datetime
from types import SimpleNamespace

import boto3
import pytest
import yaml
from botocore.config import Config
from standardwebhooks import Webhook

from tests.support.built import BUILD, THIS_XIAOER, free_port, lambda_environment, running, until
from tests.support.photos import fetch, png, post
from tests.support.samples import sample
from tests.support.servers import WEBHOOK_SECRET, Receiver, Response, Server, ShopBackend
from tests.support.shop import BOTS, ROOT, write_bot
from xiaoer.tooling.compiler.build import compiled

STACK, BUCKET = "shop", "artifacts"


def zipped(folder):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        for path in filter(lambda path: path.is_file(), folder.rglob("*")):
            files.write(path, path.relative_to(folder))
    return archive.getvalue()


def packaged(s3, endpoint):
    """As `sam package` would, with the changes that ministack needs."""
    template = yaml.safe_load((BUILD / "template.yaml").read_bytes())
    resources = template["Resources"]
    bot = resources["BotLayer"]["Properties"]["ContentUri"] = compiled(BOTS / "store")  # its shop is an HTTP backend
    s3.create_bucket(Bucket=BUCKET)
    for name, resource in resources.items():
        for key in {"CodeUri", "ContentUri", "DefinitionUri"} & resource.get("Properties", {}).keys():
            path = BUILD / resource["Properties"][key]
            s3.put_object(Bucket=BUCKET, Key=name, Body=zipped(path) if path.is_dir() else path.read_bytes())
            resource["Properties"][key] = f"s3://{BUCKET}/{name}"
    variables = template["Globals"]["Function"]["Environment"]["Variables"]
    variables["AWS_ENDPOINT_URL"], variables["AWS_DISABLE_HOST_PREFIX_INJECTION"] = endpoint, "true"
    variables["XIAOER_BUCKET_URL"] = endpoint
    variables["XIAOER_BOT"] = str(bot)  # it unpacks layers elsewhere than /opt
    del resources["StreamFunction"]["Properties"]["Layers"]  # the Web Adapter is only on AWS
    for name in [name for name, resource in resources.items() if "Metrics" in resource.get("Properties", {})]:
        del resources[name]  # it has no metric math
    return json.dumps(template)


class Deployed:
    def __init__(self, endpoint, folder):
        self.endpoint, self.folder = endpoint, folder
        self.backend, self.crm = ShopBackend(Server), Receiver(Server)
        formation = self.client("cloudformation")
        body = packaged(self.client("s3"), endpoint)
        formation.create_stack(
            StackName=STACK, TemplateBody=body, Capabilities=["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"]
        )
        stack = until(lambda: [s for s in formation.describe_stacks()["Stacks"] if "PROGRESS" not in s["StackStatus"]])[
            0
        ]
        assert stack["StackStatus"] == "CREATE_COMPLETE", stack.get("StackStatusReason")
        made = formation.describe_stack_resources(StackName=STACK)["StackResources"]
        self.ids = {resource["LogicalResourceId"]: resource["PhysicalResourceId"] for resource in made}
        self.xiaoer("secrets", BOTS / "store", **self.crm.settings, SHOP_URL=self.backend.url, SHOP_TOKEN="shop-token")
        stored = self.client("secretsmanager").get_secret_value(SecretId=self.ids["Secret"])["SecretString"]
        self.key = json.loads(stored)["XIAOER_API_KEY"]

    def xiaoer(self, *arguments, **settings):
        operator = {"AWS_ENDPOINT_URL": self.endpoint, "AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test"}
        command = [*THIS_XIAOER, *arguments, "--stack", STACK]
        return subprocess.check_output(command, cwd=self.folder, env={**os.environ, **operator, **settings}, text=True)

    def client(self, service, access_key="test", secret_key="test", token=None):
        config = Config(read_timeout=300, retries={"total_max_attempts": 1}, s3={"addressing_style": "path"})
        session = boto3.Session(access_key, secret_key, token, "us-east-1")
        return session.client(service, endpoint_url=self.endpoint, config=config)

    def invoke(self, function, event):
        response = self.client("lambda").invoke(
            FunctionName=self.ids[function], Payload=json.dumps(event), LogType="Tail"
        )
        print(base64.b64decode(response.get("LogResult", "")).decode(errors="replace"))  # shown if the test fails
        result = json.load(response["Payload"])
        assert "FunctionError" not in response, result
        return result

    def api(self, method, path, body=None, **query):
        event = {**sample("api"), "httpMethod": method, "path": path, "body": body and json.dumps(body)}
        event |= {"multiValueHeaders": {}, "queryStringParameters": query}
        event["headers"]["Authorization"] = f"Bearer {self.key}"
        result = self.invoke("ApiFunction", event)
        return SimpleNamespace(status=result["statusCode"], json=json.loads(result["body"] or "null"))

    def say(self, sender, text):
        """By the signed webhook. Waits for the answer to be delivered."""
        message_id, now = f"m{time.time_ns()}", datetime.now(UTC)
        body = json.dumps({"sender_id": sender, "text": text})
        signature = Webhook(WEBHOOK_SECRET).sign(message_id, now, body)
        headers = {
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": signature,
        }
        assert (
            self.invoke("WebhookFunction", {**sample("webhook"), "headers": headers, "body": body})["statusCode"] == 202
        )
        return until(lambda: [r.json["message"] for r in self.crm.accepted if r.json.get("in_reply_to") == message_id])


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    port, folder = free_port(), tmp_path_factory.mktemp("ministack")
    endpoint = f"http://127.0.0.1:{port}"
    settings = {
        **lambda_environment({"AWS_ENDPOINT_URL": endpoint}),
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "PYTHONPATH": "",
        "TMPDIR": str(folder),
        "AUTH": "true",
        "GATEWAY_PORT": str(port),
        "LOG_LEVEL": "WARNING",
        # It would listen on every interface, and remove Docker containers that it takes for its own.
        "BIND_HOST": "127.0.0.1",
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
        "DOCKER_HOST": f"unix://{folder}/no-docker",
    }
    del settings["PYTHONDONTWRITEBYTECODE"]
    with running([ROOT / ".venv-ministack/bin/ministack"], port, cwd=folder, env=settings):
        yield (stack := Deployed(endpoint, folder))
        stack.backend.server.close()
        stack.crm.server.close()


def test_a_refund_by_webhook_is_made_once_and_staff_are_told(deployed):
    for text in ("refund A1001", "it is broken"):
        deployed.say("u1", text)
    assert deployed.say("u1", "yes")[0]["text"] == "Refund R1 is on its way."
    assert [refund["order_id"] for refund in deployed.backend.refunds] == ["A1001"]
    until(lambda: any("Refund R1 for A1001" in request.json.get("content", "") for request in deployed.crm.accepted))


def test_a_document_question_is_answered(deployed):
    body = {"sender_id": "reader", "text": "how many days for returns", "agent": "default"}
    result = deployed.api("POST", "/v1/messages", body).json
    assert result["messages"][0]["sources"][0]["source"] == "returns.md", result


def test_the_doctor_reaches_the_table_and_runs_the_workflow(deployed):
    for _ in range(8):  # ministack unzips both layers for each cold start, which can outlast the workflow
        findings = deployed.api("GET", "/v1/doctor").json["findings"]
        if (statuses := {finding["what"]: finding["status"] for finding in findings})["workflow"] == "ok":
            break
    assert (statuses["table"], statuses["workflow"]) == ("ok", "ok"), findings


def test_the_sweep_settles_a_refund_whose_outcome_was_unknown(deployed):
    for text in ("refund A2001", "it is broken"):
        deployed.say("u2", text)
    deployed.backend.faults += [lambda _: Response(503)] * 100
    deployed.say("u2", "yes")
    deployed.backend.faults.clear()

    def settled():
        assert "failed" not in deployed.invoke("SweepFunction", sample("sweep"))
        return any(
            r.json.get("sender_id") == "u2" and "on its way" in r.json["message"]["text"] for r in deployed.crm.accepted
        )

    until(lambda: settled() or time.sleep(2))
    assert [refund["order_id"] for refund in deployed.backend.refunds].count("A2001") == 1


def test_staff_take_over_list_and_erase(deployed):
    deployed.api("POST", "/v1/messages", {"sender_id": "u9", "text": "hello"})
    assert deployed.api("PATCH", "/v1/conversations/u9", {"handled_by": "human"}).status == 200
    assert "u9" in json.dumps(deployed.api("GET", "/v1/conversations", handled_by="human").json)
    assert deployed.api("DELETE", "/v1/conversations/u9").status in (200, 204)
    assert deployed.api("GET", "/v1/conversations/u9").status == 404


def test_a_photo_is_uploaded_kept_shown_and_erased(deployed):
    def stored():
        listed = deployed.client("s3").list_objects_v2(Bucket=deployed.ids["Bucket"]).get("Contents", ())
        return sorted(entry["Key"].split("/")[0] for entry in listed if entry["Key"].endswith(".png"))

    announced = {"sender_id": "u7", "content_type": "image/png", "size": len(png())}
    form = deployed.api("POST", "/v1/attachments", announced).json
    assert form["url"].startswith(deployed.endpoint)
    assert post(form, png()).status_code == 204
    assert deployed.api("POST", "/v1/messages", {"sender_id": "u7", "attachments": [form["id"]]}).status == 200
    link = deployed.api("GET", f"/v1/attachments/{form['id']}", conversation_id="u7").json["url"]
    assert (fetch(link).content, stored()) == (png(), ["attachments", "uploads"])
    deployed.api("DELETE", "/v1/conversations/u7")
    assert stored() == []


def test_a_published_document_is_answered_from(deployed):
    bot = shutil.copytree(BOTS / "store", deployed.folder / "bot")
    write_bot(bot, {"knowledge/wrapping.md": "# Gift wrapping\n\nGift wrapping costs 3 dollars a parcel.\n"})
    assert "Published" in deployed.xiaoer("publish", bot)

    def answer():
        body = {"sender_id": f"giver{time.time_ns()}", "text": "what does gift wrapping cost"}
        return deployed.api("POST", "/v1/messages", body).json["messages"][0]["text"]

    until(lambda: "3 dollars" in answer() or time.sleep(5))  # a warm function looks once a minute


def test_the_table_is_exported_and_imported(deployed):
    deployed.api("POST", "/v1/messages", {"sender_id": "u8", "text": "refund"})
    deployed.xiaoer("export", "table.jsonl")
    deployed.api("DELETE", "/v1/conversations/u8")
    deployed.xiaoer("import", "table.jsonl", "--overwrite")
    assert deployed.api("GET", "/v1/conversations/u8").json["active_task"]["flow"] == "refund"


def test_a_function_without_its_policy_is_refused(deployed):
    """Shows that the checks above could fail. It runs last, as it breaks the stack."""
    iam, role = deployed.client("iam"), deployed.ids["SweepFunctionRole"]
    for policy in iam.list_role_policies(RoleName=role)["PolicyNames"]:
        iam.delete_role_policy(RoleName=role, PolicyName=policy)
    with pytest.raises(AssertionError, match="AccessDenied"):
        deployed.invoke("SweepFunction", sample("sweep"))
