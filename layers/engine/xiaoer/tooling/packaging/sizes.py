"""Checks a `sam build` against Lambda's size limit, before anything is uploaded."""

import sys
from pathlib import Path

from xiaoer.tooling.packaging.bytecode import LAMBDA_PYTHON

LIMIT_MB = 230  # of 1,000,000 bytes. Lambda allows 262 of these, and the Web Adapter's layer takes a few
_NO_BYTECODE = (
    f"Python {LAMBDA_PYTHON} was not found, so the layers have no .pyc files and cold starts take about twice as long. "
    f"Install it (`uv python install {LAMBDA_PYTHON}` is one way) and build again."
)


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def check_sizes(build: Path) -> str:
    """Every function has both layers, so the largest decides."""
    sizes = {folder.name: megabytes(folder) for folder in sorted(build.iterdir()) if folder.is_dir()}
    layers = {name: size for name, size in sizes.items() if name.endswith("Layer")}
    largest = max(sizes.keys() - layers.keys(), key=sizes.__getitem__)
    total = sum(layers.values()) + sizes[largest]
    parts = ", ".join(f"{name} {size:.1f}" for name, size in layers.items())
    summary = f"The largest function with its layers is {total:.1f} MB unzipped, of {LIMIT_MB} ({parts})."
    if total > LIMIT_MB:
        sys.exit(f"{summary} Remove documents or libraries, or set `understanding: {{encoder: none}}` in bot.yaml.")
    return summary if any(build.glob("*Layer/python/xiaoer/__pycache__/*.pyc")) else f"{summary}\n{_NO_BYTECODE}"


if __name__ == "__main__":
    print(check_sizes(Path(sys.argv[1])))
