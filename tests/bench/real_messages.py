"""
Makes a bot from a folder's examples.csv, and sends each row of its messages.csv through POST /v1/messages:
python -m tests.bench.real_messages FOLDER [ENCODER]
"""

import csv
import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from tests.support.shop import Shop, write_bot
from xiaoer.base.logs import logger
from xiaoer.tooling.local.stack import LocalStack


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return [(row["text"], row["label"]) for row in csv.DictReader(file)]


def main(data, encoder="multilingual"):
    logger.setLevel("WARNING")
    intents = defaultdict(lambda: {"examples": [], "answer": "An answer."})
    for text, label in rows(Path(data, "examples.csv")):
        intents[label]["examples"].append(text)
    files = {
        "bot.yaml": f"name: Measured\nunderstanding: {{encoder: {encoder}}}",
        "knowledge/intents.yaml": json.dumps(intents, ensure_ascii=False),
    }
    statuses, right, seen = Counter(), Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder, LocalStack() as stack:
        shop = Shop(stack).deploy(write_bot(Path(folder), files))
        for number, (text, label) in enumerate(rows(Path(data, "messages.csv"))):
            result, wanted = shop.say(text, sender=f"customer-{number}"), label if label in intents else None
            statuses[result.status] += 1
            kind = "in scope" if wanted else "out of scope"
            seen[kind] += 1
            right[kind] += result.status == 200 and "error" not in result.debug and result.debug["intent"] == wanted
    print(f"Statuses: {dict(statuses)}. Right: {right.total()} of {seen.total()} ({right.total() / seen.total():.1%})")
    print("; ".join(f"{kind}: {right[kind]} of {seen[kind]}" for kind in seen))
    return max(statuses) >= 500


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
