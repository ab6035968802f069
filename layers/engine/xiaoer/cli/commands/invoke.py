import json
from pathlib import Path
from typing import Annotated

import typer

from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.samples import sample_settings, signed_now
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.tooling.project import bot_folder, local_settings


def command(
    function: Annotated[str, typer.Argument(help="Its id in template.yaml, or its folder under functions/.")],
    event: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A JSON file, such as those in events/.")],
) -> None:
    """Run one function of the template on an event file, with no Docker."""
    try:
        payload = json.loads(event.read_bytes())
    except (ValueError, RecursionError) as error:
        raise Mistakes(Mistake(str(event), getattr(error, "lineno", 0), f"this is not JSON ({error})")) from None
    with LocalStack() as stack:
        name = stack.functions.named(function)
        stack.deploy(compiled(bot_folder(None)), sample_settings(local_settings()))
        try:
            result = stack.functions.invoke(name, signed_now(payload))
        except Exception as error:
            problem = f"{name} raised {type(error).__name__}: {error}"
            raise Mistakes(Mistake(str(event), 0, problem, "Compare it with its sample in events/.")) from None
    typer.echo(json.dumps(result, ensure_ascii=False, indent=2))
