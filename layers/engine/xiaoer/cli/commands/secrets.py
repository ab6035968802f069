import json

import typer

from xiaoer.aws.clients import client
from xiaoer.tooling.bot_secrets import KEYS, BotSecrets
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.deployed import StackName, deployed_stack
from xiaoer.tooling.project import bot_folder, local_settings
from xiaoer.tooling.terminal.arguments import Bot

_SHORTEST_KEY = 24


def command(bot: Bot = None, stack: StackName = None) -> None:
    """Fill the deployed stack's secret from .env, and name what is missing."""
    wanted = BotSecrets.of(compiled(bot_folder(bot)))
    given = wanted.among(local_settings())
    for name in sorted(KEYS & given.keys()):
        if len(given[name]) < _SHORTEST_KEY:  # such as one chosen for `xiaoer dev`
            typer.echo(f"{name} was left out: a key on the internet needs {_SHORTEST_KEY} characters.", err=True)
            del given[name]
    with deployed_stack(stack) as deployed:
        secret_id, address, secrets = deployed.output("SecretId"), deployed.output("ChatUrl"), client("secretsmanager")
        stored = json.loads(secrets.get_secret_value(SecretId=secret_id)["SecretString"])
        if changed := sorted(name for name, value in given.items() if stored.get(name) != value):
            secrets.put_secret_value(SecretId=secret_id, SecretString=json.dumps(stored | given))
    typer.echo(f"Stored {', '.join(changed)}." if changed else "The secret is unchanged.")
    if missing := sorted(name for name in wanted.required if not (stored | given).get(name)):
        typer.echo(f"Missing: {', '.join(missing)}. Add them to .env and run `xiaoer secrets` again.", err=True)
    read = f"aws secretsmanager get-secret-value --region {secrets.meta.region_name} --secret-id {secret_id}"
    typer.echo(f"Chat:    {address}\nAPI key: XIAOER_API_KEY in `{read} --query SecretString --output text`")
