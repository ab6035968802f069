"""Reads the files under knowledge/ into passages, and indexes them."""

from pathlib import Path

from xiaoer.bot.definition import BotDefinition
from xiaoer.knowledge.store import write_index
from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.documents.folder import read_knowledge
from xiaoer.tooling.compiler.embeddings import embedded


def index_knowledge(folder: Path, definition: BotDefinition, out: Path, encoder: Encoder | None = None) -> list[str]:
    """Returns the questions that the files answer as they stand."""
    entries = read_knowledge(folder / "knowledge")
    if not entries:
        return []
    examples: dict[str, list[str]] = {}
    for intent in definition.intents.values():
        for document in intent.documents:
            examples.setdefault(document, []).extend(filter(None, [*intent.examples, intent.description]))
    vectors = embedded([unit for entry in entries for unit in entry.units], encoder) if encoder else None
    write_index(entries, vectors, examples, out)
    return [question for entry in entries for question in entry.questions]
