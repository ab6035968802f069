import json
import random
import shutil

import pytest
from sklearn.metrics import matthews_corrcoef

from tests.support.shop import BOTS
from xiaoer.base.mistakes import Mistakes
from xiaoer.cli.commands.eval import command
from xiaoer.tooling.testing.evaluation.predictions import Prediction
from xiaoer.tooling.testing.evaluation.scores import Scores

MESSAGES = """text,label
"where is my parcel, please",track_parcel
我要退款,refund
营业时间,opening_hours
cancel my order,refund
how deep is the ocean,trivia
hello,
"""
PREDICTED = ["track_parcel", "refund", "opening_hours", "cancel_order", None, None]


@pytest.fixture
def evaluate(tmp_path, capsys):
    def run(content):
        (tmp_path / "messages.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        command(BOTS / "store", tmp_path / "messages.csv", tmp_path / "new/out.jsonl")
        lines = (tmp_path / "new/out.jsonl").read_text(encoding="utf-8").splitlines()
        return " ".join(capsys.readouterr().out.split()), [json.loads(line) for line in lines]

    return run


def test_it_reports_the_scores_and_writes_a_line_per_row(evaluate):
    report, lines = evaluate(MESSAGES)
    assert [line["predicted"] for line in lines] == PREDICTED
    assert [list(line) for line in lines] == [["text", "predicted", "best", "confidence"]] * 6
    assert lines[0]["text"] == "where is my parcel, please"
    assert all(line["best"] and ":" not in line["best"] and 0 <= line["confidence"] <= 1 for line in lines)
    assert "Accuracy 75.0% (3 of 4)" in report
    assert "Out-of-scope recall 100.0% (2 of 2)" in report
    assert "MCC 0.815" in report
    assert "1 refund -> cancel_order" in report
    assert "out of scope: trivia (1), (empty) (1)" in report


def test_it_predicts_what_the_running_bot_does(evaluate, store):
    texts = ["where's my package", "cancel my order and track my parcel", "I don't want a refund", "order", "几点下班"]
    _, lines = evaluate("text,label\n" + "".join(f"{text},\n" for text in texts))
    served = [store.say(text, sender=f"u{number}").json["debug"]["intent"] for number, text in enumerate(texts)]
    assert [line["predicted"] for line in lines] == served
    assert served[:3] == ["track_parcel", "track_parcel", None]


@pytest.mark.parametrize(
    "saved",
    [
        MESSAGES.encode("gbk"),
        MESSAGES.encode("utf-16"),
        MESSAGES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        "Messages of May\n\n" + MESSAGES.replace("text,label", "消息,意图"),
        MESSAGES.replace(",", ";").replace("; ", ", "),
        MESSAGES.replace("text,label", "Text,LABEL,count").replace("track_parcel", " Track Parcel "),
    ],
    ids=["gbk", "utf-16", "blank rows", "title", "semicolons", "capitals"],
)
def test_a_file_as_people_save_it_scores_the_same(evaluate, saved):
    assert evaluate(saved) == evaluate(MESSAGES)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("text\nhello", "no label column"),
        ("text,label\n", "no rows"),
        ("text,label\nhi,\n,refund", "messages.csv:3: this row has no text"),
        (f"text,label\n{'a' * 4001},refund", "messages.csv:2: this text is over 4,000"),
    ],
    ids=["no labels", "no rows", "no text", "too long"],
)
def test_a_bad_file_is_refused_with_the_cause(evaluate, content, said):
    with pytest.raises(Mistakes, match=said):
        evaluate(content)


def test_predictions_never_overwrite_the_messages(evaluate, tmp_path):
    evaluate(MESSAGES)
    path = shutil.copy(tmp_path / "messages.csv", tmp_path / "kept.csv")
    with pytest.raises(Mistakes, match="overwrite"):
        command(BOTS / "store", path, path)
    assert path.read_text(encoding="utf-8") == MESSAGES


def test_mcc_agrees_with_scikit_learn():
    chance = random.Random(0)
    truths = chance.choices(["a", "b", "c", None], k=200)
    guesses = [truth if chance.random() < 0.6 else chance.choice(["a", "d", None]) for truth in truths]
    scores = Scores(
        [(truth, Prediction("", guess, guess, 1, [])) for truth, guess in zip(truths, guesses, strict=True)]
    )
    assert scores.mcc == pytest.approx(matthews_corrcoef(list(map(str, truths)), list(map(str, guesses))))
