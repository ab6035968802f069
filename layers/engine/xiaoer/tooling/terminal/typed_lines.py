"""What the user types, or pipes in."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress


def typed_lines() -> Iterator[str]:
    """Without blank ones. A pipe is UTF-8 whatever the locale, as files are."""
    lines = iter(lambda: input("> "), None) if sys.stdin.isatty() else io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig")
    try:
        with suppress(EOFError, KeyboardInterrupt):
            yield from filter(None, map(str.strip, lines))
    except UnicodeDecodeError:
        sys.exit("Standard input is not UTF-8. Save it as UTF-8.")
