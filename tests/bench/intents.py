"""
Intent accuracy and speed, through the shipped compiler and planner: python -m tests.bench.intents DATA

Each folder of DATA that holds examples.csv and messages.csv becomes a bot with default settings.
"""

import argparse
import csv
import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import yaml
from tqdm import tqdm

from xiaoer.bot.compiled import CompiledBot
from xiaoer.nlp.classifier import Classifier
from xiaoer.nlp.encoder import Encoder
from xiaoer.nlp.features import Encoders
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.compiler.training.trainer import train_classifier
from xiaoer.tooling.testing.evaluation.messages import read_messages
from xiaoer.tooling.testing.evaluation.predictions import predictor
from xiaoer.tooling.testing.evaluation.scores import Scores

TIMED_MESSAGES = 300


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def build_bot(data_set, encoder):
    intents = {}
    for row in rows_of(data_set / "examples.csv"):
        intents.setdefault(row["label"], {"examples": [], "answer": "An answer."})["examples"].append(row["text"])
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "bot.yaml").write_text(f"name: Bench\nunderstanding: {{encoder: {encoder}}}\n")
        Path(scratch, "knowledge").mkdir()
        Path(scratch, "knowledge/intents.yaml").write_text(yaml.safe_dump(intents))
        return compiled(Path(scratch), exact=True)


def score(data_set, build):
    messages = read_messages(data_set / "messages.csv", CompiledBot(build).definition.intents)
    with predictor(build) as predict:
        return Scores([predict(each.text).against(each.labels) for each in tqdm(messages, disable=None, leave=False)])


def print_quality(data_sets, encoders):
    print("| Data set | Encoder | Best guess | Acted rightly | With one question | Precision | Out of scope | MCC |")
    print("|---" * 8 + "|")
    for data_set in data_sets:
        for encoder in encoders:
            scores = score(data_set, build_bot(data_set, encoder))
            shares = scores.best_guess_accuracy, scores.accuracy, scores.reached, scores.precision
            cells = [f"{share.percent:.1f}" if share.of else "" for share in (*shares, scores.out_of_scope_recall)]
            print(f"| {data_set.name} | {encoder} | {' | '.join(cells)} | {scores.mcc:.3f} |", flush=True)


def seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def load_encoders(build):
    return Encoders.of_bot(build, Encoder.of_bot(build))


def print_speed(data_set):
    """CPU time. The two sides have encoders of their own, so neither reads what the other has remembered."""
    build = build_bot(data_set, "multilingual")
    classifier, encoders, bot = Classifier(build), load_encoders(build), CompiledBot(build).definition
    texts = list(dict.fromkeys(row["text"] for row in rows_of(data_set / "messages.csv")))
    texts = texts[:: max(1, len(texts) // TIMED_MESSAGES)]
    pairs = [(seconds(classifier.rank, text), seconds(encoders.views, text)) for text in texts]
    ranking, encoding = (1000 * sum(side) / len(texts) for side in zip(*pairs, strict=True))
    print(f"\nClassifying a message: {ranking:.1f} ms, {ranking / encoding:.2f} times the encoders' {encoding:.1f} ms")

    examples = [text for texts in bot.examples.values() for text in texts]
    embedding = sum(seconds(encoders.views, text) for text in examples)
    with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ, XIAOER_CACHE=scratch):
        training = seconds(train_classifier, bot, Path(scratch), load_encoders(build))
    print(
        f"Training on {len(examples):,} examples, with nothing cached: {training:.1f} s, "
        f"{training / embedding:.2f} times the {embedding:.1f} s to embed them\n"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["multilingual", "none", "speed"])
    arguments = parser.parse_args()
    data_sets = sorted(path.parent for path in arguments.data.glob("*/examples.csv"))
    if not data_sets:
        parser.error(f"no folder in {arguments.data} holds an examples.csv")
    if arguments.only != "speed":
        print_quality(data_sets, [arguments.only] if arguments.only else ["multilingual", "none"])
    if arguments.only in (None, "speed"):
        print_speed(max(data_sets, key=lambda data_set: len(rows_of(data_set / "examples.csv"))))


if __name__ == "__main__":
    main()
