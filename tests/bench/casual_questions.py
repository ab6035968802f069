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


def report(index, name, asked, show=False):
    right = {True: [], False: []}
    for question, language, wanted in asked:
        found = index.search(question, language=language)
        right[bool(wanted)].append(any(words in found.answer for words in wanted) if wanted else not found.answered)
        if show and not right[bool(wanted)][-1]:
            titles = [passage.title for passage in found.passages[:1]]
            print(question, wanted[:1], "answered" if found.answered else "declined", titles)
    print(f"| {name} | {' | '.join(f'{100 * mean(each):.1f} of {len(each)}' for each in right.values())} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="list the misses, but only of the questions for fitting")
    parser.add_argument("others", nargs="*", type=Path, help="more files in the form of casual/demo.yaml")
    arguments, demo = parser.parse_args(), index_of(compiled(DEMO, exact=True))
    print("| Percent | Answered rightly | Declined rightly |\n|---|---|---|")
    report(demo, "Fitted on", questions(unseen=False), arguments.show)
    report(demo, "Unseen", questions(unseen=True))
    for path in arguments.others:
        report(demo, path.name, read(path))
