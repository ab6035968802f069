"""Runs the real state machine definition on moto's Step Functions, which lacks Lambda and synchronous runs."""

import io
import json
import logging
import threading
import time
from contextlib import ExitStack
from string import Template as Substitutions
from typing import Any
from unittest.mock import patch

import boto3
from botocore.awsrequest import AWSResponse

from xiaoer.aws.clients import client
from xiaoer.base.logs import log_failure
from xiaoer.tooling.local.functions import Functions
from xiaoer.tooling.local.template import ACCOUNT, REGION, Template

_OK = AWSResponse("", 200, {}, None)
_LAMBDA_CLIENT = "moto.stepfunctions.parser.asl.component.state.exec.state_task.lambda_eval_utils.boto_client_for"


class Workflows:
    def __init__(self, template: Template, functions: Functions, cleanup: ExitStack) -> None:
        self._template, self._functions, self._cleanup = template, functions, cleanup
        self._created = False
        self._creating = threading.Lock()
        logging.getLogger("moto.stepfunctions").setLevel(logging.CRITICAL)  # it logs each `IsPresent` that is false
        events = boto3.DEFAULT_SESSION.events
        events.register("before-call.lambda.Invoke", self._invoke)
        events.register("before-call.sfn.StartSyncExecution", self._run)

    def create(self) -> None:
        """Not done at start: moto takes seconds to load its parser, and many commands never need it."""
        with self._creating:
            if self._created:
                return
            # moto would make a client for each task, from a session that threads cannot share.
            self._cleanup.enter_context(patch(_LAMBDA_CLIENT, lambda **_: client("lambda")))
            for machine in self._template.resources("AWS::Serverless::StateMachine").values():
                source = (self._template.project / machine["DefinitionUri"]).read_text(encoding="utf-8")
                values = self._template.resolve(machine["DefinitionSubstitutions"])
                definition = Substitutions(source.replace("$$", "$$$$")).safe_substitute(values)
                name, role = self._template.resolve(machine["Name"]), f"arn:aws:iam::{ACCOUNT}:role/workflow"
                client("stepfunctions").create_state_machine(name=name, definition=definition, roleArn=role)
            self._created = True

    def _invoke(self, params: dict[str, Any], **_: Any) -> tuple[AWSResponse, dict[str, Any]]:
        name = params["url_path"].split("/")[-2].rpartition("%3A")[2]
        try:
            result, failed = self._functions.invoke(name, json.loads(params["body"])), {}
        except Exception as error:
            log_failure("function raised", error, function=name)
            result, failed = {"errorType": type(error).__name__}, {"FunctionError": "Unhandled"}
        return _OK, {"StatusCode": 200, "Payload": io.BytesIO(json.dumps(result).encode()), **failed}

    def _run(self, params: dict[str, Any], **_: Any) -> tuple[AWSResponse, dict[str, Any]]:
        from moto.stepfunctions.parser.models import stepfunctions_parser_backends

        self.create()
        request, workflows = json.loads(params["body"]), client("stepfunctions")
        arn = workflows.start_execution(**request)["executionArn"]
        machine = stepfunctions_parser_backends[ACCOUNT][REGION].describe_state_machine(request["stateMachineArn"])
        run = next(run for run in list(machine.executions) if run.execution_arn == arn)
        # Asking through the API would take the processor from the stages. moto sets the status before the output.
        while run.status == "RUNNING" or (run.status == "SUCCEEDED" and run.output is None):
            time.sleep(0.003)
        execution = workflows.describe_execution(executionArn=arn)
        machine.executions.remove(run)  # an Express run leaves no record; moto would keep each, with its whole history
        return _OK, execution
