"""How long `xiaoer test` takes over 100 of the demo's conversations, against the start of one `xiaoer dev`."""

import os
import shutil
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from tests.support.cli import Dev, run_process
from tests.support.shop import DEMO
from xiaoer.base import exact_json
from xiaoer.tooling.compiler.yaml_files import YamlFile

CONVERSATIONS, ROUNDS = 100, 5


def demo_with_many_tests(folder):
    tests = [test for path in sorted(DEMO.glob("tests/*.yaml")) for test in YamlFile.read(path).data]
    many = list(islice(cycle(tests), CONVERSATIONS))
    shutil.copytree(DEMO, folder, ignore=shutil.ignore_patterns("tests"))
    (folder / "tests").mkdir()
    (folder / "tests/many.yaml").write_text(exact_json.dumps(many), encoding="utf-8")
    return sum(len(test["turns"]) for test in many)


def run_tests(bot):
    ran = run_process("test", bot, cwd=bot.parent)
    assert f"{CONVERSATIONS} passed." in ran.stdout, ran.stdout + ran.stderr


def start_dev(bot):
    with Dev(bot, "--port", 0, cwd=bot.parent) as dev:
        dev.request("GET", "/health").raise_for_status()


def timed(job, bot):
    """Seconds on the wall, and of the child's CPU."""
    wall, cpu = time.perf_counter(), sum(os.times()[2:4])
    job(bot)
    return time.perf_counter() - wall, sum(os.times()[2:4]) - cpu


def main():
    with tempfile.TemporaryDirectory() as scratch:
        bot = Path(scratch, "bot")
        turns = demo_with_many_tests(bot)
        run_tests(bot)  # compiles the bot, for both
        rounds = [(timed(run_tests, bot), timed(start_dev, bot)) for _ in range(ROUNDS)]
    print(f"{CONVERSATIONS} conversations, {turns} turns; medians of {ROUNDS} alternating runs")
    for index, kind in enumerate(["wall", "CPU"]):
        tests, dev = (statistics.median(pair[side][index] for pair in rounds) for side in (0, 1))
        print(f"{kind}: test {tests:.2f} s, dev until /health answers {dev:.2f} s, ratio {tests / dev:.2f}")


if __name__ == "__main__":
    main()
