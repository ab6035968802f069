"""
xiaoer's public Python API: what a bot's extensions.py imports. Every other name may change.

The names load on first use, because the `webhook` function imports this package and must start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from xiaoer.actions.python import ActionContext, ActionError, action

_HOMES = {
    "ActionContext": "actions.python",
    "ActionError": "actions.python",
    "action": "actions.python",
}
__all__ = ["ActionContext", "ActionError", "action"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'xiaoer' has no attribute {name!r}")
    return getattr(import_module(f"xiaoer.{_HOMES[name]}"), name)
