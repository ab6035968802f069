from fastapi import APIRouter
from pydantic import BaseModel, Field

from xiaoer.bootstrap import bot
from xiaoer.bot.definition import BotDefinition
from xiaoer.flows.program import Program
from xiaoer.language.translations import in_language
from xiaoer.web.auth import Anyone

router = APIRouter(tags=["bot"])
_STARTERS = 4


class Profile(BaseModel):
    name: str
    starters: dict[str, list[str]] = Field(description="For each of the bot's languages, what a customer might ask")
    session_timeout: float = Field(description="In seconds")


@router.get("/v1/bot")
def get_profile(caller: Anyone) -> Profile:
    """What a chat window shows before the first message."""
    definition = bot().definition
    config = definition.config
    starters = {language: _starters(definition, language) for language in config.languages}
    return Profile(name=config.name, starters=starters, session_timeout=config.session_timeout)


def _starters(definition: BotDefinition, language: str) -> list[str]:
    """By default, the first example of a few things that need no card and change nothing."""
    config, flows = definition.config, definition.flows
    if config.web.starters is not None:
        return [in_language(starter, language) for starter in config.web.starters]
    harmless = [flow.examples for name, flow in flows.items() if not Program.of(name, flows, config).writes]
    harmless += [intent.examples for intent in definition.intents.values() if not intent.needs_object]
    in_script = ([text for text in examples if text.isascii() != language.startswith("zh")] for examples in harmless)
    return [texts[0][:1].upper() + texts[0][1:] for texts in in_script if texts][:_STARTERS]
