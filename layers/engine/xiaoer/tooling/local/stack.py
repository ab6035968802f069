"""The whole stack in one process: template.yaml's resources on moto, and its real handlers."""

import json
import os
import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Self
from unittest.mock import patch

import boto3
from moto import mock_aws
from moto.core.config import DefaultConfig

from xiaoer.aws.clients import client
from xiaoer.aws.table import Table
from xiaoer.base import clock
from xiaoer.bootstrap import cold_start
from xiaoer.tooling.bot_secrets import BotSecrets
from xiaoer.tooling.local.bucket_endpoint import serve_bucket
from xiaoer.tooling.local.catcher import Catcher
from xiaoer.tooling.local.functions import Functions
from xiaoer.tooling.local.gateway import Gateway
from xiaoer.tooling.local.moto_mends import mend_moto
from xiaoer.tooling.local.pollers import Pollers
from xiaoer.tooling.local.resources import create_resources
from xiaoer.tooling.local.template import REGION, Template
from xiaoer.tooling.local.workflows import Workflows
from xiaoer.tooling.project import project_folder

_ONLY_LOCAL = {
    "AWS_DEFAULT_REGION": REGION,
    "AWS_REGION": REGION,
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "true",  # moto would let a call to such an address out
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "POWERTOOLS_METRICS_DISABLED": "true",
}
_MOTO: DefaultConfig = {
    "stepfunctions": {"execute_state_machine": True},
    # A bot's Bedrock model is called for real, by its API key, like any other model.
    "core": {"passthrough": {"urls": [r"https://bedrock-runtime\.[\w-]+\.amazonaws\.com/.*"]}},
}


class LocalStack:
    def __init__(self) -> None:
        self.template = Template(project_folder())
        self.functions = Functions(self.template)
        self.gateway = Gateway(self.template, self.functions)
        self.api_key = secrets.token_urlsafe(24)
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        cleanup = self._cleanup
        cleanup.enter_context(patch.dict(os.environ, _ONLY_LOCAL))
        for name in ("AWS_PROFILE", "AWS_DEFAULT_PROFILE"):
            os.environ.pop(name, None)
        cleanup.enter_context(mock_aws(config=_MOTO))
        cleanup.enter_context(mend_moto())
        boto3.setup_default_session()
        client.cache_clear()
        create_resources(self.template)
        os.environ.update(self.template.environment())
        if bucket := os.environ.get("XIAOER_BUCKET"):
            os.environ["XIAOER_BUCKET_URL"] = serve_bucket(bucket, cleanup)
        self.table = Table(os.environ["XIAOER_TABLE"])
        self.workflows = Workflows(self.template, self.functions, cleanup)
        self.pollers = Pollers(self.template, self.functions)
        self.catcher = Catcher(cleanup)
        client.cache_clear()  # a client has only the hooks that were there when it was made
        for undo in (client.cache_clear, cold_start, clock.reset, self.pollers.stop):
            cleanup.callback(undo)
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def deploy(self, compiled_bot: Path, settings: Mapping[str, str]) -> None:
        """Puts a bot in the bot layer's place, and the settings that it names in the secret. The table stays."""
        self.api_key = settings.get("XIAOER_API_KEY") or self.api_key
        settings = {**settings, **self.catcher.stand_ins(compiled_bot, settings)}
        values = {**BotSecrets.of(compiled_bot).among(settings), "XIAOER_API_KEY": self.api_key}
        client("secretsmanager").put_secret_value(SecretId=os.environ["XIAOER_SECRET"], SecretString=json.dumps(values))
        os.environ["XIAOER_BOT"] = str(compiled_bot)
        cold_start()

    def advance_clock(self, seconds: float) -> None:
        clock.advance(seconds)
        self.pollers.run_schedule()
