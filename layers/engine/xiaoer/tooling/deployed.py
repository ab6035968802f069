"""A stack on AWS, as the commands that operate one see it. Credentials are the AWS CLI's."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import boto3
import typer
from botocore.exceptions import BotoCoreError, ClientError

from xiaoer.aws.clients import client
from xiaoer.aws.table import Table
from xiaoer.base.mistakes import Mistake, Mistakes

StackName = Annotated[str | None, typer.Option("--stack", help="The stack's name. By default, samconfig.toml's.")]
TableName = Annotated[str | None, typer.Option("--table", help="A table's name, if its stack is gone.")]
_SAMCONFIG = Path("samconfig.toml")


@dataclass(frozen=True)
class DeployedStack:
    name: str

    @property
    def table(self) -> Table:
        return Table(self.output("TableName"))

    def output(self, key: str) -> str:
        (stack,) = client("cloudformation").describe_stacks(StackName=self.name)["Stacks"]
        outputs: dict[str, str] = {entry["OutputKey"]: entry["OutputValue"] for entry in stack.get("Outputs", ())}
        if key not in outputs:
            problem = f"it has no output {key} (its status is {stack['StackStatus']})"
            raise Mistakes(Mistake(f"stack {self.name}", 0, problem, "Run `make deploy`, or give another --stack."))
        return outputs[key]


@contextmanager
def deployed_stack(name: str | None) -> Iterator[DeployedStack]:
    """It takes the region and profile that `sam deploy` took, and turns AWS's refusals into a plain message."""
    config = _deploy_settings()
    stack = DeployedStack(name or config.get("stack_name", "xiaoer"))
    try:
        if config.keys() & {"region", "profile"}:
            boto3.setup_default_session(region_name=config.get("region"), profile_name=config.get("profile"))
            client.cache_clear()
        yield stack
    except (BotoCoreError, ClientError) as error:
        mend = "Check your AWS credentials, and the stack's name and region in samconfig.toml."
        raise Mistakes(Mistake(f"stack {stack.name}", 0, str(error), mend)) from None


def _deploy_settings() -> dict[str, Any]:
    try:
        config = tomllib.loads(_SAMCONFIG.read_text(encoding="utf-8-sig")) if _SAMCONFIG.exists() else {}
    except ValueError as error:
        raise Mistakes(Mistake(str(_SAMCONFIG), 0, str(error))) from None
    sections = (config.get("default", {}).get(command, {}).get("parameters", {}) for command in ("global", "deploy"))
    return {key: value for section in sections for key, value in section.items()}
