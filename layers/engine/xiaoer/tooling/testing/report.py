"""What `xiaoer test` prints, and writes for CI."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from xiaoer.base.mistakes import Mistake
from xiaoer.tooling.compiler.checks.flows import located_steps
from xiaoer.tooling.compiler.findings import Finding
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.testing.player import Result

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Coverage:
    total: int
    missed: list[Mistake]

    @classmethod
    def of(cls, source: BotSource, results: Sequence[Result]) -> "Coverage":
        ran = {place for result in results for place in result.steps}
        places = {
            f"{name}:{'.'.join(map(str, location[2:]))}": location
            for name, flow in source.definition.flows.items()
            for location, _, _ in located_steps(("flows", name), flow)
        }
        missed = [Finding(location, "no test runs this step") for place, location in places.items() if place not in ran]
        return cls(len(places), [source.place(finding) for finding in missed])

    @property
    def percent(self) -> int:
        return 100 * (self.total - len(self.missed)) // self.total if self.total else 100

    def __str__(self) -> str:
        return f"Step coverage: {self.total - len(self.missed)} of {self.total} steps ({self.percent}%)."


def failure_lines(result: Result) -> Iterator[str]:
    yield f"FAILED {result.placed.place('turns', result.turn)}: {result.placed.test.name} (turn {result.turn + 1})"
    yield from (f"    {line}" for line in result.transcript)
    yield from (f"  ! {difference}" for difference in result.differences)


def write_junit(results: Sequence[Result], path: Path) -> None:
    root = ElementTree.Element("testsuites", _counts(results))
    for file in dict.fromkeys(result.placed.file.name for result in results):
        in_file = [result for result in results if result.placed.file.name == file]
        suite = ElementTree.SubElement(root, "testsuite", _counts(in_file), name=file)
        for result in in_file:
            about = {"name": result.placed.test.name, "classname": Path(file).stem, "file": file}
            case = ElementTree.SubElement(suite, "testcase", about, time=f"{result.seconds:.3f}")
            if result.differences:
                failure = ElementTree.SubElement(case, "failure", message=result.differences[0])
                failure.text = "\n".join(failure_lines(result))
    ElementTree.indent(root)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(_NOT_IN_XML.sub("\ufffd", ElementTree.tostring(root, "unicode")) + "\n", encoding="utf-8")


def _counts(results: Sequence[Result]) -> dict[str, str]:
    failures, seconds = sum(bool(result.differences) for result in results), sum(result.seconds for result in results)
    return {"tests": str(len(results)), "failures": str(failures), "errors": "0", "time": f"{seconds:.3f}"}
