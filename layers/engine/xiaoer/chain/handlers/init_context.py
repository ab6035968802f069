from dataclasses import dataclass

from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChatContext, Contribution
from xiaoer.chain.stages import Handler


@dataclass
class InitContext(Handler):
    order = 0
    settings: ChainSettings

    def handle(self, context: ChatContext) -> Contribution:
        """The prompt is left to SystemPrompt, so that it is carried only once."""
        return Contribution(agent_config=self.settings.agent(context.agent_id).model_dump(exclude={"prompt"}))
