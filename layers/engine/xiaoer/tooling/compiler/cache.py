import os
import tempfile
from collections.abc import Callable
from pathlib import Path


def cache_folder() -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("XIAOER_CACHE") or home / "xiaoer")


def made_once(folder: Path, make: Callable[[Path], None]) -> Path:
    """The folder appears whole or not at all, however many processes make it at once."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            unfinished = Path(scratch, "unfinished")
            unfinished.mkdir()
            make(unfinished)
            try:
                unfinished.rename(folder)
            except OSError:
                if not folder.exists():  # else another process has just made the same
                    raise
    return folder
