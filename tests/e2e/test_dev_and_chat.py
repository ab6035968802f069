import shutil
import signal
import socket
import tomllib

import pytest

from tests.support.cli import PATIENCE, Dev, run_process, xiaoer
from tests.support.servers import Response
from tests.support.shop import BOTS, ROOT


@pytest.fixture
def bot(tmp_path):
    return shutil.copytree(BOTS / "store", tmp_path / "bot")


def edit(path, old, new):
    """In one step, as editors save."""
    saved = path.with_name(".saving")
    saved.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    saved.replace(path)


def test_a_conversation_outlives_each_kind_of_stop(tmp_path, backend):
    def start(**settings):
        return Dev(BOTS / "store", "--port", 0, "--data", "t.jsonl", cwd=tmp_path, **shop, **settings)

    shop = {"SHOP_URL": backend.url, "SHOP_TOKEN": "t"}
    with start(XIAOER_API_KEY="my-own-key") as dev:
        assert dev.key == "my-own-key"
        assert "<html" in dev.request("GET", "/").text
        assert dev.say("please refund order A1001") == "What went wrong?"
        dev.process.send_signal(signal.SIGINT)
        dev.wait_for(r"Saved \d+ items to t.jsonl")
        assert dev.process.wait(PATIENCE) == 0
    with start() as dev:
        assert dev.say("杯子碎了 007") == "为 A1001 退 19.90 元（杯子碎了 007）？"
        dev.process.send_signal(signal.SIGTERM)
        assert dev.process.wait(PATIENCE) == 0
    with start() as dev:
        assert "R1" in dev.say("确认")
        assert len(dev.request("GET", "/v1/conversations/u1/turns").json()["turns"]) == 3

        dev.say("申请退款")
        assert dev.request("POST", "/_dev/clock", {"advance_seconds": 3500}).status_code == 200
        assert dev.request("GET", "/v1/conversations/u1").json()["active_task"]["flow"] == "refund"
        dev.request("POST", "/_dev/clock", {"advance_seconds": 200})
        assert dev.request("GET", "/v1/conversations/u1").json()["active_task"] is None
        assert dev.request("POST", "/_dev/clock", {"advance_seconds": -1}).status_code == 422
    assert [refund["reason"] for refund in backend.refunds] == ["杯子碎了 007"]


def test_the_bot_reloads_and_a_mistake_keeps_the_last_good_one(tmp_path, bot, backend):
    flow = bot / "flows/cancel_order.yaml"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with Dev(bot, "--port", port, cwd=tmp_path) as dev:
        assert dev.url == f"http://127.0.0.1:{port}"
        assert dev.say("where is my parcel", sender="u2") == "Which parcel?"

        edit(flow, "on the website", "by phone")
        dev.wait_for("Reloaded")
        assert "by phone" in dev.say("cancel the order")

        edit(flow, "- say:", "- sai:")
        dev.wait_for(r"bot/flows/cancel_order.yaml:4: unknown step `sai`. Did you mean `say`\?")
        dev.wait_for("the last good bot is still running")
        assert "by phone" in dev.say("cancel the order")

        edit(flow, "- sai:", "- say:")
        dev.wait_for("Reloaded")

        (tmp_path / ".new").write_text(f"SHOP_URL={backend.url}\nSHOP_TOKEN=t\n")
        (tmp_path / ".new").replace(tmp_path / ".env")
        dev.wait_for("Reloaded")
        assert dev.say("A2001", sender="u2") == "A2001: in Suzhou"
        assert "Traceback" not in dev.output


def test_the_version_is_the_projects(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert xiaoer("--version", cwd=tmp_path).output == f"xiaoer {project['version']}\n"


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = run_process("dev", BOTS / "store", "--port", port, cwd=tmp_path)
    assert ran.returncode == 1
    assert ran.stderr.startswith(f"Port {port} cannot be used")


def test_a_damaged_data_file_is_named_and_left_alone(tmp_path):
    (tmp_path / "t.jsonl").write_text("\n{cut off")
    ran = run_process("dev", BOTS / "store", "--port", 0, "--data", "t.jsonl", cwd=tmp_path)
    assert ran.returncode == 1
    assert ran.stderr.startswith("t.jsonl:2: ")
    assert (tmp_path / "t.jsonl").read_text() == "\n{cut off"


def test_chat_takes_one_message_a_line(tmp_path, backend):
    typed = f"\ufeffrefund order A2001\r\n\n{'x' * 4001}\nit is dented\nyes\n查物流\n"
    ran = run_process(
        "chat", BOTS / "store", "--sender", "u2", cwd=tmp_path, typed=typed, SHOP_URL=backend.url, SHOP_TOKEN="t"
    )
    assert ran.returncode == 0
    assert ran.stdout.splitlines() == [
        "What went wrong?",
        "Refund 77.00 for A2001 (it is dented)?",
        "  [Yes] [No]",
        "Refund R1 is on its way.",
        "A2001: in Suzhou",
    ]
    assert "4000 characters" in ran.stderr


def test_chat_refuses_a_bad_bot_without_a_traceback(tmp_path, bot):
    edit(bot / "flows/refund.yaml", "action: get_order", "action: get_ordr")
    ran = run_process("chat", "bot", cwd=tmp_path)
    assert ran.returncode == 1
    assert ran.stderr == "bot/flows/refund.yaml:9: unknown action `get_ordr`. Did you mean `get_order`?\n"


def test_chat_says_in_words_why_an_action_failed(tmp_path, serve):
    def complaint(**settings):
        return run_process("chat", BOTS / "store", cwd=tmp_path, typed="refund order A1001\n", **settings).stderr

    assert complaint(SHOP_TOKEN="t").startswith("error: action cannot be sent: get_order: SHOP_URL is not set")
    locked = serve(lambda _: Response(status=401))
    assert complaint(SHOP_URL=locked.url, SHOP_TOKEN="t") == "warning: backend answered with an error: get_order: 401\n"


def test_chat_is_piped_utf8_whatever_the_locale(tmp_path):
    ran = run_process("chat", BOTS / "store", cwd=tmp_path, typed="申请退款\n", PYTHONIOENCODING="cp1252")
    assert (ran.stdout, ran.stderr) == ("哪个订单？\n", "")
