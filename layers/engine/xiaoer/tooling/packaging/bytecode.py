"""Lambda's files are read-only, so without `.pyc` files every cold start compiles every module again."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

LAMBDA_PYTHON = "3.13"  # template.yaml's Runtime
_MANAGED = (f".pyenv/versions/{LAMBDA_PYTHON}.*", f".local/share/uv/python/cpython-{LAMBDA_PYTHON}.*")


@cache
def lambda_python() -> str | None:
    """Bytecode belongs to one version of Python, so only that version can write it."""
    name = f"python{LAMBDA_PYTHON}"
    managed = [str(folder / "bin" / name) for pattern in _MANAGED for folder in Path.home().glob(pattern)]
    for python in filter(None, (shutil.which(name), *managed)):
        # A pyenv shim is on the path even when its version is not selected.
        found = subprocess.run([python, "-c", "import sys; print(sys.executable)"], capture_output=True, check=False)
        if found.returncode == 0:
            return os.fsdecode(found.stdout.strip())
    return None


def compile_for_lambda(folder: Path, place: str) -> None:
    """Unchecked, because a zip file does not keep the times that Python would check."""
    if python := lambda_python():
        options = ["-q", "-f", "-j0", "--invalidation-mode", "unchecked-hash", "-s", str(folder), "-p", place]
        subprocess.run([python, "-I", "-W", "ignore", "-m", "compileall", *options, str(folder)], check=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        compile_for_lambda(Path(sys.argv[1]), "/opt")
    else:
        print(lambda_python() or "")
