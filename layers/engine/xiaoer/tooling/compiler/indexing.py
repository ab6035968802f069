"""Reads the files under knowledge/ and catalog/, and indexes them."""

from pathlib import Path

from xiaoer.bot.definition import BotDefinition
from xiaoer.knowledge.store import write_index
from xiaoer.nlp.features import Encoders
from xiaoer.products import catalogue
from xiaoer.products.store import write_catalogue
from xiaoer.tooling.compiler.catalogue.folder import read_catalogue
from xiaoer.tooling.compiler.documents.folder import read_knowledge
from xiaoer.tooling.compiler.embeddings import embedded
from xiaoer.tooling.compiler.matters import matters_of
from xiaoer.tooling.compiler.synonyms import read_synonyms
from xiaoer.tooling.compiler.text_files import keeping_remarks, store_remarks


def index_knowledge(folder: Path, definition: BotDefinition, out: Path, encoders: Encoders | None = None) -> list[str]:
    """Returns the questions that the files answer as they stand."""
    with keeping_remarks() as remarks:
        listing = read_catalogue(folder, definition.config.catalog)
        entries = listing.take_own(read_knowledge(folder / "knowledge"), folder / "knowledge")
        synonyms = read_synonyms(folder / "knowledge")
    store_remarks(remarks, folder, out)
    if listing.products:
        write_catalogue(listing.products, out / catalogue.FOLDER)
    if not entries:
        return []
    examples: dict[str, list[str]] = {}
    for intent in definition.intents.values():
        for document in intent.documents:
            examples.setdefault(document, []).extend(filter(None, [*intent.examples, intent.description]))
    units = [unit for entry in entries for unit in entry.units]
    encoded = embedded(units, encoders.general) if encoders else None
    matters = matters_of(entries, encoders) if encoders and definition.config.understanding.topics else None
    write_index(entries, encoded, matters, {"examples": examples, "synonyms": synonyms}, out)
    return [question for entry in entries for question in entry.questions]
