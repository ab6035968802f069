from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from xiaoer.base.correlation import with_correlation
from xiaoer.chain.config import ChainSettings
from xiaoer.chain.context import ChainRequest, ChatContext, Contribution
from xiaoer.chain.stages import Handler
from xiaoer.chain.tools.mcp_servers import McpServers


@dataclass
class Mcp(Handler):
    order = 20
    parallel = True
    required = False
    settings: ChainSettings
    servers: McpServers

    def applies(self, request: ChainRequest) -> bool:
        return request.can_use_tools and any(map(self.servers.is_on, self.settings.agent(request.agent_id).mcp_servers))

    def handle(self, context: ChatContext) -> Contribution:
        names = list(filter(self.servers.is_on, self.settings.agent(context.agent_id).mcp_servers))
        with ThreadPoolExecutor() as pool:  # a server that hangs must not hide the others' tools
            listings = list(pool.map(with_correlation(self.servers.listing), names))
        return Contribution(
            tools=[offer for listing in listings for offer in listing.offers],
            notes=[note for listing in listings for note in listing.notes],
        )
