import os

from xiaoer.actions.runner import ActionRunner
from xiaoer.aws.ledger import UsageLedger
from xiaoer.aws.workflow import ExpressWorkflow
from xiaoer.chain.stages import StageRunner
from xiaoer.service.answering import Answering, Sources, assemble_answering, assemble_handlers
from xiaoer.service.wiring.replies import reply_tools
from xiaoer.service.wiring.shared import bot, secrets, store_of, table, wired
from xiaoer.service.wiring.storage import conversations
from xiaoer.service.wiring.understanding import index


def sources() -> Sources:
    return Sources(
        index=index,
        secrets=secrets(),
        committed_state=conversations().state,
        transcript=conversations(),
        store_of=store_of,
        ledger=UsageLedger(table()),
        workflow=ExpressWorkflow(os.environ["XIAOER_WORKFLOW"]),
    )


@wired
def stages() -> StageRunner:
    return StageRunner(assemble_handlers(bot(), sources()))


def answering(actions: ActionRunner) -> Answering:
    return assemble_answering(bot(), sources(), actions, reply_tools())
