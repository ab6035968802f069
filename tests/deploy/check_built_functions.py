"""
What `sam local invoke` does, without its Docker: each built function under AWS's Runtime Interface Emulator, on each
file of events/, against a running `xiaoer dev`. Run by `make test-deploy`.
"""

import json
import re
import shlex
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.support.built import (
    BUILD,
    LIBRARIES,
    THIS_XIAOER,
    bare_python,
    dev_server,
    free_port,
    lambda_environment,
    running,
    until,
)
from tests.support.samples import SAMPLES, sample
from tests.support.servers import Receiver, Server
from tests.support.shop import ROOT
from xiaoer.tooling.local.aws_endpoint import ENV_VARS
from xiaoer.tooling.local.template import FUNCTION, Template
from xiaoer.tooling.packaging.bytecode import LAMBDA_PYTHON

DECLARED = Template(ROOT).resources(FUNCTION)


@pytest.fixture(scope="module")
def dev(tmp_path_factory):
    folder, crm = tmp_path_factory.mktemp("project"), Receiver(Server)
    (folder / "template.yaml").touch()
    with (
        dev_server(THIS_XIAOER, folder, **crm.settings) as (address, key),
        httpx.Client(base_url=address, headers={"Authorization": f"Bearer {key}"}, timeout=120) as client,
    ):
        client.variables = json.loads((folder / ENV_VARS).read_bytes())["Parameters"]
        client.crm = crm
        yield client
    crm.server.close()


@contextmanager
def emulated(function, dev):
    (emulator,) = ROOT.glob(".venv-sam/lib/*/site-packages/samcli/local/rapid/aws-lambda-rie-x86_64")
    emulator.chmod(0o755)
    port, environment = free_port(), lambda_environment(dev.variables)
    environment["PYTHONPATH"] += f":{ROOT / '.venv-runtime'}"
    environment["AWS_LAMBDA_FUNCTION_TIMEOUT"] = str(max(DECLARED[function]["Timeout"], 60))  # this machine may be busy
    addresses = [
        f"--runtime-interface-emulator-address=127.0.0.1:{port}",
        f"--runtime-api-address=127.0.0.1:{free_port()}",
    ]
    command = [emulator, *addresses, *bare_python(), "-m", "awslambdaric", DECLARED[function]["Handler"]]
    code = BUILD / function
    with running(command, port, cwd=code, env=environment):
        url = f"http://127.0.0.1:{port}/2015-03-31/functions/function/invocations"
        yield lambda event: httpx.post(url, json=event, timeout=200).json()


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "stream"])
def test_a_built_function_answers_its_sample(dev, name):
    function, is_right = SAMPLES[name]
    with emulated(function, dev) as invoke:
        result = invoke(dev.get(f"/_dev/events/{name}.json").json())
    assert is_right(result), result
    if name == "webhook":  # `xiaoer dev` takes it from the queue and answers
        until(lambda: any(request.json["in_reply_to"] == "sample-1" for request in dev.crm.accepted))
    if name == "turn":
        assert "sample-2" in [turn["message_id"] for turn in dev.get("/v1/conversations/crm:u1/turns").json()["turns"]]


def test_the_built_api_runs_the_workflow_and_takes_a_customer_s_token(dev):
    def post(path, body, key):
        event = {**sample("api"), "path": path, "body": json.dumps(body)}
        event["headers"]["Authorization"], event["multiValueHeaders"] = f"Bearer {key}", {}
        return json.loads(invoke(event)["body"])

    with emulated("ApiFunction", dev) as invoke:
        token = post("/v1/tokens", {"sender_id": "u3", "customer_id": "u3"}, "sample-key")["token"]
        answer = post("/v1/messages", {"sender_id": "u3", "text": "退货政策是什么"}, token)
    assert answer["messages"][0]["sources"][0]["source"].startswith("policies/")


def test_stream_starts_by_its_script(dev, tmp_path):
    """The Web Adapter, which is not to be had here, waits for the readiness path and then passes requests on."""
    (tmp_path / "python3").write_text(f'#!/bin/sh\nexec {shlex.join(bare_python())} "$@"\n')
    (tmp_path / "python3").chmod(0o755)
    port, own, event = free_port(), DECLARED["StreamFunction"]["Environment"]["Variables"], sample("stream")
    environment = {**lambda_environment(dev.variables), **own, "PORT": str(port), "PATH": f"{tmp_path}:/usr/bin:/bin"}
    with running([f"./{DECLARED['StreamFunction']['Handler']}"], port, cwd=BUILD / "StreamFunction", env=environment):
        address = f"http://127.0.0.1:{port}"
        assert httpx.get(address + own["AWS_LWA_READINESS_CHECK_PATH"], timeout=120).status_code == 200
        response = httpx.post(address + event["path"], headers=event["headers"], content=event["body"], timeout=120)
    assert SAMPLES["stream"][1]({"statusCode": response.status_code, "body": response.text})


IMPORT_EVERYTHING = """
import ast, importlib, pathlib, sys
import boto3
sys.addaudithook(lambda event, about: event == "compile" and str(about[1]).endswith(".py") and print(about[1]))
for path in pathlib.Path(sys.argv[1], "xiaoer").rglob("*.py"):
    for node in ast.walk(ast.parse(path.read_bytes(), "source")):  # also what is imported inside a function
        if isinstance(node, ast.Import | ast.ImportFrom):
            exec(ast.unparse(node), {})
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "client" and node.args:
            if isinstance(node.args[0], ast.Constant):
                boto3.client(node.args[0].value)
import openai, phonenumbers
openai.OpenAI(api_key="none", base_url="http://127.0.0.1/").chat.completions
assert phonenumbers.is_valid_number(phonenumbers.parse("13800138000", "CN"))
"""


def test_the_pruned_layer_has_all_that_the_package_imports_as_bytecode(dev):
    command = [*bare_python(), "-c", IMPORT_EVERYTHING, LIBRARIES]
    done = subprocess.run(command, env=lambda_environment(dev.variables), capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


def test_the_layer_holds_the_engine_but_no_command_or_tooling():
    rooms = {path.name for path in (LIBRARIES / "xiaoer").iterdir()}
    assert rooms & {"lambdas", "dialogue", "cli", "tooling"} == {"lambdas", "dialogue"}


def test_no_library_needs_a_newer_glibc_than_lambda_s():
    assert {function["Runtime"] for function in DECLARED.values()} == {f"python{LAMBDA_PYTHON}"}
    libraries = list(LIBRARIES.rglob("*.so*"))
    assert max(int(minor) for path in libraries for minor in re.findall(rb"GLIBC_2\.(\d+)", path.read_bytes())) <= 34
