import pytest

from tests.support.servers import HANG_UP, Response
from xiaoer.chain.config import SearchConfig
from xiaoer.chain.tools.search import SearchEngine
from xiaoer.llm.tool_loop import ToolFailed


def tavily(server, **more):
    return SearchEngine(SearchConfig(provider="tavily", url=server.url, api_key="${KEY}", **more), {"KEY": "k"}.get)


def test_tavily_is_asked_with_its_key_and_only_the_listed_domains_come_back(serve):
    urls = ["https://www.tea.example/a", "https://nottea.example/b", "https://tea.example.evil.example/c"]
    server = serve(lambda request: Response(200, {"results": [{"url": url, "content": "Tea"} for url in urls]}))

    found = tavily(server, domains=["tea.example"]).search("乌龙", "zh", 30)

    (request,) = server.requests
    assert [(passage.source, passage.text) for passage in found] == [(urls[0], "Tea")]
    assert (request.path, request.headers["authorization"]) == ("/search", "Bearer k")
    assert (request.json["query"], request.json["include_domains"]) == ("乌龙", ["tea.example"])


@pytest.mark.parametrize(
    "response", [Response(432), Response(200, b"<html>"), Response(200, {"results": [1]}), HANG_UP]
)
def test_a_failed_search_is_the_tools_failure(serve, response):
    with pytest.raises(ToolFailed):
        tavily(serve(lambda request: response)).search("tea", "en", 30)
