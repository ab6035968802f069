import json
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.bot.compiled import CompiledBot
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.testing.evaluation.messages import LabelledMessage, read_messages
from xiaoer.tooling.testing.evaluation.predictions import predictor
from xiaoer.tooling.testing.evaluation.scores import Scores

_LABELS_SHOWN = 8


def command(
    bot: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="A bot folder.")],
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A table with text and label columns.")],
    predictions: Annotated[Path | None, typer.Option(dir_okay=False, help="Write a JSON line per row here.")] = None,
) -> None:
    """Score the planner on labelled messages. A label that the bot lacks means out of scope."""
    if predictions and predictions.exists() and predictions.samefile(file):
        raise Mistakes(Mistake(str(file), 0, "--predictions would overwrite the messages", "Give it another file."))
    build = compiled(bot)
    abilities = CompiledBot(build).definition.abilities
    topics = [topic for ability in abilities.named.values() for topic in ability.topics]
    messages = read_messages(file, [*abilities.named, *topics])
    rows = []
    if predictions:
        predictions.parent.mkdir(parents=True, exist_ok=True)
    with (predictions or Path(os.devnull)).open("w", encoding="utf-8") as out, predictor(build) as predict:
        for message in tqdm(messages, desc="Planning", unit=" messages", disable=None, leave=False):
            each = predict(message.text)
            rows.append(each.against(message.labels))
            line: dict[str, object] = {"text": each.text, "predicted": each.predicted, "best": each.best}
            line |= {"topic": each.topic, "offered": each.offered_topics} if topics else {}
            out.write(json.dumps({**line, "confidence": round(each.confidence, 4)}, ensure_ascii=False) + "\n")
    typer.echo("\n".join(Scores(rows).report()))
    _name_unknown_labels(messages)


def _name_unknown_labels(messages: Sequence[LabelledMessage]) -> None:
    """So that a misspelt label does not pass for out of scope unnoticed."""
    unknown = Counter(message.written_label or "(empty)" for message in messages if not message.labels)
    if unknown:
        listed = ", ".join(f"{label} ({count:,})" for label, count in unknown.most_common(_LABELS_SHOWN))
        more = f", and {len(unknown) - _LABELS_SHOWN} more" if len(unknown) > _LABELS_SHOWN else ""
        typer.echo(f"\nLabels counted as out of scope: {listed}{more}")
