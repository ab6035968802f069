"""Named, typed ways to send something. Flows, agents, Python and the HTTP API all call these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from xiaoer.base import exact_json
from xiaoer.base.logs import log_failure
from xiaoer.dialogue.context import TurnContext
from xiaoer.dialogue.messages import BotMessage
from xiaoer.dialogue.trace import SendRecord
from xiaoer.dialogue.turns import Turn
from xiaoer.replies.arguments import WrongArgument, as_given, completed, for_channel, name_of
from xiaoer.replies.channel import Channel, ChannelExecutionContext, Outgoing, ReplyResult, ToolSend
from xiaoer.replies.config import IDE_CARD, IDE_TEXT, ReplySettings, ReplyTool
from xiaoer.replies.logs import record_send
from xiaoer.replies.routing import KnownChannels, Router
from xiaoer.replies.templates import rendered

_RECORDED_BYTES = 8000  # of all a turn's sends
AGENT = "agent"


@dataclass(eq=False, repr=False)
class ReplyTools:
    settings: ReplySettings
    channels: KnownChannels
    project: str = ""

    @cached_property
    def tools(self) -> Mapping[str, ReplyTool]:
        return self.settings.all_tools

    @cached_property
    def _router(self) -> Router:
        return Router(self.channels, self.settings.replies.default_channel)

    def is_on(self, name: str) -> bool:
        return self.settings.replies.enabled and name in self.tools and self.tools[name].enabled

    def describe(self, name: str) -> tuple[str, dict[str, Any]]:
        """The description and JSON schema that a model is given. It holds no way to name a recipient."""
        tool = self._as_agents_see(self.tools[name])
        known = self._kind(tool).Parameters.model_json_schema()["properties"]
        properties: dict[str, Any] = {}
        for key, parameter in tool.parameters.items():
            listed: dict[str, Any] = {"enum": parameter.enum} if parameter.enum else {}
            if key == "template" and name == "template_message" and self.settings.templates:
                listed = listed or {"enum": list(self.settings.templates)}
            if parameter.type == "array":
                items = known.get(tool.target(key), {}).get("items", {})
                listed = {"items": listed or ({} if "$ref" in str(items) else items)}
            described = {"description": parameter.description} if parameter.description else {}
            properties[key] = {"type": parameter.type, **described, **listed}
        required = [key for key, given in tool.parameters.items() if given.required and given.default is None]
        schema = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
        return tool.description or name, schema

    def call(self, context: TurnContext, name: str, arguments: Mapping[str, Any], source: str) -> ReplyResult:
        """Adds the send to the turn: nothing leaves until the turn is committed. It never raises."""
        if name not in self.tools:
            return ReplyResult.failed(f"there is no reply tool `{name}`")
        if not self.is_on(name):
            return ReplyResult.failed(f"the reply tool `{name}` is turned off")
        tool = self.tools[name]
        try:
            if source == AGENT:
                tool = self._for_agent(tool, arguments)
            values = completed(tool, arguments, numbers_as_text=source == "flow")
            parameters = for_channel(tool, self._mapped(tool, values, context.language), self._kind(tool).Parameters)
            send = ToolSend(channel=tool.channel or IDE_TEXT, parameters=parameters, tool=name, source=source)
            before, given = len(context.turn.messages), {**values, **as_given(tool, parameters)}
            result = self._dispatch(
                context, self._addressed(context, send) if tool.channel else self._routed(context, send)
            )
            if result.success:
                context.turn.trace.setdefault("sends", []).append(_recorded(context.turn, send, given, before))
            return result
        except WrongArgument as wrong:
            return ReplyResult.wrong(name_of(tool, wrong.parameter), wrong.reason)
        except Exception as error:
            log_failure("reply tool raised", error, tool=name)
            record_send(tool.channel or IDE_TEXT, "failed", tool=name)
            return ReplyResult.failed(f"the channel raised {type(error).__name__}")

    def _kind(self, tool: ReplyTool) -> type[Channel]:
        return self.channels.kind(tool.channel or IDE_TEXT)

    def _recipients(self, tool: ReplyTool) -> list[str]:
        """A choice among the bot's own `enum` names nobody new."""
        targets = (self._kind(tool).recipient, "to", "url", "mentions")
        return [key for key, given in tool.parameters.items() if tool.target(key) in targets and not given.enum]

    def _as_agents_see(self, tool: ReplyTool) -> ReplyTool:
        hidden = self._recipients(tool)
        return tool.model_copy(update={"parameters": {k: p for k, p in tool.parameters.items() if k not in hidden}})

    def _for_agent(self, tool: ReplyTool, arguments: Mapping[str, Any]) -> ReplyTool:
        """A page or a tool's result can steer a model, so it names nobody, and its buttons say what they show."""
        buttons = arguments.get(name_of(tool, "buttons"))
        if isinstance(buttons, list) and not all(isinstance(b, str) and not b.startswith("/") for b in buttons):
            raise WrongArgument("buttons", "an agent's buttons are plain words")
        parameters = dict(tool.parameters)
        for key in self._recipients(tool):
            if arguments.get(key) is not None:
                raise WrongArgument(key, "an agent cannot name a recipient")
            parameters[key] = parameters[key].model_copy(update={"required": False})
        return tool.model_copy(update={"parameters": parameters})

    def _mapped(self, tool: ReplyTool, values: Mapping[str, Any], language: str) -> dict[str, Any]:
        mapped = {tool.target(key): value for key, value in values.items()}
        if tool.template is None:
            return mapped
        kind = self._kind(tool)
        variables = {**dict.fromkeys(tool.parameters), **values}
        title, text = rendered(self.settings.templates, tool.template, language, variables)
        taken = {key: value for key, value in mapped.items() if key in kind.Parameters.model_fields}
        if title and kind.title_parameter:
            return {kind.title_parameter: title, **taken, kind.text_parameter: text}
        return {**taken, kind.text_parameter: f"{title}\n{text}".strip()}

    def _addressed(self, context: TurnContext, send: ToolSend) -> ToolSend:
        send.address = self._router.address_for(context.state, send.channel, send.parameters)
        return send

    def _routed(self, context: TurnContext, send: ToolSend) -> ToolSend:
        send.channel = self._router.route(context.state, send.parameters["content"])
        if send.channel not in (IDE_TEXT, IDE_CARD):
            send.address = self._router.own_address(context.state, send.channel) or {}
            send.message = BotMessage(text=send.parameters["content"], buttons=send.parameters["buttons"])
            send.parameters = {}
        return send

    def _dispatch(self, context: TurnContext, send: ToolSend) -> ReplyResult:
        if self.channels.kind(send.channel).asynchronous:
            send.follows = len(context.turn.messages)
            context.turn.sends.append(send)
            return ReplyResult.sent(send.id)
        execution = ChannelExecutionContext(
            conversation_id=context.state.sender_id,
            delivery_id=context.turn.message_id,
            session_id=context.turn.session_id,
            user_id=context.state.customer_id,
            project=self.project,
            language=context.language,
            tool_name=send.tool,
            source=send.source,
            extensions={"templates": self.settings.templates},
        )
        channel = self.channels.open(send.channel)
        text = send.message.text if send.message else str(send.parameters.get(channel.text_parameter, ""))
        result = channel.send(Outgoing(text, parameters=send.parameters, message=send.message), execution)
        if result.success:
            context.turn.messages += [BotMessage.model_validate(message) for message in execution.transcript]
        record_send(send.channel, "sent" if result.success else "failed", tool=send.tool)
        return result


def _recorded(turn: Turn, send: ToolSend, arguments: dict[str, Any], before: int) -> SendRecord:
    record: SendRecord = {"tool": str(send.tool), "source": send.source}
    if send not in turn.sends:
        return {**record, "shown": list(range(before, len(turn.messages)))}
    room = _RECORDED_BYTES - len(exact_json.dumps(turn.trace.get("sends", [])).encode())
    fits = len(exact_json.dumps(arguments).encode()) <= room
    return {**record, "id": send.id, "arguments": arguments} if fits else {**record, "id": send.id}


class Replier:
    """The reply tools as methods, for a bot's Python: `reply.send_card(title=…, content=…)`."""

    def __init__(self, tools: ReplyTools, context: TurnContext) -> None:
        self._tools, self._context = tools, context

    def __getattr__(self, name: str) -> Callable[..., ReplyResult]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda **arguments: self._tools.call(self._context, name, arguments, "python")
