"""The operating rules that template.yaml must keep."""

import json
import re

import pytest

from tests.support.shop import ROOT
from xiaoer.base.logs import count
from xiaoer.tooling.local.template import FUNCTION, Template
from xiaoer.tooling.packaging.sizes import check_sizes

TEMPLATE = Template(ROOT)
FUNCTIONS = TEMPLATE.resources(FUNCTION)
QUEUES = TEMPLATE.resources("AWS::SQS::Queue")
ALARMS = TEMPLATE.resources("AWS::CloudWatch::Alarm")


def watched(metric):
    """The first dimension of every alarm on it."""
    inner = [
        entry["MetricStat"]["Metric"]
        for a in ALARMS.values()
        for entry in a.get("Metrics", ())
        if "MetricStat" in entry
    ]
    found = [
        alarm["Dimensions"][0]["Value"] for alarm in (*ALARMS.values(), *inner) if alarm.get("MetricName") == metric
    ]
    return {next(iter(value.values())).split(".")[0] for value in found}


def test_every_queue_and_function_has_an_alarm_that_tells_someone():
    working = {name for name, queue in QUEUES.items() if "RedrivePolicy" in queue}
    assert watched("ApproximateAgeOfOldestMessage") == working
    assert watched("ApproximateNumberOfMessagesVisible") == QUEUES.keys() - working
    assert watched("Errors") == FUNCTIONS.keys()
    assert all(alarm["AlarmActions"] == [{"Ref": "Alarms"}] for alarm in ALARMS.values())


@pytest.mark.parametrize("alarm", [name for name, alarm in ALARMS.items() if alarm.get("Namespace") == "xiaoer"])
def test_an_alarm_watches_a_metric_as_the_code_writes_it(alarm, stack, monkeypatch, capsys):
    alarm = stack.template.resolve({key: ALARMS[alarm][key] for key in ("MetricName", "Dimensions")})
    source = "".join(path.read_text() for path in (ROOT / "layers/engine/xiaoer").rglob("*.py"))
    assert f'count("{alarm["MetricName"]}")' in source
    monkeypatch.delenv("POWERTOOLS_METRICS_DISABLED")
    count(alarm["MetricName"])
    line = json.loads(capsys.readouterr().out)
    (metric,) = line["_aws"]["CloudWatchMetrics"]
    assert metric["Namespace"] == "xiaoer"
    assert [{"Name": name, "Value": line[name]} for name in metric["Dimensions"][0]] == alarm["Dimensions"]


def test_the_dashboard_is_json():
    (dashboard,) = TEMPLATE.resources("AWS::CloudWatch::Dashboard").values()
    assert len(json.loads(dashboard["DashboardBody"]["Sub"])["widgets"]) > 5


def test_a_queue_hides_a_message_for_longer_than_its_function_runs():
    for trigger in TEMPLATE.triggers("SQS"):
        queue = QUEUES[trigger.properties["Queue"]["GetAtt"].removesuffix(".Arn")]
        assert queue["VisibilityTimeout"] > FUNCTIONS[trigger.function]["Timeout"]
    assert QUEUES["Inbox"]["VisibilityTimeout"] <= 180, "a crash silences a conversation for this long"


def test_an_alarms_query_names_a_metric_that_the_code_counts():
    source = "".join(path.read_text() for path in (ROOT / "layers/engine/xiaoer").rglob("*.py"))
    queried = re.findall(r'SELECT SUM\("(.+?)"\)', (ROOT / "template.yaml").read_text())
    assert {"llm.calls", "llm.capped"} < set(queried)
    assert [name for name in queried if f'count("{name}"' not in source] == []


def test_a_shops_page_can_read_api_gateways_own_refusals():
    responses = TEMPLATE.resources("AWS::Serverless::Api")["Api"]["GatewayResponses"]
    for kind in ("DEFAULT_4XX", "DEFAULT_5XX"):
        assert responses[kind]["ResponseParameters"]["Headers"]["Access-Control-Allow-Origin"] == "'*'"


def test_the_rights_cover_what_ses_and_bedrock_also_check():
    assert ":configuration-set/*" in json.dumps(FUNCTIONS["DeliverEmailFunction"]["Policies"])
    assert ":project/default" in json.dumps(TEMPLATE.resources("AWS::IAM::ManagedPolicy")["TurnPolicy"])


def test_no_right_is_a_wildcard_or_a_scan():
    policies = TEMPLATE.resources("AWS::IAM::ManagedPolicy")
    rights = json.dumps([policies, [function["Policies"] for function in FUNCTIONS.values()]])
    assert not re.findall(r'"(?:\w+:\w*)?\*"|dynamodb:Scan', rights)


def test_the_table_outlives_the_stack():
    table = TEMPLATE.document["Resources"]["Table"]
    assert (table["DeletionPolicy"], table["UpdateReplacePolicy"]) == ("RetainExceptOnCreate", "Retain")
    assert table["Properties"]["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]


def fake_build(folder, megabytes):
    for name, size in megabytes.items():
        (folder / name).mkdir()
        with (folder / name / "file").open("wb") as file:
            file.truncate(size * 10**6)
    return folder


def test_the_size_check_adds_the_layers_to_the_largest_function(tmp_path):
    build = fake_build(tmp_path, {"EngineLayer": 170, "BotLayer": 50, "ApiFunction": 9, "SweepFunction": 8})
    assert "229.0 MB" in check_sizes(build)
    assert "no .pyc files" in check_sizes(build)
    with pytest.raises(SystemExit, match=r"231\.0 MB.*Remove documents"):
        check_sizes(fake_build(build, {"TurnFunction": 11}))


def test_the_layer_pins_every_library_that_is_declared_for_lambda():
    declared = (ROOT / "pyproject.toml").read_text().partition("# In Lambda")[2].partition("# Only where")[0]
    pinned = re.findall(r"(?m)^(.+)==", (ROOT / "layers/engine/requirements.txt").read_text())
    assert {"boto3"} < set(re.findall(r'"([\w-]+)', declared)) <= set(pinned)
