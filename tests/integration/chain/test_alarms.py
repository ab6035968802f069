"""A failure that the customer may not notice is counted where an alarm looks."""

import json
import subprocess
import sys
from unittest.mock import patch

import pytest

from tests.support.models import refuses
from tests.support.shop import ROOT
from xiaoer.aws.workflow import ExpressWorkflow

QUESTION = "Can unopened goods be returned?"


@pytest.fixture
def metrics(shop, monkeypatch, capsys):
    monkeypatch.delenv("POWERTOOLS_METRICS_DISABLED")
    return lambda: [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_an_apology_for_a_failed_workflow_counts_as_a_failed_turn(shop, metrics):
    with patch.object(ExpressWorkflow, "run", return_value=None):
        assert "something went wrong" in shop.say(QUESTION, agent="default").text
    assert sum("turn.failed" in line for line in metrics()) == 1


def test_a_refused_model_call_counts_as_failed(shop, model, metrics):
    model.will(refuses(401))
    assert "30 days" in shop.say(QUESTION, agent="default").text
    assert [line["result"] for line in metrics() if "llm.calls" in line] == ["failed"]


def test_what_stream_prints_is_out_before_it_is_frozen(tmp_path):
    (tmp_path / "uvicorn.py").write_text("import os; print('a metric'); os._exit(0)")
    (tmp_path / "python3").symlink_to(sys.executable)
    script = ["/bin/sh", ROOT / "functions/stream/run.sh"]
    assert subprocess.check_output(script, cwd=tmp_path, env={"PATH": str(tmp_path)}) == b"a metric\n"
