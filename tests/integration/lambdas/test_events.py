"""Every trigger has a sample in events/, and its function does real work with it."""

import json
import subprocess
import sys

import pytest

from tests.support.samples import SAMPLES, sample
from tests.support.servers import Response
from tests.support.shop import DEMO, ROOT
from xiaoer.base import clock
from xiaoer.tooling.local.samples import SAMPLE_KEY, SAMPLE_SECRET, signed_now

pytestmark = pytest.mark.usefixtures("on_moto")


@pytest.fixture
def shop(demo):
    usual_key = demo.stack.api_key
    yield demo.deploy(DEMO, XIAOER_API_KEY=SAMPLE_KEY, CRM_SECRET=SAMPLE_SECRET)
    demo.stack.api_key = usual_key


def invoke(shop, name):
    return shop.stack.functions.invoke(SAMPLES[name][0], signed_now(sample(name)))


def test_every_file_is_tested():
    assert {path.stem for path in (ROOT / "events").iterdir()} == SAMPLES.keys()


def test_every_trigger_has_a_sample(stack):
    template, events = stack.template, [(function, sample(name)) for name, (function, _) in SAMPLES.items()]
    routes = {(function, event["resource"]) for function, event in events if "resource" in event}
    queues = {(function, event["Records"][0]["eventSourceARN"]) for function, event in events if "Records" in event}
    assert routes == {(trigger.function, trigger.properties["Path"]) for trigger in template.triggers("Api")}
    assert queues == {(t.function, template.resolve(t.properties["Queue"])) for t in template.triggers("SQS")}
    assert {function for function, _ in events} == template.resources("AWS::Serverless::Function").keys()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_answered(shop, name):
    result = invoke(shop, name)
    assert SAMPLES[name][1](result), result


def test_the_webhook_sample_is_queued_only_when_freshly_signed(shop):
    assert shop.stack.functions.invoke("WebhookFunction", sample("webhook"))["statusCode"] == 401
    invoke(shop, "webhook")
    assert shop.queued("Inbox") == 1


def test_the_deliver_sample_sends_the_answer_to_the_turn_sample(shop, serve):
    receiver = serve(lambda _: Response())
    shop.deploy(DEMO, CRM_URL=receiver.url)
    invoke(shop, "turn")
    invoke(shop, "deliver")
    assert {request.json["in_reply_to"] for request in receiver.requests} == {"sample-2"}


def test_the_sweep_sample_closes_an_idle_session(shop):
    invoke(shop, "api")
    clock.advance(3700)
    assert invoke(shop, "sweep") == {"attended": 1}


def xiaoer(*arguments, folder=ROOT):
    command = [sys.executable, "-m", "xiaoer.cli", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600, check=False)


def test_the_invoke_command_signs_the_webhook_sample(needs_encoder):
    done = xiaoer("invoke", "webhook", "events/webhook.json")
    assert json.loads(done.stdout)["statusCode"] == 202, done.stderr


def test_the_invoke_command_names_the_line_of_a_broken_event(tmp_path):
    (tmp_path / "event.json").write_text('{\n"a": }')
    done = xiaoer("invoke", "sweep", "event.json", folder=tmp_path)
    assert (done.returncode, done.stderr[:30]) == (1, "event.json:2: this is not JSON")
