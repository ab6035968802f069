"""Reads template.yaml, the only description of the stack."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

REGION, ACCOUNT, STACK = "us-east-1", "123456789012", "xiaoer"
FUNCTION = "AWS::Serverless::Function"


class _Loader(yaml.SafeLoader):
    """Turns `!Ref x` into {"Ref": x}, as CloudFormation does."""


def _intrinsic(loader: _Loader, tag: str, node: yaml.Node) -> dict[str, Any]:
    if isinstance(node, yaml.SequenceNode):
        return {tag: loader.construct_sequence(node, deep=True)}
    return {tag: loader.construct_mapping(node, deep=True) if isinstance(node, yaml.MappingNode) else node.value}


_Loader.add_multi_constructor("!", _intrinsic)


@dataclass(frozen=True)
class Trigger:
    function: str
    properties: dict[str, Any]


class Template:
    def __init__(self, project: Path) -> None:
        self.project = project
        self.document = yaml.load((project / "template.yaml").read_text(encoding="utf-8"), _Loader)
        # What `Ref`, `GetAtt` and `Sub` give. Each resource adds its own as it is created.
        self.names = {
            "AWS::Region": REGION,
            "AWS::AccountId": ACCOUNT,
            "AWS::StackName": STACK,
            "AWS::Partition": "aws",
        }
        self.names |= {name: str(p.get("Default", "")) for name, p in self.document.get("Parameters", {}).items()}

    def resources(self, kind: str) -> dict[str, dict[str, Any]]:
        shared = self.document["Globals"]["Function"] if kind == FUNCTION else {}
        everything = self.document["Resources"].items()
        return {name: {**shared, **entry.get("Properties", {})} for name, entry in everything if entry["Type"] == kind}

    def triggers(self, kind: str) -> Iterator[Trigger]:
        for name, function in self.resources(FUNCTION).items():
            events = function.get("Events", {}).values()
            yield from (Trigger(name, event["Properties"]) for event in events if event["Type"] == kind)

    def environment(self) -> dict[str, str]:
        variables = self.resolve(self.document["Globals"]["Function"]["Environment"]["Variables"])
        return {name: str(value) for name, value in variables.items()}

    def resolve(self, value: Any) -> Any:
        match value:
            case {"Ref": str(name)} | {"GetAtt": str(name)}:
                return self.names[name]
            case {"Sub": str(text)}:
                return re.sub(r"\$\{(.+?)\}", lambda reference: self.names[reference[1]], text)
            case dict():
                return {key: self.resolve(child) for key, child in value.items()}
            case list():
                return [self.resolve(child) for child in value]
        return value
