"""Follows every way through each flow, knowing which names are set by then."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from xiaoer.flows import definitions as steps
from xiaoer.flows.program import flows_run_by
from xiaoer.flows.run import BUILT_IN_NAMES
from xiaoer.tooling.compiler.checks.flows import located_steps, names_read_by, names_set_by, sources_in
from xiaoer.tooling.compiler.findings import Finding
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.yaml_files import Location

_TESTED = re.compile(r"(\w+)\s*(?:\|\s*(?:default|d)\b|is\s+(?:not\s+)?(?:un)?defined)")


@dataclass(frozen=True)
class _Known:
    always: frozenset[str] = frozenset()
    sometimes: frozenset[str] = frozenset()
    asked: frozenset[str] = frozenset()

    def with_names(self, *names: str | None) -> "_Known":
        added = frozenset(filter(None, names))
        return replace(self, always=self.always | added, sometimes=self.sometimes | added)


def _joined(*ways: _Known | None) -> _Known | None:
    """None stands for a way that does not come here."""
    here = [way for way in ways if way]
    if not here:
        return None
    return _Known(
        frozenset.intersection(*(way.always for way in here)),
        frozenset.union(*(way.sometimes for way in here)),
        frozenset.union(*(way.asked for way in here)),
    )


@dataclass
class _Walk:
    flows: Mapping[str, steps.Flow]
    tracked: set[str]  # the loader reports names that nothing sets, and a flow may test whether a name is set
    goes_back: bool  # by `ask_again`, so a branch may be meant for the second time round
    errors: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    _ends: dict[str, list[_Known]] = field(default_factory=dict)  # for each flow that is being walked
    _walked: dict[tuple[str, _Known], _Known | None] = field(default_factory=dict)

    def flow(self, name: str, known: _Known) -> _Known | None:
        if name in self._ends or name not in self.flows:
            return known.with_names(*self.tracked)
        if (name, known) not in self._walked:
            self._ends[name] = []
            after = self._block(("flows", name, "steps"), self.flows[name].steps, known)
            self._walked[name, known] = _joined(after, *self._ends.pop(name), known if self.flows[name].guard else None)
        return self._walked[name, known]

    def _block(self, at: Location, block: list[steps.Step], start: _Known) -> _Known | None:
        known: _Known | None = start
        for index, step in enumerate(block):
            if known is None:
                mend = "Take it out, or move it before the step that ends the flow."
                self.errors.append(Finding((*at, index), "this step can never run", mend))
                break
            self._read_names((*at, index), step, known)
            known = self._step((*at, index), step, known)
        return known

    def _read_names(self, at: Location, step: steps.Step, known: _Known) -> None:
        for path, name in names_read_by(step):
            is_being_validated = isinstance(step, steps.Collect) and path[0] == "validate" and name == step.collect
            if (
                name not in self.tracked
                or name in known.always
                or is_being_validated
                or (path[0], name) == ("wait", "event")
            ):
                continue
            if name in known.sometimes or (self.goes_back and {"then", "else"} & set(at[2:])):
                problem, mend = (
                    f"`{name}` is not set on every way here",
                    "Set it in each branch, or use `| default(…)`.",
                )
                self.warnings.append(Finding((*at, *path), problem, mend))
            else:
                mend = "Move this after the step that collects, saves or sets it."
                self.errors.append(Finding((*at, *path), f"`{name}` is used before it is set", mend))

    def _step(self, at: Location, step: steps.Step, known: _Known) -> _Known | None:
        match step:
            case steps.Collect():
                return replace(known.with_names(step.collect), asked=known.asked | {step.collect})
            case steps.Wait():
                return known.with_names(step.save)
            case steps.Set():
                return known.with_names(*step.set)
            case steps.If():
                then = self._block((*at, "then"), step.then, known)
                return _joined(then, self._block((*at, "else"), step.otherwise, known))
            case steps.Each():
                in_body = set(names_set_by(steps.Flow(steps=[step])))
                later_round = replace(known, sometimes=known.sometimes | in_body).with_names(step.name)
                return _joined(known, self._block((*at, "do"), step.do, later_round))
            case steps.CallsShop():
                failed = self._block((*at, "on_error"), step.on_error, known.with_names("error"))
                goes_on = failed and step.save in failed.sometimes and step.on_error  # only with a stand-in result
                return _joined(
                    known.with_names(step.save), failed.with_names(step.save) if failed and goes_on else None
                )
            case steps.CallFlow():
                return self.flow(step.call, known)
            case steps.AskAgain() | steps.End() | steps.Handoff():
                self._leave(at, step, known)
                return None
        return known

    def _leave(self, at: Location, step: steps.Step, known: _Known) -> None:
        if isinstance(step, steps.End) and step.end is True:
            self._ends[str(at[1])].append(known)
        for slot in (self.tracked - known.asked).intersection(step.slots if isinstance(step, steps.AskAgain) else ()):
            self.errors.append(Finding(at, f"`{slot}` has not been asked for yet", "Put its `collect` before this."))


def errors(source: BotSource) -> Iterator[Finding]:
    return (finding for walk in _walks(source) for finding in walk.errors)


def warnings(source: BotSource) -> Iterator[Finding]:
    yield from (finding for walk in _walks(source) for finding in walk.warnings)
    flows = source.definition.flows
    used = {name for root, flow in flows.items() if flow.can_be_asked_for for name in flows_run_by(root, flows)}
    for name in flows.keys() - used if not source.mistakes else ():
        yield Finding(("flows", name), "nothing starts this flow", "Give it `examples`, or `call` it from another.")


def _walks(source: BotSource) -> Iterator[_Walk]:
    flows = source.definition.flows
    for root in (name for name, flow in flows.items() if flow.can_be_asked_for):
        family = flows_run_by(root, flows)
        everything = [step for name, flow in family.items() for _, _, step in located_steps((name,), flow)]
        tested = {name for step in everything for _, text, _ in sources_in(step) for name in _TESTED.findall(text)}
        names = {name for flow in family.values() for name in names_set_by(flow)} - tested - BUILT_IN_NAMES
        goes_back = any(isinstance(step, steps.AskAgain) for step in everything)
        walk = _Walk(flows, {name for name in names if not source.may_define(name)}, goes_back)
        walk.flow(root, _Known())
        yield walk
