"""A small sound bot, for tests that put one mistake in it. `#!` marks the line that must be blamed."""

from textwrap import dedent

from tests.support.shop import write_bot

CONFIG = """\
name: Bakery
languages: [en]
understanding: {encoder: none}
backends:
  till: {url: "http://127.0.0.1:9"}
actions:
  get_cake: {backend: till, get: "/cakes/{{ cake }}"}
  buy_cake: {backend: till, post: /sales, writes: true}
"""
FLOW_HEAD = """\
examples: [buy a cake, one cake please]
slots:
  cake: {type: text}
  boxed: {type: boolean}
  count: {type: integer}
steps:
  - collect: cake
    ask: Which cake?
"""


def flow(steps):
    return {"flows/buy.yaml": FLOW_HEAD + "".join(f"  {line}\n" for line in dedent(steps).strip("\n").split("\n"))}


def config(more):
    return {"bot.yaml": CONFIG + more}


def bakery(folder, files):
    return write_bot(folder, {**config(""), **flow("- say: Enjoy."), **files})


def marked(folder, files):
    return sorted(
        (str(folder / name), number)
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        if line.endswith("#!")
    )


def places(mistakes):
    return sorted((mistake.file, mistake.line) for mistake in mistakes)
