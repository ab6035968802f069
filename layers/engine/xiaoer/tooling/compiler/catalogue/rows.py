"""Makes one product of the rows that share an id."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import quote

from xiaoer.base.mistakes import Mistake
from xiaoer.base.text import fold
from xiaoer.dialogue.messages import MAX_ID
from xiaoer.products.config import CatalogueConfig
from xiaoer.products.product import Passage, Product, Variant
from xiaoer.tooling.compiler.catalogue import cells, columns
from xiaoer.tooling.compiler.catalogue.columns import shopify_cell
from xiaoer.tooling.compiler.tables import Row

MAX_VARIANTS = 2048
MAX_NAME = 400  # characters, also of an attribute's value
MAX_DESCRIPTION = 20_000


def is_shopify(row: Row) -> bool:
    return bool(row.cells["handle"])


def is_hidden(row: Row) -> bool:
    return any(columns.HIDDEN.fullmatch(fold(cell)) for cell in row.cells["status"])


@dataclass
class ProductRows:
    id: str
    rows: Sequence[Row]
    config: CatalogueConfig
    mistakes: list[Mistake]  # it adds its own

    def product(self) -> Product | None:
        """None for one that customers may not see. A draft need not be right yet, so it is not checked."""
        first = self.rows[0]
        shown = [row for row in self.rows if not is_hidden(row)]
        if not shown or (is_hidden(first) and not any(cell for row in shown for cell in row.cells["status"])):
            return None
        names = [name for cell in self._filled("name") if (name := cells.one_line(cell))]
        self._check(names)
        priced = [(row, *self._price(row)) for row in shown if self._is_variant(row) or row is shown[0]]
        url = self._first("url") or self.config.url.replace("{id}", quote(self.id, safe=""))
        described = (cell[:MAX_DESCRIPTION] for cell in self._filled("description"))
        return Product(
            id=self.id,
            names=names,
            categories=self._categories(),
            tags=[tag.strip() for cell in self._filled("tags") for tag in re.split(r"[,;，；、]", cell) if tag.strip()],
            passages=[Passage(text=text) for cell in described for text in cells.paragraphs(cell)],
            image=_address(self._first("image")),
            url=_address(url),
            currency=next(
                (currency for *_, currency in priced if currency), self._first("currency") or self.config.currency
            ),
            variants=[self._variant(row, price) for row, price, _ in priced],
        )

    def _filled(self, key: str) -> list[str]:
        """The cells of the first row that has any: later rows may leave them out."""
        return next(
            (list(dict.fromkeys(found)) for row in self.rows if (found := list(filter(None, row.cells[key])))), []
        )

    def _first(self, key: str) -> str:
        return next(iter(self._filled(key)), "")

    def _categories(self) -> list[str]:
        """Shopify has its own long path beside the shop's word, which is the one to show."""
        found = [category for category in self._filled("category") if category != "Uncategorized"]
        return sorted(found, key=lambda category: ">" in category)

    def _check(self, names: Sequence[str]) -> None:
        first, note = self.rows[0], self.mistakes.append
        if not names:
            note(first.mistake(f"the product `{self.id[:40]}` has no name", "Write one, or delete the row."))
        elif len(max(names, key=len)) > MAX_NAME:
            note(
                first.mistake(
                    f"this name is over the limit of {MAX_NAME} characters", "Move the rest to its description."
                )
            )
        if len(self.id) > MAX_ID or not self.id.isprintable():
            note(first.mistake(f"an id must be one line of up to {MAX_ID} characters", "Give it a shorter one."))
        if len(self.rows) > MAX_VARIANTS:
            note(
                first.mistake(
                    f"this product is over the limit of {MAX_VARIANTS:,} rows", "Give each product its own id."
                )
            )
        for row in self.rows[1:]:
            if row.file != first.file:
                note(row.mistake(f"`{self.id}` is in {first.file} too", "Keep a product's rows in one table."))
                break
            if row["name"] and first["name"] and not _is_one_name(*map(cells.one_line, (row["name"], first["name"]))):
                problem = f"`{self.id}` is `{first['name'][:40]}` on line {first.line}, and `{row['name'][:40]}` here"
                note(row.mistake(problem, "Rows with one id are one product's variants. Give this one its own."))

    def _is_variant(self, row: Row) -> bool:
        """Some rows hold only one more picture."""
        telling = [shopify_cell(row, "option1 value")] if is_shopify(row) else row.others.values()
        return any([*row.cells["price"], row["stock"], row["sku"], *telling])

    def _price(self, row: Row) -> tuple[Decimal | None, str]:
        """A sale price goes before the regular one. A variant with none has the product's."""
        holder = row if any(row.cells["price"]) else self.rows[0]
        given = [pair for pair in zip(holder.headers["price"], holder.cells["price"], strict=True) if pair[1]]
        header, cell = min(given, key=lambda pair: not re.match("sale|现价", fold(pair[0])), default=("", ""))
        try:
            amount, currency = cells.price(cell)
        except cells.BadCell as bad:
            self.mistakes.append(holder.mistake(bad.problem, bad.mend))
            return None, ""
        return amount, currency or cells.currency_in(header)

    def _variant(self, row: Row, price: Decimal | None) -> Variant:
        first = self.rows[0]
        try:
            stock, available = cells.stock(row["stock"])
        except cells.BadCell as bad:
            self.mistakes.append(row.mistake(bad.problem, bad.mend))
            stock, available = None, None
        if is_shopify(row):
            attributes = dict(columns.shopify_attributes(row, first))
            policy = fold(shopify_cell(row, "variant inventory policy", "continue selling when out of stock") or "")
            is_untracked = shopify_cell(row, "variant inventory tracker", "inventory tracker") == ""
            if not available and (is_untracked or policy in ("continue", "true")):
                stock, available = None, True
        else:
            own = {header: cell or first.others.get(header, "") for header, cell in row.others.items()}
            attributes = {
                header: _with_unit(header, cell) for header, cell in own.items() if columns.is_for_customers(header)
            }
        attributes = {header: " ".join(cell.split())[:MAX_NAME] for header, cell in attributes.items() if cell}
        return Variant(sku=row["sku"].lstrip("'"), price=price, stock=stock, available=available, attributes=attributes)


def _is_one_name(name: str, other: str) -> bool:
    """A variant's row may add its colour or size to the name."""
    shared = next(
        (at for at, pair in enumerate(zip(fold(name), fold(other), strict=False)) if pair[0] != pair[1]), None
    )
    return shared is None or 2 * shared >= min(len(name), len(other))


def _with_unit(header: str, cell: str) -> str:
    """1.2 under "Weight (kg)" is 1.2 kg."""
    unit = re.search(r"[(（] ?([^\W\d]{1,5}) ?[)）]$|_(kg|g|ml|l|cm|mm)$", header)
    is_bare = re.fullmatch(r"\d+(?:[.,]\d+)?", cell)
    return f"{re.sub(r',(?=..?$)', '.', cell)} {unit[1] or unit[2]}" if unit and is_bare else cell


def _address(cell: str) -> str:
    """The first web address in it. A page would run any other kind, or fail to load it."""
    found = re.search(r"https?://[^\s|()]+?(?=[,;，；]https?:|[,;，；]?(?:[\s|()]|$))", cell)
    return found[0] if found else ""
