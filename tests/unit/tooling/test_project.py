from pathlib import Path

import pytest

from tests.support.bad_bots import bakery
from tests.support.cli import xiaoer
from tests.support.shop import DEMO
from xiaoer.tooling.project import bot_folder, local_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_settings_are_read_as_windows_saves_them(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    Path(".env").write_bytes("TILL_URL=http://127.0.0.1:9\r\n# 店铺的名字\r\nTILL_NAME=面包店\r\n".encode(encoding))
    assert (local_settings()["TILL_URL"], local_settings()["TILL_NAME"]) == ("http://127.0.0.1:9", "面包店")


def test_a_virtual_environment_named_env_is_no_settings_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TILL_NAME", "Bakery")
    Path(".env").mkdir()
    assert local_settings()["TILL_NAME"] == "Bakery"


@pytest.mark.parametrize(
    ("standing_in", "own"),
    [(".", "shop/layers/bot"), ("shop/layers", "bot"), ("shop/layers/bot", "."), ("shop/layers/bot/flows", "..")],
)
def test_the_demo_does_not_pass_for_the_users_bot(tmp_path, monkeypatch, capsys, standing_in, own):
    bakery(tmp_path / "shop/layers/bot", {})
    monkeypatch.chdir(tmp_path / standing_in)
    assert bot_folder(None) == DEMO
    assert capsys.readouterr().err.endswith(f"For your own bot, add: {own}\n")


def test_with_no_bot_nearby_the_demo_needs_no_remark(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert (bot_folder(None), capsys.readouterr().err) == (DEMO, "")


def test_a_project_given_for_a_bot_is_told_where_its_bot_is(tmp_path):
    bakery(tmp_path / "shop/layers/bot", {})
    ran = xiaoer("check", "shop", cwd=tmp_path)
    assert (ran.code, ran.output) == (1, "shop: there is no bot.yaml here. This project's bot is shop/layers/bot.")
