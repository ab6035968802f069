"""What a model can use: the bot's read-only actions and reply tools, MCP servers, skills, search and memory."""

from typing import Any


def takes(*required: str, **properties: dict[str, Any]) -> dict[str, Any]:
    """The JSON Schema of a tool's arguments."""
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}
