"""What changes a conversation with no message from its customer."""

from xiaoer.service.staff_desk import Operators
from xiaoer.service.sweep import Sweep
from xiaoer.service.wiring.shared import store_of, wired
from xiaoer.service.wiring.turns import committer


@wired
def operators() -> Operators:
    return Operators(committer(), store_of)


@wired
def sweep() -> Sweep:
    return Sweep(committer())
