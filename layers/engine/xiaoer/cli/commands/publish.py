from typing import Annotated

import typer
from boto3.exceptions import S3UploadFailedError

from xiaoer.aws.files import Files
from xiaoer.aws.published import Published
from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.deployed import StackName, deployed_stack
from xiaoer.tooling.project import bot_folder
from xiaoer.tooling.publishing import fits_in_the_layer, publish
from xiaoer.tooling.terminal.arguments import Bot

_IF_NEEDED = "Only if the stack answers from what was published, or the files are too large for a deploy."


def command(
    bot: Bot = None,
    stack: StackName = None,
    undo: Annotated[bool, typer.Option("--undo", help="Go back to the files of the last deploy.")] = False,
    if_needed: Annotated[bool, typer.Option("--if-needed", help=_IF_NEEDED)] = False,
) -> None:
    """Send the catalogue and the documents to a running stack, with no deploy."""
    with deployed_stack(stack) as deployed:
        published = Published(deployed.table, Files(deployed.output("BucketName")))
        if undo:
            published.switch_to(None)
            typer.echo("Within a minute, the stack answers from the files of its last deploy.")
            return
        build = compiled(bot_folder(bot), exact=True)
        if if_needed and published.live() is None and fits_in_the_layer(build):
            return
        try:
            changed = publish(build, published)
        except S3UploadFailedError as error:
            raise Mistakes(Mistake(f"stack {deployed.name}", 0, str(error), "What was live still is.")) from None
    typer.echo(
        f"Published the {' and the '.join(changed)}. It is live within a minute." if changed else "Nothing has changed."
    )
