from dataclasses import dataclass

from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChatContext, Contribution
from xiaoer.chain.stages import Handler


@dataclass(frozen=True)
class InitContext(Handler):
    order = 0
    settings: ChainSettings

    def handle(self, context: ChatContext) -> Contribution:
        return Contribution(agent_config=self.settings.agent(context.agent_id).model_dump())
