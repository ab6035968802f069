"""Reads every table under catalog/, or names each row that cannot be read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.base.text import bare, fold
from xiaoer.knowledge.entries import Entry
from xiaoer.products.config import CatalogueConfig
from xiaoer.products.product import Passage, Product
from xiaoer.products.words import facet_of
from xiaoer.tooling.compiler import tables
from xiaoer.tooling.compiler.catalogue import woocommerce
from xiaoer.tooling.compiler.catalogue.columns import COLUMNS, is_costing, is_for_customers
from xiaoer.tooling.compiler.catalogue.rows import ProductRows, is_shopify
from xiaoer.tooling.compiler.tables import Row
from xiaoer.tooling.compiler.text_files import mention, refusal

SOURCE = "catalog"  # the bot's folder for it
MAX_PRODUCTS = 50_000
_MAX_MISTAKES = 100


@dataclass
class Listing:
    products: list[Product] = field(default_factory=list)
    hidden: set[str] = field(default_factory=set)  # the folded ids and names of drafts
    unknown_columns: dict[Path, list[str]] = field(default_factory=dict)  # that became attributes

    def take_own(self, entries: Sequence[Entry], knowledge: Path) -> list[Entry]:
        """Gives each product the FAQ rows that name it, and returns the rest."""
        if not (self.products or self.hidden):
            return list(entries)
        by_key = {fold(key): each for each in self.products for key in (*each.names, *(v.sku for v in each.variants))}
        by_key |= {fold(each.id): each for each in self.products}
        for entry in (entry for entry in entries if entry.product):
            whole = fold(entry.product)
            for key in [whole] if whole in by_key else filter(None, map(str.strip, whole.replace(";", ",").split(","))):
                if key in by_key:
                    by_key[key].passages.append(
                        Passage(text=entry.text, questions=list(entry.questions), source=entry.source)
                    )
                elif key not in self.hidden:
                    mention(
                        knowledge / entry.source,
                        f"`{entry.title[:40]}` is left out, as there is no product `{key[:40]}`",
                    )
        return [entry for entry in entries if not entry.product]


def read_catalogue(bot: Path, config: CatalogueConfig) -> Listing:
    mistakes: list[Mistake] = []
    grouped: dict[str, list[Row]] = {}
    listing = Listing()
    for path in _files(bot / SOURCE):
        try:
            rows = _rows(path, mistakes)
        except Mistakes as refused:
            mistakes += refused.mistakes
            continue
        _group(rows, grouped, mistakes)
        if unknown := _unknown_columns(rows):
            listing.unknown_columns[path] = unknown
    for rows in grouped.values():
        product_id = _id_of(rows[0])
        if product := ProductRows(product_id, rows, config, mistakes).product():
            listing.products.append(product)
        else:
            listing.hidden.update(map(fold, [product_id, *rows[0].cells["name"], *(row["sku"] for row in rows)]))
        if len(listing.products) > MAX_PRODUCTS:
            raise Mistakes(
                rows[0].mistake(f"this takes catalog/ over the limit of {MAX_PRODUCTS:,} products", "Remove some.")
            )
    if mistakes:
        raise Mistakes(*sorted(set(mistakes))[:_MAX_MISTAKES])
    return listing


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        is_own = not any(part.startswith((".", "~$", "__")) for part in path.relative_to(folder).parts)
        if is_own and path.is_file():
            if path.suffix.lower() in (*tables.SUFFIXES, ".xls", ".ods", ".numbers", ".et"):
                yield path
            else:
                mention(path, "left out, as a catalogue is read from .csv, .tsv and .xlsx files")


def _rows(path: Path, mistakes: list[Mistake]) -> list[Row]:
    if path.suffix.lower() not in tables.SUFFIXES:
        raise refusal(path, "this kind of table cannot be read", "Save it as .xlsx or .csv.")
    rows = tables.read_table(path, COLUMNS, mistakes)
    if rows and woocommerce.is_export(rows[0]):
        rows = list(woocommerce.plain_rows(rows, mistakes))
    if rows and not is_shopify(rows[0]) and (private := [header for header in rows[0].others if is_costing(header)]):
        mention(path, f"customers are not told what is under {', '.join(private)}")
    return rows


def _unknown_columns(rows: Sequence[Row]) -> list[str]:
    filled = dict.fromkeys(header for row in rows if not is_shopify(row) for header, cell in row.others.items() if cell)
    return [header for header in filled if is_for_customers(header) and not facet_of(header)]


def _group(rows: Sequence[Row], grouped: dict[str, list[Row]], mistakes: list[Mistake]) -> None:
    for row in rows:
        if product_id := _id_of(row):
            grouped.setdefault(fold(product_id), []).append(row)
        else:
            mistakes.append(row.mistake(f"this row has no {_id_column(row)}", "Write one, or delete the row."))


def _id_column(row: Row) -> str:
    """A table with no ids goes by its names."""
    return next((key for key in ("handle", "id") if row.cells[key]), "name")


def _id_of(row: Row) -> str:
    key = _id_column(row)
    return bare(row[key]).replace(" ", "-")[:100] if key == "name" else row[key]
