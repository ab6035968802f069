"""The fields of every stored model. Run as a script under release 1, it printed 1.fields.json."""

import json
from typing import Annotated, Literal, get_args, get_origin

from pydantic import BaseModel

from xiaoer.actions.calls import Call
from xiaoer.aws.outbox import Reply
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn
from xiaoer.flows.program import Program

STORED = (DialogueState, Turn, Reply, Program, Call)


def leaves(annotation):
    """The classes and the literal values that a type is made of."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return list(arguments)
    if origin is Annotated:
        return leaves(arguments[0])
    return [leaf for argument in arguments for leaf in leaves(argument)] if origin else [annotation]


def is_model(leaf):
    return isinstance(leaf, type) and issubclass(leaf, BaseModel)


def named(leaf):
    if not isinstance(leaf, type):
        return repr(leaf)
    return f"flows.{leaf.__name__}" if leaf.__module__.startswith("xiaoer.flows") else leaf.__name__  # two share names


def fields_of(model):
    model.model_rebuild()
    return {field.alias or name: field for name, field in model.model_fields.items() if not field.exclude}


def shape_of(field):
    default = "required" if field.is_required() else repr(field.get_default(call_default_factory=True))
    return {"holds": sorted({named(leaf) for leaf in leaves(field.annotation)}), "default": default}


if __name__ == "__main__":
    shapes, models = {}, list(STORED)
    for model in models:
        for name, field in fields_of(model).items():
            shapes[f"{named(model)}.{name}"] = shape_of(field)
            models += [
                leaf for leaf in dict.fromkeys(leaves(field.annotation)) if is_model(leaf) and leaf not in models
            ]
    print("{\n" + ",\n".join(f"{json.dumps(name)}: {json.dumps(shape)}" for name, shape in shapes.items()) + "\n}")
