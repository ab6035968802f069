"""The handlers and advisors that a bot's extensions.py defines."""

import inspect
from collections.abc import Mapping
from typing import Any

from xiaoer.base.secrets import Secrets


def classes_in(members: Mapping[str, Any], base: type[Any]) -> list[type[Any]]:
    """A class that another one there inherits from, and that has no `order`, is only a base."""
    found = [m for m in members.values() if inspect.isclass(m) and issubclass(m, base) and m is not base]
    bases = {parent for kind in found for parent in kind.__mro__[1:] if not hasattr(parent, "order")}
    return [kind for kind in dict.fromkeys(found) if kind not in bases]


def load(members: Mapping[str, Any], base: type[Any], secrets: Secrets) -> list[Any]:
    extensions = [kind() for kind in classes_in(members, base)]
    for extension in extensions:
        vars(extension)["secret"] = secrets
    return extensions
