"""A pick from the buttons and cards on the customer's screen, by its title or its place."""

from xiaoer.dialogue import payloads
from xiaoer.dialogue.state import DialogueState, Option
from xiaoer.language import grammar
from xiaoer.language.consent import hesitates
from xiaoer.language.normal import normal
from xiaoer.language.picking import only_position

_LONGEST = 200


def picked_option(state: DialogueState, text: str) -> Option | None:
    if not state.options or len(text) > _LONGEST:
        return None
    words, titles = normal(text), [grammar.plain(normal(option.title)) for option in state.options]
    form = next(
        (form for form in (grammar.plain(words), grammar.core(words)) if form and titles.count(form) == 1), None
    )
    place = titles.index(form) if form else only_position(words, len(titles))
    if place is None or not 0 <= place < len(titles):
        return None
    option = state.options[place]
    # Where buttons carry no numbers, "1" may be a new quantity, and must not move money.
    numbered = state.origin is not None and state.origin.numbered_buttons
    is_plain = form == grammar.plain(words) or (numbered and not form)
    if payloads.is_consent(option.payload) and (not is_plain or "?" in words or hesitates(words)):
        return None
    return option
