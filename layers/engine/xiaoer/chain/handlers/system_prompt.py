from dataclasses import dataclass

from xiaoer.chain.context import ChatContext, Contribution
from xiaoer.chain.stages import Handler


@dataclass(frozen=True)
class SystemPrompt(Handler):
    order = 15
    shop_name: str

    def handle(self, context: ChatContext) -> Contribution:
        prompt = context.agent_config["prompt"] or f"You help the customers of {self.shop_name}."
        return Contribution(system_prompt=f"{prompt}\nAnswer in this language: {context.language}.")
