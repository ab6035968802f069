"""Whatever a stored model has gained since format 1 says so. xiaoer/base/formats.py shows the marks."""

import json
from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field, create_model

from tests.formats.shapes import STORED, fields_of, is_model, leaves, named, shape_of
from xiaoer.base.config import Config
from xiaoer.base.formats import CLASS_FORMATS, Droppable, Since, format_of, is_droppable, marks_of
from xiaoer.dialogue.state import Exchange

FORMAT_1 = json.loads((Path(__file__).parent / "1.fields.json").read_bytes())
MIGRATED = set()  # fields of format 1, as "Model.field", that are gone and whose stored values are carried over


def faults_in(roots):
    models = list(roots)
    for model in models:
        fields = {f"{named(model)}.{name}": field for name, field in fields_of(model).items()}
        for name in FORMAT_1.keys() - fields.keys() - MIGRATED:
            if name.startswith(f"{named(model)}."):
                yield f"{name} is gone: carry its stored values over, and list it in MIGRATED"
        for name, field in fields.items():
            if name not in FORMAT_1:
                yield from faults_of_new(name, field, model)
                continue
            yield from faults_of_old(name, field)
            kept = [leaf for leaf in leaves(field.annotation) if named(leaf) in FORMAT_1[name]["holds"]]
            models += [leaf for leaf in dict.fromkeys(kept) if is_model(leaf) and leaf not in models]


def faults_of_new(name, field, model):
    if field.is_required():
        yield f"{name} is new, so it needs a default"
    if is_droppable(field) and model.model_config.get("extra") == "forbid":
        yield f"{name} cannot be Droppable(), as release 1 refuses unknown keys there: mark it Since(2)"
    if not is_droppable(field) and not any(not mark.values and not mark.when for mark in marks_of(field)):
        yield f"{name} is new: mark it Annotated[..., Since(2)] or Annotated[..., Droppable()]"


def faults_of_old(name, field):
    before, now, marks = FORMAT_1[name], shape_of(field), marks_of(field)
    if before["default"] not in (now["default"], "required"):
        yield f"{name} has another default, which changes what stored items mean"
    if any(mark.when for mark in marks):
        return
    if before["default"] == "required" != now["default"]:
        yield f"{name} is required in format 1, and a default is not stored"
    for lost in {*before["holds"]} - {*now["holds"]}:
        yield f"{name} no longer holds {lost}"
    for leaf in leaves(field.annotation):
        is_marked = leaf in CLASS_FORMATS or any(leaf in mark.values for mark in marks)
        if named(leaf) not in before["holds"] and not is_marked:
            yield f"{name} can now hold {named(leaf)}: use @Since(2) on a class, Since(2, value) or Since(2, when=...)"


def test_every_change_to_a_stored_model_is_marked():
    assert list(faults_in(STORED)) == []


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"mood": (str, "")}, "Exchange.mood is new"),
        ({"mood": (Annotated[str, Since(2)], ...)}, "needs a default"),
        ({"bot": (str, "?")}, "another default"),
        ({"bot": (str | int, "")}, "can now hold int"),
        ({"bot": (str, Field("", exclude=True))}, "Exchange.bot is gone"),
    ],
)
def test_an_unmarked_change_is_found(fields, fault):
    (found,) = faults_in([create_model("Exchange", __base__=Exchange, **fields)])
    assert fault in found


@Since(2)
class NewStep(Config):
    wait: int = 0


class Sample(BaseModel):
    pinned: Annotated[bool, Since(2)] = False
    hint: Annotated[NewStep | None, Droppable()] = None
    type: Annotated[Literal["text", "date", "file"], Since(2, "file")] = "text"
    size: Annotated[int | str, Since(2, when=lambda size: isinstance(size, str))] = 0
    steps: dict[str, list[NewStep | Exchange]] = {}


@pytest.mark.parametrize(
    ("values", "needed"),
    [
        ({"pinned": False, "hint": NewStep(), "type": "date", "size": 3, "steps": {"a": [Exchange()]}}, 1),
        ({"pinned": True}, 2),
        ({"type": "file"}, 2),
        ({"size": "large"}, 2),
        ({"steps": {"a": [Exchange(), NewStep()]}}, 2),
    ],
)
def test_a_newer_format_is_needed_only_for_what_format_1_cannot_hold(values, needed):
    assert format_of(Sample(**values)) == needed
