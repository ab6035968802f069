import time

from tests.support.cli import PATIENCE, Dev
from tests.support.shop import BOTS


def test_a_conversation_outlives_kill_9(tmp_path, backend):
    def start():
        return Dev(BOTS / "store", "--port", 0, "--data", data, cwd=tmp_path, SHOP_URL=backend.url, SHOP_TOKEN="t")

    data = tmp_path / "t.jsonl"
    with start() as dev:  # leaving it sends SIGKILL
        question, deadline = dev.say("please refund order A1001"), time.monotonic() + PATIENCE
        while not (data.exists() and question in data.read_text(encoding="utf-8")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
    with start() as dev:
        assert dev.say("it is broken") == "Refund 19.90 for A1001 (it is broken)?"
