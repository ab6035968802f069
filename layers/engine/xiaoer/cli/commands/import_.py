from pathlib import Path
from typing import Annotated

import typer

from xiaoer.aws.table import Table
from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.tooling.deployed import StackName, TableName, deployed_stack
from xiaoer.tooling.table_files import load_table


def command(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="From `xiaoer export` or `dev --data`.")],
    stack: StackName = None,
    table: TableName = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Write into a table that is not empty.")] = False,
) -> None:
    """Load a file into a deployed table."""
    with deployed_stack(stack) as deployed:
        target = Table(table) if table else deployed.table
        if not overwrite and next(target.scan(), None):
            problem = "it is not empty, and the file's items would replace newer ones with the same keys"
            raise Mistakes(Mistake(f"table {target.name}", 0, problem, "Give --overwrite if that is meant."))
        typer.echo(f"Loaded {load_table(target, file)} items into {target.name}")
