"""Turns a request into what the bot says: its phrases with their values, and cards. Every fact is a row's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from xiaoer.language.normal import has_chinese
from xiaoer.products import comparing, passages, words
from xiaoer.products.facts import Facts, Narrowed
from xiaoer.products.finding import Found, Wish, best, count, is_only_in_names
from xiaoer.products.product import Product, Variant, in_script, values_of
from xiaoer.products.requests import Request
from xiaoer.products.store import Rows, Store, among

if TYPE_CHECKING:
    from xiaoer.nlp.encoder import Encoder

SHOWN = 5  # cards in one answer
_REFRESHED = 10  # found products whose live prices are looked at
_CATEGORIES, _NAMED = 8, 3
_DESCRIBED = 600  # characters of a description in an overview
Refresh = Callable[[Sequence[Product]], Sequence[Product]]


@dataclass
class Answer:
    lines: list[tuple[str, dict[str, Any]]] = field(default_factory=list)  # a phrase's name, and what it sees
    cards: list[tuple[Facts, list[Variant]]] = field(default_factory=list)
    searches: list[str] = field(default_factory=list)  # words to offer as buttons
    has_more: bool = False
    focus: str | None = None
    source: str = ""
    is_miss: bool = False

    @property
    def gives_price_or_stock(self) -> bool:
        without = {"product_attributes", "product_passage", "product_unknown", "product_no_variant"}
        return bool(self.cards) or not without.issuperset(name for name, _ in self.lines)

    def say(self, phrase: str, **values: Any) -> "Answer":
        self.lines.append((f"product_{phrase}", values))
        return self


@dataclass(frozen=True)
class Answerer:
    store: Store
    language: str
    refresh: Refresh
    encoder: Callable[[], "Encoder | None"]

    def answer(self, request: Request) -> Answer:
        answer: Answer = getattr(self, "_browse" if request.wants_only_advice else f"_{request.act}")(request)
        if answer.cards and request.found and request.found.unstated:
            answer.say("unstated", refused=[term.typed for term in request.found.unstated])
        return answer

    def _facts(self, numbers: Sequence[int]) -> list[Facts]:
        products = [self.store.product(number) for number in numbers]
        return [Facts(product, self.language) for product in (self.refresh(products) if products else ())]

    def _categories(self) -> list[str]:
        return in_script(self.store.categories, self.language)[:_CATEGORIES]

    def _browse(self, request: Request) -> Answer:
        if len(categories := self._categories()) > 1:
            return Answer(searches=categories).say("categories", categories=categories)
        return Answer(
            cards=[(facts, []) for facts in self._facts(self.store.products_of(self.store.everything(), SHOWN))]
        ).say("some")

    def _not_sold(self, request: Request) -> Answer:
        categories = self._categories()
        if self._is_untranslated(request.wish):
            return Answer(searches=categories, is_miss=True).say("untranslated", asked=request.wish.label)
        return Answer(searches=categories[:4]).say("not_sold", asked=request.wish.label, categories=categories)

    def _is_untranslated(self, wish: Wish) -> bool:
        """A Chinese word that no list knows finds nothing in an English table, whether the thing is sold or not."""
        said = [term.word for term in (wish.kind, *wish.musts) if term]
        is_unlisted = any(words.is_han(word[-1]) and word not in words.meanings() for word in said)
        first = self.store.products_of(self.store.everything(), 1) if is_unlisted else []
        names = [name for number in first for name in self.store.product(number).names]
        return bool(names) and not has_chinese(" ".join([*names, *self.store.categories]))

    def _which(self, request: Request) -> Answer:
        return Answer(cards=[(facts, []) for facts in self._facts(request.products[:SHOWN])]).say("which")

    def _find(self, request: Request) -> Answer:
        wish, found = request.wish, request.found
        assert found is not None
        numbers = best(self.store, found, wish.order, _REFRESHED, without=request.products)
        cards = []
        for number, facts in zip(numbers, self._facts(numbers), strict=True):
            fitting = self._fitting(number, facts.product, found.rows)
            if variants := [v for v in fitting if all(limit.allows(v.measure(limit.measure)) for limit in wish.limits)]:
                cards.append((facts, variants))
        if not cards:
            return (
                Answer().say("no_more")
                if request.products and len(found.rows)
                else self._no_match(wish, found.of_the_kind)
            )
        if wish.kind and request.wording.has("sells") and is_only_in_names(self.store, wish.kind.word):
            names = [facts.name for facts, _ in cards[:_NAMED]]
            return Answer(searches=names).say("only_named", asked=wish.label, names=names)
        cards.sort(key=lambda card: _rank(card[1], wish.order))
        total = count(self.store, found.rows) - (len(numbers) - len(cards))
        answer = Answer(cards=cards[:SHOWN], has_more=total > SHOWN and not request.products)
        facts, variants = cards[0]
        if total == 1:
            answer.focus = facts.product.id
        if wish.order and not request.products and (leader := _leader(variants, wish.order)):
            answer.cards, answer.has_more = cards[:3], False
            return answer.say(
                "leader", order=wish.order, name=facts.name, figure=_figure(facts, leader, wish.order), among="all"
            )
        if total == 1 and request.wording.has("stock"):
            return answer.say("stock", name=facts.name, variants=facts.stock(variants))
        is_sold_out = all(variant.available is False for _, variants in cards for variant in variants)
        if found.is_by_need and not (is_sold_out or request.products):
            answer.searches = [wish.kind.typed] if wish.kind else []  # the rest may do as well, and not say so
            return answer.say("suited", total=total)
        return answer.say(
            "found", total=total, shown=len(answer.cards), sold_out=is_sold_out, further=bool(request.products)
        )

    def _fitting(self, number: int, product: Product, rows: Rows) -> list[Variant]:
        fits = among(self.store.rows_of([number]), rows)
        return [variant for variant, does in zip(product.variants, fits, strict=True) if does]

    def _no_match(self, wish: Wish, of_the_kind: Rows) -> Answer:
        """No card is shown for what was not asked for: a button offers the rest of the kind."""
        kind = wish.kind.typed if wish.kind else ""
        if kind and self._is_untranslated(wish):
            return Answer(searches=[kind], is_miss=True).say("untranslated", asked=wish.label)
        cheapest = self._facts(best(self.store, Found(of_the_kind, of_the_kind), "least_price", 1))
        leader = _leader(cheapest[0].product.variants, "least_price") if cheapest else None
        is_by_price = any(limit.measure == "price" for limit in wish.limits)
        lowest = cheapest[0].price([leader]) if leader and is_by_price else ""
        return Answer(searches=[kind] if kind else []).say("no_match", kind=kind, lowest=lowest)

    def _about(self, request: Request) -> Answer:
        (facts,), wording = self._facts(request.products), request.wording
        answer, product = Answer(focus=facts.product.id), facts.product
        narrowed = facts.narrowed(request.terms)
        rest = [term for term in request.terms if term not in narrowed.used]
        headers = facts.headers_asked(wording.facets, request.terms)
        is_plain = len(rest) < 2 or not product.passages
        is_variant = (
            bool(narrowed.used) and not rest and (bool(narrowed.lacking) or self._picks_an_option(facts, narrowed))
        )
        if is_variant and not narrowed.variants:
            options = facts.attributes(product.options(self.language) or product.headers(self.language))
            return answer.say(
                "no_variant", name=facts.name, asked=[term.typed for term in narrowed.used], attributes=options
            )
        variants = narrowed.variants or product.variants
        if wording.has("price") and is_plain:
            prices = facts.stock(variants) if len({each.price for each in variants}) > 1 else []
            variant = facts.variant_name(variants[0]) if len(variants) == 1 else ""
            answer.say("price", name=facts.name, variant=variant, price=facts.price(variants), variants=prices)
        if is_variant:  # "in size 42" says which, and does not ask what sizes there are
            headers = [h for h in headers if h not in product.options(self.language) or len(values_of(variants, h)) > 1]
        if headers:
            answer.say("attributes", name=facts.name, attributes=facts.attributes(headers, variants))
        if wording.asks_its_size and not any(words.facet_of(header) == "dimensions" for header in headers):
            self._measure(facts, request, answer)
        if (wording.has("stock") and is_plain) or (is_variant and not answer.lines):
            answer.say("stock", name=facts.name, variants=facts.stock(variants))
        if answer.lines:
            return answer
        if narrowed.used and not rest:  # "is it cotton?"
            stated = [h for h in product.headers(self.language) if facts.states(h, narrowed.used)]
            if stated:
                return answer.say("attributes", name=facts.name, attributes=facts.attributes(stated))
        if not (request.terms or wording.facets or wording.is_open_question):
            return self._overview(facts, answer)
        return self._from_passages(facts, request, answer)

    def _measure(self, facts: Facts, request: Request, answer: Answer) -> None:
        """Few tables have a column for dimensions, so they are in the description. "S, M, L" says little."""
        product = facts.product
        measured = product.model_copy(update={"passages": passages.with_lengths(product)})
        if match := passages.best_passage(measured, request.wording.typed, self.language, self.encoder()):
            self._quote(facts, request, answer, replace(match, is_sure=True))

    def _picks_an_option(self, facts: Facts, narrowed: Narrowed) -> bool:
        return len(narrowed.variants) < len(facts.product.variants) or facts.is_choice(narrowed.used)

    def _overview(self, facts: Facts, answer: Answer) -> Answer:
        product, description = facts.product, ""
        for paragraph in product.description(self.language):
            if description and len(description) + len(paragraph) > _DESCRIBED:
                break
            description += paragraph + " " * paragraph.isascii()
        available = {variant.available for variant in product.variants}
        return answer.say(
            "overview",
            name=facts.name,
            price=facts.price(),
            description=description.strip(),
            attributes=facts.attributes(product.headers(self.language)),
            available=True if True in available else False if available == {False} else None,
            url=product.url,
        )

    def _from_passages(self, facts: Facts, request: Request, answer: Answer) -> Answer:
        match = passages.best_passage(facts.product, request.wording.typed, self.language, self.encoder())
        translated = [term.word for term in request.terms if words.is_han(term.word[-1])]
        if match and not match.is_sure and len(translated) == 1 and translated[0] in words.meanings():
            found = passages.speaking_of(facts.product, translated, self.language)
            match = passages.Match(found, True) if found else match
        if match is None:
            answer.is_miss = True
            return answer.say("unknown", name=facts.name)
        return self._quote(facts, request, answer, match)

    def _quote(self, facts: Facts, request: Request, answer: Answer, match: passages.Match) -> Answer:
        passage, is_new = match.passage, not (request.is_in_focus or answer.lines)
        answer.source, answer.is_miss = passage.source, not match.is_sure
        question = next(iter(passage.questions), "")
        return answer.say(
            "passage", name=facts.name, text=passage.text, question=question, sure=match.is_sure, is_new=is_new
        )

    def _compare(self, request: Request) -> Answer:
        everyone, wording = self._facts(request.products), request.wording
        answer = Answer()
        order = wording.order
        leaders = [
            (facts, leader) for facts in everyone if order and (leader := _leader(facts.product.variants, order))
        ]
        if order and len(leaders) == len(everyone):
            ranks = [_rank([leader], order)[1] for _, leader in leaders]
            if ranks.count(min(ranks)) == 1:
                facts, leader = leaders[ranks.index(min(ranks))]
                answer.focus = facts.product.id
                answer.say("leader", order=order, name=facts.name, figure=_figure(facts, leader, order), among="these")
        rows = comparing.rows(everyone, request)
        if wording.titles or len(request.terms) < len(wording.terms):  # else they are on the screen, in their order
            answer.cards = [(facts, []) for facts in everyone]
        return answer.say("comparison", products=rows)


def _rank(variants: Sequence[Variant], order: str | None) -> tuple[bool, float]:
    is_sold_out = all(variant.available is False for variant in variants)
    if order is None or (leader := _leader(variants, order)) is None:
        return is_sold_out, float("inf")
    end, measure = order.split("_")
    return is_sold_out, float(leader.measure(measure) or 0) * (1 if end == "least" else -1)


def _leader(variants: Sequence[Variant], order: str) -> Variant | None:
    end, measure = order.split("_")
    sign = 1 if end == "least" else -1
    measured = [variant for variant in variants if variant.measure(measure) is not None]
    return min(measured, key=lambda each: (each.available is False, sign * (each.measure(measure) or 0)), default=None)


def _figure(facts: Facts, variant: Variant, order: str) -> str:
    if order.endswith("price"):
        return facts.price([variant])
    return next(
        (variant.attributes[h] for h in facts.headers_asked(order.split("_")[1:], ()) if h in variant.attributes), ""
    )
