"""The optional dependencies, and how to say that one is missing."""

from __future__ import annotations

from importlib.util import find_spec

from .errors import InputError

_MODULES = {"train": "torch", "report": "matplotlib", "dask": "distributed"}


def require(extra: str) -> None:
    if find_spec(_MODULES[extra]) is None:
        raise InputError(
            f'this needs the "{extra}" extra: in the project\'s folder, run pip install '
            f'".[{extra}]"'
        )
