"""Casual questions to the demo shop's files: python -m tests.bench.casual_questions [--show]"""

import argparse
from pathlib import Path
from statistics import mean

import yaml

from tests.bench.retrieval import index_of
from tests.support.shop import DEMO
from xiaoer.tooling.compiler.build import compiled

FOLDER = Path(__file__).parent / "casual"


def read(path, part=slice(None)):
    """Each with its language, and the words that its answer holds in any language; none if it should be declined."""
    languages = yaml.safe_load(path.read_bytes())
    for language, lists in languages.items():
        for place, (words, asked) in enumerate(lists.items()):
            wanted = [] if words == "decline" else [str(list(each)[place]) for each in languages.values()]
            yield from ((question, language, wanted) for question in asked[part])


def questions(*, unseen):
    yield from read(FOLDER / "demo.yaml", slice(unseen, None, 2))
    yield from () if unseen else read(FOLDER / "more.yaml")


def report(index, show=False):
    print("| Percent | Answered rightly | Declined rightly |\n|---|---|---|")
    for unseen in (False, True):
        right = {True: [], False: []}
        for question, language, wanted in questions(unseen=unseen):
            found = index.search(question, language=language)
            right[bool(wanted)].append(any(words in found.answer for words in wanted) if wanted else not found.answered)
            if show and not unseen and not right[bool(wanted)][-1]:
                print(
                    question,
                    wanted[:1],
                    "answered" if found.answered else "declined",
                    [p.title for p in found.passages[:1]],
                )
        cells = (f"{100 * mean(each):.1f} of {len(each)}" for each in right.values())
        print(f"| {'Unseen' if unseen else 'Fitted on'} | {' | '.join(cells)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="list the misses, but never those of the unseen half")
    report(index_of(compiled(DEMO, exact=True)), parser.parse_args().show)
