from pathlib import Path
from typing import Annotated

import typer

Bot = Annotated[
    Path | None,
    typer.Argument(exists=True, file_okay=False, help="A bot folder. By default layers/bot, or else the demo shop."),
]
