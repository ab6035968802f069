import json
from functools import cache
from typing import Annotated

import typer

from xiaoer.knowledge.index import Index, Retrieval
from xiaoer.nlp.classifier import Classifier
from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.project import bot_folder
from xiaoer.tooling.terminal.arguments import Bot
from xiaoer.tooling.terminal.typed_lines import typed_lines


def command(
    bot: Bot = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line for each question.")] = False,
) -> None:
    """Search a bot's knowledge for each line of standard input."""
    build = compiled(bot_folder(bot))
    encoder = cache(lambda: Encoder.of_bot(build))
    index = Index(build, encoder, classifier=cache(lambda: Classifier(build, encoder())))
    for question in typed_lines():
        retrieval = index.search(question)
        typer.echo(_as_json(retrieval) if as_json else _as_text(question, retrieval))


def _as_json(retrieval: Retrieval) -> bytes:
    passages = [passage.model_dump(include={"source", "text", "score"}) for passage in retrieval.passages]
    return json.dumps({"answered": retrieval.answered, "passages": passages}, ensure_ascii=False).encode()


def _as_text(question: str, retrieval: Retrieval) -> str:
    lines = [f"> {question}", retrieval.answer if retrieval.answered else "(declined: no passage answers this)"]
    for passage in retrieval.passages:
        lines.append(f"  {passage.score:5.1f}  {passage.source}  {passage.title or passage.text[:40].splitlines()[0]}")
    return "\n".join([*lines, ""])
