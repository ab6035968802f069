"""The commands that make and operate a stack, and what an operator sees of one."""

import json
import shutil
import sys

import pytest
from botocore.exceptions import ClientError

from tests.support.aws_calls import intercepted
from tests.support.samples import sample
from tests.support.servers import WEBHOOK_SECRET
from tests.support.shop import BOTS, ROOT, Shop, empty
from xiaoer.aws.clients import client
from xiaoer.cli.main import main

pytestmark = pytest.mark.usefixtures("on_moto")
STORE = str(BOTS / "store")


@pytest.fixture
def xiaoer(capsys, monkeypatch, tmp_path):
    """Runs a command in an empty folder, and gives what it printed. A failure raises SystemExit with its message."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["xiaoer", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        if ended.value.code:
            raise ended.value
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def on_aws(store, tmp_path):
    """CloudFormation's record of a stack named `shop`, whose table is the local stack's."""
    secret = client("secretsmanager").create_secret(Name=tmp_path.name, SecretString='{"XIAOER_API_KEY": "generated"}')
    outputs = {"TableName": store.stack.table.name, "SecretId": secret["ARN"], "ChatUrl": "https://api.example/live/"}
    (tmp_path / "samconfig.toml").write_text('[default.global.parameters]\nstack_name = "shop"\n')

    def describe(operation, parameters, proceed):  # moto's CloudFormation imports all of moto
        if operation != "DescribeStacks":
            return proceed()
        if parameters["StackName"] != "shop":
            raise ClientError({"Error": {"Code": "ValidationError", "Message": "Stack does not exist"}}, operation)
        return {"Stacks": [{"Outputs": [{"OutputKey": key, "OutputValue": value} for key, value in outputs.items()]}]}

    with intercepted(describe):
        yield lambda: json.loads(client("secretsmanager").get_secret_value(SecretId=secret["ARN"])["SecretString"])


def test_secrets_stores_only_what_the_bot_names_and_says_what_is_missing(xiaoer, on_aws, tmp_path):
    lines = ["SHOP_URL=https://shop.example", "SHOP_TOKEN='t0k$n'", "UNRELATED=private", "XIAOER_API_KEY=dev"]
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    printed = xiaoer("secrets", STORE)
    assert on_aws() == {"XIAOER_API_KEY": "generated", "SHOP_URL": "https://shop.example", "SHOP_TOKEN": "t0k$n"}
    for expected in ("Missing: CRM_SECRET, CRM_URL.", "XIAOER_API_KEY was left out", "https://api.example/live/"):
        assert expected in printed
    assert not any(secret in printed for secret in ("t0k$n", "generated"))


def test_secrets_keeps_what_an_earlier_run_stored(xiaoer, on_aws, tmp_path):
    for line in ("SHOP_TOKEN=one", f"SHOP_TOKEN=\nXIAOER_STAFF_KEY={'k' * 24}"):
        (tmp_path / ".env").write_text(line)
        xiaoer("secrets", STORE)
    assert on_aws() == {"XIAOER_API_KEY": "generated", "SHOP_TOKEN": "one", "XIAOER_STAFF_KEY": "k" * 24}
    assert "unchanged" in xiaoer("secrets", STORE)


def test_a_stack_that_does_not_exist_is_named(xiaoer, on_aws, tmp_path):
    with pytest.raises(SystemExit, match=r"stack nowhere: .*does not exist.*samconfig"):
        xiaoer("export", "table.jsonl", "--stack", "nowhere")
    assert not list(tmp_path.glob("table*"))


def test_a_task_goes_on_after_export_and_import(xiaoer, on_aws, store, backend):
    store.say(*["hello"] * 15, "refund A1001", "杯子坏了")
    before = sorted(store.stack.table.scan(), key=lambda item: (item["pk"], item["sk"]))
    assert f"Saved {len(before)} items" in xiaoer("export", "table.jsonl")
    empty(store.stack)
    xiaoer("import", "table.jsonl")
    assert sorted(store.stack.table.scan(), key=lambda item: (item["pk"], item["sk"])) == before
    store.say("yes")
    assert [refund["reason"] for refund in backend.refunds] == ["杯子坏了"]


def test_import_overwrites_only_when_told_to(xiaoer, on_aws, store):
    store.say("refund A1001")
    xiaoer("export", "table.jsonl")
    with pytest.raises(SystemExit, match="not empty"):
        xiaoer("import", "table.jsonl")
    assert "Loaded" in xiaoer("import", "table.jsonl", "--overwrite", "--table", store.stack.table.name)


GOOD = '{"pk": "a", "sk": "b", "format": 1, "data": "茶"}'


def test_import_reads_a_file_as_windows_saves_it(xiaoer, on_aws, stack, tmp_path):
    (tmp_path / "table.jsonl").write_bytes(f"{GOOD}\r\n\r\n{GOOD}".encode("utf-8-sig"))
    xiaoer("import", "table.jsonl")
    assert list(stack.table.scan()) == [json.loads(GOOD)]


BAD_LINES = {
    "cut": (GOOD[:20].encode(), "not an item"),
    "gbk": (GOOD.encode("gbk"), "not UTF-8"),
    "newer": (GOOD.replace("1", "99").encode(), "format 99"),
    "nan": (GOOD.replace('"茶"', "NaN").encode(), "not an item"),
    "index key": (GOOD.replace("data", "due_at").encode(), "not an item"),
    "large": (GOOD.replace("茶", "茶" * 140_000).encode(), "400 KB"),
    "nested": (b"[" * 100_000, "not an item"),
}


@pytest.mark.parametrize("fault", BAD_LINES)
def test_import_names_a_bad_line_and_writes_nothing(xiaoer, stack, tmp_path, fault):
    line, problem = BAD_LINES[fault]
    (tmp_path / "table.jsonl").write_bytes(f"{GOOD}\n".encode() * 30 + line)
    with pytest.raises(SystemExit, match=f"table.jsonl:31: .*{problem}"):
        xiaoer("import", "table.jsonl", "--table", stack.table.name)
    assert not list(stack.table.scan())


def test_init_makes_a_project_whose_tests_pass(xiaoer, tmp_path, needs_encoder):
    xiaoer("init", "我的 Tea_Shop")
    project = tmp_path / "我的 Tea_Shop"
    assert "4 passed" in xiaoer("test", str(project / "layers/bot"))
    assert 'stack_name = "xiaoer-tea-shop"' in (project / "samconfig.toml").read_text()
    assert ".env" in (project / ".gitignore").read_text().splitlines()
    assert (project / "functions/stream/run.sh").stat().st_mode & 0o111 == 0o111
    with pytest.raises(SystemExit, match="holds other files"):
        xiaoer("init", str(project))


def test_a_new_project_has_nothing_to_warn_of(xiaoer):
    xiaoer("init", ".")
    assert xiaoer("check", "--strict") == "0 mistakes, 0 warnings.\n"


def test_a_new_projects_channel_opens_only_with_its_secret(stack, tmp_path):
    folder = shutil.copytree(ROOT / "layers/engine/xiaoer/tooling/starters/plain", tmp_path / "bot")
    with (folder / "bot.yaml").open("a") as settings:
        settings.write("understanding: {encoder: none}\n")
    message = {"sender_id": "u1", "text": "check my order A1001"}
    for settings in ({}, {"CRM_URL": "http://127.0.0.1:9"}):
        assert Shop(stack).deploy(folder, **settings).webhook(message).status == 401
    assert Shop(stack).deploy(folder, CRM_SECRET=WEBHOOK_SECRET).webhook(message).status == 202
    stack.pollers.drain()
    assert stack.catcher.caught[-1]["content"]["message"]["text"] == "Order A1001 is on its way."


def test_an_upgrade_keeps_the_bot_and_a_copy_of_an_edited_file(xiaoer, tmp_path):
    xiaoer("init", ".")
    for name in ("layers/bot/bot.yaml", "template.yaml", "layers/engine/xiaoer/removed_since.py"):
        (tmp_path / name).write_text("mine")
    assert "template.yaml.before-upgrade" in xiaoer("init", ".", "--upgrade")
    assert [(tmp_path / name).read_text() for name in ("layers/bot/bot.yaml", "template.yaml.before-upgrade")] == [
        "mine"
    ] * 2
    assert (tmp_path / "template.yaml").read_bytes() == (ROOT / "template.yaml").read_bytes()
    assert not (tmp_path / "layers/engine/xiaoer/removed_since.py").exists()


def test_one_id_follows_each_message_from_webhook_to_delivery(store, log_records):
    for sender in ("u1", "u2"):
        store.webhook({"sender_id": sender, "message_id": "m1", "text": "where is my parcel"})
    store.stack.pollers.drain()
    trails = {}
    for record in log_records:
        trails.setdefault(record.correlation_id, []).append(record.getMessage())
    assert list(trails.values()) == [["queued", "answered", "delivery"]] * 2
    assert "where is my parcel" not in str([vars(record) for record in log_records])


def test_the_stage_s_address_gains_its_slash(store):
    event = sample("api-page")
    event["requestContext"]["path"] = "/live"
    assert store.stack.functions.invoke("ApiFunction", event)["headers"] == {"Location": "/live/"}
