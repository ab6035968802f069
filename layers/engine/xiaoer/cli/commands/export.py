from pathlib import Path
from typing import Annotated

import typer

from xiaoer.aws.table import Table
from xiaoer.tooling.deployed import StackName, TableName, deployed_stack
from xiaoer.tooling.table_files import save_table


def command(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The JSON Lines file to write.")],
    stack: StackName = None,
    table: TableName = None,
) -> None:
    """Save a deployed table to a file, which `xiaoer import` and `xiaoer dev --data` read."""
    with deployed_stack(stack) as deployed:
        typer.echo(f"Saved {save_table(Table(table) if table else deployed.table, file)} items to {file}")
