"""xiaoer as a user gets it: from a wheel or a git URL, run from an empty folder. Run by `make test-install`."""

import os
import subprocess
import sys
import zipfile

import httpx
import pytest

from tests.support.built import dev_server, sam_environment
from tests.support.shop import ROOT


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=1500, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the files that are here now, committed or not, with a .env that must not be shipped."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes((ROOT / name).read_bytes())
    for place in (".", "layers/bot"):
        (folder / place / ".env").write_text("SHOP_TOKEN=secret")
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    for step in (("init",), ("add", "."), (*author, "commit", "-m", "All")):
        run("git", *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(checkout):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=checkout)
    return next(checkout.glob("dist/*.whl"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.fixture(scope="module", params=["wheel", "git"])
def xiaoer(request, environment, checkout, wheel):
    """Only the dependencies that pyproject.toml declares are installed, at the pinned versions."""
    run(environment / "pip", "uninstall", "--yes", "xiaoer")
    source = wheel if request.param == "wheel" else f"git+{checkout.as_uri()}"
    run(environment / "pip", "install", "--no-compile", "--constraint", ROOT / "requirements.txt", source)
    return environment / "xiaoer"


def test_the_wheel_holds_the_project_and_no_secret(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0].split("-")[0] for name in names} == {"xiaoer"}
    assert {"xiaoer/project/template.yaml", "xiaoer/project/events/api.json"} <= set(names)
    assert not [name for name in names if name.endswith((".env", ".pyc"))]


def test_chat_runs_in_an_empty_folder(xiaoer, tmp_path):
    assert "SF7301001" in run(xiaoer, "chat", input="track parcel A1001\n", cwd=tmp_path)


def test_dev_runs_in_an_empty_folder(xiaoer, tmp_path):
    with dev_server([xiaoer], tmp_path) as (address, key):
        body, headers = {"sender_id": "u1", "text": "退货政策是什么"}, {"Authorization": f"Bearer {key}"}
        answer = httpx.post(f"{address}/v1/messages", json=body, headers=headers, timeout=120).json()
        assert answer["messages"][0]["sources"]
        assert "<html" in httpx.get(address, timeout=120).text.lower()
    assert not list(tmp_path.iterdir())


def test_a_new_project_passes_its_tests_and_builds(xiaoer, tmp_path):
    run(xiaoer, "init", "shop", cwd=tmp_path)
    variables = {**sam_environment(tmp_path), "PATH": f"{xiaoer.parent}{os.pathsep}{os.environ['PATH']}"}
    run("make", "test", cwd=tmp_path / "shop", env=variables)
    printed = run("make", "build", f"SAM={ROOT / '.venv-sam/bin/sam'}", cwd=tmp_path / "shop", env=variables)
    assert "MB unzipped" in printed
    assert "My shop" in (tmp_path / "shop/.aws-sam/build/BotLayer/bot/bot.json").read_text()
