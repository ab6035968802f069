"""Passages and products from the bucket, and a small bot's cold start: python -m tests.bench.catalogue_published"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

from tests.bench.catalogue import SIZES, built
from tests.support import catalogues
from tests.support.samples import sample
from tests.support.servers import Response, Server
from tests.support.shop import ROOT
from xiaoer import bootstrap
from xiaoer.aws.published import Published
from xiaoer.knowledge.store import Store
from xiaoer.tooling.local.aws_endpoint import AwsEndpoint, env_vars
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.tooling.packaging.sizes import megabytes
from xiaoer.tooling.publishing import publish

MAX_RATIO, FUNCTION_MIB = 3, 1769
COLD_STARTS, QUESTIONS = 9, 400
_KEY = "sample-key"
_SUBJECTS = 250  # in each language, with a sentence for each fact: only these 2,000 are embedded
_FACTS = {
    "en": {
        "Wash the {name} by hand, and dry it away from the sun.": "how should I clean the {name}",
        "We repair the {name} free of charge for {price} days.": "are repairs free for the {name}?",
        "The {name} is packed in a box of {grams} cubic centimetres.": "how large is the box of the {name}",
        "Store the {name} somewhere cool, as damp spoils its {material}.": "where do I keep the {name} in winter",
    },
    "zh": {
        "{name}请手洗，并在阴凉处晾干。": "{name}怎么清洗",
        "{name}在{price}天内可以免费维修。": "{name}维修要钱吗",
        "{name}的包装盒容积是{grams}立方厘米。": "{name}的包装有多大",
        "{name}的{material}怕潮，请存放在干燥的地方。": "{name}平时怎么存放",
    },
}


def facts(language):
    """Each sentence, the question that it answers, and the name in both."""
    return [
        (sentence.format(**vars(item)), question.format(**vars(item)), item.name)
        for item in catalogues.items(language, _SUBJECTS)
        for sentence, question in _FACTS[language].items()
    ]


def documents(count):
    """A passage is four sentences in one language. As words are few, each has a longer list than in real files."""
    dice, stock = random.Random(0), [[sentence for sentence, *_ in facts(language)] for language in _FACTS]
    passages = [" ".join(dice.sample(stock[number % 2], 4)) for number in range(count)]
    return {f"knowledge/{start}.md": "\n\n".join(passages[start : start + 100]) for start in range(0, count, 100)}


class Functions:
    """Starts `api` as Lambda does, on the local stack. The bucket is read over HTTP."""

    def __init__(self, cleanup):
        self._cleanup, self.stack = cleanup, cleanup.enter_context(LocalStack())
        self._aws = cleanup.enter_context(AwsEndpoint())
        threading.Thread(target=self._aws.serve_forever, daemon=True).start()
        cleanup.callback(self._aws.shutdown)
        self.bucket = cleanup.enter_context(closing(Server(self._download)))

    @staticmethod
    def _download(request):
        content = bootstrap.files().get(request.path.split("/", 2)[2])
        return Response(200, content, {"Content-Length": str(len(content))})

    def deploy(self, layer):
        self.stack.deploy(layer, {"XIAOER_API_KEY": _KEY})

    def start(self):
        environment = {**os.environ, **env_vars(self.stack, self._aws.url()), "AWS_ENDPOINT_URL_S3": self.bucket.url}
        environment |= {"POWERTOOLS_LOG_LEVEL": "WARNING", "PYTHONPATH": str(ROOT / "functions/api")}
        for name in ("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "PYTHONDONTWRITEBYTECODE"):
            environment.pop(name, None)
        command, pipe = [sys.executable, "-m", "tests.bench.catalogue_function"], subprocess.PIPE
        return self._cleanup.enter_context(
            subprocess.Popen(command, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe, text=True)
        )


def ask(function, kind, given):
    print(json.dumps([kind, given]), file=function.stdin, flush=True)
    line = next(line for line in function.stdout if line.startswith("answered"))
    return SimpleNamespace(**json.loads(line.removeprefix("answered")))


def say(function, text):
    event = sample("api")
    event["headers"]["Authorization"], event["multiValueHeaders"] = f"Bearer {_KEY}", {}
    event["body"] = json.dumps({"sender_id": f"u{function.pid}", "text": text})
    return ask(function, "event", event)


def cold_start(functions):
    """The share of it that goes on the catalogue and on publishing, for a bot that uses neither."""
    faq = "question,answer\nWhen are you open?,From nine to five.\nDo you ship abroad?,Only to Canada.\n"
    functions.deploy(built("en", [], files={"knowledge/faq.csv": faq}))
    starts = []
    for _ in range(COLD_STARTS + 1):  # the first writes the bytecode that a built layer ships with
        with functions.start() as function:
            starts.append(say(function, "what are your opening hours"))
    assert all("nine to five" in start.result for start in starts) and not functions.bucket.requests
    whole, own = (statistics.median(1000 * vars(start)[key] for start in starts[1:]) for key in ("in_all", "feature"))
    print(f"A small bot's cold start: {whole:.0f} ms, of which this feature takes {own:.0f} ms ({own / whole:.1%})")


def serving(functions, size, layer):
    """A function whose layer has neither part, once it has fetched both."""
    stocked = list(catalogues.items("en", size))
    build = built("en", stocked, files=documents(size))
    assert Store.open(build / "index").count == size
    layer.mkdir()
    for path in build.iterdir():
        if path.name not in ("catalogue", "index"):
            (layer / path.name).symlink_to(path)
    functions.deploy(layer)
    publish(build, Published(bootstrap.table(), bootstrap.files()))
    function, last = functions.start(), stocked[-1]
    first = say(function, f"how heavy is the {last.name}")
    ask(function, "search", "a first search takes hold of this version")
    assert f"{last.grams} g" in first.result, first.result
    print(
        f"{size:,} of each: the first answer after {first.in_all:.1f} s;"
        f" the catalogue takes {megabytes(build / 'catalogue'):.0f} MB and the index {megabytes(build / 'index'):.0f}",
        flush=True,
    )
    return function


def scale(functions, scratch):
    """The sizes take turns, so noise falls on both. A search includes embedding the question."""
    both = [serving(functions, size, scratch / str(size)) for size in SIZES]
    assert len(functions.bucket.requests) == 2 * len(SIZES)
    asked = random.Random(0).sample([fact for language in _FACTS for fact in facts(language)], QUESTIONS)
    by_size = list(zip(*([ask(each, "search", question) for each in both] for _, question, _ in asked), strict=True))
    for size, answers in zip(SIZES, by_size, strict=True):
        right = statistics.mean(name in answer.result for answer, (*_, name) in zip(answers, asked, strict=True))
        print(
            f"{size:,} passages: {1000 * statistics.mean(answer.cpu for answer in answers):.1f} ms a search,"
            f" {right:.0%} on the right subject, {answers[-1].peak_mib:.0f} MiB at the peak"
        )
    small, large = (sum(answer.cpu for answer in answers) for answers in by_size)
    print(f"The ratio is {large / small:.2f}. The limits are {MAX_RATIO}, and {FUNCTION_MIB:,} MiB.")
    return large / small <= MAX_RATIO and by_size[-1][-1].peak_mib <= FUNCTION_MIB


def main():
    print("Times are of CPU.")
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as cleanup:
        functions = Functions(cleanup)
        cold_start(functions)
        sys.exit(0 if scale(functions, Path(scratch)) else "A limit is exceeded.")


if __name__ == "__main__":
    main()
