from dataclasses import dataclass

from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChainRequest, ChatContext, Contribution
from xiaoer.chain.stages import Handler
from xiaoer.chain.tools.skills import Skills


@dataclass
class Skill(Handler):
    """Offers names and descriptions. The model loads the rest when it needs it."""

    order = 30
    parallel = True
    required = False
    settings: ChainSettings
    skills: Skills

    def applies(self, request: ChainRequest) -> bool:
        return request.can_use_tools and bool(self._names(request))

    def handle(self, context: ChatContext) -> Contribution:
        names = self._names(context)
        lines = [f"- {name}: {self.skills.description(name)}" for name in names]
        prompt = "\n".join(["When one of these skills fits, load it with load_skill and follow it:", *lines])
        return Contribution(system_prompt=prompt, tools=[self.skills.offer(names)])

    def _names(self, request: ChainRequest) -> list[str]:
        listed = self.settings.agent(request.agent_id).skills
        return self.skills.names if listed is None else listed
