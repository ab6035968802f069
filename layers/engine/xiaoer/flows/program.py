"""All that a task depends on: its flow, the flows that it calls, and their actions. A task pins one by its hash."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Protocol

from xiaoer.actions.config import ActionSet
from xiaoer.base import clock, exact_json
from xiaoer.base.config import Config
from xiaoer.base.formats import format_of
from xiaoer.base.ids import digest
from xiaoer.base.logs import BotFault
from xiaoer.flows.definitions import CallFlow, CallsShop, Collect, Each, Flow, Identify, If, RunAction, Slot, Step


def branches(step: Step) -> dict[str, list[Step]]:
    match step:
        case If():
            return {"then": step.then, "else": step.otherwise}
        case Each():
            return {"do": step.do}
        case CallsShop():
            return {"on_error": step.on_error}
    return {}


def blocks_in(steps: list[Step], path: str = "steps") -> Iterator[tuple[str, list[Step]]]:
    """Every list of steps, under its path in the flow's file, such as `steps.2.then`."""
    yield path, steps
    for index, step in enumerate(steps):
        for name, branch in branches(step).items():
            yield from blocks_in(branch, f"{path}.{index}.{name}")


def reachable(steps: list[Step], flows: Mapping[str, Flow], called: set[str] | None = None) -> Iterator[Step]:
    """The steps in written order, with those of called flows where they are first called."""
    called = set() if called is None else called
    for step in steps:
        yield step
        for branch in branches(step).values():
            yield from reachable(branch, flows, called)
        if isinstance(step, CallFlow) and step.call in flows and step.call not in called:
            called.add(step.call)
            yield from reachable(flows[step.call].steps, flows, called)


def flows_run_by(name: str, flows: Mapping[str, Flow]) -> dict[str, Flow]:
    called = [step.call for step in reachable(flows[name].steps, flows) if isinstance(step, CallFlow)]
    return {used: flows[used] for used in (name, *called) if used in flows}


class Program(Config):
    root: str
    flows: dict[str, Flow]
    shop: ActionSet

    @classmethod
    def of(cls, name: str, flows: Mapping[str, Flow], shop: ActionSet) -> "Program":
        steps = reachable(flows[name].steps, flows)
        actions = {step.action for step in steps if isinstance(step, RunAction | Identify)}
        return cls(root=name, flows=flows_run_by(name, flows), shop=shop.only(actions))

    @cached_property
    def document(self) -> str:
        """Examples and topics are left out: teaching the planner a new phrase is no new version."""
        return exact_json.dumps(
            self.model_dump(exclude_defaults=True, exclude={"flows": {"__all__": {"examples", "topics"}}})
        )

    @cached_property
    def version(self) -> str:
        return digest(self.document)

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """A called flow shares its caller's slots and variables."""
        return {name: slot for flow in reversed(self.flows.values()) for name, slot in flow.slots.items()}

    @cached_property
    def collects(self) -> dict[str, Collect]:
        """The first question for each slot, in order. Only these slots can be filled from a customer's words."""
        collects: dict[str, Collect] = {}
        for step in reachable(self.flows[self.root].steps, self.flows):
            if isinstance(step, Collect):
                collects.setdefault(step.collect, step)
        return collects

    @cached_property
    def blocks(self) -> dict[tuple[str, str], list[Step]]:
        return {(name, path): steps for name, flow in self.flows.items() for path, steps in blocks_in(flow.steps)}

    @property
    def writes(self) -> bool:
        return any(action.writes for action in self.shop.actions.values())


class ProgramStore(Protocol):
    def save(self, version: str, document: str, format: int) -> None: ...

    def load(self, version: str) -> str | None: ...


class Programs:
    """The deployed flows, and the earlier versions that running tasks still pin."""

    def __init__(self, flows: Mapping[str, Flow], shop: ActionSet, store: ProgramStore) -> None:
        self._flows, self._shop, self._store = flows, shop, store
        self._current: dict[str, Program] = {}
        self._stored: dict[str, Program] = {}
        self._saved_on: dict[str, int] = {}

    def current(self, flow: str) -> Program:
        if flow not in self._current:
            self._current[flow] = Program.of(flow, self._flows, self._shop)
        return self._current[flow]

    def pin(self, flow: str) -> Program:
        """It is saved again each day that it is used, since a version that nothing uses expires."""
        program, today = self.current(flow), int(clock.now() // 86400)
        if program.version not in self._stored or self._saved_on.get(program.version) != today:
            self._store.save(program.version, program.document, format_of(program))
            self._stored[program.version], self._saved_on[program.version] = program, today
        return program

    def pinned(self, flow: str, version: str) -> Program:
        if flow in self._flows and self.current(flow).version == version:
            return self.current(flow)
        if version not in self._stored:
            document = self._store.load(version)
            if document is None:
                raise BotFault(f"version {version} of the flow `{flow}` is not in the table")
            self._stored[version] = Program.model_validate(exact_json.loads(document))
        return self._stored[version]
