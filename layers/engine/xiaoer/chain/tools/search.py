"""Web search, by Tavily or SearXNG."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from xiaoer.base import exact_json, http
from xiaoer.base.logs import logger
from xiaoer.base.secrets import MissingSecret, Secrets, resolve
from xiaoer.base.text import clip
from xiaoer.chain.config import SearchConfig
from xiaoer.chain.context import ToolOffer
from xiaoer.chain.tools import takes
from xiaoer.knowledge.index import Passage
from xiaoer.llm.tool_loop import ToolFailed

OFFER = ToolOffer(
    kind="search",
    name="web_search",
    description="Search the web for what the shop's passages and tools do not cover. Cite results by number.",
    parameters=takes("query", query={"type": "string", "minLength": 1, "maxLength": 400}),
)
_TAVILY = "https://api.tavily.com"
_COMMANDS = re.compile(r"(?<!\S)[!:<]+")  # to SearXNG, a word that starts so picks an engine, a language or a timeout


@dataclass(eq=False, repr=False)
class SearchEngine:
    config: SearchConfig | None
    secrets: Secrets

    @property
    def is_on(self) -> bool:
        return self._settings() is not None

    def search(self, query: str, language: str, seconds: float) -> list[Passage]:
        settings = self._settings()
        if settings is None:
            raise ToolFailed("search is off.")
        ask = _ask_tavily if settings.provider == "tavily" else _ask_searxng
        try:
            response = ask(settings, query, language, min(settings.timeout, seconds))
            if not response.ok:
                raise http.NoAnswer(f"HTTP {response.status}")
            found = [_passage(result) for result in response.json()["results"]]
        except (http.NoAnswer, ValueError, KeyError, TypeError, AttributeError) as error:
            cause = str(error) if isinstance(error, http.NoAnswer) else "not a list of results"
            logger.warning("search failed", extra={"provider": settings.provider, "cause": cause})
            raise ToolFailed("the search engine did not answer.") from None
        return [passage for passage in found if _is_allowed(passage.source, settings.domains)][: settings.results]

    def _settings(self) -> SearchConfig | None:
        try:
            return self.config and self.config.model_copy(update=resolve(dict(self.config), self.secrets))
        except MissingSecret:
            return None


def _ask_tavily(settings: SearchConfig, query: str, language: str, timeout: float) -> http.Response:
    body = {"query": query, "max_results": settings.results, "search_depth": "basic"}
    return http.request(
        "POST",
        _search_url(settings.url or _TAVILY),
        headers={"Authorization": f"Bearer {settings.api_key}", "Content-Type": "application/json"},
        body=exact_json.dumps({**body, "include_domains": settings.domains}).encode(),
        timeout=timeout,
    )


def _ask_searxng(settings: SearchConfig, query: str, language: str, timeout: float) -> http.Response:
    sites = " OR ".join(f"site:{domain}" for domain in settings.domains)
    fields = {"q": f"{_COMMANDS.sub('', query)} {sites}".strip(), "format": "json", "language": language}
    headers = {"Authorization": f"Bearer {settings.api_key}"} if settings.api_key else {}
    return http.request("GET", f"{_search_url(settings.url)}?{urlencode(fields)}", headers=headers, timeout=timeout)


def _search_url(base: str) -> str:
    return base.rstrip("/").removesuffix("/search") + "/search"


def _passage(result: dict[str, str | None]) -> Passage:
    title, text = clip(result.get("title") or "", 200), clip(result.get("content") or "", 1500)
    return Passage(source=result.get("url") or "", title=title, text=text)


def _is_allowed(url: str, domains: list[str]) -> bool:
    """The address may reach the customer as a source, so it must be a plain one of the web."""
    if not re.fullmatch(r"https?://[^\s\[\]\\]{1,500}", url):
        return False
    host = f".{urlsplit(url).hostname}"
    return not domains or any(host.endswith(f".{domain.lower()}") for domain in domains)
