import json
import os
import stat
import subprocess
import sys

import numpy as np
import pytest

from tests.support.servers import Response
from tests.support.shop import write_bot
from tests.support.tiny_bert import TinyBert
from xiaoer.base.mistakes import Mistakes
from xiaoer.cli.commands import build
from xiaoer.nlp.classifier import Classifier
from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.compiler.cache import made_once
from xiaoer.tooling.compiler.encoders.vocabulary import cut, scripts_of

HOURS = "hours: {examples: [when do you open, opening times], answer: At nine.}"


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """A bot that keeps its own model, with a cache of its own."""
    monkeypatch.setenv("XIAOER_CACHE", str(tmp_path / "cache"))
    TinyBert().save(tmp_path / "bot/model")
    files = {"bot.yaml": "name: Shop\nunderstanding: {encoder: model}", "knowledge/intents.yaml": HOURS}
    return write_bot(tmp_path / "bot", files)


@pytest.mark.parametrize("first_token", [False, True])
def test_a_converted_model_gives_the_originals_vectors(bot, first_token):
    write_bot(bot, {"model/1_Pooling/config.json": json.dumps({"pooling_mode_cls_token": first_token})})
    words = ["teapot", "a", "refundable"]
    tokens = [TinyBert().tokens_of(word) for word in words]
    expected = np.array([each[0] if first_token else each.mean(axis=0) for each in tokens])
    cosines = Encoder.of_bot(compiled(bot)).encode(words) @ (expected.T / np.linalg.norm(expected, axis=1))
    assert cosines.diagonal().min() > 0.99
    assert cosines.argmax(axis=1).tolist() == [0, 1, 2]


def test_a_local_model_is_carried_converted_and_as_plain_data(bot):
    out = compiled(bot)
    assert Classifier(out).rank("when do you open")[0].label == "hours"
    assert {path.suffix for path in out.rglob("*") if path.is_file()} == {".json", ".npy", ".npz", ".onnx", ".bin"}
    assert all(path.stat().st_mode & stat.S_IROTH for path in (out / "encoder").iterdir())  # for Lambda's user


def test_a_changed_model_is_converted_again(bot):
    before = Encoder.of_bot(compiled(bot))
    TinyBert(seed=1).save(bot / "model")
    after = Encoder.of_bot(compiled(bot))
    assert after.id != before.id
    assert not np.allclose(after.encode(["tea"]), before.encode(["tea"]), atol=0.05)


def test_a_rebuild_embeds_only_new_examples(bot, monkeypatch):
    compiled(bot)
    embedded, embed = [], Encoder._read
    monkeypatch.setattr(Encoder, "_read", lambda self, text: embedded.append(text) or embed(self, text))
    compiled(write_bot(bot, {"knowledge/intents.yaml": HOURS.replace("times", "times, closing time")}))
    assert embedded == ["closing time"]


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda model: model.rename(model.with_name("other")), "there is no folder"),
        (lambda model: (model / "tokenizer.json").unlink(), "has no tokenizer.json"),
        (lambda model: (model / "model.safetensors").write_text("version https://git-lfs"), "damaged"),
        (lambda model: (model / "tokenizer.json").write_text("{}"), "damaged"),
        (lambda model: TinyBert().save(model, num_hidden_layers=3), "damaged"),
        (lambda model: TinyBert().save(model, model_type="mpnet"), "it is mpnet"),
    ],
)
def test_an_unusable_model_is_named_with_its_line(bot, damage, said):
    damage(bot / "model")
    with pytest.raises(Mistakes, match=rf"bot.yaml:2: .*{said}"):
        compiled(bot)


def test_a_build_leaves_nothing_of_the_one_before(bot):
    build.command(bot / "out", bot)
    assert (bot / "out/encoder").is_dir()
    build.command(bot / "out", write_bot(bot, {"bot.yaml": "name: Shop\nunderstanding: {encoder: none}"}))
    assert not (bot / "out/encoder").exists()
    assert not (bot / "out/files/out").exists()
    assert Classifier(bot / "out").rank("opening times")[0].label == "hours"


def test_of_two_that_make_a_folder_at_once_the_first_wins(tmp_path):
    def overtaken(scratch):
        (scratch / "made").write_text("second")
        made_once(tmp_path / "folder", lambda other: (other / "made").write_text("first"))

    assert (made_once(tmp_path / "folder", overtaken) / "made").read_text() == "first"
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


def test_without_the_hub_a_build_fails_and_other_commands_run_lexical(bot, serve, tmp_path):
    write_bot(bot, {"bot.yaml": "name: Shop", "tests/messages.csv": "text,label\nwhen do you open,hours"})
    hub = serve(lambda request: Response(403))
    environment = {**os.environ, "HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "hub")}
    environment["HF_HUB_CACHE"] = environment["HF_HOME"]

    def run(*arguments):
        command = [sys.executable, "-m", "xiaoer.cli", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True)

    refused, scored = run("build", bot, "--out", tmp_path / "out"), run("eval", bot, bot / "tests/messages.csv")
    assert refused.returncode == 1
    assert "encoder: none" in refused.stderr
    assert not (tmp_path / "out").exists()
    assert "100.0%" in scored.stdout
    assert [line.partition(":")[0] for line in scored.stderr.splitlines()] == [
        "Running without the encoder, on spelling alone"
    ]


@pytest.mark.parametrize(
    ("languages", "kept"),
    [(["en"], "tea é 7"), (["zh-tw"], "tea é 茶 7"), (["ru", "fr"], "tea thé é чай 7"), (["am"], "tea thé é 茶 чай 7")],
)
def test_the_vocabulary_is_cut_to_the_bots_scripts(languages, kept):
    pieces = ["tea", "thé", "é", "茶", "чай", "7", "<unk>"]
    model = {"type": "Unigram", "unk_id": 6, "vocab": [[piece, -1.0] for piece in pieces]}
    old_ids = cut({"model": model, "added_tokens": [{"id": 6}]}, scripts_of(languages))
    assert [pieces[old] for old in old_ids] == [piece for piece, _ in model["vocab"]] == [*kept.split(), "<unk>"]
    assert model["vocab"][model["unk_id"]][0] == "<unk>"


def test_the_default_encoder_matches_meaning_across_languages(encoder):
    english = encoder.encode(["where is my parcel", "I want my money back", "green tea"])
    chinese = encoder.encode(["我的包裹在哪里", "我要退钱", "绿茶"])
    assert (english @ chinese.T).argmax(axis=1).tolist() == [0, 1, 2]
    assert (english @ chinese.T).diagonal().min() > 0.7


def test_any_text_gives_a_unit_row(encoder):
    rows = encoder.encode(["", " ", "😀", "\ud800", "привет", "</s><pad>", "茶" * 100_000])
    assert rows.dtype == np.float32
    assert np.allclose(np.linalg.norm(rows, axis=1), 1, atol=1e-5)
    assert encoder.count_tokens("tea " * 500) == 500 > encoder.max_tokens
