"""Search time over 5,000 and 50,000 passages, and memory: python -m tests.bench.search_scaling DATA"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from tests.bench.retrieval import build_bot, read_xquad
from xiaoer.knowledge.index import Index
from xiaoer.knowledge.sentences import sentences
from xiaoer.nlp.encoder import Encoder

SIZES = (5_000, 50_000)
QUESTIONS = 400
# What a function does: open the index and search. Linux keeps the peak across exec in getrusage, but not here.
_SERVE = """
import json, sys
from pathlib import Path
from xiaoer.knowledge.index import Index
from xiaoer.nlp.encoder import Encoder
encoder = Encoder.of_bot(Path(sys.argv[1]))
index = Index(Path(sys.argv[1]), lambda: encoder)
for question in json.load(sys.stdin):
    index.search(question)
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def files_of(count, stock):
    """Each passage is four of XQuAD's sentences in one language, so a larger folder has longer lists for each word."""
    dice = random.Random(0)
    passages = [" ".join(dice.sample(stock[number % 2], 4)) for number in range(count)]
    return {f"{start}.md": "\n\n".join(passages[start : start + 100]) for start in range(0, count, 100)}


def milliseconds(builds, questions, with_encoder):
    """CPU time for a search, with the question's embedding. The sizes take turns, so noise falls on both."""
    # One each, as an encoder remembers recent texts.
    encoders = [Encoder.of_bot(build) if with_encoder else None for build in builds]
    indexes = [Index(build, lambda own=own: own) for build, own in zip(builds, encoders, strict=True)]
    spent = [0.0] * len(builds)
    for index in indexes:
        index.search("a first search opens the files")
    for question in questions:
        for number, index in enumerate(indexes):
            start = time.process_time()
            index.search(question)
            spent[number] += time.process_time() - start
    return [1000 * seconds / len(questions) for seconds in spent]


def peak_mib(build, questions):
    return (
        int(subprocess.check_output([sys.executable, "-c", _SERVE, build], input=json.dumps(questions), text=True))
        / 1024
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds xquad/xquad.en.json and xquad/xquad.zh.json")
    data = parser.parse_args().data
    if os.environ.get("OMP_NUM_THREADS") != "1":
        sys.exit("The target is for one thread: set OMP_NUM_THREADS=1.")
    languages = [[each for article in read_xquad(data, language) for each in article] for language in ("en", "zh")]
    stock = [[" ".join(text.split()) for each in own for text in sentences(each["context"])] for own in languages]
    stock = [[text for text in own if text[:1].isalpha() and text.endswith((".", "。"))] for own in stock]
    asked = [question["question"] for own in languages for each in own for question in each["qas"]]
    questions = random.Random(0).sample(asked, QUESTIONS)
    report([build_bot(files_of(count, stock)) for count in SIZES], questions)


def report(builds, questions):
    print("| | 5,000 passages | 50,000 passages | Ratio (at most 3) |\n|---|---|---|---|")
    for name, with_encoder in [("With the encoder", True), ("By words alone", False)]:
        small, large = milliseconds(builds, questions, with_encoder)
        print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.2f} |", flush=True)
    disk = sum(file.stat().st_size for file in (builds[-1] / "index").iterdir()) / 1e6
    print(f"\n50,000 passages: {peak_mib(builds[-1], questions):.0f} MiB at the peak (of 1,769), {disk:.0f} MB on disk")


if __name__ == "__main__":
    main()
