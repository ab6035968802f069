"""Tries all that a stack depends on, from inside it. It stores nothing, and sends nothing to a customer."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from typing import Literal

from botocore.exceptions import ClientError

from xiaoer.actions.config import Backend
from xiaoer.actions.oauth import Tokens
from xiaoer.aws.table import Table
from xiaoer.base import clock, exact_json, http
from xiaoer.base.logs import BotFault, log_failure
from xiaoer.base.secrets import REFERENCE, MissingSecret, Secrets, resolve
from xiaoer.bot.compiled import CompiledBot
from xiaoer.chain.config import DEFAULT_AGENT
from xiaoer.chain.context import ChainRequest
from xiaoer.chain.handlers.init_context import InitContext
from xiaoer.chain.runner import Workflow
from xiaoer.chain.stages import reports_in, workflow_input
from xiaoer.channels.registry import Channels
from xiaoer.llm.advisors import Occasion
from xiaoer.llm.messages import Message, ModelFailed, ModelRequest
from xiaoer.llm.models import Models

_SECONDS = 22  # for all of them, within API Gateway's 29
_SET_IT = "Add what is missing to .env and run `xiaoer secrets`."
_MENDS = {
    "secrets": "Check that the stack's secret holds a JSON object.",
    "table": "Deploy again, so that the functions' rights are those of template.yaml.",
    "workflow": "Deploy again. If it still fails, read `workflow failed` and `stage failed` in the stack's log group.",
    "backend": "Check its `url` and its credentials in bot.yaml, and that it can be reached from the internet.",
    "model": "Check its `name`, `endpoint` and `api_key`. On Bedrock, an administrator must call it once first.",
    "channel": "Copy its credentials from the platform's console to .env again, and run `xiaoer secrets`.",
}
Status = Literal["ok", "note", "failed"]
Verdict = tuple[Status, str]


@dataclass(frozen=True)
class Finding:
    what: str
    status: Status  # a note is something that could not be tried, or that is off
    detail: str
    mend: str = ""


@dataclass(eq=False, repr=False)
class Doctor:
    bot: CompiledBot
    secrets: Secrets
    table: Table
    workflow: Workflow
    channels: Channels

    def examine(self) -> list[Finding]:
        checks = dict(self._checks())
        workers = ThreadPoolExecutor(len(checks))
        running = {what: workers.submit(_finding, what, check) for what, check in checks.items()}
        wait(running.values(), _SECONDS)
        workers.shutdown(wait=False)
        return [
            run.result() if run.done() else _finding(what, lambda: ("failed", f"no answer in {_SECONDS} s"))
            for what, run in running.items()
        ]

    def _checks(self) -> Iterator[tuple[str, Callable[[], Verdict]]]:
        config = self.bot.definition.config
        yield from {"secrets": self._secrets, "table": self._table, "workflow": self._workflow}.items()
        yield from ((f"backend {name}", partial(self._backend, each)) for name, each in config.backends.items())
        yield from ((f"model {name}", partial(self._model, name)) for name in config.models)
        yield from ((f"channel {name}", partial(self._channel, name)) for name in self.channels.configs)

    def _secrets(self) -> Verdict:
        named = {found[1] for found in REFERENCE.finditer(exact_json.dumps(self.bot.document)) if found[2] is None}
        missing = sorted(name for name in named if not self.secrets(name))
        return ("note", f"not set: {', '.join(missing)}") if missing else ("ok", "")

    def _table(self) -> Verdict:
        self.table.get({"pk": "DOCTOR", "sk": "DOCTOR"})
        return "ok", ""

    def _workflow(self) -> Verdict:
        config = self.bot.definition.config
        request = ChainRequest(agent_id=DEFAULT_AGENT, conversation_id="doctor", language="en", question="")
        output = self.workflow.run(workflow_input(request, [InitContext(config)]), _SECONDS)
        statuses = [report.status for report in reports_in(output["gathered"])] if output else []
        return ("ok", "") if statuses == ["ok"] else ("failed", "a run of one stage did not succeed")

    def _backend(self, backend: Backend) -> Verdict:
        """Its own address may well be no page, so most answers only show that it is there."""
        url, headers = resolve([backend.url, backend.headers], self.secrets)
        if backend.oauth:
            headers |= Tokens(self.secrets).header(backend.oauth, backend.timeout)
        status = http.request("GET", url, headers=headers, timeout=backend.timeout, status_suffices=True).status
        if status == 401 or (status >= 500 and status != 501):
            return "failed", f"it answered HTTP {status}"
        return ("ok", "") if status < 300 else ("note", f"it answered HTTP {status}, which says nothing of its key")

    def _model(self, name: str) -> Verdict:
        models = Models(self.bot.definition.config.models, self.secrets, list)  # no advisor, so no usage is stored
        if not models.is_on(name):
            return "note", "it is off, as a setting that it names is not set"
        request = ModelRequest("Answer in one word.", [Message("user", "Hello")], max_tokens=16, quick=True)
        models.call(name, request, Occasion("chitchat", "doctor", {}, clock.now(), lambda: _SECONDS))
        return "ok", ""

    def _channel(self, name: str) -> Verdict:
        result = self.channels.open(name).check()
        if result is None:
            return "note", "its settings are complete, but only a real send can try them"
        return ("ok", "") if result.success else ("failed", result.reason)


def _finding(what: str, check: Callable[[], Verdict]) -> Finding:
    try:
        status, detail = check()
    except MissingSecret as missing:
        return Finding(what, "failed", f"{missing.name} is not set", _SET_IT)
    except (BotFault, ModelFailed, http.NoAnswer) as error:  # their messages hold no secret
        status, detail = "failed", str(error)
    except Exception as error:
        log_failure("check raised", error, check=what)
        status = "failed"
        detail = error.response["Error"]["Code"] if isinstance(error, ClientError) else type(error).__name__
    return Finding(what, status, detail, _MENDS[what.split()[0]] if status == "failed" else "")
