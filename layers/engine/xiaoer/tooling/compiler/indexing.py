"""Reads the files under knowledge/ into passages, and indexes them."""

from pathlib import Path

from xiaoer.bot.definition import BotDefinition
from xiaoer.knowledge.entries import Entry
from xiaoer.knowledge.pieces import pieces_of
from xiaoer.knowledge.sentences import size
from xiaoer.knowledge.store import Encoded, write_index
from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.documents.folder import read_knowledge
from xiaoer.tooling.compiler.embeddings import embedded
from xiaoer.tooling.compiler.synonyms import read_synonyms
from xiaoer.tooling.compiler.text_files import keeping_remarks, mention, store_remarks
from xiaoer.tooling.packaging.sizes import megabytes

_ROOM_MB = 75  # for the bot layer: the 230 MB that a deploy allows, less the engine's layer
_BYTES_A_LETTER = 3  # of the index, beside its vectors


def index_knowledge(folder: Path, definition: BotDefinition, out: Path, encoder: Encoder | None = None) -> list[str]:
    """Returns the questions that the files answer as they stand."""
    with keeping_remarks() as remarks:
        entries = read_knowledge(folder / "knowledge")
        synonyms = read_synonyms(folder / "knowledge")
        _warn_of_size(folder / "knowledge", entries, out, encoder)
    store_remarks(remarks, folder, out)
    if not entries:
        return []
    examples: dict[str, list[str]] = {}
    for intent in definition.intents.values():
        for document in intent.documents:
            examples.setdefault(document, []).extend(filter(None, [*intent.examples, intent.description]))
    units = [unit for entry in entries for unit in entry.units]
    encoded = Encoded(embedded(units, encoder), [pieces_of(unit, encoder) for unit in units]) if encoder else None
    write_index(entries, encoded, {"examples": examples, "synonyms": synonyms}, out)
    return [question for entry in entries for question in entry.questions]


def _warn_of_size(knowledge: Path, entries: list[Entry], out: Path, encoder: Encoder | None) -> None:
    """Before the embedding, which takes minutes at this size, and long before a deploy would refuse it."""
    room = _ROOM_MB - megabytes(out)
    units = [unit for entry in entries for unit in entry.units]
    needed = (len(units) * (encoder.dimensions if encoder else 0) + _BYTES_A_LETTER * sum(map(size, units))) / 1e6
    if needed > room:
        fitting = max(int(len(entries) * room / needed), 0)
        problem = f"its {len(entries):,} passages take about {needed:.0f} MB, and about {fitting:,} fit in a deploy"
        mention(knowledge, f"{problem}. Remove some, or set `understanding: {{encoder: none}}` in bot.yaml")
