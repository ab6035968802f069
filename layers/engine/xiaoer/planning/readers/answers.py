"""Values for the open task: the answer to its question, and others that are volunteered or corrected with it."""

from collections.abc import Iterator, Sequence
from itertools import product

from xiaoer.flows import values
from xiaoer.flows.filling import picks_of, value_of
from xiaoer.flows.run import Run
from xiaoer.language import grammar
from xiaoer.language.normal import tokens
from xiaoer.language.spans import Span, without
from xiaoer.language.terms import is_filler, terms
from xiaoer.language.utterance import Clause
from xiaoer.planning.extraction import Extraction, Shares
from xiaoer.planning.readings import CERTAIN, Reading
from xiaoer.planning.situation import Situation

_BARE = 0.995  # a value and nothing else; only the correction of a part of one is surer
_FEW_WORDS = 4  # beside a pick, that leave it certain


def by_grammar(situation: Situation) -> Iterator[Reading]:
    run = situation.run
    if run is None:
        return
    places = _may_answer(situation)
    shares = _shares(situation, run, places)
    yield from _typed_values(situation, run, shares, learnt=False)
    yield from _titled_texts(situation, run, places if len(situation.clauses) > 1 else ())
    asked = run.task.asking
    if asked and asked not in shares.given and run.choices_for(asked) is not None:
        yield from _picks(situation, run, asked, places, shares)


def learnt(situation: Situation) -> Iterator[Reading]:
    run = situation.run
    if run is None:
        return
    shares = _shares(situation, run, _may_answer(situation))
    yield from _typed_values(situation, run, shares, learnt=True)
    asked = run.task.asking
    if asked is None or asked in shares.given:
        return
    if situation.free_text:
        yield from _free_text(situation, run, asked)
    elif run.program.slots[asked].type == "address":
        told = [
            place
            for place in situation.everything
            if situation.does(place, "statement", "correction", "trouble") > 0.3 or situation.clauses[place].spans
        ]
        if (
            told
            and values.is_an_address(words := situation.stretch(told).words)
            and not situation.stretch(told).is_question
        ):
            yield Reading("answer", tuple(range(told[0], told[-1] + 1)), 0.6, asked, values={asked: words})


def _titled_texts(situation: Situation, run: Run, places: Sequence[int]) -> Iterator[Reading]:
    """A clause such as "tax number: 9133" says which free text it gives, whatever was asked."""
    slots = {name: run.program.slots[name] for name, step in run.program.collects.items() if step.choices is None}
    texts = {
        name: slot for name, slot in slots.items() if values.is_free_text(slot) and values.read_as(name, slot) is slot
    }
    for place, (name, slot) in product(places[-1:], texts.items()):
        clause = situation.clauses[place]
        title = next((each for each in values.titles_of(name, slot) if clause.text.startswith(each)), "")
        given = grammar.opens_with("is_given_as", clause.text[len(title) :]) if title else None
        rest = clause.text[len(title) + given.end() :] if given else ""
        is_a_value = not (
            clause.is_question or all(map(grammar.is_common, tokens(rest))) or grammar.is_only("skip", rest)
        )
        if given and is_a_value and name != run.task.asking:
            words = situation.utterance.normal.as_typed(clause.start + len(title) + given.end(), clause.end)
            yield Reading("answer", (place,), 0.95, name, values={name: words})


def _may_answer(situation: Situation) -> list[int]:
    """ "Could you do Friday?" gives a day, and "are you open on Friday?" does not."""

    def only_asks(clause: Clause) -> bool:
        if not grammar.finds("question", clause.text) or grammar.finds("supposed", clause.text):
            return bool(grammar.finds("supposed", clause.text))
        return bool(grammar.finds("open_question", clause.text)) or not grammar.finds("proposal", clause.text)

    return [place for place, clause in enumerate(situation.clauses) if not only_asks(clause)]


def _shares(situation: Situation, run: Run, places: Sequence[int]) -> Shares:
    extraction = Extraction(run.program, situation.utterance, run.locale, run.task.asking, run.task.values)
    shares = extraction.share_out([situation.clauses[place] for place in places])
    if situation.free_text and any(span.unit == "bare" for span in shares.spans.get(situation.asked or "", ())):
        del (
            shares.given[str(situation.asked)],
            shares.spans[str(situation.asked)],
        )  # nothing sets it apart, so it is all text
    for name, spans in shares.spans.items():
        if name == run.task.asking and spans[0].kind == "address":
            shares.spans[name] = [whole := _with_its_neighbours(situation, spans[0])]
            shares.given[name] = situation.utterance.words_of(whole)
    return shares


def _with_its_neighbours(situation: Situation, address: Span) -> Span:
    """The house's name before an English address, or the building after it, has no shape but holds no chat either."""
    start, end = address.start, address.end
    inside = next(place for place, clause in enumerate(situation.clauses) if clause.start <= start < clause.end)

    def belongs(clause: Clause) -> bool:
        words = [word for word in tokens(clause.text) if word != "the"]
        is_other = any(span.kind != "number" for span in clause.spans) or clause.joiner or clause.is_question
        return clause.text.isascii() and not is_other and not any(map(grammar.is_common, words)) and len(words) <= 4

    for clause in reversed(situation.clauses[:inside]) if situation.clauses[inside].start == start else ():
        if not belongs(clause) or clause.closer not in (",", "\n", ",\n"):
            break
        start = clause.start
    return Span("address", start, end)


def _typed_values(situation: Situation, run: Run, shares: Shares, *, learnt: bool) -> Iterator[Reading]:
    asked, text = run.task.asking, situation.utterance.text
    every_span = [span for spans in (*shares.spans.values(), *shares.unclear.values()) for span in spans]
    for place, clause in enumerate(situation.clauses):
        names = [name for name, spans in shares.spans.items() if any(_touches(span, clause) for span in spans)]
        refused = [span for span in clause.spans if situation.utterance.is_refused(span)]
        is_unclear = any(_touches(span, clause) for span in shares.unclear.get(asked or "", ()))
        if not names:
            if not learnt and (is_unclear or (refused and not situation.free_text)):
                yield Reading(
                    "context" if shares.given else "objection",
                    (place,),
                    0.9 if refused or is_unclear else 0.5,
                    asked or "",
                )
            elif not learnt and refused and shares.given:
                yield Reading("context", (place,), 0.9)
            continue
        rest = without(text, [*every_span, *refused])[clause.start : clause.end]
        is_bare = _is_only_a_frame(rest, run, names)
        given = {name: shares.given[name] for name in names}
        is_distinctive = asked in names or any(run.program.slots[name].object for name in names)
        if situation.free_text and is_bare and not (is_distinctive or grammar.finds("correction", text)):
            continue  # a bare number may be the text itself: a flat, or a postcode
        if is_bare != learnt:
            score = _BARE if is_bare else _score_in_a_sentence(situation, place, names)
            is_a_guess = any(
                span.unit in ("bare", "if_asked") and not situation.utterance.cased[span.start].isupper()
                for name in names
                for span in shares.spans[name]
            )
            yield Reading("answer", (place,), 0.66 if is_a_guess else score, " ".join(names), values=given)


def _score_in_a_sentence(situation: Situation, place: int, names: Sequence[str]) -> float:
    if situation.asked in names:
        return 0.45 if _asks_for_a_deed(situation.clauses[place]) else 0.8
    if situation.free_text:  # "I bought the same in A1002" is the reason, and "sorry, it was A1002" is not
        corrects = max(situation.does(each, "correction") for each in situation.everything[: place + 1])
        return 0.2 + 0.75 * corrects
    return 0.55 + 0.35 * situation.does(place, "correction", "statement")


def _asks_for_a_deed(clause: Clause) -> bool:
    """Then its value may be for another task, and the request reader should have the first claim."""
    return bool(clause.is_question or grammar.finds("request", clause.text)) and grammar.names_any_deed(clause.text)


def _names_another_task(situation: Situation, run: Run, clause: Clause) -> bool:
    """With orders on the screen only to be looked at, "invoice the cup" does more than pick one."""
    if run.program.writes or not run.program.slots[str(run.task.asking)].object:
        return False
    titles = {name: terms(" ".join(each.titles.values())) for name, each in situation.abilities.named.items()}
    shown = terms(" ".join(choice.label for choice in run.choices_for(str(run.task.asking)) or ()))
    others = {term for name in situation.abilities.taking("order") for term in titles[name] if len(term) > 1}
    said = {term for term in terms(clause.text) if not is_filler(term)} - {*titles.get(run.task.flow, ()), *shown}
    return bool(said & others or grammar.finds("no_longer_wanted", clause.text))


def _is_only_a_frame(rest: str, run: Run, names: Sequence[str]) -> bool:
    """Whether what is left of a clause without its values is no more than "no, the order is…"."""
    for title in (title for name in names for title in values.titles_of(name, run.program.slots[name])):
        rest = rest.replace(title, " ")
    return grammar.is_made_of("frame", rest)


def _touches(span: Span, clause: Clause) -> bool:
    return span.start < clause.end and max(span.end, span.start + 1) > clause.start


def _picks(situation: Situation, run: Run, asked: str, places: Sequence[int], shares: Shares) -> Iterator[Reading]:
    """The clauses are tried together, as in "not the lamp, the other one", and then each alone."""
    whole = tuple(range(places[0], places[-1] + 1)) if places else ()
    together = picks_of(run, asked, situation.stretch(whole).words) if whole else []
    alone = {place: picks_of(run, asked, situation.clauses[place].words) for place in places if len(whole) > 1}
    enough = [place for place, picks in alone.items() if picks == together]
    stretches: list[tuple[int, ...]] = [(place,) for place in enough] or [whole]
    for some in stretches if together else ():
        stretch = situation.stretch(some)
        is_short = len(tokens(grammar.core(stretch.rest))) <= _FEW_WORDS * (1 if stretch.text.isascii() else 2)
        is_a_request = _asks_for_a_deed(stretch) or _names_another_task(situation, run, stretch)
        score = 0.4 if is_a_request else CERTAIN if is_short else 0.92
        given = {
            name: words for name, words in shares.given.items() if any(_touches(s, stretch) for s in shares.spans[name])
        }
        yield Reading("answer", some, score, asked, values={**given, asked: stretch.words})
    if (
        not together
        and value_of(run, asked, situation.utterance.whole.words) is not None
        and len(places) == len(situation.clauses)
    ):
        yield Reading("answer", situation.everything, 0.5, asked, values={asked: situation.utterance.whole.words})


def _free_text(situation: Situation, run: Run, asked: str) -> Iterator[Reading]:
    """Asked for a reason or an address, a question is no answer. Asked for a note, it may be."""
    slot = run.program.slots[asked]
    is_anything = values.read_as(asked, slot) is slot and not values.holds("slot_reason", asked, slot)
    is_stale = (
        run.task.offered and not situation.context.state.active_system_flow and not situation.context.state.active_task
    )
    for place in situation.everything:
        tells = situation.does(place, "trouble", "statement") + is_anything * situation.does(place, "courtesy")
        score = (0.45 if is_anything else 0.33) + (0.45 if is_anything else 0.6) * tells
        yield Reading("text", (place,), score * (0.85 if is_stale else 1), asked)
