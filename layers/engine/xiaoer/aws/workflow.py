import json
from dataclasses import dataclass
from typing import Any

from botocore.exceptions import BotoCoreError, ClientError, ConnectionClosedError

from xiaoer.aws.clients import client
from xiaoer.base.ids import new_id
from xiaoer.base.logs import log_failure, logger

_TIMEOUTS = (2, 5, 10, 16)  # a client's timeout is fixed, so there is one for each


@dataclass(eq=False, repr=False)
class ExpressWorkflow:
    arn: str

    def run(self, payload: dict[str, Any], seconds: float) -> dict[str, Any] | None:
        timeout = max((timeout for timeout in _TIMEOUTS if timeout <= seconds), default=_TIMEOUTS[0])
        try:
            execution = self._start(json.dumps(payload, ensure_ascii=False), timeout)
        except (BotoCoreError, ClientError) as error:
            log_failure("workflow did not run", error)
            return None
        if execution["status"] != "SUCCEEDED":
            logger.error("workflow failed", extra={"status": execution["status"], "error": execution.get("error")})
            return None
        output: dict[str, Any] = json.loads(execution["output"])
        return output

    def _start(self, document: str, timeout: int) -> Any:
        start = client("stepfunctions", timeout, attempts=1).start_sync_execution
        try:
            return start(stateMachineArn=self.arn, name=new_id(), input=document)
        except ConnectionClosedError:  # it was dropped while the function was frozen
            return start(stateMachineArn=self.arn, name=new_id(), input=document)
