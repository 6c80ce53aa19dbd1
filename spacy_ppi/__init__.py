"""Typed, directed protein interactions from PubMed text.

Every spaCy pipeline imports this package through its entry points, so its names load on first use.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .components.display import display
    from .components.examples import to_doc
    from .core.errors import InputError
    from .core.records import Article, Interaction, Mention
    from .readers import read
    from .runs.networks import open_network, write_network

__all__ = [
    "Article",
    "InputError",
    "Interaction",
    "Mention",
    "display",
    "open_network",
    "read",
    "to_doc",
    "write_network",
]
_MODULES = {
    **dict.fromkeys(("Article", "Interaction", "Mention"), "core.records"),
    **dict.fromkeys(("open_network", "write_network"), "runs.networks"),
    "InputError": "core.errors",
    "display": "components.display",
    "read": "readers",
    "to_doc": "components.examples",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
