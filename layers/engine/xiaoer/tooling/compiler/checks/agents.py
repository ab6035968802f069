"""Models, agents, skills, and the handlers and advisors of extensions.py."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, SchemaError

from xiaoer.bot.definition import BotConfig
from xiaoer.chain import custom
from xiaoer.chain.config import Agent
from xiaoer.chain.stages import LAST_ORDER, LONGEST_STAGE, Handler
from xiaoer.chain.tools.skills import SKILL_FILE, Skills, read_skill
from xiaoer.llm.advisors import Advisor
from xiaoer.llm.tool_loop import MAX_RESULT_BYTES
from xiaoer.tooling.compiler.findings import Finding, unknown
from xiaoer.tooling.compiler.source import BotSource
from xiaoer.tooling.compiler.yaml_files import Location

_BUILT_IN_TOOLS = ("load_skill", "web_search", "remember", "forget", "search_catalog")
_BUILT_IN_STAGES = "InitContext Conversation ModelResolve SystemPrompt Mcp Skill WebSearch ContextCollector Rag LlmCall"
_SKILL_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


def findings(source: BotSource) -> Iterator[Finding]:
    config, skills = source.definition.config, Skills(source.folder / "skills")
    if model := config.understanding.model:
        yield from unknown(("config", "understanding", "model"), "model", model, set(config.models), _add("models"))
    for name, agent in config.agents.items():
        yield from _agent_findings(("config", "agents", name), agent, config, set(skills.names))
        for tool in agent.tools:
            yield from _tool_findings(("config", "agents", name, "tools"), tool, config)
    for folder in sorted(skills.folder.glob("[!.]*/")):
        yield from _skill_findings(folder)
    for base in (Handler, Advisor):
        for kind in custom.classes_in(source.extensions, base):
            if problem := _class_problem(kind):
                yield Finding(("extensions.py",), f"`{kind.__name__}` {problem[0]}", problem[1])


def _add(key: str) -> str:
    return f"Add it to `{key}`."


def _agent_findings(at: Location, agent: Agent, config: BotConfig, skills: set[str]) -> Iterator[Finding]:
    if agent.model:
        yield from unknown((*at, "model"), "model", agent.model, set(config.models), _add("models"))
    for server in agent.mcp_servers:
        yield from unknown((*at, "mcp_servers"), "MCP server", server, set(config.mcp_servers), _add("mcp_servers"))
    for skill in agent.skills or ():
        yield from unknown((*at, "skills"), "skill", skill, skills, f"Write skills/{skill}/{SKILL_FILE}.")
    if agent.web_search and config.web_search is None:
        yield Finding((*at, "web_search"), "the bot has no search engine", "Add `web_search:` at the top level.")


def _tool_findings(at: Location, name: str, config: BotConfig) -> Iterator[Finding]:
    yield from unknown(at, "action or reply tool", name, {*config.actions, *config.tool_names})
    if name in _BUILT_IN_TOOLS and name in (*config.actions, *config.tool_names):
        yield Finding(at, f"`{name}` is the name of a built-in tool", "Rename it.")
    action = config.actions.get(name)
    if action and action.writes:
        yield Finding(at, f"`{name}` writes", "Only a flow can write, after `confirm`.")
    try:
        Draft202012Validator.check_schema((action and action.parameters) or {})
    except SchemaError as error:
        yield Finding(("config", "actions", name, "parameters"), f"this is not a JSON Schema ({error.message})")


def _skill_findings(folder: Path) -> Iterator[Finding]:
    at = ("skills", folder.name, SKILL_FILE)
    if SKILL_FILE not in (path.name for path in folder.iterdir()):
        yield Finding(at[:2], f"there is no {SKILL_FILE} here", "Add one, named in just these capitals.")
        return
    try:
        front, body = read_skill(folder / SKILL_FILE)
    except ValueError as error:
        yield Finding(at, str(error))
        return
    if not _SKILL_NAME.fullmatch(folder.name) or len(folder.name) > 64:
        yield Finding(at, f"`{folder.name}` cannot name a skill", "Use up to 64 small letters, digits and hyphens.")
    elif front.get("name") != folder.name:
        yield Finding(at, "`name` must be the folder's name", f"Write `name: {folder.name}`.")
    description = front.get("description")
    if not (isinstance(description, str) and 0 < len(description.strip()) <= 1024):
        yield Finding(at, "it needs a `description` of up to 1,024 characters", "Say when the model should use it.")
    if len(body.encode()) > MAX_RESULT_BYTES:
        yield Finding(at, f"its body is over {MAX_RESULT_BYTES:,} bytes", "Move details to files beside it.")


def _class_problem(kind: type[Any]) -> tuple[str, str] | None:
    order, is_handler = getattr(kind, "order", None), issubclass(kind, Handler)
    if not isinstance(order, int):
        return "has no `order`", "Give it a whole number, as in `order = 25`."
    if is_handler and not 0 < order < LAST_ORDER:
        return f"has the order {order}", f"A handler's is from 1 to {LAST_ORDER - 1}."
    if is_handler and kind.__name__ in _BUILT_IN_STAGES.split():
        return "is the name of a built-in stage", "Rename it."
    if is_handler and not 0 < kind.timeout <= LONGEST_STAGE:
        return f"has a timeout of {kind.timeout}", f"A stage may take up to {LONGEST_STAGE} seconds."
    if inspect.isabstract(kind):
        return "has no `handle`", "Write `def handle(self, context)`."
    if any(inspect.iscoroutinefunction(getattr(kind, hook, None)) for hook in ("handle", "before", "after")):
        return "has an async method", "Write it with a plain `def`."
    try:
        inspect.signature(kind).bind()
    except TypeError:
        return "takes arguments", "It is made with none: read settings with `self.secret(name)` when it runs."
    return None
