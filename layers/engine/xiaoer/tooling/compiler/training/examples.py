"""What the classifier learns from: the bot's examples and titles, and the built-in examples that it leaves free."""

import sys
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
import yaml
from numpy.typing import NDArray

from xiaoer.base.text import bare
from xiaoer.bot.definition import BotDefinition
from xiaoer.chain.intents import Intent
from xiaoer.flows.definitions import Flow
from xiaoer.language.packs import LANGUAGES, folder_of
from xiaoer.language.utterance import masked
from xiaoer.nlp.features import Floats, is_chinese
from xiaoer.planning.labels import OUT_OF_SCOPE, is_own
from xiaoer.templating.texts import strings_in

MAX_EXAMPLES = 6000  # training takes the cube of this, and the compiled bot holds each one
_MAX_QUESTIONS = 500
_CLAIMED_FROM = 0.6  # similarity
_QUESTION_CLAIMED_FROM = 0.85
_CLAIMED_SHARE = 0.3


class Example(NamedTuple):
    label: str
    text: str
    kind: Literal["example", "name", "question"] = "example"  # a flow's or intent's name; a question of the FAQ


def examples_of(bot: BotDefinition, questions: Sequence[str]) -> list[Example]:
    """Grouped by label."""
    entries: dict[str, Flow | Intent] = {**bot.flows, **bot.intents}
    own = {label: list(dict.fromkeys(filter(None, map(masked, texts)))) for label, texts in bot.examples.items()}
    most = _most_for_each([len(texts) for texts in own.values()])
    examples = []
    for label, texts in own.items():
        names = dict.fromkeys(bare(name) for name in (label, *strings_in(entries[label].title)))
        examples += [Example(label, text) for text in _spread(texts, most)]
        examples += [Example(label, name, "name") for name in names if name and name not in texts]
    distinct = list(dict.fromkeys(filter(None, map(masked, questions))))
    left_to_search = [Example(OUT_OF_SCOPE, text, "question") for text in _spread(distinct, _MAX_QUESTIONS)]
    return examples + _built_in() + left_to_search  # the built-in ones end with those out of scope


def unclaimed(examples: Sequence[Example], similarity: Floats) -> NDArray[np.bool_]:
    """A built-in example that is close to the bot's own gives way, and so does a kind of small talk if many do."""
    own = np.array([is_own(example.label) for example in examples])
    written = own & [example.kind == "example" for example in examples]
    limits = [_QUESTION_CLAIMED_FROM if example.kind == "question" else _CLAIMED_FROM for example in examples]
    claimed = ~own & (similarity[:, written].max(axis=1, initial=0) >= limits)
    kinds = np.array([f"{example.label} {is_chinese(example.text)}" for example in examples])
    for kind in set(kinds[claimed]):
        if not kind.startswith(OUT_OF_SCOPE) and claimed[kinds == kind].mean() >= _CLAIMED_SHARE:
            claimed[kinds == kind] = True
    kept: NDArray[np.bool_] = ~claimed
    return kept


def standing_in(examples: Sequence[Example]) -> NDArray[np.bool_]:
    """For messages without and with Chinese: the examples in the other script, of classes that have none in theirs."""
    written = {(example.label, is_chinese(example.text)) for example in examples if example.kind == "example"}

    def stands_in(example: Example, chinese: bool) -> bool:
        return is_own(example.label) and is_chinese(example.text) != chinese and (example.label, chinese) not in written

    return np.array([[stands_in(example, chinese) for example in examples] for chinese in (False, True)])


def _spread(texts: Sequence[str], most: int) -> list[str]:
    return [texts[round(place)] for place in np.linspace(0, len(texts) - 1, min(most, len(texts)))]


def _most_for_each(sizes: Sequence[int]) -> int:
    if sum(sizes) <= MAX_EXAMPLES:
        return MAX_EXAMPLES
    most = max(
        count for count in range(1, MAX_EXAMPLES + 1) if count == 1 or np.minimum(sizes, count).sum() <= MAX_EXAMPLES
    )
    print(
        f"The bot has over {MAX_EXAMPLES:,} examples: it learns up to {most} of each flow and intent.", file=sys.stderr
    )
    return most


@cache
def _built_in() -> list[Example]:
    packs = [yaml.load((folder_of(each) / "examples.yaml").read_bytes(), yaml.BaseLoader) for each in LANGUAGES]
    return [Example(label, masked(text)) for label in packs[0] for pack in packs for text in pack[label]]
