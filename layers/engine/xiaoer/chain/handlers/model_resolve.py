from dataclasses import dataclass

from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChainRequest, ChatContext, Contribution
from xiaoer.chain.stages import Handler


@dataclass
class ModelResolve(Handler):
    """It passes on the model's name in bot.yaml. The address and key stay in the secret until the call is made."""

    order = 10
    settings: ChainSettings

    def applies(self, request: ChainRequest) -> bool:
        return request.has_model

    def handle(self, context: ChatContext) -> Contribution:
        agent = self.settings.agent(context.agent_id)
        model = self.settings.models[str(agent.model)]
        parameters = {
            "model": agent.model,
            "temperature": model.temperature if agent.temperature is None else agent.temperature,
            "max_tokens": agent.max_tokens or model.max_tokens,
        }
        return Contribution(model_parameters=parameters)
