"""
project/ is what release 1's `xiaoer init` made, less its copy of the engine, and demo/ is that release's demo shop.
Never edit either: they stand for what shops already have.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.cli import PATIENCE, own_environment, xiaoer
from tests.support.shop import ROOT

HERE = Path(__file__).parent


@pytest.fixture
def project(tmp_path):
    shutil.copytree(HERE / "project", tmp_path / "shop")
    (tmp_path / "shop/layers/engine/xiaoer").mkdir()
    return tmp_path / "shop"


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize(("bot", "strictly"), [("demo", []), ("project/layers/bot", ["--strict"])])
def test_its_bots_pass_their_own_checks_and_tests(bot, strictly, project, needs_encoder):
    for command in (["check", *strictly], ["test"]):
        ran = xiaoer(*command, HERE / bot, cwd=project)
        assert ran.code == 0, ran.output


def test_its_functions_answer_on_this_engine(project, needs_encoder):
    command = [sys.executable, HERE / "call_functions.py", HERE / "demo", "answers.json"]
    subprocess.run(command, cwd=project, env=own_environment(), timeout=PATIENCE, check=True)
    answers = json.loads((project / "answers.json").read_bytes())
    statuses = {name: answer["statusCode"] for name, answer in answers.items() if "statusCode" in answer}
    assert statuses == {
        **dict.fromkeys(["api", "api-page", "api-proxy", "stream"], 200),
        **{"webhook": 202, "unsigned": 401, "no channel": 404, "empty": 422},
    }
    assert json.loads(answers["api"]["body"])["messages"]
    assert "event: done" in answers["stream"]["body"]
    for queued in ("turn", "deliver", "deliver-chat", "deliver-email"):
        assert answers[queued] == {"batchItemFailures": []}
    assert "failed" not in answers["sweep"]
    assert answers["stage"]


def test_an_upgrade_replaces_the_stack_and_keeps_the_bot(project):
    before = files_in(project)
    assert xiaoer("init", "--upgrade", project, cwd=project.parent).code == 0
    after = files_in(project)
    for name, content in before.items():
        assert content in (after[name], after.get(f"{name}.before-upgrade")), name
    assert files_in(project / "layers/bot") == files_in(HERE / "project/layers/bot")
    for name in ("template.yaml", "functions/webhook/app.py", "layers/engine/xiaoer/bootstrap/stack.py"):
        assert after[name] == (ROOT / name).read_bytes()
