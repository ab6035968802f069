from functools import partial
from typing import TYPE_CHECKING

from xiaoer.actions.http import HttpCaller
from xiaoer.actions.python import PythonCaller
from xiaoer.actions.runner import ActionRunner
from xiaoer.aws.leases import Leases
from xiaoer.aws.stores import PinnedPrograms
from xiaoer.dialogue.engine import DialogueEngine
from xiaoer.replies.tools import Replier
from xiaoer.service.assembly import Surroundings, assemble_engine
from xiaoer.service.committer import Committer
from xiaoer.service.turns import TurnRunner
from xiaoer.service.wiring.channels import notifier
from xiaoer.service.wiring.replies import reply_tools
from xiaoer.service.wiring.shared import bot, secrets, store_of, table, wired
from xiaoer.service.wiring.storage import conversations
from xiaoer.service.wiring.understanding import classifier, index

if TYPE_CHECKING:
    from xiaoer.service.answering import Answering


@wired
def engine() -> DialogueEngine:
    python = PythonCaller(lambda: bot().extensions, store_of, secrets(), partial(Replier, reply_tools()))
    actions = ActionRunner(HttpCaller(secrets()), python)
    surroundings = Surroundings(
        classifier=classifier,
        index=index,
        actions=actions,
        replies=reply_tools(),
        answering=partial(_answering, actions),
        programs=PinnedPrograms(table()),
        transcript=conversations(),
    )
    return assemble_engine(bot().definition, surroundings)


@wired
def committer() -> Committer:
    return Committer(Leases(table()), conversations(), engine(), notifier())


@wired
def turns() -> TurnRunner:
    return TurnRunner(committer(), bot().definition.config.rate_limit)


def _answering(actions: ActionRunner) -> "Answering":
    from xiaoer.service.wiring.chain import answering

    return answering(actions)
