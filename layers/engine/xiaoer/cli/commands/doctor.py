import json
from typing import Annotated, Any

import typer

from xiaoer.aws.clients import client
from xiaoer.base import http
from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.tooling.deployed import StackName, deployed_stack
from xiaoer.tooling.project import local_settings

Address = Annotated[
    str | None, typer.Option("--url", help="A stack's address, such as `xiaoer dev` prints. It takes XIAOER_API_KEY.")
]
_MENDS = {
    401: "Put this stack's key in XIAOER_API_KEY.",
    403: "Check that the address ends in the stage, /live/, and that XIAOER_API_KEY is not a staff key.",
    404: "Check the address, and deploy this version of xiaoer.",
}


def command(stack: StackName = None, url: Address = None) -> None:
    """Check a running stack's secrets, workflow, backends, models and channels. It changes nothing."""
    address, key = (url, local_settings().get("XIAOER_API_KEY", "")) if url else _deployed(stack)
    _get(address, "health", {})
    typer.echo(f"{'ok':8}health")
    findings = _get(address, "v1/doctor", {"Authorization": f"Bearer {key}"})["findings"]
    for finding in findings:
        typer.echo(f"{finding['status']:8}{finding['what']}" + (f": {finding['detail']}" if finding["detail"] else ""))
        if finding["mend"]:
            typer.echo(f"{'':8}{finding['mend']}")
    if any(finding["status"] == "failed" for finding in findings):
        raise typer.Exit(1)


def _deployed(stack: str | None) -> tuple[str, str]:
    with deployed_stack(stack) as deployed:
        secret = client("secretsmanager").get_secret_value(SecretId=deployed.output("SecretId"))["SecretString"]
        return deployed.output("ChatUrl"), json.loads(secret).get("XIAOER_API_KEY", "")


def _get(address: str, path: str, headers: dict[str, str]) -> Any:
    url = f"{address.rstrip('/')}/{path}"
    try:
        response = http.request("GET", url, headers=headers, timeout=35)
        if response.ok:
            return response.json()
    except (http.NoAnswer, ValueError) as error:
        problem = f"no answer ({error})" if isinstance(error, http.NoAnswer) else "the answer is not xiaoer's"
        raise Mistakes(Mistake(url, 0, problem, "Check the address, and that the stack is running.")) from None
    mend = _MENDS.get(response.status, "Read the latest errors on the stack's dashboard.")
    raise Mistakes(Mistake(url, 0, f"it answered HTTP {response.status}", mend))
