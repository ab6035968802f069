from pydantic import Field

from xiaoer.base.config import Config, Name
from xiaoer.language.topics import Topic
from xiaoer.templating.texts import PlainText, Templated, Text


class Intent(Config):
    """An entry of knowledge/intents.yaml. With neither `answer` nor `action`, the chain answers from the files."""

    title: PlainText | None = None
    description: str = ""
    examples: list[str] = []
    topics: list[Topic] = []  # of the built-in library, which it answers
    answer: Text | None = None  # sees the action's `result`
    documents: list[str] = []
    needs_object: Name | None = None
    action: Name | None = None
    arguments: dict[str, Templated] | None = Field(None, alias="with")  # by default, `<object type>_id`
    agent: Name | None = None
