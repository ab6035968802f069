import json
from pathlib import Path
from typing import Annotated

import typer

from xiaoer.tooling.compiler.schemas import schemas


def command(folder: Annotated[Path, typer.Argument(file_okay=False, metavar="DIR", help="Where to put them.")]) -> None:
    """Write JSON Schemas of a bot's YAML files, so that an editor completes them."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, schema in schemas().items():
        (folder / f"{name}.json").write_text(json.dumps(schema, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
        typer.echo(folder / f"{name}.json")
