from dataclasses import dataclass

from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChainRequest, ChatContext, Contribution
from xiaoer.chain.stages import Handler
from xiaoer.chain.tools.search import OFFER, SearchEngine


@dataclass
class WebSearch(Handler):
    order = 35
    parallel = True
    required = False
    settings: ChainSettings
    engine: SearchEngine

    def applies(self, request: ChainRequest) -> bool:
        return request.can_use_tools and self.settings.agent(request.agent_id).web_search and self.engine.is_on

    def handle(self, context: ChatContext) -> Contribution:
        return Contribution(tools=[OFFER])
